// A live match, drawn into `templates/match.html`, on the table screen and on a phone alike.

import { mountCall } from "./call.js";
import { byId, refill, setClasses } from "./dom.js";
import { sceneOf } from "./games.js";
import { whenWanted } from "./lazy.js";
import { mountLog } from "./log.js";
import { measure } from "./measure.js";
import { clearRefusal, showRefusal } from "./notices.js";
import { mountPlayers } from "./players.js";
import { insist } from "./service.js";
import { mountThrows, throwsOf } from "./throws.js";

/** `afterwards(state)` gives what to offer at the end, under the winners. */
export function mountMatch(afterwards) {
  const drawCall = mountCall(byId("call"));
  const drawThrows = mountThrows(byId("throws"));
  const drawPlayers = mountPlayers(byId("players"));
  const drawLog = mountLog(byId("log"));
  const drawEnding = whenWanted(async () =>
    (await import("./ending.js")).mountEnding(byId("ending"), afterwards),
  );
  let sitting = null;
  measure(byId("board"));
  measure(document.documentElement); // On a phone, 100vh includes what the browser's bars cover.

  /** Show the match to the holder of `token`, or with none to the table. */
  function draw(state, game, token) {
    const { id, step, paused, over, log } = state.match;
    if (sitting?.id !== id || sitting.token !== token) sitting = setOut(id, game, token);
    sitting.step = step;
    // A host names the seat, or a move that is sent again would be played for the next one too.
    sitting.seat = state.you.seat ?? state.match.to_act[0];
    byId("match").hidden = false;
    byId("match").dataset.step = step;
    byId("match").dataset.game = state.match.game;
    setClasses(byId("match"), { paused, over });
    sitting.view.draw(sceneOf(state));
    drawCall(state, game);
    drawThrows(state.board, throwsOf(state, game), state.match.thrown);
    drawPlayers(state, game);
    drawLog(log);
    drawEnding(over, state);
  }

  /** Take everything off the page, so that nothing of one seat's is left for the next. */
  function clear() {
    sitting = null;
    byId("match").hidden = true;
    refill(byId("board"));
    refill(byId("controls"));
    const nothing = { match: null, prompts: [], hint: "", you: {}, board: { faults: [] } };
    drawCall(nothing);
    drawPlayers(nothing);
    drawLog([]);
    drawEnding(false, nothing);
  }

  return { draw, clear };
}

function setOut(id, game, token) {
  const view = game.createView(play);
  const sitting = { id, token, view };
  let playedStep = null; // So that a double tap plays once.

  /** The new state comes by the stream like any other, so states never arrive out of order. */
  async function play(action) {
    const { step, seat } = sitting;
    if (step === playedStep) return;
    playedStep = step;
    clearRefusal();
    try {
      await insist("POST", "/api/actions", { step, seat, action }, token);
    } catch (error) {
      if (error.isResent && error.code === "stale") return; // The first copy was played.
      playedStep = null;
      // By now the device may have been passed on, and a refusal can name a secret.
      if (sitting.view.board.isConnected) showRefusal(error);
    }
  }

  refill(byId("board"), sitting.view.board);
  refill(byId("controls"), sitting.view.controls);
  return sitting;
}
