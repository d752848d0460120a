// Buried Treasure's cards and tokens, and the replies to a dig.

import { el, setVariables } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { emblem, paint } from "../../parts/pieces.js";
import { nameOf, plainNameOf } from "../../parts/words.js";
import { HEATS, kindOf } from "./words.js";

const tr = translator(import.meta.url);

const KINDS = { row: tr("row"), column: tr("column") };
const ANSWERS = { Maybe: tr("Maybe"), No: tr("No") };

export function cards(hand, label) {
  const card = (name) => el(`li.${kindOf(name)}`, el("small", KINDS[kindOf(name)]), el("b", name));
  return el("ul.chart-cards", { "aria-label": label }, hand.map(card));
}

export function token(seat, players) {
  return setVariables(el("span.chart-token", emblem(seat)), { seat: paint(players[seat].colour) });
}

export function replies({ seat, square, maybe, no, hint }, players) {
  const reply = (rival, word) =>
    el(
      "li",
      token(rival, players),
      el("bdi", plainNameOf(players[rival])),
      el(`q.${word}`, ANSWERS[word]),
    );
  const dug = tr("{name} dug at {square}", { name: nameOf(players[seat]), square });
  return [
    el("p", dug, hint && `: ${HEATS[hint]}`),
    el(
      "ul",
      maybe.map((rival) => reply(rival, "Maybe")),
      no !== null && reply(no, "No"),
    ),
  ];
}
