// Treasure Hunt's moments, actions and squares, in words.

import { COMPASS, capitalised, count, listed, nameOf, spoken } from "../../parts/words.js";

const PHASES = {
  shake: () => "The coins are yet to be buried.",
  roll: ({ carrying, turn }) =>
    carrying[turn] ? "Roll the die, and head for home." : "Roll the die.",
  move({ roll, idle }) {
    if (idle === "stuck") return "That roll leads nowhere.";
    const way = roll in COMPASS ? `one or two squares ${COMPASS[roll]}` : "one square any way";
    return `Move ${way}, or stay.`;
  },
  steal: () => "There is a coin here to steal.",
  dig: (view) => `${afterSteal(view)}Dig here, or end the turn.`,
  take: ({ from_bank: fromBank }) =>
    `Gold! Take ${fromBank ? "a coin from the bank" : "the coin"}, or leave it.`,
  end: (view) => `${outcome(view)}${warmth(view)}End the turn.`,
  over: ({ left_buried: left }) =>
    left?.length > 0
      ? `${count(left.length, "coin")} stayed buried, at ${listed(left)}.`
      : "No coin stayed buried.",
};

export function describe({ view }) {
  const tide = view.round === view.last_round && view.phase === "roll" ? "Last round! " : "";
  return tide + PHASES[view.phase](view);
}

export function describeWait({ view, seat }) {
  if (view.phase === "take") return "Gold has been found!";
  if (view.round === view.last_round) return "Last round!";
  return view.carrying[seat] ? "You carry a coin. Wait for your turn." : null;
}

export function labelOf(action, { view, players }) {
  const here = view.pawns[view.turn];
  switch (action.type) {
    case "move":
      return action.to === here ? `Stay on ${here}` : `Move to ${action.to}`;
    case "steal":
      return `Steal from ${nameOf(players[action.from])}`;
    case "dig":
      return `Dig at ${here}`;
    case "take":
      return "Take the coin";
    case "end_turn":
      return "End turn";
    default:
      return capitalised(action.type);
  }
}

/** What someone who cannot see the beach needs to know of one square. */
export function describeSquare(square, scene, action) {
  const { view, players, openLids, secrets } = scene;
  const owner = view.homes.indexOf(square);
  const pawnOf = (player, seat) =>
    view.pawns[seat] === square && nameOf(player) + (view.carrying[seat] ? " with a coin" : "");
  const facts = [
    square,
    owner >= 0 && `${nameOf(players[owner])}’s home with ${count(view.banked[owner], "coin")}`,
    ...players.map(pawnOf),
    (square === view.digging || openLids.includes(square)) && "lid open",
    { empty: "dug and empty", coin: "a coin lies here" }[view.dug[square]],
    view.hints[square],
    view.left_buried?.includes(square) && "a coin stayed buried",
    !view.left_buried && !view.dug[square] && secrets?.coins.includes(square) && "a coin is hidden",
  ];
  return spoken(facts, action && labelOf(action, scene));
}

function afterSteal({ steal_roll: face }) {
  if (face === null) return "";
  return face === "1" ? "Stolen! " : "The steal failed. ";
}

const warmth = ({ hints, digging }) => (hints[digging] ? `It is ${hints[digging]} here. ` : "");

function outcome(view) {
  const { digging, dug, carrying, turn } = view;
  if (digging === null) return afterSteal(view);
  if (dug[digging] === "coin") return "Gold, but a pawn carries only one coin. ";
  return carrying[turn] ? "Now carry the coin home. " : "Only sand. ";
}
