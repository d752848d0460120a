// The table: the centre card on its plinth, the discards, and the curators round them.

import { el, refill, setClasses, setText, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { LETTERS_IN_A_ROW, withShortNames } from "../../parts/names.js";
import { pawn } from "../../parts/pieces.js";
import { nameOf, plainNameOf, spoken } from "../../parts/words.js";
import { SETS, exhibit } from "./cards.js";
import { centreInWords, handOf, roundOf, scheduleOf, several } from "./words.js";

const tr = translator(import.meta.url);

const STAMP = tr.within("a stamp on the caught bust", "Busted");

export function createGallery({ onSet, onRival }) {
  const [round, schedule, caption] = [el("b"), el("span"), el("p.plaque")];
  const plinth = el("div.plinth", { "aria-hidden": true });
  const piles = SETS.map((set) => createPile(set, onSet));
  const curators = el("div.curators", { role: "group", "aria-label": tr("The curators") });
  const element = el(
    "div.museum",
    el("div.wall", el("p.plaque", round, schedule), plinth, caption),
    el(
      "div.spread",
      { role: "group", "aria-label": tr("The discards") },
      piles.map(({ node }) => node),
    ),
    curators,
  );

  const drawPlinth = whenChanged((centre, isBusted) =>
    refill(plinth, exhibit(centre), isBusted && [exhibit("bust"), el("b.stamp", STAMP)]),
  );
  let seats = [];
  const seatCurators = whenChanged((players) => {
    const labels = withShortNames(players, LETTERS_IN_A_ROW).map(plainNameOf);
    seats = players.map((player, seat) => createCurator(player, seat, labels[seat], onRival));
    refill(
      curators,
      seats.map(({ node }) => node),
    );
  });

  function draw(scene, picked) {
    const { view, players, secrets } = scene;
    setText(round, roundOf(view));
    setText(schedule, scheduleOf({ view, players: withShortNames(players, LETTERS_IN_A_ROW) }));
    drawPlinth(secrets?.centre ?? view.centre, view.is_busted);
    setText(caption, centreInWords(scene));
    for (const pile of piles) pile.draw(scene, picked);
    seatCurators(players.map(({ name, colour }) => ({ name, colour })));
    for (const seat of seats) seat.draw(scene, picked);
  }

  return { element, draw };
}

function createPile(set, onSet) {
  const node = el("button.pile", { type: "button", onclick: () => onSet(set) });
  const drawCards = whenChanged((length) => {
    const cards = Array.from({ length: length || 1 }, () => exhibit(set));
    refill(node, el("span.cascade", cards), el("b", length));
    node.setAttribute("aria-label", tr("{cards} in the discards", { cards: several(set, length) }));
    node.classList.toggle("bare", length === 0);
  });

  function draw({ view, actions }, picked) {
    drawCards(view.discards.filter((card) => card === set).length);
    const isOffered = actions.some(
      (action) => action.set === set || (action.type === "collect" && action.card === set),
    );
    offer(node, isOffered, picked.set === set);
  }

  return { node, draw };
}

function createCurator(player, seat, label, onRival) {
  const [size, note] = [el("b"), el("span.token")];
  const node = el(
    "button.curator",
    { type: "button", onclick: () => onRival(seat) },
    el("span.holding", pawn(seat, player.colour), el("span.fan", exhibit(null), size)),
    el("bdi", label),
    note,
  );

  function draw({ view, actions }, picked) {
    const cards = view.hand_sizes[seat];
    const token =
      (view.has_chosen[seat] && tr("chosen")) || (view.swap_rights[seat] && tr("may swap"));
    setText(size, String(cards));
    setText(note, token || "");
    node.setAttribute("aria-label", spoken([nameOf(player), handOf(cards), token]));
    setClasses(node, { due: view.turn === seat });
    const isOffered = actions.some(({ rival }) => rival === seat);
    offer(node, isOffered, picked.rival === seat);
  }

  return { node, draw };
}

function offer(node, isOffered, isPicked) {
  node.disabled = !isOffered;
  node.setAttribute("aria-pressed", isPicked);
}
