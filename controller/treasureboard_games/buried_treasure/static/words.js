// Buried Treasure's moments and squares, in words.

import { nameOf, spoken } from "../../parts/words.js";

export const ROWS = "ABCDEFG";
export const COLUMNS = "1234567";

export const kindOf = (card) => (ROWS.includes(card) ? "row" : "column");

const OFFERS = { dig: "Dig here", pick_up: "Pick up this token", claim: "Claim this square" };

export function describe({ view, actions, seat }) {
  const { phase, treasure, must_claim: mustClaim } = view;
  if (phase === "over") return `The treasure lay at ${treasure}.`;
  if (treasure && seat !== null) return `You are out. It lies at ${treasure}: tell nobody.`;
  if (view.turn === null) return "Burying the treasure.";
  if (phase === "follow_up") return "Nobody says No. Claim, or end the turn.";
  if (phase === "replace") return "Dig with that token on another square.";
  if (mustClaim) return "No more digging. Claim the treasure.";
  if (actions.some(({ type }) => type === "pick_up")) return "Pick up a token to dig again.";
  if (view.finders_keepers) return "Dig where you think the chest lies.";
  return "Dig on a square, or claim the treasure.";
}

export function describeWait(scene) {
  const { treasure, phase } = scene.view;
  if (treasure) return describe(scene);
  return phase === "follow_up" ? "Nobody says No. A claim may follow." : null;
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
    owner >= 0 && `${nameOf(players[owner])}’s token`,
    dug && `${dug.no === null ? "nobody" : nameOf(players[dug.no])} said No`,
    dug?.hint,
    isWrong && "wrongly claimed",
    isTreasure && "the treasure",
  ];
  return spoken(facts, OFFERS[action?.type]);
}
