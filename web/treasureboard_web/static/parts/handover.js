// Handing a seat to a bot, and back.

import { createQuestion } from "./dialog.js";
import { tr } from "./language.js";
import { clearRefusal, showRefusal } from "./notices.js";
import { attempt, request } from "./service.js";

const ON_SCREENS = tr("The match can go on without the board, and then a bot can take the seat.");

const question = createQuestion();

/**
 * Only a host can move a match off a board that can have no bot. `onRefused` is called before a
 * refusal or a question is shown.
 */
export async function handOver(seat, bot, { isHost, token, onRefused }) {
  const send = () => request("PATCH", `/api/seats/${seat}`, { bot }, token);
  clearRefusal();
  try {
    await send();
  } catch (error) {
    onRefused?.();
    if (error.code !== "not_on_this_board") showRefusal(error);
    else if (isHost) offerScreens(send);
    else question.ask(ASK_THE_HOST);
  }
}

const ASK_THE_HOST = {
  title: tr("No bot can play this on the board"),
  text: [ON_SCREENS, tr("Ask the host to tap Finish on screens, and then try again.")],
  no: tr("Close"),
};

function offerScreens(send) {
  question.ask({
    title: tr("No bot can play this on the board"),
    text: [
      ON_SCREENS,
      tr("Once a move has been played on screens, it may not be able to come back."),
    ],
    no: tr("Stay on the board"),
    yes: tr("Go to screens"),
    onYes: async () => {
      if (await attempt("PATCH", "/api/match", { play: "screens" })) send().catch(showRefusal);
    },
  });
}
