// Parts that are fetched only once they are wanted, which keeps a first load small.

import { askForReload } from "./notices.js";

/** `mount()` resolves to a part's `draw`. Returns `draw(isWanted, ...facts)`. */
export function whenWanted(mount) {
  let draw, latest, loading;
  const fail = (cause) => {
    loading = null;
    askForReload(cause);
  };
  return (isWanted, ...facts) => {
    latest = facts;
    if (draw) draw(...facts);
    else if (isWanted) loading ??= mount().then((it) => (draw = it)(...latest), fail);
  };
}
