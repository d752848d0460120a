// The stream of states. It is read with fetch, because EventSource cannot send a seat's token.

import { isOutdatedBy } from "./language.js";
import { showLost } from "./notices.js";
import { RETRY_MS, address, credentials, randomToken, request, rest } from "./service.js";
import { recall, remember } from "./storage.js";

const SILENCE_MS = 12_000; // Two missed pings, which come every 5 s.
const POLL_MS = 1000;
const POLLS_BETWEEN_TRIES = 10;
const LAGGING_MS = 60_000;
const BROWSER_KEY = "treasureboard.browser";

/**
 * Call `onState` with the state now and at each change, as the holder of `token` may know it.
 * `onConnect` is called each time that touch is made afresh. Returns `{ reopen, stop }`.
 *
 * A browser has only six connections to a host. So a hidden page lets go, and the service gives
 * one browser only a few streams. Its other windows poll.
 */
export function follow(onState, { token, onConnect } = {}) {
  const name = randomToken();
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
    for await (const state of states(token, name, signal)) {
      if (isOutdatedBy(state)) {
        stop();
        location.reload();
      }
      if (signal.aborted) return;
      showLost(false);
      try {
        if (!connected) onConnect?.();
        connected = true;
        onState(state);
      } catch (error) {
        throwAside(error); // A fault in drawing is not a lost connection.
      }
    }
  }

  const listeners = [
    [document, "visibilitychange", reopen],
    [window, "pagehide", () => line?.abort()],
    [window, "pageshow", (event) => event.persisted && reopen()],
    // Windows that first open at the same moment each name the browser, and the last name stands.
    [window, "storage", (event) => event.key === BROWSER_KEY && reopen()],
  ];

  function stop() {
    for (const [target, type, listener] of listeners) target.removeEventListener(type, listener);
    line?.abort();
  }

  for (const [target, type, listener] of listeners) target.addEventListener(type, listener);
  reopen();
  return { reopen, stop };
}

function throwAside(error) {
  setTimeout(() => {
    throw error;
  });
}

function browserName() {
  if (!recall(BROWSER_KEY)) remember(BROWSER_KEY, randomToken());
  return recall(BROWSER_KEY) ?? "unnamed";
}

/** Throws when touch is lost. Ends only after a spell of polling, when no stream was to be had. */
async function* states(token, name, signal) {
  // A phone may drop a stream with no error at all, so silence has to end it.
  const attempt = new AbortController();
  const hangUp = () => attempt.abort();
  let timer = setTimeout(hangUp, SILENCE_MS);
  signal.addEventListener("abort", hangUp);
  try {
    const headers = { ...credentials(token), "Treasureboard-Window": `${browserName()}/${name}` };
    const response = await fetch(address("/api/events"), { headers, signal: attempt.signal });
    if (response.status === 429) return yield* polled(token);
    if (!response.ok) throw new Error(`The stream was refused with error ${response.status}.`);
    let isLagging = !(Date.now() - Date.parse(response.headers.get("Date")) < LAGGING_MS);
    for await (const { event, data } of events(response.body)) {
      clearTimeout(timer);
      timer = setTimeout(hangUp, SILENCE_MS);
      if (event !== "state") continue;
      const state = JSON.parse(data);
      if (isLagging && (state.you.host || state.you.seat !== null)) {
        isLagging = false;
        import("./clock.js")
          .then(({ tellTime }) => tellTime(token))
          .catch(console.warn);
      }
      yield state;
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
