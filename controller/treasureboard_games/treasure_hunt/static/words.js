// Treasure Hunt's moments, actions and squares, in words.

import { translator } from "../../parts/language.js";
import { COMPASS, listed, nameOf, spoken } from "../../parts/words.js";

const tr = translator(import.meta.url);

const HEATS = { cold: tr("cold"), warm: tr("warm"), hot: tr("hot") };
const WARMTH = {
  cold: tr("It is cold here."),
  warm: tr("It is warm here."),
  hot: tr("It is hot here."),
};
const MARKS = { empty: tr("dug and empty"), coin: tr("a coin lies here") };

const sentences = (...parts) => parts.filter(Boolean).join(" ");

const PHASES = {
  shake: () => tr("The coins are yet to be buried."),
  roll: ({ carrying, turn }) =>
    carrying[turn] ? tr("Roll the die, and head for home.") : tr("Roll the die."),
  move({ roll, idle }) {
    if (idle === "stuck") return tr("That roll leads nowhere.");
    if (!(roll in COMPASS)) return tr("Move one square any way, or stay.");
    return tr("Move one or two squares {way}, or stay.", { way: COMPASS[roll] });
  },
  steal: () => tr("There is a coin here to steal."),
  dig: (view) => sentences(afterSteal(view), tr("Dig here, or end the turn.")),
  take: ({ from_bank: fromBank }) =>
    fromBank
      ? tr("Gold! Take a coin from the bank, or leave it.")
      : tr("Gold! Take the coin, or leave it."),
  end: (view) => sentences(outcome(view), WARMTH[view.hints[view.digging]], tr("End the turn.")),
  over({ left_buried: left }) {
    if (!left?.length) return tr("No coin stayed buried.");
    return tr.plural(
      "{n} coin stayed buried, at {squares}.",
      "{n} coins stayed buried, at {squares}.",
      left.length,
      { squares: listed(left) },
    );
  },
};

export function describe({ view }) {
  const isLastRoll = view.round === view.last_round && view.phase === "roll";
  return sentences(isLastRoll && tr("Last round!"), PHASES[view.phase](view));
}

export function describeWait({ view, seat }) {
  if (view.phase === "take") return tr("Gold has been found!");
  if (view.round === view.last_round) return tr("Last round!");
  return view.carrying[seat] ? tr("You carry a coin. Wait for your turn.") : null;
}

export function labelOf(action, { view, players }) {
  const here = view.pawns[view.turn];
  switch (action.type) {
    case "roll":
      return tr("Roll");
    case "move":
      return action.to === here
        ? tr("Stay on {square}", { square: here })
        : tr("Move to {square}", { square: action.to });
    case "steal":
      return tr("Steal from {name}", { name: nameOf(players[action.from]) });
    case "dig":
      return tr("Dig at {square}", { square: here });
    case "take":
      return tr("Take the coin");
    default:
      return tr("End turn");
  }
}

/** What someone who cannot see the beach needs to know of one square. */
export function describeSquare(square, scene, action) {
  const { view, players, openLids, secrets } = scene;
  const owner = view.homes.indexOf(square);
  const pawnOf = (player, seat) =>
    view.pawns[seat] === square &&
    (view.carrying[seat] ? tr("{name} with a coin", { name: nameOf(player) }) : nameOf(player));
  const isHidden = !view.left_buried && !view.dug[square] && secrets?.coins.includes(square);
  const facts = [
    square,
    owner >= 0 && homeOf(players[owner], view.banked[owner]),
    ...players.map(pawnOf),
    (square === view.digging || openLids.includes(square)) && tr("lid open"),
    MARKS[view.dug[square]],
    HEATS[view.hints[square]],
    view.left_buried?.includes(square) && tr("a coin stayed buried"),
    isHidden && tr("a coin is hidden"),
  ];
  return spoken(facts, action && labelOf(action, scene));
}

function homeOf(player, banked) {
  const name = nameOf(player);
  return tr.plural("{name}’s home with {n} coin", "{name}’s home with {n} coins", banked, { name });
}

function afterSteal({ steal_roll: face }) {
  if (face === null) return "";
  return face === "1" ? tr("Stolen!") : tr("The steal failed.");
}

function outcome(view) {
  const { digging, dug, carrying, turn } = view;
  if (digging === null) return afterSteal(view);
  if (dug[digging] === "coin") return tr("Gold, but a pawn carries only one coin.");
  return carrying[turn] ? tr("Now carry the coin home.") : tr("Only sand.");
}
