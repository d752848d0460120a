// A warmer-or-colder hint on a square. Its style is fetched with the first, since most matches
// have none.

import { el } from "./dom.js";
import { loadStyle } from "./games.js";

let style;

/** `heat` is "cold", "warm" or "hot", or nothing. The square's own label must say it too. */
export function drawHint(square, heat) {
  const tag = square.querySelector(".heat");
  if (tag?.textContent === heat) return;
  tag?.remove();
  if (!heat) return;
  style ??= loadStyle("css/hints").catch(() => (style = null));
  square.append(el(`span.heat.${heat}`, { "aria-hidden": "true" }, heat));
}
