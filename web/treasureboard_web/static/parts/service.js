// Talking to the service: requests and polling.

import { chosenQuery, languageQuery, tr } from "./language.js";
import { clearRefusal, showRefusal, showSending } from "./notices.js";
import { shieldUntil } from "./taps.js";

export const RETRY_MS = 1500;
const PATIENCE_MS = 20_000; // Well above the slowest answer, a simulated shake.
const RESEND_AFTER_MS = 4000;
const MOST_SENDS = 5;
const ROOT = new URL("../..", import.meta.url).pathname.slice(0, -1);

/** Where a path of the service's is found. Behind a proxy, that may be under a longer one. */
export function address(path) {
  if (path.startsWith("/static/")) return ROOT + path;
  const query = path.startsWith("/api/") ? languageQuery() : chosenQuery();
  return ROOT + path + (query ? (path.includes("?") ? "&" : "?") + query : "");
}

export const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** 24 random bytes, in hexadecimal. */
export function randomToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const credentials = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

/** Resolves to `{ ok, status, text }`, or rejects if the whole answer has not come in time. */
export async function fetchText(path, settings = {}, patienceMs = PATIENCE_MS) {
  const line = new AbortController();
  const timer = setTimeout(() => line.abort(), patienceMs);
  try {
    const response = await fetch(address(path), { ...settings, signal: line.signal });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } catch (cause) {
    throw new Error(tr("Treasureboard did not answer. Check that it is running."), { cause });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Resolves to the answer, or rejects with an error whose message is fit to show. A refusal also
 * has a `status` and a `code`.
 */
export async function request(method, path, body = {}, token = null, patienceMs = PATIENCE_MS) {
  const sending = { method, headers: credentials(token) };
  if (method !== "GET") {
    sending.headers["Content-Type"] = "application/json";
    sending.body = JSON.stringify(body);
  }
  const asking = fetchText(path, sending, patienceMs);
  const { ok, status, text } = await (method === "GET" ? asking : shieldUntil(asking));
  const answer = fromJson(text);
  if (ok) return answer;
  const message =
    answer?.error?.message ?? tr("Treasureboard answered with error {status}.", { status });
  throw Object.assign(new Error(message), { status, code: answer?.error?.code });
}

/**
 * Send a request again for as long as nothing answers, and say so meanwhile. It has to be one that
 * the service carries out only once. A refusal of a later copy has `isResent`.
 */
export async function insist(method, path, body, token) {
  const timer = setTimeout(() => showSending(true), RETRY_MS);
  try {
    for (let sends = 1; ; sends += 1) {
      try {
        return await request(method, path, body, token, RESEND_AFTER_MS);
      } catch (error) {
        if (error.status || sends === MOST_SENDS) throw Object.assign(error, { isResent: sends > 1 });
        if (sends > 1) await rest(RETRY_MS);
      }
    }
  } finally {
    clearTimeout(timer);
    showSending(false);
  }
}

/** Null for what is not JSON, such as a proxy's error page. */
function fromJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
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
