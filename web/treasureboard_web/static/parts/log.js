// What has happened, newest first.

import { el, refill, whenChanged } from "./dom.js";
import { tr } from "./language.js";

/** Returns `draw(lines)`. The root is a list. */
export function mountLog(root) {
  root.classList.add("log");
  root.tabIndex = 0; // It scrolls, so the keyboard must be able to reach it.
  root.setAttribute("aria-label", tr("Log, newest first"));

  return whenChanged((lines) => {
    const items = lines.map(({ kind, text }) => el("li", { "data-kind": kind }, text));
    refill(root, items.length > 0 ? items.reverse() : el("li", tr("Nothing has happened yet.")));
  });
}
