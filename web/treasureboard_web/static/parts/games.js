// The one way from a page to a game. A game's `static` folder is served as `/static/games/<id>/`,
// and holds `view.js`, `style.css` and a square `cover.svg`. A view knows no page and makes no
// request, so that any screen can show it, live or from a record. See `game-types.js`.

import { el } from "./dom.js";
import { loadCatalogue } from "./language.js";
import { askForReload } from "./notices.js";
import { address } from "./service.js";
import { asShown } from "./words.js";

const loaded = new Map();

/** A page that never draws the view asks for the `summary`. One page asks for only one of them. */
export function loadGame(id, part = "view") {
  if (!loaded.has(id)) {
    const script = loadCatalogue(id).then(() => import(`../games/${id}/${part}.js`));
    const loading = Promise.all([script, loadStyle(`games/${id}/style`)]);
    loaded.set(
      id,
      loading.then(([game]) => game),
    );
  }
  return loaded.get(id);
}

/** With no game, it is the picture of Treasureboard itself. */
export const coverOf = (id) =>
  address(id ? `/static/games/${id}/cover.svg` : "/static/art/icon.svg");

/** With no game, it is the list of them all. */
export const rulesOf = (id) => address(id ? `/manual/games/${id}.md` : "/manual");

/** The first thing asked of the table. A fault is listed among the prompts, but asks nothing. */
export const promptOf = ({ prompts, board }) =>
  prompts.find(({ code }) => !board.faults.some((fault) => fault.code === code));

/** The seats to name as due. A turn is not over until its lid is back. */
export const dueOf = ({ finishing, to_act }) => (Number.isInteger(finishing) ? [finishing] : to_act);

/** Gives a `Scene`. */
export function sceneOf(state) {
  const { match, board, you } = state;
  const forBot = match.players[you.seat ?? match.to_act[0]]?.bot;
  return {
    view: match.view,
    sensed: match.sensed,
    players: match.players.map(asShown),
    seat: you.seat,
    matchId: match.id,
    actions: match.paused || forBot ? [] : match.actions,
    winners: match.winners,
    onBoard: match.play === "board",
    finishing: match.finishing,
    openLids: match.play === "board" ? board.open_lids : [],
    proposed: match.play === "board" ? board.proposed : null,
    pointedAt: promptOf(state)?.squares ?? [],
  };
}

/** Wrap `draw(state, game)` as a function of the state alone. The game is null with no match. */
export function withGame(draw, part) {
  let latest;
  return async (state) => {
    latest = state;
    const game = state.match && (await loadGame(state.match.game, part).catch(askForReload));
    if (state === latest) draw(state, game);
  };
}

export function loadStyle(path) {
  return new Promise((onload, onerror) => {
    const href = address(`/static/${path}.css`);
    document.head.append(el("link", { rel: "stylesheet", href, onload, onerror }));
  });
}
