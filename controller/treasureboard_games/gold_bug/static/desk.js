// What lies before one player: the open building, the File Card, tokens, choices and notes.

import { actionRow } from "../../parts/actions.js";
import { button, el, refill, setClasses, setText, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { nameOf } from "../../parts/words.js";
import { faceDown, tile, token } from "./pieces.js";
import { chooseSite } from "./site.js";
import { chooseBySteps } from "./steps.js";
import { chooseSwap } from "./swap.js";
import { POWERS, nameOfToken, the, titleOf } from "./words.js";

const tr = translator(import.meta.url);

const SLOTS = 7;
const NOT_TILES = {
  empty: tr("empty slot"),
  unsettled: tr("being read"),
  rejected: tr("not seated"),
};

export function createDesk(play, redraw) {
  const question = el("p.question", { role: "status" });
  const [opened, card] = [el("section.opened"), el("section.file-card")];
  const offers = actionRow();
  const purse = el("div.purse", { role: "group", "aria-label": tr("Your tokens") });
  const [notes, powers] = [el("ul.sightings"), el("ul")];
  const notebook = el("details.panel", el("summary", tr("What you last saw")), notes);
  const legend = el("details.panel", el("summary", tr("What the tokens do")), powers);
  const desktop = el("div.desktop", purse, question, offers, opened, card);
  const element = el("div.gold-desk", desktop, notebook, legend);
  let [choosing, taps, latest] = [null, 0, null];

  notebook.open = matchMedia("(orientation: portrait)").matches;

  // A choice that is half made outlasts every redrawing but one that changes what is legal.
  const beginChoice = whenChanged((actions) => {
    const { view } = latest;
    const type = actions[0]?.type;
    const again = () => {
      taps += 1;
      redraw();
    };
    if (type === "place") choosing = chooseSite(actions, view.placing, play, again);
    else if (type === "swap" || type === "offer") choosing = chooseSwap(latest, play, again);
    else choosing = chooseBySteps(latest, play, again);
  });

  // Rebuilding a button under a finger would lose the tap, so nothing is drawn without cause.
  const drawChoice = whenChanged(({ view, players, seat, sensed, actions }) => {
    const choice = choosing();
    setText(question, choice.question ?? "");
    refill(offers, choice.offers);
    refill(opened, inHand(view, seat, sensed, players, choice.pile));
    setClasses(desktop, {
      due: actions.length > 0,
      swapping: choice.card || choice.pile,
      spending: choice.tokens?.any,
    });
    const hasCard = view.card && (sensed || view.to_place === 0);
    refill(card, hasCard && fileCard(view, sensed, players, choice.card));
    refill(
      purse,
      view.tokens[seat]?.map((held) => tokenToSpend(held, choice.tokens)),
    );
    refill(notes, sightings(view, players));
    refill(
      powers,
      view.town.map(({ place, pool }) => pool !== null && power(place)),
    );
    notebook.hidden = notes.childElementCount === 0;
    legend.hidden = powers.childElementCount === 0;
  });

  /** Returns what a tap on the town now means. */
  function draw(scene) {
    const { view, players, seat, sensed, actions } = (latest = scene);
    beginChoice(actions, view.phase, view.turns);
    drawChoice({ view, players, seat, sensed, actions, taps });
    return choosing();
  }

  return { element, draw };
}

/** With `marking`, each tile but an ID is a button. */
function row(kinds, players, marking) {
  const slot = (kind, index) => {
    if (kind in NOT_TILES) {
      return el(`span.hollow.${kind}`, { role: "img", "aria-label": NOT_TILES[kind] });
    }
    if (!marking || kind.startsWith("id_")) return tile(kind, players);
    const checked = { role: "checkbox", "aria-checked": marking.isMarked(index) };
    // The number tells tiles of a kind apart, so that the keyboard's focus stays on its own.
    const number = el("span.unseen", `, ${index + 1}`);
    const onclick = () => marking.mark(index, kind);
    return el("button.markable", { ...checked, onclick }, tile(kind, players), number);
  };
  return el("div.chits", kinds.map(slot));
}

const group = (name, ...children) =>
  el("div", { role: "group", "aria-label": name }, el("h2", name), children);

function fileCard({ card }, sensed, players, marking) {
  const slots = sensed?.rack ?? [...card, ...Array(SLOTS - card.length).fill("empty")];
  const trouble = slots.includes("rejected") && el("small", tr("Push the marked tile home."));
  const seated = slots.filter((kind) => !(kind in NOT_TILES));
  if (!marking || `${seated.sort()}` === `${[...card].sort()}`) {
    return group(tr("Your File Card"), row(slots, players, marking), trouble);
  }
  // Only a tile that the record has on the card can be given.
  return [
    group(tr("Your File Card"), row(slots, players), trouble),
    group(tr("Before this swap"), row(card, players, marking)),
  ];
}

/** The tiles of the building that this player has open, or is about to place. */
function inHand({ turn, searching, placing, seen, deed }, seat, sensed, players, marking) {
  if (sensed?.reader.length > 0) return group(tr("On the reader"), row(sensed.reader, players));
  const place = turn === seat && (searching ?? placing);
  if (!seen[place]?.tiles) return null;
  const { tiles, id } = seen[place];
  const heading = tr("Under {place}", { place: the(place) });
  const isOffered = searching && deed.token === "library" && deed.gave;
  return [
    group(heading, row(id ? [...tiles, id] : tiles, players, marking)),
    isOffered && group(tr("You give"), row(deed.gave, players)),
  ];
}

function tokenToSpend(held, spending) {
  const decoration = el("span", { "aria-hidden": true }, token(held));
  const node = button([decoration, titleOf(held)], () => spending.choose(held));
  node.setAttribute("aria-label", nameOfToken(held));
  node.disabled = !spending?.canSpend(held);
  node.title = POWERS[held];
  node.setAttribute("aria-expanded", spending?.chosen === held);
  return node;
}

function sightings({ town, seen, cards_seen: cardsSeen, stale_cards: staleCards }, players) {
  const draw = (kinds) => kinds.map((kind) => tile(kind, players));
  const note = (title, doubt, tiles) =>
    el(doubt ? "li.stale" : "li", el("p", title, doubt && el("small", doubt)), el("span", tiles));
  const ofPlace = ({ place, tiles: size }) => {
    const { tiles, id, stale } = seen[place];
    const pile = tiles ? draw(tiles) : Array.from({ length: size }, faceDown);
    return note(titleOf(place), stale && tr("searched since"), [pile, id && draw([id])]);
  };
  const ofRival = ([rival, tiles]) => {
    const doubt = staleCards.includes(Number(rival)) && tr("may have changed");
    return note(tr("{name}’s card", { name: nameOf(players[rival]) }), doubt, draw(tiles));
  };
  return [
    town.filter(({ place }) => place in seen).map(ofPlace),
    Object.entries(cardsSeen).map(ofRival),
  ];
}

const power = (place) =>
  el("li", token(place), el("p", el("b", titleOf(place)), " ", POWERS[place]));
