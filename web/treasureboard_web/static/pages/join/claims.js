// Taking seats. The page makes up each token and keeps it before it asks, so an answer that is lost
// to the network or to a reload costs nothing.

import { insist, randomToken, request } from "../../parts/service.js";
import { hold, keep, pocket } from "./pocket.js";

const answers = new Map(); // By token, for the claims that this page has sent.

/** As for the service, case and spaces make no difference, and accents do. */
export function isSameName(one, other) {
  const [first, second] = [one, other].map((name) => name.replace(/\s/g, ""));
  return first.localeCompare(second, "en", { sensitivity: "accent" }) === 0;
}

/** With no `name` the seat keeps its own. `proof` is a token from an earlier match. */
export async function claim({ seat, name, proof }, code) {
  if (!pocket.claims.some((each) => each.seat === seat)) {
    keep({ claims: [...pocket.claims, { seat, token: randomToken() }] });
  }
  const { token } = pocket.claims.find((each) => each.seat === seat);
  const body = { token, code: code || undefined, name: name || undefined };
  answers.set(token, insist("POST", `/api/seats/${seat}`, body, proof));
  await answers.get(token);
}

async function isGranted({ seat, token }) {
  if (await answers.get(token)?.catch(() => null)) return true;
  const { you } = await request("GET", "/api/state", undefined, token);
  return you.seat === seat;
}

/** Settle each claim whose seat somebody has taken. Resolves to whether any was this device's. */
export async function settleClaims(match) {
  let hasWon = false;
  for (const { seat, token } of pocket.claims.filter((it) => match.players[it.seat].seated)) {
    const isWon = await isGranted({ seat, token });
    if (!pocket.claims.some((each) => each.token === token)) continue; // Settled meanwhile.
    keep({ claims: pocket.claims.filter((each) => each.token !== token) });
    if (!isWon) continue;
    const { name, named } = match.players[seat];
    hold({ seat, token, name, named });
    hasWon = true;
  }
  return hasWon;
}
