// Deleting a match, which a host is asked about first.

import { createQuestion } from "../../parts/dialog.js";
import { showRefusal } from "../../parts/notices.js";
import { request } from "../../parts/service.js";
import { listed, nameOf } from "../../parts/words.js";
import { gameOf } from "./words.js";

const question = createQuestion();

export function askToDelete({ id, game, players }, catalogue, onDeleted) {
  // One that another host has just deleted is gone all the same.
  const excuse = (error) => (error.status === 404 ? onDeleted() : showRefusal(error));
  question.ask({
    title: `Delete match ${id}?`,
    text: [
      `It is ${gameOf(game, catalogue).name}, between ${listed(players.map(nameOf))}.`,
      "It leaves the history and everyone’s totals. This cannot be undone.",
    ],
    no: "Keep it",
    yes: "Delete it",
    onYes: () => request("DELETE", `/api/matches/${id}`).then(onDeleted, excuse),
  });
}
