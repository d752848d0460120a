// Words for numbers, lists and names.

import { LANGUAGE, Phrase, capitalised, tr } from "./language.js";

export { capitalised };

const LISTS = new Intl.ListFormat(LANGUAGE === "en" ? "en-GB" : LANGUAGE);

const USUAL_NAMES = new Map([
  ["Red", tr("Red")],
  ["Blue", tr("Blue")],
  ["Green", tr("Green")],
  ["Yellow", tr("Yellow")],
  ["Purple", tr("Purple")],
  ["Orange", tr("Orange")],
  ["Cyan", tr("Cyan")],
  ["Pink", tr("Pink")],
]);

/** English only. A translated game uses `tr.plural`. */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const listed = (items) => LISTS.format([...items].map(String));

/** A list of phrases, which all take the grammatical form that a sentence asks for. */
export const listedPhrases = (phrases) =>
  new Phrase((form) => listed(phrases.map((phrase) => phrase.inForm(form))));

/** A player who is called after a pawn is shown in the page's language. */
export const plainNameOf = ({ name }) => USUAL_NAMES.get(name) ?? name;

export const asShown = (player) => ({ ...player, name: plainNameOf(player) });

/** Fence a name off, so that one written right to left cannot reorder the words around it. */
export const nameOf = (player) => `\u2068${plainNameOf(player)}\u2069`;

export const COMPASS = { N: tr("north"), E: tr("east"), S: tr("south"), W: tr("west") };

const SIDES = { heads: tr("heads"), tails: tr("tails") };
const INITIALS = {
  N: tr.within("north", "N"),
  E: tr.within("east", "E"),
  S: tr.within("south", "S"),
  W: tr.within("west", "W"),
};

/** What a face of the die or a side of the coin is called, and what stands for it in little room. */
export const faceName = (face) => COMPASS[face] ?? SIDES[face] ?? face;
export const faceMark = (face) => INITIALS[face] ?? faceName(face);

/** `town_hall` is "Town Hall". */
export const titleOf = (name) => name.split("_").map(capitalised).join(" ");

/** What a screen reader says of a thing: the facts that hold, and then what a tap would do. */
export const spoken = (facts, offer) =>
  facts.filter(Boolean).join(", ") + (offer ? `. ${offer}` : "");
