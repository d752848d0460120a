// Gem Hunter's moments and tiles, in words.

import { capitalised, count, nameOf, spoken } from "../../parts/words.js";

const TILES = {
  gem: "a gem",
  empty: "only dust",
  pit: "a pit",
  web: "a spider’s web",
  quicksand: "quicksand",
  scarab: "a scarab beetle",
  mummy: "a mummy",
};
const OFFERS = { enter: "Enter here", move: "Move here", sidestep: "Step aside to here" };

const PHASES = {
  measure: () => "The tomb will be as large as the board.",
  enter: () => "Pick any free tile to enter the tomb.",
  roll: () => "Roll the die.",
  move: ({ roll }) => `Move ${count(roll, "tile")}, to one that is ringed.`,
  sidestep: ({ aim }) => `${aim} is taken. Step to a tile beside it.`,
  over: ({ hidden }) =>
    `${hidden ? "Enough gems are" : "Every gem is"} found, and the traps are laid bare.`,
};

export const describe = ({ view }) => (PHASES[view.phase] ?? (() => "Laying the tiles."))(view);

export const describeWait = ({ view, seat }) => (view.skips[seat] ? "You miss a turn." : null);

/** A heading and a sentence about the tile just turned, or else about what is left to find. */
export function tellOf({ view, players }) {
  const { turned, hidden, to_find: toFind } = view;
  const left = `${count(toFind, "gem")} ${toFind < hidden ? "to go" : "still hidden"}`;
  if (!turned) return [left, "Remember where the traps are."];
  const { seat, square, tile, gems } = turned;
  const name = nameOf(players[seat]);
  if (gems > 0) return [`A gem on ${square}!`, `${name} pockets it. ${left}.`];
  if (tile === "gem") return [`${square} is picked clean`, `${left}.`];
  const heading = `${capitalised(TILES[tile])} on ${square}`;
  const hint = view.hints[square] ? `It is ${view.hints[square]} there. ` : "";
  if (tile === "empty") return [heading, `${hint}${left}.`];
  if (!view.pawns[seat]) return [`${heading}!`, `${name} is thrown out of the tomb.`];
  return [`${heading}!`, `${name} ${gems < 0 ? "loses a gem and " : ""}misses a turn.`];
}

/** What someone who cannot see the tomb needs to know of one square. */
export function describeSquare(square, { view, players, secrets }, action) {
  const known = square === view.turned?.square ? view.turned.tile : view.face_up[square];
  const hidden = secrets?.tiles[square];
  const facts = [
    square,
    known === "gem" ? "a gem was found here" : (TILES[known] ?? "face down"),
    !known && hidden && `hiding ${TILES[hidden]}`,
    view.hints[square],
    view.glints.includes(square) && "glinting",
    ...players.map((player, seat) => view.pawns[seat] === square && nameOf(player)),
  ];
  return spoken(facts, OFFERS[action?.type]);
}
