// Busted's moments, actions and cards, in words.

import { listed, nameOf } from "../../parts/words.js";

const one = (card) => (card === "bust" ? "the bust" : card);

export function inWords(cards) {
  const some = (card) =>
    card === "bust" ? one(card) : `${cards.filter((each) => each === card).length} ${card}`;
  return listed([...new Set(cards)].map(some));
}

const PHASES = {
  turn: ({ view }) =>
    (view.cards_to_win < 6 ? `Hold ${view.cards_to_win} alike, and no others. ` : "") +
    (view.is_busted ? "Discard, or collect." : "Discard, collect, or accuse."),
  keep: () => "Gold move! Choose the one set to keep.",
  accuser_swap: () => "No bust there. Swap with the centre, or not.",
  stocktake: () => "Stocktake! Everyone keeps one set.",
  over: ({ view, winners }) =>
    `${winners.length > 0 ? "" : "The bust has won. "}The centre card was ${one(view.centre)}.`,
};
const LABELS = {
  discard: ({ cards }) => `Discard ${inWords(cards)}`,
  collect: ({ card }) => `Collect ${card}`,
  nominate: ({ rival }, { players }) => `Accuse ${nameOf(players[rival])}`,
  swap: ({ card }) => `Swap ${one(card)} with the centre`,
  gold_move: () => "Make the Gold move",
  keep: ({ set }) => `Keep only ${set}`,
  pass: (_, { view }) => (view.phase === "turn" ? "Pass" : "Do not swap"),
};
const ADVICE = {
  keep: "Tap a card of the set that you keep.",
  swap: "You may swap first: tap one card.",
  discard: "Tap up to three cards to discard.",
  collect: "Tap a discard to collect it.",
  nominate: "Tap a rival to accuse them.",
  gold_move: "Tap the bust for your Gold move.",
};

export const describe = (scene) => PHASES[scene.view.phase](scene);

const WAITS = {
  keep: "Gold move! One set is being chosen.",
  accuser_swap: "No bust there. The accuser may swap with the centre.",
  stocktake: "Stocktake! Others are still choosing.",
};

export const describeWait = ({ view }) => WAITS[view.phase];

export const labelOf = (action, scene) => LABELS[action.type](action, scene);

export const adviceOf = ({ actions }) =>
  Object.keys(ADVICE)
    .filter((wanted) => actions.some(({ type }) => type === wanted))
    .map((type) => ADVICE[type])
    .join(" ");

export function scheduleOf({ view, players }) {
  if (view.phase === "stocktake") return "Stocktake now";
  if (view.next_stocktake) return `Stocktake after round ${view.next_stocktake}`;
  return `Dealt by ${nameOf(players[view.dealer])}`;
}

export function centreInWords({ view, secrets }) {
  const centre = secrets?.centre ?? view.centre;
  if (view.is_busted && view.cards_to_win < 6) return `The bust covers ${centre ?? "a card"}`;
  if (view.is_busted) return centre ? `The bust has spoilt ${centre}` : "The bust has spoilt a set";
  if (!centre) return "The centre card is face down";
  const isOwnSecret = view.hand && view.phase !== "over" && centre !== "bust";
  return isOwnSecret ? `You laid ${centre} here, face down` : `The centre card is ${one(centre)}`;
}
