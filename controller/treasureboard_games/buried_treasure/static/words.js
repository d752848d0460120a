// Buried Treasure's moments and squares, in words.

import { translator } from "../../parts/language.js";
import { nameOf, spoken } from "../../parts/words.js";

const tr = translator(import.meta.url);

export const ROWS = "ABCDEFG";
export const COLUMNS = "1234567";

export const kindOf = (card) => (ROWS.includes(card) ? "row" : "column");

export const cardName = (card) =>
  ROWS.includes(card) ? tr("row {card}", { card }) : tr("column {card}", { card });

export const HEATS = { cold: tr("cold"), warm: tr("warm") };

const OFFERS = {
  dig: tr("Dig here"),
  pick_up: tr("Pick up this token"),
  claim: tr("Claim this square"),
};

export function describe({ view, actions, seat }) {
  const { phase, treasure, must_claim: mustClaim } = view;
  if (phase === "over") return tr("The treasure lay at {square}.", { square: treasure });
  if (treasure && seat !== null) {
    return tr("You are out. It lies at {square}: tell nobody.", { square: treasure });
  }
  if (view.turn === null) return tr("Burying the treasure.");
  if (phase === "follow_up") return tr("Nobody says No. Claim, or end the turn.");
  if (phase === "replace") return tr("Dig with that token on another square.");
  if (mustClaim) return tr("No more digging. Claim the treasure.");
  if (actions.some(({ type }) => type === "pick_up")) return tr("Pick up a token to dig again.");
  if (view.finders_keepers) return tr("Dig where you think the chest lies.");
  return tr("Dig on a square, or claim the treasure.");
}

export function describeWait(scene) {
  const { treasure, phase } = scene.view;
  if (treasure) return describe(scene);
  return phase === "follow_up" ? tr("Nobody says No. A claim may follow.") : null;
}

/** `owner` is the seat whose token is there, or -1, and `dug` is the latest dig there, if any. */
export function factsOf(square, { view, secrets }) {
  return {
    owner: view.tokens.findIndex((tokens) => tokens.includes(square)),
    dug: view.digs.filter((dug) => dug.square === square).pop(),
    isWrong: view.wrong_claims.some((claim) => claim.square === square),
    isTreasure: square === (view.treasure ?? secrets?.treasure),
  };
}

/** What someone who cannot see the map needs to know of one square. */
export function describeSquare(square, { owner, dug, isWrong, isTreasure }, players, action) {
  const facts = [
    square,
    owner >= 0 && tr("{name}’s token", { name: nameOf(players[owner]) }),
    dug && refusal(players[dug.no]),
    HEATS[dug?.hint],
    isWrong && tr("wrongly claimed"),
    isTreasure && tr("the treasure"),
  ];
  return spoken(facts, OFFERS[action?.type]);
}

function refusal(player) {
  return player ? tr("{name} said No", { name: nameOf(player) }) : tr("nobody said No");
}
