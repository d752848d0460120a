// The stream of states. It is read with fetch, because EventSource cannot send a seat's token.

import { showLost } from "./notices.js";
import { RETRY_MS, credentials, request, rest } from "./service.js";

const SILENCE_MS = 12_000; // Two missed pings, which come every 5 s.
const POLL_MS = 1000;
const POLLS_BETWEEN_TRIES = 10;

/**
 * Call `onState` with the state now and at each change, as the holder of `token` may know it.
 * `onConnect` is called each time that touch is made afresh. Returns `{ reopen, stop }`.
 *
 * A hidden page lets go, since a browser has only six connections to a host.
 */
export function follow(onState, { token, onConnect } = {}) {
  const life = new AbortController();
  let line;

  async function reopen() {
    line?.abort();
    if (document.hidden) return;
    line = new AbortController();
    const { signal } = line;
    while (!signal.aborted) {
      try {
        await listen(signal);
      } catch {
        if (signal.aborted) return;
        showLost(true);
        await rest(RETRY_MS);
      }
    }
  }

  async function listen(signal) {
    let connected = false;
    for await (const state of states(token, signal)) {
      if (signal.aborted) return;
      showLost(false);
      try {
        if (!connected) onConnect?.();
        connected = true;
        onState(state);
      } catch (error) {
        reportError(error); // A fault in drawing is not a lost connection.
      }
    }
  }

  function stop() {
    life.abort();
    line?.abort();
  }

  const whileAlive = { signal: life.signal };
  document.addEventListener("visibilitychange", reopen, whileAlive);
  window.addEventListener("pagehide", () => line?.abort(), whileAlive);
  window.addEventListener("pageshow", (event) => event.persisted && reopen(), whileAlive);
  reopen();
  return { reopen, stop };
}

/** Throws when touch is lost. Ends only after a spell of polling, when no stream was to be had. */
async function* states(token, signal) {
  // A phone may drop a stream with no error at all, so silence has to end it.
  const attempt = new AbortController();
  const hangUp = () => attempt.abort();
  let timer = setTimeout(hangUp, SILENCE_MS);
  signal.addEventListener("abort", hangUp);
  try {
    const headers = credentials(token);
    const response = await fetch("/api/events", { headers, signal: attempt.signal });
    if (response.status === 429) return yield* polled(token);
    if (!response.ok) throw new Error(`The stream was refused with error ${response.status}.`);
    for await (const { event, data } of events(response.body)) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENCE_MS);
      if (event === "state") yield JSON.parse(data);
    }
    throw new Error("The stream has ended.");
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", hangUp);
    hangUp();
  }
}

async function* polled(token) {
  for (let polls = 0; polls < POLLS_BETWEEN_TRIES; polls += 1) {
    yield await request("GET", "/api/state", undefined, token);
    await rest(POLL_MS);
  }
}

/** The service gives each event one line of data. */
async function* events(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) {
      const field = (name) => block.split("\n").find((line) => line.startsWith(`${name}: `));
      const value = (name) => field(name)?.slice(name.length + 2);
      yield { event: value("event"), data: value("data") };
    }
  }
}
