// With a simulated board, a host's way to the workbench, and to a match that is ready to play.

import { byId, setText } from "../../parts/dom.js";
import { promptOf } from "../../parts/games.js";
import { tr } from "../../parts/language.js";
import { address, attempt } from "../../parts/service.js";

const FIRST_ROLL = "1"; // One square any way. From a home, a compass point may lead off the board.
const MOST_SHAKES = 5; // Like a real one, a simulated coin may fail to seat.
const MENDED_BY_SHAKING = ["shake", "too_few_coins", "too_many_coins", "dock_tray", "shut_cover"];

/** Returns `draw(state, inLobby)`. */
export function mountSimulated() {
  const root = byId("simulated");
  if (!root) return () => {};
  const trial = byId("try-match");
  const label = trial.textContent;
  const openWorkbench = () => location.assign(address("/workbench"));

  byId("to-workbench").onclick = openWorkbench;
  trial.onclick = async () => {
    trial.disabled = true;
    setText(trial, tr("Setting it out…"));
    if (await setOut(root.dataset)) openWorkbench();
    // The browser's Back button may bring this page back just as it was left.
    trial.disabled = false;
    setText(trial, label);
  };

  return ({ match, you }, inLobby) => {
    const isRunning = Boolean(match) && !match.over && !trial.disabled;
    root.hidden = !you.host || !(isRunning ? match.play === "board" : inLobby || trial.disabled);
    for (const id of ["before-match", "try-match"]) byId(id).hidden = isRunning;
    for (const id of ["during-match", "to-workbench"]) byId(id).hidden = !isRunning;
  };
}

/** Resolves to whether a match has started. The workbench tells of anything that is still amiss. */
async function setOut({ game, players: count }) {
  const listing = await attempt("GET", "/api/games");
  const players = listing?.seats.slice(0, Number(count)).map(({ name }) => ({ name }));
  if (!players || !(await attempt("POST", "/api/match", { game, play: "board", players }))) {
    return false;
  }
  await attempt("POST", "/api/sim", { do: "next_roll", face: FIRST_ROLL, this_match: true });
  for (let shakes = 0; shakes < MOST_SHAKES; shakes += 1) {
    const world = await attempt("POST", "/api/sim", { do: "shake" });
    const state = world && (await attempt("GET", "/api/state"));
    if (!state || !MENDED_BY_SHAKING.includes(promptOf(state)?.code)) break;
  }
  return true;
}
