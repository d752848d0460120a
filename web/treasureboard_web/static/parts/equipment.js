// The place for faults, which is fetched with the first of them.

import { whenWanted } from "./lazy.js";

/** Returns `draw(state)`. */
export function mountEquipment(root) {
  root.hidden = true;
  const draw = whenWanted(async () => (await import("./faults.js")).mountFaults(root));
  return (state) => draw(state.board.faults.length > 0, state);
}
