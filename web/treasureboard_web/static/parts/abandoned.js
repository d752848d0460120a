// A match that is abandoned or put aside is gone from the state, so a page asks what became of it.

import { tr } from "./language.js";
import { request } from "./service.js";

const ask = (path) => request("GET", path).catch(() => null);

export const asideMatches = async () => (await ask("/api/matches?aside=true"))?.matches ?? [];

/** Resolves to a sentence if that match was abandoned, and otherwise to nothing. */
export async function newsOfAbandoning(matchId) {
  if ((await asideMatches()).some(({ id }) => id === matchId)) return "";
  const record = await ask(`/api/matches/${matchId}`);
  return record?.abandoned ? tr("The last match was abandoned, so nobody won it.") : "";
}
