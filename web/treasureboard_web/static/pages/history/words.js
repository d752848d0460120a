// Past matches and their players, in words.

import { LOCALE, tr } from "../../parts/language.js";
import { address } from "../../parts/service.js";
import { capitalised, listed, nameOf } from "../../parts/words.js";

const DATES = new Intl.DateTimeFormat(LOCALE, { dateStyle: "medium", timeStyle: "short" });

/** A game that is no longer on offer has only a name, which is its id. */
export const gameOf = (id, { games }) => games.find((game) => game.id === id) ?? { name: id };

/** In a query, a name can hold slashes and dots, which a path would not keep. */
export const pageOf = (name) => address(`/people?${new URLSearchParams({ name })}`);

export const totalsOf = ({ played, won }) => tr("Played {played}, won {won}", { played, won });

/** A tally's key is English, and stands in for a label that its game no longer has. */
export const tallyLabel = (key, game) => capitalised(game.tally_labels?.[key] ?? key);

export function headlineOf(match, catalogue) {
  const game = gameOf(match.game, catalogue).name;
  if (match.aside) return tr("{game}: put aside", { game });
  if (match.abandoned) return tr("{game}: abandoned", { game });
  if (!match.over) return tr("{game}: not over", { game });
  const winners = match.winners.map((seat) => nameOf(match.players[seat]));
  if (winners.length === 0) return tr("{game}: nobody won", { game });
  const names = listed(winners);
  return tr.plural("{game}: {names} won", "{game}: {names} won", winners.length, { game, names });
}

export function particularsOf({ id, started, play }) {
  const date = DATES.format(new Date(started));
  return play === "board"
    ? tr("Match {id} · {date}, on the board", { id, date })
    : tr("Match {id} · {date}, on screens", { id, date });
}
