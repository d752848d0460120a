// One finished match: its result, its tallies, its exports and its replay.

import { button, byId, el, refill, setText } from "../../parts/dom.js";
import { tr } from "../../parts/language.js";
import { mountLog } from "../../parts/log.js";
import { pawn } from "../../parts/pieces.js";
import { address, request } from "../../parts/service.js";
import { plainNameOf } from "../../parts/words.js";
import { askToDelete } from "./deleting.js";
import { startReplay } from "./replay.js";
import { gameOf, headlineOf, pageOf, particularsOf, tallyLabel } from "./words.js";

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
  refill(byId("tallies"), tallyTable(record.tallies, players, gameOf(record.game, catalogue)));
  const link = (label, ending, download = "") =>
    el("a.button", { href: address(path + ending), download }, label);
  refill(
    byId("exports"),
    link(tr("Export JSON"), "", `treasureboard-match-${id}.json`),
    link(tr("Export CSV"), "/log.csv"),
    isHost && link(tr("Flight recording"), "/recording"),
    isHost && button(tr("Delete this match"), () => askToDelete(record, catalogue, showOthers)),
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

function tallyTable(tallies, players, game) {
  const keys = Object.keys(tallies);
  const who = (player) => {
    const name = el("bdi", plainNameOf(player));
    return player.bot ? name : el("a", { href: pageOf(player.name) }, name);
  };
  const row = (player, seat) =>
    el(
      "tr",
      el("th", { scope: "row" }, el("span", pawn(seat, player.colour), who(player))),
      keys.map((key) => el("td", tallies[key][seat])),
    );
  const labels = [tr("Player"), ...keys.map((key) => tallyLabel(key, game))];
  const headings = labels.map((label) => el("th", label));
  return el("table.tallies", el("thead", el("tr", headings)), el("tbody", players.map(row)));
}
