// The cards. Each set has a shape of its own as well as a colour.

import { art } from "../../parts/art.js";
import { el, setVariables } from "../../parts/dom.js";
import { capitalised } from "../../parts/words.js";
import { NAMES, inWords } from "./words.js";

export const SETS = ["bronze", "copper", "ivory", "jade", "pottery", "silver"];

export const picture = (card) => art(`museum-${card}`, "/static/games/busted/art.svg");

/** Face down, if the card is null. */
export const exhibit = (card) =>
  el(
    "span.exhibit",
    { "data-card": card ?? "back" },
    picture(card ?? "back"),
    card && setVariables(el("span", capitalised(NAMES[card])), { letters: NAMES[card].length }),
  );

export const miniatures = (cards) =>
  el(
    "span.miniatures",
    { role: "img", "aria-label": inWords(cards) },
    cards.map((card) => el("span.exhibit", { "data-card": card }, picture(card))),
  );
