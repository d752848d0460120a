// Gem Hunter in the browser. `parts/game-types.js` describes what a game exports.

import { createActions } from "../../parts/actions.js";
import { el, refill, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { createTomb, pictureOf } from "./tomb.js";
import { tellOf } from "./words.js";

const tr = translator(import.meta.url);

export { describe, describeWait } from "./words.js";

export const throws = ["die"];

export const bench = {
  advice: "Click a glowing square to lift its lid, and again to shut it. The pawn follows.",
  pawns: ({ view }) => view.pawns,
  pawnsFollow: true,
};

export function createView(play) {
  const tomb = createTomb(play);
  const buttons = createActions(play);
  const news = el("div.tomb-news.panel");

  // A tile is small on a phone, so the one just turned is also shown large.
  const drawNews = whenChanged((tile, square, [heading, text]) => {
    const face = el("span.slab", { "data-tile": tile }, pictureOf(tile, square));
    refill(news, face, el("p", el("b", heading), text));
  });

  return {
    board: tomb.element,
    controls: el("div.tomb-side", buttons.element, news),
    draw(scene) {
      const { turned } = scene.view;
      tomb.draw(scene);
      const rolls = scene.actions.filter(({ type }) => type === "roll");
      buttons.draw(rolls.map((action) => ({ label: tr("Roll"), action, isUsual: true })));
      const tile = turned?.tile === "gem" && turned.gems === 0 ? "taken" : turned?.tile;
      drawNews(tile ?? "gem", turned?.square ?? "A1", tellOf(scene));
    },
  };
}

export function standing({ view }, seat) {
  const note = view.skips[seat] ? tr("misses a turn") : !view.pawns[seat] && tr("outside");
  return el(
    "p.tomb-hoard",
    pictureOf("gem", "A1"),
    el("b", tr.plural("{n} gem", "{n} gems", view.gems[seat])),
    view.phase !== "over" && note && el("small", note),
  );
}
