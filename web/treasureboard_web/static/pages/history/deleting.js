// Deleting a match, which a host is asked about first.

import { createQuestion } from "../../parts/dialog.js";
import { tr } from "../../parts/language.js";
import { showRefusal } from "../../parts/notices.js";
import { request } from "../../parts/service.js";
import { listed, nameOf } from "../../parts/words.js";
import { gameOf } from "./words.js";

const question = createQuestion();

export function askToDelete({ id, game, players }, catalogue, onDeleted) {
  // One that another host has just deleted is gone all the same.
  const excuse = (error) => (error.status === 404 ? onDeleted() : showRefusal(error));
  question.ask({
    title: tr("Delete match {id}?", { id }),
    text: [
      tr("It is {game}, between {names}.", {
        game: gameOf(game, catalogue).name,
        names: listed(players.map(nameOf)),
      }),
      tr("It leaves the history and everyone’s totals. This cannot be undone."),
    ],
    no: tr("Keep it"),
    yes: tr("Delete it"),
    onYes: () => request("DELETE", `/api/matches/${id}`).then(onDeleted, excuse),
  });
}
