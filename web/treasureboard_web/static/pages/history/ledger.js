// Every match, and the export of them all.

import { byId, el } from "../../parts/dom.js";
import { showRefusal } from "../../parts/notices.js";
import { PAGE, pageBefore, showMatches } from "./matches.js";

export async function showLedger(catalogue, isHost) {
  await showMatches(catalogue, isHost);
  byId("export").onclick = () => exportAll().catch(showRefusal);
  byId("ledger").hidden = false;
}

async function exportAll() {
  const matches = await pageBefore(null);
  for (let page = matches; page.length >= PAGE; ) {
    page = await pageBefore(page[page.length - 1]);
    matches.push(...page);
  }
  const file = new Blob([JSON.stringify({ matches }, null, 2)], { type: "application/json" });
  el("a", { href: URL.createObjectURL(file), download: "treasureboard-matches.json" }).click();
}
