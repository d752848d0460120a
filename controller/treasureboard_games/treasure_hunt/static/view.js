// Treasure Hunt in the browser. `parts/game-types.js` describes what a game exports.

import { createActions } from "../../parts/actions.js";
import { art } from "../../parts/art.js";
import { el } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { createBeach } from "./beach.js";
import { createShortcuts } from "./shortcuts.js";
import { labelOf } from "./words.js";

const tr = translator(import.meta.url);

export { describe, describeWait } from "./words.js";

export const throws = ["die"];

export const bench = {
  advice: "Click a glowing square to walk there. Then click it again to dig, or OK to stop.",
  homes: ({ view }) => view.homes,
  pawns: ({ view }) => view.pawns,
  walks: ({ actions }) => actions.map(({ to }) => to),
};

export function createView(play) {
  const { start, follow } = createShortcuts(play);
  const beach = createBeach(start);
  const buttons = createActions((actions) => start(...actions));

  return {
    board: beach.element,
    controls: buttons.element,
    draw(scene) {
      if (follow(scene)) scene = { ...scene, actions: [] };
      beach.draw(scene);
      const offer = (action, index) => ({
        label: labelOf(action, scene),
        action: [action],
        isUsual: index === 0,
      });
      buttons.draw(scene.view.phase === "move" ? waysToStay(scene) : scene.actions.map(offer));
    },
  };
}

/** Moves are made on the beach. Staying put is the one that nobody would think to tap. */
function waysToStay({ view, actions, players, seat }) {
  const here = view.pawns[view.turn];
  const stay = actions.find(({ to }) => to === here);
  if (!stay) return [];
  const next = players[(view.turn + 1) % players.length];
  const way = (label, ...then) => ({ label, action: [stay, ...then] });
  const mayDig = !view.homes.includes(here) && view.dug[here] !== "empty";
  const sharesScreen = seat === null && !next.bot && !next.seated;
  return [
    mayDig && way(tr("Dig at {square}", { square: here }), "dig"),
    way(tr("Stay on {square}", { square: here }), "end_turn"),
    view.idle && sharesScreen && way(tr("Next roll"), "end_turn", "roll"),
  ].filter(Boolean);
}

export function standing({ view }, seat) {
  const banked = view.banked[seat];
  const carrying = view.carrying[seat];
  const slot = (_, index) => (index < banked ? art("coin") : el("span.slot"));
  const label = tr.plural(
    "{banked} of {n} coin at home",
    "{banked} of {n} coins at home",
    view.target,
    { banked },
  );
  return el(
    "p.hoard",
    el(
      "span.slots",
      { role: "img", "aria-label": label },
      Array.from({ length: view.target }, slot),
    ),
    carrying && el("small", tr("+1 in hand")),
  );
}
