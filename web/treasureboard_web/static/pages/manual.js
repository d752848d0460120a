// A page of the manual reads without this, which adds printing and mends what Markdown can't say.

import { byId, el } from "../parts/dom.js";

byId("print").hidden = false;
byId("print").onclick = () => window.print();

// A table or a map may be wider than a phone. Then it scrolls, and the keyboard must reach it.
for (const wide of document.querySelectorAll("table, pre")) {
  const frame = el("div.scrolls", { tabIndex: 0 });
  wide.replaceWith(frame);
  frame.append(wide);
}
for (const heading of document.querySelectorAll("th:empty")) heading.replaceWith(el("td"));
