// The manual reads without this, which adds printing and sound, and mends what Markdown can't say.

import { byId, el } from "../parts/dom.js";
import { play, wakeSpeaker } from "../parts/speaker.js";

byId("print").hidden = false;
byId("print").onclick = () => window.print();

for (const tune of document.querySelectorAll("[data-notes]")) {
  tune.onclick = () => {
    wakeSpeaker();
    play(JSON.parse(tune.dataset.notes));
  };
}

// A table or a map may be wider than a phone. Then it scrolls, and the keyboard must reach it.
for (const wide of document.querySelectorAll("table, pre")) {
  const frame = el("div.scrolls", { tabIndex: 0 });
  wide.replaceWith(frame);
  frame.append(wide);
}
for (const heading of document.querySelectorAll("th:empty")) heading.replaceWith(el("td"));
