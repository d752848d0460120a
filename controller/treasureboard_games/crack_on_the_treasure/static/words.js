// Crack on the Treasure's moments, actions and hexes, in words.

import { translator } from "../../parts/language.js";
import { listed, nameOf, spoken } from "../../parts/words.js";
import { HEXES, LANDMARKS, doomed, isShallow } from "./sea.js";

const tr = translator(import.meta.url);

export const THINGS = {
  whirlpool: tr.phrase("whirlpool"),
  rock: tr.phrase("rock"),
  piranhas: tr.phrase("piranhas"),
  current: tr.phrase("current"),
  timber: tr.phrase("timber"),
  crewmate: tr.phrase("crewmate"),
  mine: tr("mine"),
  island: tr("island"),
  start: tr("start"),
  exit: tr("exit"),
};
const PIECES = {
  island: tr("Island"),
  lagoon: tr("Lagoon"),
  west_bank: tr("West Bank"),
  east_bank: tr("East Bank"),
  home_water: tr("Home Water"),
  west_channel: tr("West Channel"),
  east_channel: tr("East Channel"),
};
export const ELEMENTS = {
  whirlpool: tr("A whirlpool stops a ship. Heads lets it jump to another, and tails costs timber."),
  rock: tr("No ship enters a rock, and each hex beside it costs two."),
  piranhas: tr("Piranhas stop a ship, and on tails they eat a crewmate."),
  current: tr("A current sweeps a ship on to the hex that you aim it at."),
  timber: tr("Timber adds one to the speed of the first ship to reach it."),
  crewmate: tr("A crewmate joins the first ship to come by."),
};
const STAKES = {
  whirlpool: tr("A whirlpool! Heads to jump, tails to lose timber."),
  piranhas: tr("Piranhas! Heads to get by, tails to lose a crewmate."),
  mine: tr("A mine! Heads to gain a crewmate, tails to be blown back."),
  treasure: tr("Land ahoy! Heads finds the treasure."),
};
const ODDS = {
  cultivate: tr("Cultivate: heads adds a crewmate."),
  sacrifice: tr("Sacrifice one: heads doubles your speed, tails lays a mine."),
  attack: tr("Attack: heads costs them a crewmate."),
  retreat: tr("Retreat: heads earns a free turn, tails costs you one of your crew."),
};
const PHASES = {
  place: () => tr("Pick something from the pool, and lay it on a hex."),
  aim: ({ aiming }) => tr("Tap the hex that the current on {at} runs to.", { at: aiming }),
  build: () => tr("Share five points between crew and timber."),
  turn: (view) =>
    sentences(view.is_free_turn && tr("A free turn!"), aimOf(view), tr("Speed {speed}.", view)),
  under_way: (view) => tr("Speed left: {speed}. Sail on, or end the turn.", view),
  toss: ({ stake }) => STAKES[stake],
  jump: () => tr("Heads! Jump to another whirlpool, or stay."),
  fight: ({ tossed }) =>
    sentences(tossed ? blowOf(tossed) : tr("A fight!"), tr("Attack, or retreat.")),
  over: ({ treasure, carrier }) =>
    carrier === null
      ? tr("The sea keeps the treasure.")
      : tr("The treasure leaves by {at}.", { at: treasure }),
};
const LABELS = {
  place: ({ element, at }) => tr("Lay the {thing} on {at}", { thing: THINGS[element], at }),
  aim: (action) => tr("Aim at {toward}", action),
  sail: ({ to }, { view }) => tr("Sail to {to} for {cost}", { to, cost: view.routes[to].cost }),
  jump: (action) => tr("Jump to {to}", action),
  fight: ({ rival }, { players }) => tr("Fight {name}", { name: nameOf(players[rival]) }),
  toss: () => tr("Toss the coin"),
  end_turn: (_, { view }) => (view.phase === "jump" ? tr("Stay here") : tr("End turn")),
  build: () => tr("Build"),
  search: () => tr("Search"),
  cultivate: () => tr("Cultivate"),
  sacrifice: () => tr("Sacrifice"),
  attack: () => tr("Attack"),
  retreat: () => tr("Retreat"),
};

const sentences = (...parts) => parts.filter(Boolean).join(" ");

export const describe = ({ view }) => PHASES[view.phase](view);

export function describeWait({ view, seat }) {
  if (view.ships[seat]?.at === null) return tr("You are out: your ship is lost at sea.");
  if (view.phase === "build") return tr("Your ship is built. Others are still building.");
  if (view.phase === "fight") return sentences(tr("A fight!"), view.tossed && blowOf(view.tossed));
  return view.phase === "toss" ? STAKES[view.stake] : null;
}

export const labelOf = (action, scene) => LABELS[action.type](action, scene);

export const oddsOf = (actions) => sentences(...actions.map(({ type }) => ODDS[type]));

export const piecesInWords = (pieces) => listed(pieces.map((piece) => PIECES[piece]));

export const crewOf = (n) => tr.plural("{n} crew", "{n} crew", n);

export const timberOf = (n) => tr.plural("{n} timber", "{n} timber", n);

/** What sailing to a hex would come to. */
export function outlookOf(hex, { view }) {
  const route = view.routes[hex];
  if (!route) return null;
  const end = route.path[route.path.length - 1];
  const { piece } = HEXES.get(end);
  const loot = route.path.flatMap((at) => THINGS[view.loot[at]] ?? []).join(", ");
  const isFound = view.carrier === null && !LANDMARKS[view.treasure];
  return sentences(
    tr("{hex} costs {cost} of your {speed}.", { hex, cost: route.cost, speed: view.speed }),
    end !== hex && tr("The current takes you on to {end}.", { end }),
    loot && tr("You pick up: {loot}.", { loot }),
    isFound && route.path.includes(view.treasure) && tr("You pick up the treasure!"),
    STAKES[view.environment[end]],
    view.sunken.includes(piece) && tr("You would drown there!"),
    doomed(view).includes(piece) && tr("That water is the next to sink."),
  );
}

/** What someone who cannot see the map needs to know of one hex. */
export function describeHex(hex, scene, action) {
  const { view, players } = scene;
  const offer = action && labelOf(action, scene);
  const { piece } = HEXES.get(hex);
  if (view.sunken.includes(piece)) return spoken([hex, tr("sunken")], offer);
  const shipOf = ({ at, crew }, seat) =>
    at === hex &&
    tr.plural("{name}’s ship with 1 crewmate", "{name}’s ship with {n} crewmates", crew, {
      name: nameOf(players[seat]),
    });
  const toward = view.currents[hex];
  const facts = [
    hex,
    THINGS[LANDMARKS[hex]],
    toward ? tr("current to {toward}", { toward }) : THINGS[view.environment[hex]],
    view.environment[hex] !== "rock" && isShallow(hex, view) && tr("shallows"),
    THINGS[view.loot[hex]],
    ...view.ships.map(shipOf),
    view.treasure === hex && tr("the treasure"),
    doomed(view).includes(piece) && tr("next to sink"),
  ];
  return spoken(facts, offer);
}

function aimOf({ turn, carrier, ships, timekeeper }) {
  if (carrier === turn) return tr("Run for an exit!");
  if (carrier !== null || timekeeper !== null) return tr("After that treasure!");
  return LANDMARKS[ships[turn].at] === "island" ? tr("Search, or sail.") : tr("Tap a hex to sail.");
}

function blowOf({ stake, side }) {
  if (stake === "retreat") return tr("No escape!");
  return side === "heads" ? tr("A hit!") : tr("A miss.");
}
