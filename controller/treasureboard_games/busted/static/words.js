// Busted's moments, actions and cards, in words.

import { translator } from "../../parts/language.js";
import { listed, nameOf } from "../../parts/words.js";

const tr = translator(import.meta.url);

export const NAMES = {
  bronze: tr("bronze"),
  copper: tr("copper"),
  ivory: tr("ivory"),
  jade: tr("jade"),
  pottery: tr("pottery"),
  silver: tr("silver"),
  bust: tr("bust"),
};

const one = (card) => (card === "bust" ? tr("the bust") : NAMES[card]);

export const several = (set, n) => tr.plural("{n} {card}", "{n} {card}", n, { card: NAMES[set] });

export const handOf = (n) => tr.plural("1 card", "{n} cards", n);

export function inWords(cards) {
  const some = (card) =>
    card === "bust" ? one(card) : several(card, cards.filter((each) => each === card).length);
  return listed([...new Set(cards)].map(some));
}

const sentences = (...parts) => parts.filter(Boolean).join(" ");

const PHASES = {
  turn: ({ view: { cards_to_win: count, is_busted: isBusted } }) =>
    sentences(
      count < 6 && tr("Hold {count} alike, and no others.", { count }),
      isBusted ? tr("Discard, or collect.") : tr("Discard, collect, or accuse."),
    ),
  keep: () => tr("Gold move! Choose the one set to keep."),
  accuser_swap: () => tr("No bust there. Swap with the centre, or not."),
  stocktake: () => tr("Stocktake! Everyone keeps one set."),
  over: ({ view, winners }) =>
    sentences(
      winners.length === 0 && tr("The bust has won."),
      tr("The centre card was {card}.", { card: one(view.centre) }),
    ),
};
const LABELS = {
  discard: ({ cards }) => tr("Discard {cards}", { cards: inWords(cards) }),
  collect: ({ card }) => tr("Collect {card}", { card: NAMES[card] }),
  nominate: ({ rival }, { players }) => tr("Accuse {name}", { name: nameOf(players[rival]) }),
  swap: ({ card }) => tr("Swap {card} with the centre", { card: one(card) }),
  gold_move: () => tr("Make the Gold move"),
  keep: ({ set }) => tr("Keep only {card}", { card: NAMES[set] }),
  pass: (_, { view }) => (view.phase === "turn" ? tr("Pass") : tr("Do not swap")),
};
const ADVICE = {
  keep: tr("Tap a card of the set that you keep."),
  swap: tr("You may swap first: tap one card."),
  discard: tr("Tap up to three cards to discard."),
  collect: tr("Tap a discard to collect it."),
  nominate: tr("Tap a rival to accuse them."),
  gold_move: tr("Tap the bust for your Gold move."),
};

export const describe = (scene) => PHASES[scene.view.phase](scene);

const WAITS = {
  keep: tr("Gold move! One set is being chosen."),
  accuser_swap: tr("No bust there. The accuser may swap with the centre."),
  stocktake: tr("Stocktake! Others are still choosing."),
};

export const describeWait = ({ view }) => WAITS[view.phase];

export const labelOf = (action, scene) => LABELS[action.type](action, scene);

export const adviceOf = ({ actions }) =>
  Object.keys(ADVICE)
    .filter((wanted) => actions.some(({ type }) => type === wanted))
    .map((type) => ADVICE[type])
    .join(" ");

export const roundOf = ({ round, last_round: last }) =>
  last ? tr("Round {round} of {last}", { round, last }) : tr("Round {round}", { round });

export function scheduleOf({ view, players }) {
  const round = view.next_stocktake;
  if (view.phase === "stocktake") return tr("Stocktake now");
  if (round) return tr("Stocktake after round {round}", { round });
  return tr("Dealt by {name}", { name: nameOf(players[view.dealer]) });
}

export function centreInWords({ view, secrets }) {
  const centre = secrets?.centre ?? view.centre;
  const card = one(centre);
  if (view.is_busted && view.cards_to_win < 6) {
    return centre ? tr("The bust covers {card}", { card }) : tr("The bust covers a card");
  }
  if (view.is_busted) {
    return centre ? tr("The bust has spoilt {card}", { card }) : tr("The bust has spoilt a set");
  }
  if (!centre) return tr("The centre card is face down");
  const isOwnSecret = view.hand && view.phase !== "over" && centre !== "bust";
  return isOwnSecret
    ? tr("You laid {card} here, face down", { card })
    : tr("The centre card is {card}", { card });
}
