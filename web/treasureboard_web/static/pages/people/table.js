// A table of people and their counts, in which each name leads to that person's page.

import { el } from "../../parts/dom.js";
import { capitalised } from "../../parts/words.js";
import { pageOf } from "../history/words.js";

/** `counts` names the fields of each person that get a column. */
export function peopleTable(heading, people, counts) {
  const row = (person) =>
    el(
      "tr",
      el("th", { scope: "row" }, el("a", { href: pageOf(person.name) }, el("bdi", person.name))),
      counts.map((field) => el("td", person[field])),
    );
  const headings = [heading, ...counts].map((label) => el("th", capitalised(label)));
  return el("table.tallies", el("thead", el("tr", headings)), el("tbody", people.map(row)));
}
