// Past matches and their players, in words.

import { address } from "../../parts/service.js";
import { listed, nameOf } from "../../parts/words.js";

const DATES = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A game that is no longer on offer has only a name, which is its id. */
export const gameOf = (id, { games }) => games.find((game) => game.id === id) ?? { name: id };

/** In a query, a name can hold slashes and dots, which a path would not keep. */
export const pageOf = (name) => address(`/people?${new URLSearchParams({ name })}`);

export const totalsOf = ({ played, won }) => `Played ${played}, won ${won}`;

export const headlineOf = (match, catalogue) =>
  `${gameOf(match.game, catalogue).name}: ${outcome(match)}`;

export function particularsOf({ id, started, play }) {
  const where = play === "board" ? "the board" : "screens";
  return `Match ${id} · ${DATES.format(new Date(started))}, on ${where}`;
}

function outcome({ over, aside, abandoned, winners, players }) {
  if (aside) return "put aside";
  if (abandoned) return "abandoned";
  if (!over) return "not over";
  return `${listed(winners.map((seat) => nameOf(players[seat]))) || "nobody"} won`;
}
