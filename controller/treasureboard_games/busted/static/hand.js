// A player's own cards, and the buttons that confirm what has been tapped.

import { createActions } from "../../parts/actions.js";
import { el, refill, setText, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { withShortNames } from "../../parts/names.js";
import { exhibit } from "./cards.js";
import { adviceOf, labelOf } from "./words.js";

const tr = translator(import.meta.url);

export function createHand(play, onCard) {
  const cards = el("div.cards", { role: "group", "aria-label": tr("Your hand") });
  const buttons = createActions(play);
  const passing = createActions(play);
  const advice = el("p.advice");
  const confirming = el("div.confirming", advice, buttons.element, passing.element);
  passing.element.setAttribute("aria-label", tr("Passing"));
  const element = el("div.curators-hand", confirming, cards);

  const drawCards = whenChanged((hand) => {
    const card = (face, place) =>
      el("button", { type: "button", onclick: () => onCard(place) }, exhibit(face));
    refill(cards, hand.map(card));
  });

  function draw(scene, picked) {
    const { view, actions } = scene;
    const hand = view.hand ?? [];
    element.hidden = view.hand === null;
    drawCards(hand);
    [...cards.children].forEach((node, place) => {
      const isKept = hand[place] === (view.keeping ?? (actions[0]?.type === "keep" && picked.set));
      node.disabled = actions.length === 0;
      node.setAttribute("aria-pressed", isKept || picked.places.includes(place));
    });
    const meant = actions.filter((action) => isMeant(action, picked, hand));
    const passes = actions.filter(({ type }) => type === "pass");
    const offer = (action, index) => ({
      label: labelOf(action, { ...scene, players: withShortNames(scene.players) }),
      action,
      isUsual: index === 0 && action.type !== "pass",
    });
    buttons.draw(meant.map(offer));
    passing.draw(passes.map(offer));
    setText(advice, adviceOf(scene));
    advice.hidden = meant.length > 0;
  }

  return { element, draw };
}

function isMeant(action, { places, set, rival }, hand) {
  const cards = places.map((place) => hand[place]).sort();
  switch (action.type) {
    case "discard":
      return String(action.cards) === String(cards);
    case "swap":
      return action.card === String(cards);
    case "collect":
    case "keep":
      return (action.card ?? action.set) === set;
    case "nominate":
      return action.rival === rival;
    case "gold_move":
      return String(cards) === "bust";
    default:
      return false;
  }
}
