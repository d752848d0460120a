// How often each face has come up, against how often it should.

import { el, refill, setVariables } from "../../parts/dom.js";
import { request } from "../../parts/service.js";
import { capitalised, count } from "../../parts/words.js";

// One fair die in a hundred looks this bad, so even below it the words stop short of "unfair".
const SUSPICIOUS = 0.01;

export async function showFairness(root) {
  const { throws } = await request("GET", "/api/fairness");
  const key = el("p", "A bar counts the throws. Its line marks a perfectly fair share.");
  const nothing = el("p", "Nothing has been thrown yet.");
  refill(root, throws.length > 0 ? [throws.map(chart), key] : nothing);
}

function chart({ name, total, faces, p_value: chance }) {
  const tallest = Math.max(...faces.flatMap((face) => [face.count, face.expected]));
  return el(
    "figure",
    el("figcaption", el("b", name), ` · ${count(total, "throw")}`),
    el(
      "ol.bars",
      faces.map((face) => bar(face, tallest)),
    ),
    el("p", verdict(chance)),
  );
}

function bar({ face, count: times, expected }, tallest) {
  const item = el(
    "li",
    el("b", capitalised(face)),
    el("span.bar"),
    el("span", times, el("span.unseen", ` times, against ${expected.toFixed(1)} expected`)),
  );
  return setVariables(item, { share: times / tallest, fair: expected / tallest });
}

function verdict(chance) {
  if (chance === null) return "Too few throws to tell.";
  const often = chance < SUSPICIOUS ? "less than 1%" : `${Math.round(chance * 100)}%`;
  const opinion = chance < SUSPICIOUS ? "This is unusual." : "It looks fair.";
  return `${opinion} A fair one is at least this uneven ${often} of the time.`;
}
