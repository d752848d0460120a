// The Plank in the browser. Treasureboard's `static/parts/game-types.js` describes what a view exports.

import { createActions } from "../../parts/actions.js";
import { el, refill } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { pawn } from "../../parts/pieces.js";

const tr = translator(import.meta.url);

const LABELS = { toss: tr("Toss"), stop: tr("Stop here") };

export const throws = ["flipper"];

export function createView(play) {
  const board = el("div.planks", { role: "img", "aria-label": tr("A plank for each player") });
  const actions = createActions(play);
  const offer = (action) => ({ action, label: LABELS[action.type], isUsual: action.type === "toss" });

  function draw(scene) {
    const planks = scene.players.map(({ colour }, seat) => plank(scene.view, seat, colour));
    refill(board, planks);
    actions.draw(scene.actions.map(offer));
  }

  return { board, controls: actions.element, draw };
}

export const standing = ({ view }, seat) =>
  el("small", tr("Step {step} of {length}", { step: view.places[seat], length: view.length }));

export function describe({ view, winners }) {
  if (winners.length > 0) return tr("Splash!");
  return view.steps > 0 ? tr("Toss again, or stop and keep your place.") : tr("Toss the coin.");
}

function plank(view, seat, colour) {
  const safe = view.places[seat];
  const reached = Math.min(safe + (seat === view.seat ? view.steps : 0), view.length);
  const step = (_, n) =>
    el(n <= safe ? "span.step.safe" : "span.step", n === reached && pawn(seat, colour));
  return el("div", Array.from({ length: view.length + 1 }, step));
}
