// What only the host may do to a running match.

import { createQuestion } from "../../parts/dialog.js";
import { button, byId, el, refill, whenChanged } from "../../parts/dom.js";
import { tr } from "../../parts/language.js";
import { attempt } from "../../parts/service.js";

const change = (changes) => () => attempt("PATCH", "/api/match", changes);

const ABANDON = {
  title: tr("Abandon this match?"),
  text: tr("Nobody wins, and it cannot be taken up again. To finish it another day, put it aside."),
  no: tr("Keep playing"),
  instead: tr("Put it aside"),
  onInstead: change({ aside: true }),
  yes: tr("Abandon it"),
  onYes: () => attempt("DELETE", "/api/match"),
};
const TO_SCREENS = {
  title: tr("Go on without the board?"),
  text: tr(
    "Leave the pieces where they are. The match can come back to the board, unless something " +
      "that the board cannot check has moved, such as The Gold Bug’s tiles.",
  ),
  no: tr("Stay on the board"),
  yes: tr("Go to screens"),
  onYes: change({ play: "screens" }),
};
const TO_BOARD = {
  title: tr("Go back to the board?"),
  text: tr("The board asks for each piece that has moved since to be put in its place."),
  no: tr("Stay on screens"),
  yes: tr("Go to the board"),
  onYes: change({ play: "board" }),
};
const STILL_KNOWN = tr(
  "A roll comes up the same again. Whoever was shown a secret, such as a card or " +
    "where the treasure lies, still knows it.",
);

/** Returns `draw(state)`. */
export function mountHosting(root) {
  const [question, aboutMistake] = [createQuestion(), createQuestion()];
  const asking = (what) => () => question.ask(what);
  let shown;
  const pages = byId("show-pages");
  document.addEventListener("click", ({ target }) =>
    pages.setAttribute("aria-expanded", target === pages && !pages.matches("[aria-expanded=true]")),
  );

  const undo = (mistake) => () => attempt("POST", "/api/undo", { step: shown.step, mistake });
  const askAboutMistake = () =>
    aboutMistake.ask({
      title: tr("That was a mistake?"),
      text: [el("b", shown.mistake), STILL_KNOWN],
      no: tr("Keep it"),
      yes: tr("Take it back"),
      onYes: undo(true),
    });

  const draw = whenChanged((match) => {
    root.parentElement.classList.toggle("hosting", Boolean(match));
    if (!match) return refill(root);
    const mistake = button(tr("Mistake"), askAboutMistake);
    mistake.disabled = !match.mistake;
    mistake.setAttribute("aria-label", tr("That was a mistake"));
    return refill(
      root,
      match.paused
        ? button(tr("Resume"), change({ paused: false }), "gold")
        : button(tr("Pause"), change({ paused: true })),
      Object.assign(button(tr("Undo"), undo(false)), { disabled: !match.can_undo }),
      mistake,
      match.play === "board" && button(tr("Finish on screens"), asking(TO_SCREENS)),
      match.can_return && button(tr("Back to the board"), asking(TO_BOARD)),
      button(tr("Put aside"), change({ aside: true })),
      button(tr("Abandon"), asking(ABANDON)),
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
