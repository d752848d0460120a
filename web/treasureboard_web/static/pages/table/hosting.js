// What only the host may do to a running match.

import { createQuestion } from "../../parts/dialog.js";
import { button, el, refill, whenChanged } from "../../parts/dom.js";
import { attempt } from "../../parts/service.js";

const change = (changes) => () => attempt("PATCH", "/api/match", changes);

const ABANDON = {
  title: "Abandon this match?",
  text: "Nobody wins, and it cannot be taken up again. To finish it another day, put it aside.",
  no: "Keep playing",
  instead: "Put it aside",
  onInstead: change({ aside: true }),
  yes: "Abandon it",
  onYes: () => attempt("DELETE", "/api/match"),
};
const TO_SCREENS = {
  title: "Go on without the board?",
  text: `Leave the pieces where they are. The match can come back to the board, unless something
    that the board cannot check has moved, such as The Gold Bug’s tiles.`,
  no: "Stay on the board",
  yes: "Go to screens",
  onYes: change({ play: "screens" }),
};
const TO_BOARD = {
  title: "Go back to the board?",
  text: "The board asks for each piece that has moved since to be put in its place.",
  no: "Stay on screens",
  yes: "Go to the board",
  onYes: change({ play: "board" }),
};
const STILL_KNOWN = `A roll comes up the same again. Whoever was shown a secret, such as a card or
  where the treasure lies, still knows it.`;

/** Returns `draw(state)`. */
export function mountHosting(root) {
  const [question, aboutMistake] = [createQuestion(), createQuestion()];
  const asking = (what) => () => question.ask(what);
  let shown;

  const undo = (mistake) => () => attempt("POST", "/api/undo", { step: shown.step, mistake });
  const askAboutMistake = () =>
    aboutMistake.ask({
      title: "That was a mistake?",
      text: [el("b", shown.mistake), STILL_KNOWN],
      no: "Keep it",
      yes: "Take it back",
      onYes: undo(true),
    });

  const draw = whenChanged((match) => {
    root.parentElement.classList.toggle("hosting", Boolean(match));
    if (!match) return refill(root);
    const mistake = Object.assign(button("Mistake", askAboutMistake), { disabled: !match.mistake });
    mistake.setAttribute("aria-label", "That was a mistake");
    return refill(
      root,
      match.paused
        ? button("Resume", change({ paused: false }), "gold")
        : button("Pause", change({ paused: true })),
      Object.assign(button("Undo", undo(false)), { disabled: !match.can_undo }),
      mistake,
      match.play === "board" && button("Finish on screens", asking(TO_SCREENS)),
      match.can_return && button("Back to the board", asking(TO_BOARD)),
      button("Put aside", change({ aside: true })),
      button("Abandon", asking(ABANDON)),
    );
  });

  return ({ you, match }) => {
    const running = you.host && match && !match.over ? match : null;
    // A question is withdrawn if play goes on, so that its answer is never about something else.
    if (running?.id !== shown?.id) question.withdraw();
    if (running?.mistake !== shown?.mistake) aboutMistake.withdraw();
    shown = running;
    if (!running) return draw(null);
    const { paused, can_undo, play, can_return } = running;
    return draw({ paused, can_undo, play, can_return, mistake: running.mistake !== null });
  };
}
