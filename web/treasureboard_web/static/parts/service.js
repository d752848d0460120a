// Talking to the service: requests and polling.

import { clearRefusal, showRefusal } from "./notices.js";

export const RETRY_MS = 1500;
const PATIENCE_MS = 20_000; // Well above the slowest answer, a simulated shake.

export const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const credentials = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** Resolves to the answer, or rejects with an error with a `status` and a message fit to show. */
export async function request(method, path, body = {}, token = null) {
  const sending = { headers: credentials(token) };
  if (method !== "GET") {
    sending.headers["Content-Type"] = "application/json";
    sending.body = JSON.stringify(body);
  }
  let response;
  try {
    response = await fetch(path, { method, signal: AbortSignal.timeout(PATIENCE_MS), ...sending });
  } catch (cause) {
    throw new Error("Treasureboard did not answer. Check that it is running.", { cause });
  }
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const { status } = response;
  const message = answer?.error?.message ?? `Treasureboard answered with error ${status}.`;
  throw Object.assign(new Error(message), { status });
}

/** Ask for a change, and show a refusal in the service's own words. Null if it was refused. */
export async function attempt(method, path, body) {
  clearRefusal();
  try {
    return await request(method, path, body);
  } catch (error) {
    showRefusal(error);
    return null;
  }
}

/** Call `look` while the page is visible, resting between the end of one call and the next. */
export async function poll(restMs, look) {
  for (;;) {
    try {
      if (!document.hidden) await look();
      await rest(restMs);
    } catch (error) {
      console.warn(error);
      await rest(Math.max(restMs, RETRY_MS));
    }
  }
}
