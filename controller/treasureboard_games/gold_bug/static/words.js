// What things are called, and what is happening.

import { translator } from "../../parts/language.js";
import { listed, nameOf, spoken } from "../../parts/words.js";

const tr = translator(import.meta.url);

const SYMBOLS = {
  bug: tr.phrase("bug"),
  skull: tr.phrase("skull"),
  goat: tr.phrase("goat"),
  tree: tr.phrase("tree"),
  spyglass: tr.phrase("spyglass"),
};
const CLUES = Object.keys(SYMBOLS);

/** A kind's index is the code of its magnets. A test holds this to the rules' own list. */
export const KINDS = [
  ...CLUES,
  ...[...CLUES, "blank"].map((symbol) => `id_${symbol}`),
  ...CLUES.map((_, seat) => `hunter_${seat}`),
];

export const POWERS = {
  town_hall: tr("Search, and take one tile more."),
  library: tr("Search, with up to three swaps."),
  locksmith: tr("Lock your building, or unlock one next door."),
  taxi_rank: tr("Move twice."),
  hospital: tr("Enter an occupied building next door."),
  bank: tr("Search, and take one tile more."),
  police_station: tr("Swap a tile for a rival’s clue."),
  railway_station: tr("Go to any free building."),
  newspaper: tr("See any building’s ID."),
  post_office: tr("See any building’s other tiles."),
  inn: tr("See a rival’s File Card."),
  church: tr("Search a free building next door."),
};

/** Each place on its own, and within a sentence. */
const PLACES = {
  town_hall: [tr("Town Hall"), tr.phrase("the Town Hall")],
  library: [tr("Library"), tr.phrase("the Library")],
  locksmith: [tr("Locksmith"), tr.phrase("the Locksmith")],
  taxi_rank: [tr("Taxi Rank"), tr.phrase("the Taxi Rank")],
  hospital: [tr("Hospital"), tr.phrase("the Hospital")],
  bank: [tr("Bank"), tr.phrase("the Bank")],
  police_station: [tr("Police Station"), tr.phrase("the Police Station")],
  railway_station: [tr("Railway Station"), tr.phrase("the Railway Station")],
  newspaper: [tr("Newspaper"), tr.phrase("the Newspaper")],
  post_office: [tr("Post Office"), tr.phrase("the Post Office")],
  inn: [tr("Inn"), tr.phrase("the Inn")],
  church: [tr("Church"), tr.phrase("the Church")],
  square: [tr("Square"), tr.phrase("the Square")],
};

export const titleOf = (place) => PLACES[place][0];
export const the = (place) => PLACES[place][1];
export const nameOfToken = (place) => tr("{title} token", { title: titleOf(place) });
export const countTiles = (count) => tr.plural("{n} tile", "{n} tiles", count);

export function nameOfTile(kind, players) {
  const [family, which] = kind.split("_");
  if (which === "blank") return tr("blank ID");
  if (family === "id") return tr("red {symbol} ID", { symbol: SYMBOLS[which] });
  if (family !== "hunter") return `${SYMBOLS[kind]}`;
  if (!players[which]) return tr("Hunter {number}", { number: Number(which) + 1 });
  return tr("{name}’s Hunter", { name: nameOf(players[which]) });
}

const nameTiles = (kinds, players) => listed(kinds.map((kind) => nameOfTile(kind, players)));

/** What the viewer knows to lie in a place: all of it in a replay, and once the game is over. */
export function knownOf(place, { view, secrets }) {
  return (secrets ?? view.revealed)?.piles[place] ?? view.seen[place] ?? {};
}

export function describePlace({ place, tiles, pool }, scene) {
  const { view, players } = scene;
  const known = knownOf(place, scene);
  const seen = [...(known.tiles ?? []), ...(known.id ? [known.id] : [])];
  const held = { tiles: nameTiles(seen, players) };
  const there = players.filter((_, seat) => view.hunters[seat] === place);
  return spoken([
    titleOf(place),
    view.lock === place && tr("locked"),
    ...there.map((player) => tr("{name} is here", { name: nameOf(player) })),
    countTiles(tiles),
    pool !== null && tr.plural("{n} token left", "{n} tokens left", pool),
    seen.length > 0 && (known.stale ? tr("once held {tiles}", held) : tr("holds {tiles}", held)),
  ]);
}

export function describe(scene) {
  const { view, players, seat, winners } = scene;
  if (view.phase === "over") {
    return tr("The {symbol} clues led to {place}, and there lay the red {symbol} ID.", {
      symbol: SYMBOLS[view.solved],
      place: the(view.hunters[winners[0]]),
    });
  }
  if (view.turn === null) return tr("The town is being laid out.");
  if (view.phase === "pay") {
    const { rival: summoned, symbol } = view.deed;
    const [name, rival] = [view.turn, summoned].map((each) => nameOf(players[each]));
    return seat === summoned
      ? tr("{name} has summoned you, and demands a {symbol}.", { name, symbol: SYMBOLS[symbol] })
      : tr("{rival} has been summoned by {name}, and must pay.", { name, rival });
  }
  return seat === view.turn ? advise(view) : report(view, nameOf(players[view.turn]));
}

/** Nobody is due while a building's tiles are read, and only its placer is told what to do. */
export function describeWait(scene) {
  const { view, seat } = scene;
  return view.phase === "pay" || ![null, seat].includes(view.turn) ? describe(scene) : null;
}

function advise({ phase, placing, searching, clues_to_win: n }) {
  if (phase === "choose") return tr("Choose a building to add to the town.");
  if (placing) return tr("Find a site for {place}.", { place: the(placing) });
  if (searching) return tr("You are searching {place}.", { place: the(searching) });
  const tap = tr("Tap a lit building, or choose below.");
  return n < 5 ? `${tr("Find {n} alike.", { n })} ${tap}` : tap;
}

function report({ phase, placing, searching, hunters, turn }, name) {
  const values = { name, place: the(placing ?? searching ?? hunters[turn]) };
  if (phase === "choose") return tr("{name} is choosing a building.", values);
  if (placing) return tr("{name} is placing {place}.", values);
  if (searching) return tr("{name} is searching {place}.", values);
  return tr("{name} is in {place}, and has one action.", values);
}
