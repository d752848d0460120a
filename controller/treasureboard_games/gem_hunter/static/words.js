// Gem Hunter's moments and tiles, in words.

import { translator } from "../../parts/language.js";
import { nameOf, spoken } from "../../parts/words.js";

const tr = translator(import.meta.url);

const TILES = {
  gem: tr("a gem"),
  empty: tr("only dust"),
  pit: tr("a pit"),
  web: tr("a spider’s web"),
  quicksand: tr("quicksand"),
  scarab: tr("a scarab beetle"),
  mummy: tr("a mummy"),
};
const OFFERS = {
  enter: tr("Enter here"),
  move: tr("Move here"),
  sidestep: tr("Step aside to here"),
};
const HEATS = { cold: tr("cold"), warm: tr("warm"), hot: tr("hot") };
const WARMTH = {
  cold: tr("It is cold there."),
  warm: tr("It is warm there."),
  hot: tr("It is hot there."),
};

const PHASES = {
  measure: () => tr("The tomb will be as large as the board."),
  enter: () => tr("Pick any free tile to enter the tomb."),
  roll: () => tr("Roll the die."),
  move: ({ roll }) =>
    tr.plural(
      "Move {n} tile, to one that is ringed.",
      "Move {n} tiles, to one that is ringed.",
      roll,
    ),
  sidestep: ({ aim }) => tr("{square} is taken. Step to a tile beside it.", { square: aim }),
  over: ({ hidden }) =>
    hidden
      ? tr("Enough gems are found, and the traps are laid bare.")
      : tr("Every gem is found, and the traps are laid bare."),
};

export const describe = ({ view }) => PHASES[view.phase]?.(view) ?? tr("Laying the tiles.");

export const describeWait = ({ view, seat }) => (view.skips[seat] ? tr("You miss a turn.") : null);

/** A heading and a sentence about the tile just turned, or else about what is left to find. */
export function tellOf({ view, players }) {
  const { turned, hidden, to_find: toFind } = view;
  const left =
    toFind < hidden
      ? tr.plural("{n} gem to go", "{n} gems to go", toFind)
      : tr.plural("{n} gem still hidden", "{n} gems still hidden", toFind);
  if (!turned) return [left, tr("Remember where the traps are.")];
  const { seat, square, tile, gems } = turned;
  const values = { name: nameOf(players[seat]), tile: TILES[tile], square };
  const exclaimed = tr("{tile:cap} on {square}!", values);
  if (gems > 0) return [exclaimed, `${tr("{name} pockets it.", values)} ${left}.`];
  if (tile === "gem") return [tr("{square} is picked clean", values), `${left}.`];
  if (tile === "empty") {
    const text = [WARMTH[view.hints[square]], `${left}.`].filter(Boolean).join(" ");
    return [tr("{tile:cap} on {square}", values), text];
  }
  if (!view.pawns[seat]) return [exclaimed, tr("{name} is thrown out of the tomb.", values)];
  if (gems < 0) return [exclaimed, tr("{name} loses a gem and misses a turn.", values)];
  return [exclaimed, tr("{name} misses a turn.", values)];
}

/** What someone who cannot see the tomb needs to know of one square. */
export function describeSquare(square, { view, players, secrets }, action) {
  const known = square === view.turned?.square ? view.turned.tile : view.face_up[square];
  const hidden = secrets?.tiles[square];
  const facts = [
    square,
    known === "gem" ? tr("a gem was found here") : (TILES[known] ?? tr("face down")),
    !known && hidden && tr("hiding {tile}", { tile: TILES[hidden] }),
    HEATS[view.hints[square]],
    view.glints.includes(square) && tr("glinting"),
    ...players.map((player, seat) => view.pawns[seat] === square && nameOf(player)),
  ];
  return spoken(facts, OFFERS[action?.type]);
}
