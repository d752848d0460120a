// Stepping through a finished match, with what was hidden drawn in.

import { byId, refill, setText } from "../../parts/dom.js";
import { loadGame } from "../../parts/games.js";
import { tr } from "../../parts/language.js";
import { measure } from "../../parts/measure.js";
import { clearRefusal, showRefusal } from "../../parts/notices.js";
import { mountStandings } from "../../parts/players.js";
import { request } from "../../parts/service.js";
import { asShown } from "../../parts/words.js";

const STEP_MS = 700;

/** Resolves once the first step is drawn, and rejects if the match can no longer be replayed. */
export async function startReplay(path, record, players, drawLog) {
  const fetchStep = (step) => request("GET", `${path}/steps/${step}`);
  const opening = await fetchStep(0);
  const game = await loadGame(record.game);
  const view = game.createView(() => {});
  const drawStandings = mountStandings(byId("players"));
  const slider = byId("step");
  let drawn;
  let fetching = false;
  let timer = null;

  function draw(past) {
    const { view: seen, secrets, winners, step, log } = past;
    const untouched = { seat: null, actions: [], openLids: [], proposed: null, pointedAt: [] };
    const scene = { ...untouched, view: seen, secrets, winners, players: players.map(asShown) };
    const news = log.filter((line) => line.step === step).map(({ text }) => text);
    drawn = step;
    view.draw(scene);
    drawStandings(scene, past.to_act, game);
    drawLog(log);
    setText(byId("caption"), news.join(" ") || game.describe(scene));
    setText(byId("position"), tr("Step {step} of {steps}", { step, steps: record.steps }));
    byId("earlier").setAttribute("aria-disabled", step === 0);
    byId("later").setAttribute("aria-disabled", step === record.steps);
  }

  /** One request at a time, always for where the slider is now, however fast it is dragged. */
  async function catchUp() {
    if (fetching) return;
    fetching = true;
    try {
      while (drawn !== slider.valueAsNumber) draw(await fetchStep(slider.valueAsNumber));
      clearRefusal();
    } catch (error) {
      run(false);
      showRefusal(error);
    }
    fetching = false;
  }

  function move(steps) {
    slider.valueAsNumber += steps;
    if (slider.valueAsNumber === record.steps) run(false);
    catchUp();
  }

  function run(on) {
    clearInterval(timer);
    timer = on ? setInterval(() => move(1), STEP_MS) : null;
    setText(byId("run"), on ? tr("Pause") : tr.within("in a replay", "Play"));
    if (on) move(slider.valueAsNumber === record.steps ? -record.steps : 1);
  }

  const byHand = (steps) => () => {
    run(false);
    move(steps);
  };
  slider.max = record.steps;
  slider.value = 0;
  slider.oninput = byHand(0);
  byId("earlier").onclick = byHand(-1);
  byId("later").onclick = byHand(1);
  byId("run").onclick = () => run(timer === null);
  measure(byId("board"));
  refill(byId("board"), view.board);
  // With no actions there are no buttons here, but a game may keep its cards among them.
  refill(byId("controls"), view.controls);
  draw(opening);
}
