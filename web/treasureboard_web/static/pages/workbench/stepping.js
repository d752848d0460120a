// Moving a pawn that no sensor feels: a lifted lid digs, and Next and OK stop on a square.

import { promptOf } from "../../parts/games.js";
import { attempt } from "../../parts/service.js";

const MOST_PRESSES = 24; // Nine squares at most, and Next also steps through a steal's victims.
const ASKED_IN_A_MOVE = [undefined, "finish_turn", "steal"];

/** Returns a helper, as `workbench.js` describes. */
export function createHelper(bench, hands) {
  let isStepping = false;

  function stops() {
    const { kit, state } = bench;
    const isFree = !kit.feelsPawns && ASKED_IN_A_MOVE.includes(promptOf(state)?.code);
    return isFree ? kit.walks.filter(Boolean) : [];
  }

  async function stopOn(square) {
    if (isStepping) return;
    isStepping = true;
    for (let presses = 0; presses < MOST_PRESSES; presses += 1) {
      // The stream may not have told of the last press yet.
      const state = await attempt("GET", "/api/state");
      if (state?.match?.step !== bench.state.match?.step) break;
      if (state.board.proposed === square) {
        // OK could answer an offer to steal, which is the player's to answer.
        if (promptOf(state)?.code !== "steal") await hands.press("ok");
        break;
      }
      if (!(await hands.press("next"))) break;
    }
    isStepping = false;
  }

  return {
    touch(square) {
      // Nobody digs at a home, so lifting its lid would be a peek.
      const isHome = stops().includes(square) && bench.kit.homes.includes(square);
      if (isHome) stopOn(square);
      return isHome;
    },

    advise(usual) {
      const { kit, state } = bench;
      const prompt = promptOf(state);
      const isBots = state.match?.players[prompt?.seat]?.bot;
      if (!kit.feelsPawns && prompt?.code === "move_pawn" && !isBots) {
        const moved = { label: "Press OK", run: () => hands.press("ok"), first: true };
        return ["The pawn is drawn where it belongs. OK says that it has been moved.", moved];
      }
      if (stops().length === 0) return usual;
      return [
        "Click a lid in reach to dig there. To move without digging, click a “Stop on” button.",
        ...stops().map((square) => ({ label: `Stop on ${square}`, run: () => stopOn(square) })),
      ];
    },
  };
}
