// Matches, newest first, drawn into `templates/matches.html`.

import { byId } from "../../parts/dom.js";
import { showRefusal } from "../../parts/notices.js";
import { address, request } from "../../parts/service.js";
import { matchRow } from "./row.js";

export const PAGE = 100; // As many as the service gives at once.

/** With a `person`, only theirs. */
export async function showMatches(catalogue, isHost, person) {
  const onResumed = () => location.assign(address("/"));
  const onDeleted = () => location.reload();
  let last = null;

  async function showMore() {
    byId("older").hidden = true;
    const matches = await pageBefore(last, person);
    const rows = matches.map((it) => matchRow(it, catalogue, { isHost, onResumed, onDeleted }));
    byId("matches").append(...rows);
    if (last) rows[0]?.querySelector("a")?.focus();
    byId("older").hidden = matches.length < PAGE;
    last = matches[matches.length - 1] ?? last;
  }

  await showMore();
  byId("no-matches").hidden = last !== null;
  byId("older").onclick = () =>
    showMore().catch((error) => {
      byId("older").hidden = false;
      showRefusal(error);
    });
}

export async function pageBefore(match, person) {
  const query = new URLSearchParams();
  if (match) query.set("before", match.id);
  if (person) query.set("person", person);
  return (await request("GET", `/api/matches?${query}`)).matches;
}
