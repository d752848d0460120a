// How often each face has come up, against how often it should.

import { el, refill, setVariables } from "../../parts/dom.js";
import { LOCALE, tr } from "../../parts/language.js";
import { request } from "../../parts/service.js";
import { capitalised, faceMark } from "../../parts/words.js";

// One fair die in a hundred looks this bad, so even below it the words stop short of "unfair".
const SUSPICIOUS = 0.01;
const PERCENT = new Intl.NumberFormat(LOCALE, { style: "percent" });
const TENTHS = new Intl.NumberFormat(LOCALE, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

export async function showFairness(root) {
  const { throws } = await request("GET", "/api/fairness");
  const key = el("p", tr("A bar counts the throws. Its line marks a perfectly fair share."));
  const nothing = el("p", tr("Nothing has been thrown yet."));
  refill(root, throws.length > 0 ? [throws.map(chart), key] : nothing);
}

function chart({ name, total, faces, p_value: chance }) {
  const tallest = Math.max(...faces.flatMap((face) => [face.count, face.expected]));
  return el(
    "figure",
    el("figcaption", el("b", name), " · ", tr.plural("{n} throw", "{n} throws", total)),
    el(
      "ol.bars",
      faces.map((face) => bar(face, tallest)),
    ),
    el("p", verdict(chance)),
  );
}

function bar({ face, count: times, expected }, tallest) {
  const against = tr("times, against {expected} expected", { expected: TENTHS.format(expected) });
  const item = el(
    "li",
    el("b", capitalised(faceMark(face))),
    el("span.bar"),
    el("span", times, el("span.unseen", " ", against)),
  );
  return setVariables(item, { share: times / tallest, fair: expected / tallest });
}

function verdict(chance) {
  if (chance === null) return tr("Too few throws to tell.");
  const share = { share: PERCENT.format(Math.max(chance, SUSPICIOUS)) };
  return chance < SUSPICIOUS
    ? tr("This is unusual. A fair one is at least this uneven less than {share} of the time.", share)
    : tr("It looks fair. A fair one is at least this uneven {share} of the time.", share);
}
