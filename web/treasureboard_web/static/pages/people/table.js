// A table of people and their counts, in which each name leads to that person's page.

import { el } from "../../parts/dom.js";
import { tr } from "../../parts/language.js";
import { plainNameOf } from "../../parts/words.js";
import { pageOf } from "../history/words.js";

const HEADINGS = { played: tr("Played"), won: tr("Won"), lost: tr("Lost") };

/** `counts` names the fields of each person that get a column. */
export function peopleTable(heading, people, counts) {
  const link = (person) => el("a", { href: pageOf(person.name) }, el("bdi", plainNameOf(person)));
  const row = (person) =>
    el(
      "tr",
      el("th", { scope: "row" }, link(person)),
      counts.map((field) => el("td", person[field])),
    );
  const headings = [heading, ...counts.map((field) => HEADINGS[field])].map((it) => el("th", it));
  return el("table.tallies", el("thead", el("tr", headings)), el("tbody", people.map(row)));
}
