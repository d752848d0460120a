// The form that starts a match: a game, its preset, its players, where, and any house rules.

import { el, refill, setText } from "./dom.js";
import { coverOf, rulesOf } from "./games.js";
import { tr } from "./language.js";
import { createOptions } from "./options.js";
import { createSeating } from "./seating.js";
import { request } from "./service.js";

const PLAYS = {
  board: { title: tr("On the board"), note: tr("Real lids, coins and pawns") },
  screens: { title: tr("On screens"), note: tr("Tap to play; no pieces needed") },
};

/** Takes the answer of /api/games, and the ways to play that are on offer. */
export function createChooser({ games, seats }, plays) {
  const about = el("div.about");
  const presets = el("fieldset", { onchange: showPreset });
  const houseRules = el("details");
  const summary = el("summary");
  const fields = el("div", { onchange: showChanges });
  const refusal = el("p.refused", { role: "alert" });
  const start = el("button.gold.large");
  const seating = createSeating(seats);
  // With no board at all, every game is on screens and none needs an excuse.
  const whyNot = (game) => plays.includes("board") && game.why_not_on_board;
  const shelf = createShelf(games, whyNot);
  const where = createPlays(plays);
  shelf.onchange = showGame;
  houseRules.append(summary, fields);

  const parts = [shelf, about, presets, seating.element, where, houseRules, refusal, start];
  const form = el("form.chooser", { onsubmit: submit }, parts);
  let game;
  let options;
  let unchanged;
  let isStarting = false;

  function showGame() {
    game = games.find(({ id }) => id === form.elements.game.value);
    seating.limit(game.min_players, game.max_players);
    refill(about, introduce(game, whyNot(game)));
    where.hidden = plays.length === 1 || Boolean(whyNot(game));
    const choices = el("div.choices", game.presets.map(presetChoice));
    refill(presets, el("legend", tr("How to play it")), choices);
    presets.hidden = game.presets.length === 0;
    showPreset();
    houseRules.hidden = game.options.length === 0;
    const named = { game: game.name };
    setText(start, whyNot(game) ? tr("Start {game} on screens", named) : tr("Start {game}", named));
  }

  const preset = () => game.presets.find(({ id }) => id === form.elements.preset.value);

  function showPreset() {
    options = createOptions(game.options, preset()?.options);
    unchanged = JSON.stringify(options.read());
    refill(fields, options.element);
    showChanges();
  }

  /** The fields may be folded away, so their heading says when they differ from the preset. */
  function showChanges() {
    const isChanged = preset() && JSON.stringify(options.read()) !== unchanged;
    const changed = isChanged && tr("House rules (changed from {preset})", { preset: preset().name });
    setText(summary, changed || tr("House rules"));
  }

  async function submit(event) {
    event.preventDefault();
    if (isStarting) return;
    isStarting = true;
    setText(refusal, "");
    try {
      await request("POST", "/api/match", {
        game: game.id,
        play: whyNot(game) ? "screens" : form.elements.play.value,
        players: seating.read(),
        options: options.read(),
      });
    } catch (error) {
      setText(refusal, error.message);
    }
    isStarting = false;
  }

  showGame();
  return form;
}

function createShelf(games, whyNot) {
  const box = (game, index) =>
    el(
      "label",
      el("input", { type: "radio", name: "game", value: game.id, checked: index === 0 }),
      el("img", { src: coverOf(game.id), alt: "" }),
      el("b", game.name),
      whyNot(game) && el("small", tr("On screens")),
    );
  return el("fieldset", el("legend.unseen", tr("Game")), el("div.shelf", games.map(box)));
}

function introduce(game, whyNot) {
  const { min_players: fewest, max_players: most } = game;
  const players =
    fewest === most
      ? tr.plural("{n} player", "{n} players", most)
      : tr("{fewest} to {most} players", { fewest, most });
  return [
    el("h2", game.name),
    el("a.button", { href: rulesOf(game.id), target: "_blank" }, tr("Rules")),
    el("p.byline", `${tr("By {designers}", { designers: game.designers })} · ${players}`),
    el("p.summary", game.summary),
    whyNot
      ? el("p.why-not", el("b", tr("This board cannot play it.")), " ", whyNot)
      : el("p.needs", el("b", tr("Pieces:")), " ", game.pieces),
  ];
}

function radio(input, title, note) {
  const words = el("span", el("b", title), el("small", note));
  return el("label", el("input", { type: "radio", ...input }), words);
}

function presetChoice({ id, name, description }) {
  return radio({ name: "preset", value: id, checked: id === "standard" }, name, description);
}

function createPlays(plays) {
  const choice = (play, index) =>
    radio({ name: "play", value: play, checked: index === 0 }, PLAYS[play].title, PLAYS[play].note);
  return el("fieldset", el("legend", tr("Where")), el("div.choices", plays.map(choice)));
}
