// English for numbers, lists and names.

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** Fence a name off, so that one written right to left cannot reorder the words around it. */
export const nameOf = (player) => `\u2068${player.name}\u2069`;

export const COMPASS = { N: "north", E: "east", S: "south", W: "west" };

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** `town_hall` is "Town Hall". */
export const titleOf = (name) => name.split("_").map(capitalised).join(" ");

/** What a screen reader says of a thing: the facts that hold, and then what a tap would do. */
export const spoken = (facts, offer) =>
  facts.filter(Boolean).join(", ") + (offer ? `. ${offer}` : "");
