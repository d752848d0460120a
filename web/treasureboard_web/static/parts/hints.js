// A warmer-or-colder hint on a square. Its style is fetched with the first, since most matches
// have none.

import { el, setVariables } from "./dom.js";
import { loadStyle } from "./games.js";
import { tr } from "./language.js";

const WORDS = { cold: tr("cold"), warm: tr("warm"), hot: tr("hot") };

let style;

/** `heat` is "cold", "warm" or "hot", or nothing. The square's own label must say it too. */
export function drawHint(square, heat) {
  const tag = square.querySelector(".heat");
  if (heat && tag?.classList.contains(heat)) return;
  tag?.remove();
  if (!heat) return;
  style ??= loadStyle("css/hints").catch(() => (style = null));
  const word = WORDS[heat] ?? heat;
  const fresh = el(`span.heat.${heat}`, { "aria-hidden": "true" }, word);
  square.append(setVariables(fresh, { letters: word.length }));
}
