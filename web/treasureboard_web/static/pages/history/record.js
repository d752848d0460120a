// One finished match: its result, its tallies, its exports and its replay.

import { button, byId, el, refill, setText } from "../../parts/dom.js";
import { mountLog } from "../../parts/log.js";
import { pawn } from "../../parts/pieces.js";
import { address, request } from "../../parts/service.js";
import { capitalised } from "../../parts/words.js";
import { askToDelete } from "./deleting.js";
import { startReplay } from "./replay.js";
import { headlineOf, pageOf, particularsOf } from "./words.js";

export async function showRecord(id, catalogue, isHost) {
  const path = `/api/matches/${id}`;
  const record = await request("GET", path);
  const players = record.players.map((player, seat) => ({
    ...player,
    colour: catalogue.seats[seat].colour,
  }));
  const title = headlineOf(record, catalogue);
  document.title = `${title} · Treasureboard`;
  setText(byId("title"), title);
  setText(byId("particulars"), particularsOf(record));
  refill(byId("tallies"), tallyTable(record.tallies, players));
  const href = address(path);
  refill(
    byId("exports"),
    el("a.button", { href, download: `treasureboard-match-${id}.json` }, "Export JSON"),
    el("a.button", { href: `${href}/log.csv`, download: "" }, "Export CSV"),
    isHost && el("a.button", { href: `${href}/recording`, download: "" }, "Flight recording"),
    isHost && button("Delete this match", () => askToDelete(record, catalogue, showOthers)),
  );

  const drawLog = mountLog(byId("log"));
  try {
    await startReplay(path, record, players, drawLog);
  } catch (error) {
    byId("replay").hidden = true;
    byId("record").classList.add("log-only");
    setText(byId("trouble"), error.message);
    drawLog(record.log);
  }
  byId("record").hidden = false;
}

const showOthers = () => location.replace(address("/history"));

function tallyTable(tallies, players) {
  const labels = Object.keys(tallies);
  const who = ({ name, bot }) =>
    bot ? el("bdi", name) : el("a", { href: pageOf(name) }, el("bdi", name));
  const row = (player, seat) =>
    el(
      "tr",
      el("th", { scope: "row" }, el("span", pawn(seat, player.colour), who(player))),
      labels.map((label) => el("td", tallies[label][seat])),
    );
  const headings = ["player", ...labels].map((label) => el("th", capitalised(label)));
  return el("table.tallies", el("thead", el("tr", headings)), el("tbody", players.map(row)));
}
