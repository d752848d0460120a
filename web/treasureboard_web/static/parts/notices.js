// The messages that any page may have to give.

import { byId, setText } from "./dom.js";
import { tr } from "./language.js";

const REFUSAL_MS = 7000;
let fading;

export function showRefusal(error) {
  setText(byId("refusal"), error.message);
  clearTimeout(fading);
  fading = setTimeout(clearRefusal, REFUSAL_MS);
}

export function clearRefusal() {
  setText(byId("refusal"), "");
}

/** For a failed import, which a browser remembers until the page is loaded again. */
export function askForReload(cause) {
  const error = new Error(tr("Part of this page did not load. Reload it."), { cause });
  showRefusal(error);
  throw error;
}

export function showSending(isSending) {
  setText(byId("sending"), isSending ? tr("Still sending…") : "");
}

export function showLost(lost) {
  setText(byId("lost"), lost ? tr("Lost touch with Treasureboard. Trying again…") : "");
  document.body.classList.toggle("lost", lost);
}
