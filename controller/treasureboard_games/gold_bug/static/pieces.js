// Tiles, tokens and roofs.

import { art } from "../../parts/art.js";
import { el, setVariables, svg } from "../../parts/dom.js";
import { position } from "../../parts/grid.js";
import { emblem, paint } from "../../parts/pieces.js";
import { middleOf, spineOf } from "../../parts/shapes.js";
import { nameOfTile, nameOfToken } from "./words.js";

export const picture = (name) => art(`town-${name}`, "/static/games/gold-bug/art.svg");

const named = (label) => ({ role: "img", "aria-label": label, title: label });

/** A clue is round, an ID is square, and a Hunter tile bears its seat's emblem. */
export function tile(kind, players) {
  const [family, which] = kind.split("_");
  const label = named(nameOfTile(kind, players));
  if (family === "hunter") {
    const seat = paint(players[which]?.colour);
    return setVariables(el("span.chit.hunter", label, emblem(which)), { seat });
  }
  if (which === "blank") return el("span.chit.id.unmarked", label);
  return which ? el("span.chit.id", label, picture(which)) : el("span.chit", label, picture(kind));
}

export const faceDown = () => el("span.chit.face-down");

export const token = (place) =>
  el("span.favour", { ...named(nameOfToken(place)), "data-place": place }, picture(place));

/** A building from above, for a picture in which a square is the unit. */
export function roof(place, squares) {
  const d = spineOf(squares.map(position));
  const layers = ["halo", "shadow", "eaves", "slates", "courses", "shade", "ridge"];
  const paths = layers.map((layer) => svg(`path.${layer}`, { d }));
  return svg("g.roof", { "data-place": place }, paths);
}

export function model(place, squares) {
  const cells = squares.map(position);
  const bounds = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])));
  const [row, column] = middleOf([[0, 0], bounds]);
  // Those that are taller than wide lie on their sides, so that all fit one row's height.
  const turn = bounds[0] > bounds[1] ? "rotate(90)" : "";
  const transform = `${turn} translate(${-column - 0.5} ${-row - 0.5})`;
  const view = { viewBox: "-2.6 -1.6 5.2 3.2", "aria-hidden": true };
  return svg("svg.model", view, svg("g", { transform }, roof(place, squares)));
}
