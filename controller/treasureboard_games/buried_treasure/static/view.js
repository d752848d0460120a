// Buried Treasure in the browser. `parts/game-types.js` describes what a game exports.

import { actionRow } from "../../parts/actions.js";
import { button, el, refill, setText, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { LETTERS_IN_A_ROW, withShortNames } from "../../parts/names.js";
import { createChart } from "./chart.js";
import { createNotepad } from "./notepad.js";
import { cards, replies } from "./pieces.js";

const tr = translator(import.meta.url);

export { describe, describeWait } from "./words.js";

export const bench = {
  advice: "Click a glowing square to dig there. Cards and claims are on the Join page.",
};

export function createView(play) {
  const chart = createChart(tap);
  const notepad = createNotepad(() => draw(scene));
  const buttons = actionRow();
  const warning = el("p", { role: "status" });
  const claims = el("div.chart-claims", buttons, warning);
  const answers = el("div.chart-answers.panel");
  const hand = el("div.chart-hand");
  let scene;
  // A claim can put one out of the game, so it is begun, aimed and confirmed before it is played.
  let claiming = false;
  let suspect = null;

  const ofType = (...types) => scene.actions.filter(({ type }) => types.includes(type));
  const onlyClaims = () => ofType("dig", "pick_up").length === 0;
  const taps = () => ofType(...(claiming || onlyClaims() ? ["claim"] : ["dig", "pick_up"]));

  function tap(action) {
    if (action.type === "claim") setClaim(true, action);
    else play(action);
  }

  function setClaim(isClaiming, claim = null) {
    [claiming, suspect] = [isClaiming, claim];
    draw(scene);
  }

  const drawButtons = whenChanged((claim, isClaiming, mayClaim, mustAim, end) => {
    const back = button(tr("Not yet"), () => setClaim(false));
    const say = (text) => setText(warning, text);
    claims.hidden = !mayClaim;
    if (claim) {
      const square = claim.at;
      const confirm = button(tr("Claim {square}", { square }), () => play(claim), "danger");
      say(tr("If the treasure is not at {square}, you are out.", { square }));
      refill(buttons, back, confirm);
    } else if (isClaiming || mustAim) {
      const way = end ? button(tr("End turn"), () => play(end), "gold") : !mustAim && back;
      say(tr("To claim, tap the treasure’s square."));
      refill(buttons, way);
    } else {
      const begin = () => setClaim(true);
      say("");
      refill(buttons, mayClaim && button(tr("Claim the treasure"), begin));
    }
  });
  const drawAnswers = whenChanged((dug, players) => {
    answers.hidden = !dug;
    refill(answers, dug && replies(dug, players));
  });
  const drawHand = whenChanged((held) => {
    hand.hidden = !held;
    refill(hand, held && cards(held, tr("Your cards")));
  });

  function draw(next) {
    scene = next;
    const { view, players } = scene;
    const mayClaim = ofType("claim").length > 0;
    if (!mayClaim) [claiming, suspect] = [false, null];
    notepad.draw(scene);
    chart.draw(scene, taps(), suspect?.at, notepad.crossedOff());
    drawButtons(suspect, claiming, mayClaim, mayClaim && onlyClaims(), ofType("end_turn")[0]);
    drawAnswers(view.digs[view.digs.length - 1], withShortNames(players, LETTERS_IN_A_ROW));
    drawHand(view.hands[view.you]);
  }

  const controls = el("div.chart-side", claims, answers, hand, notepad.element);
  return { board: chart.element, controls, draw };
}

export function standing({ view, secrets }, seat) {
  const hand = secrets?.hands[seat] ?? (view.phase === "over" && view.hands[seat]);
  const claimed = view.wrong_claims.find((claim) => claim.seat === seat);
  const note = claimed
    ? tr("Out: claimed {square}", { square: claimed.square })
    : tr.plural("{n} token", "{n} tokens", view.spare[seat]);
  return el(
    "div.chart-standing",
    hand?.length > 0 && cards(hand, tr("Cards")),
    (claimed || !hand) && el("small", note),
  );
}
