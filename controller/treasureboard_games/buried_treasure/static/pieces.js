// Buried Treasure's cards and tokens, and the replies to a dig.

import { el, setVariables } from "../../parts/dom.js";
import { emblem, paint } from "../../parts/pieces.js";
import { nameOf } from "../../parts/words.js";
import { kindOf } from "./words.js";

export function cards(hand, label) {
  const card = (name) => el(`li.${kindOf(name)}`, el("small", kindOf(name)), el("b", name));
  return el("ul.chart-cards", { "aria-label": label }, hand.map(card));
}

export function token(seat, players) {
  return setVariables(el("span.chart-token", emblem(seat)), { seat: paint(players[seat].colour) });
}

export function replies({ seat, square, maybe, no, hint }, players) {
  const reply = (rival, word) =>
    el("li", token(rival, players), el("bdi", players[rival].name), el(`q.${word}`, word));
  return [
    el("p", `${nameOf(players[seat])} dug at ${square}`, hint && `: ${hint}`),
    el(
      "ul",
      maybe.map((rival) => reply(rival, "Maybe")),
      no !== null && reply(no, "No"),
    ),
  ];
}
