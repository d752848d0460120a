// One person: wins and tallies by game, head to head, and their matches.

import { byId, el, refill, setText } from "../../parts/dom.js";
import { coverOf } from "../../parts/games.js";
import { tr } from "../../parts/language.js";
import { request } from "../../parts/service.js";
import { plainNameOf } from "../../parts/words.js";
import { showMatches } from "../history/matches.js";
import { gameOf, tallyLabel, totalsOf } from "../history/words.js";
import { mountNaming } from "./naming.js";
import { peopleTable } from "./table.js";

export async function showPerson(name, isHost) {
  const [person, catalogue] = await Promise.all([
    request("GET", `/api/person?${new URLSearchParams({ name })}`),
    request("GET", "/api/games"),
  ]);
  const { games, rivals } = person;
  document.title = `${plainNameOf(person)} · Treasureboard`;
  refill(byId("title"), el("bdi", plainNameOf(person)));
  setText(byId("particulars"), totalsOf(person));
  refill(
    byId("games"),
    games.map((totals) => gameItem(totals, gameOf(totals.game, catalogue))),
  );
  byId("by-game").hidden = games.length === 0;
  refill(byId("rivals"), peopleTable(tr("Against"), rivals, ["played", "won", "lost"]));
  byId("head-to-head").hidden = rivals.length === 0;
  await Promise.all([showMatches(catalogue, isHost, person.name), isHost && mountNaming(person)]);
  byId("person").hidden = false;
}

function gameItem(totals, game) {
  const tally = ([key, total]) => el("div", el("dt", tallyLabel(key, game)), el("dd", total));
  const tallies = Object.entries(totals.tallies).map(tally);
  return el(
    "li",
    el("img", { src: coverOf(game.id), alt: "" }),
    el("div", el("h3", game.name), el("p", totalsOf(totals))),
    tallies.length > 0 && el("dl", tallies),
  );
}
