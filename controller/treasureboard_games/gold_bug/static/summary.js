// All but the view itself, which the workbench has no use for.

import { el } from "../../parts/dom.js";
import { faceDown, tile, token } from "./pieces.js";
import { KINDS, countTiles, nameOfTile, titleOf } from "./words.js";

export { describe, describeWait } from "./words.js";

export function standing({ view, players, secrets }, seat) {
  const card = (secrets ?? view.revealed)?.cards[seat];
  const size = view.card_sizes[seat];
  const backs = Array.from({ length: size }, faceDown);
  return el(
    "p.belongings",
    card
      ? el(
          "span",
          card.map((kind) => tile(kind, players)),
        )
      : el("span", { role: "img", "aria-label": countTiles(size) }, backs),
    el("span", view.tokens[seat].map(token)),
  );
}

export const bench = {
  advice: "Click a building to lift it, or a Hunter or a tile and then where it is to go.",
  roofs: ({ view }) => view.hunters,
  tiles: ({ players }) =>
    KINDS.map((kind) => ({ name: nameOfTile(kind, players), draw: () => tile(kind, players) })),
  buildings({ view }) {
    const built = view.town.map(({ place, squares }) => [place, squares]);
    const all = [...built, ...Object.entries(view.unbuilt)];
    return all.map(([name, squares]) => ({ name, title: titleOf(name), squares }));
  },
};
