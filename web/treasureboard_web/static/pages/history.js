// The history: the ledger of matches, or with `?match=ID` the record of one.

import { byId, el, refill } from "../parts/dom.js";
import { tr } from "../parts/language.js";
import { address, request } from "../parts/service.js";
import { showFairness } from "./history/fairness.js";
import { showLedger } from "./history/ledger.js";
import { showRecord } from "./history/record.js";

const id = new URLSearchParams(location.search).get("match");
const isHost = "host" in document.querySelector("main").dataset;

try {
  const catalogue = await request("GET", "/api/games");
  if (id) await showRecord(encodeURIComponent(id), catalogue, isHost);
  else await Promise.all([showLedger(catalogue, isHost), showFairness(byId("fairness"))]);
} catch (error) {
  const words = error.status === 404 ? tr("There is no such match.") : error.message;
  refill(byId("trouble"), words, " ", el("a", { href: address("/history") }, tr("See all matches")));
}
