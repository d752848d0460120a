// Telling the time to a Pi that has no clock and no network, so that it can date its matches.

import { credentials, fetchText } from "./service.js";

export function tellTime(token) {
  const headers = { ...credentials(token), "Content-Type": "application/json" };
  const body = JSON.stringify({ now: Date.now() / 1000 });
  return fetchText("/api/clock", { method: "POST", headers, body });
}
