// A past match, in words.

import { listed, nameOf } from "../../parts/words.js";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A game that is no longer on offer goes by its id. */
export function headlineOf(match, { games }) {
  const name = games.find(({ id }) => id === match.game)?.name ?? match.game;
  return `${name}: ${outcome(match)}`;
}

export function particularsOf({ id, started, play }) {
  const where = play === "board" ? "the board" : "screens";
  return `Match ${id} · ${DATES.format(new Date(started))}, on ${where}`;
}

function outcome({ over, abandoned, winners, players }) {
  if (abandoned) return "abandoned";
  if (!over) return "not over";
  return `${listed(winners.map((seat) => nameOf(players[seat]))) || "nobody"} won`;
}
