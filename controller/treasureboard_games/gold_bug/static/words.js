// What things are called, and what is happening.

import { count, listed, nameOf, spoken, titleOf } from "../../parts/words.js";

const CLUES = ["bug", "skull", "goat", "tree", "spyglass"];

/** A kind's index is the code of its magnets. A test holds this to the rules' own list. */
export const KINDS = [
  ...CLUES,
  ...[...CLUES, "blank"].map((symbol) => `id_${symbol}`),
  ...CLUES.map((_, seat) => `hunter_${seat}`),
];

export const POWERS = {
  town_hall: "Search, and take one tile more.",
  library: "Search, with up to three swaps.",
  locksmith: "Lock your building, or unlock one next door.",
  taxi_rank: "Move twice.",
  hospital: "Enter an occupied building next door.",
  bank: "Search, and take one tile more.",
  police_station: "Swap a tile for a rival’s clue.",
  railway_station: "Go to any free building.",
  newspaper: "See any building’s ID.",
  post_office: "See any building’s other tiles.",
  inn: "See a rival’s File Card.",
  church: "Search a free building next door.",
};

export const the = (place) => `the ${titleOf(place)}`;

export function nameOfTile(kind, players) {
  const [family, which] = kind.split("_");
  if (family === "id") return which === "blank" ? "blank ID" : `red ${which} ID`;
  if (family !== "hunter") return kind;
  return players[which] ? `${nameOf(players[which])}’s Hunter` : `Hunter ${Number(which) + 1}`;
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
  const facts = [
    titleOf(place),
    view.lock === place && "locked",
    ...players.map((player, seat) => view.hunters[seat] === place && `${nameOf(player)} is here`),
    count(tiles, "tile"),
    pool !== null && `${count(pool, "token")} left`,
    seen.length > 0 && `${known.stale ? "once held" : "holds"} ${nameTiles(seen, players)}`,
  ];
  return spoken(facts);
}

export function describe(scene) {
  const { view, players, seat, winners } = scene;
  if (view.phase === "over") {
    const where = the(view.hunters[winners[0]]);
    return `The ${view.solved} clues led to ${where}, and there lay the red ${view.solved} ID.`;
  }
  if (view.turn === null) return "The town is being laid out.";
  if (view.phase === "pay") {
    const [caller, called] = [view.turn, view.deed.rival].map((each) => nameOf(players[each]));
    return seat === view.deed.rival
      ? `${caller} has summoned you, and demands a ${view.deed.symbol}.`
      : `${called} has been summoned by ${caller}, and must pay.`;
  }
  return seat === view.turn ? advise(view) : report(view, nameOf(players[view.turn]));
}

/** Nobody is due while a building's tiles are read, and only its placer is told what to do. */
export function describeWait(scene) {
  const { view, seat } = scene;
  return view.phase === "pay" || ![null, seat].includes(view.turn) ? describe(scene) : null;
}

function advise({ phase, placing, searching, clues_to_win: n }) {
  if (phase === "choose") return "Choose a building to add to the town.";
  if (placing) return `Find a site for ${the(placing)}.`;
  if (searching) return `You are searching ${the(searching)}.`;
  return `${n < 5 ? `Find ${n} alike. ` : ""}Tap a lit building, or choose below.`;
}

function report({ phase, placing, searching, hunters, turn }, name) {
  if (phase === "choose") return `${name} is choosing a building.`;
  if (placing) return `${name} is placing ${the(placing)}.`;
  if (searching) return `${name} is searching ${the(searching)}.`;
  return `${name} is in ${the(hunters[turn])}, and has one action.`;
}
