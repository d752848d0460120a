// The pieces that every game shares. `pieces.css` draws and moves them.

import { art } from "./art.js";
import { el, setVariables } from "./dom.js";

const UNOWNED = "#b9b2a6"; // For a piece that is nobody's, such as a pawn left out after a match.

/** A seat's colour is chosen for an LED, and glares as paint unless it is toned down. */
export const paint = (colour = UNOWNED) => `color-mix(in srgb, ${colour} 72%, #8f8a84)`;

export function emblem(seat) {
  const shape = art(`emblem-${seat}`);
  shape.classList.add("emblem");
  return shape;
}

export function pawn(seat, colour) {
  return setVariables(el("span.figure", art("pawn"), emblem(seat)), { seat: paint(colour) });
}

export function crownedPawn(seat, colour) {
  const figure = pawn(seat, colour);
  figure.append(art("crown"));
  return figure;
}

/** A well with a coin in it and a lid on top. Its square's `open` and `rich` classes show them. */
export function well() {
  return [el("span.well", art("coin")), el("span.lid")];
}
