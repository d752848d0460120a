// Shortening names where room is tight, without making one look like another.

import { plainNameOf } from "./words.js";

/** What fits when three or more names, or their buttons, stand across a phone. */
export const LETTERS_IN_A_ROW = 11;

/** The players as they are shown, with names of at most `most` letters. */
export function withShortNames(players, most = 20) {
  const forms = players.map((player, seat) => formsOf(plainNameOf(player), seat, most));
  const clashes = (own) => own.length > 1 && forms.some((it) => it !== own && it[0] === own[0]);
  while (forms.some(clashes)) forms.filter(clashes).forEach((own) => own.shift());
  return players.map((player, seat) => ({ ...player, name: forms[seat][0] }));
}

/** Best first: "Alexandria…", "A. Smith 2", "Alexan…ith 2", and in the end "Alexandri…#4". */
function formsOf(name, seat, most) {
  const letters = [...name];
  if (letters.length <= most) return [name];
  const part = (from, to) => letters.slice(from, to).join("").trim();
  const space = letters.indexOf(" ");
  const initialled = space > 0 && letters.length - space + 2 <= most;
  const half = Math.floor(most / 2);
  return [
    `${part(0, most - 1)}…`,
    initialled && `${letters[0]}. ${part(space)}`,
    `${part(0, half)}…${part(1 - half)}`,
    `${part(0, most - 3)}…#${seat + 1}`,
  ].filter(Boolean);
}
