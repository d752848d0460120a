// A player's notes. They stay in this browser, and nothing is ever worked out for them (BT-15).

import { el, refill, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { recall, remember } from "../../parts/storage.js";
import { nameOf, plainNameOf } from "../../parts/words.js";
import { token } from "./pieces.js";
import { COLUMNS, ROWS, cardName } from "./words.js";

const tr = translator(import.meta.url);

const MARKS = [
  ["", tr("no note")],
  ["✓", tr("holds it")],
  ["✗", tr("does not")],
  ["?", tr("may hold it")],
];

const unseenName = (player) => el("bdi.unseen", plainNameOf(player));

/** `onChange` is called after each note. */
export function createNotepad(onChange) {
  const element = el("section.chart-notepad.paper", { "aria-label": tr("Notepad") });
  let hand = [];
  let sheet = null;

  const layOut = whenChanged((matchId, seat, held, players) => {
    element.hidden = !held;
    hand = held ?? [];
    sheet = held && openSheet(seat, `${matchId} ${held.join("")}`);
    const rivals = [...players.keys()].filter((other) => other !== seat);
    const tables = [ROWS, COLUMNS].map((cards) => held && table([...cards], rivals, players));
    const help = tr("Tap a card to cross it off the map, or a box to note who holds it.");
    refill(element, held && [el("h2", tr("Notepad")), tables, el("small", help)]);
  });

  function table(cards, rivals, players) {
    const line = (rival) =>
      el(
        "tr",
        el("th", { scope: "row" }, token(rival, players), unseenName(players[rival])),
        cards.map((card) => el("td", !hand.includes(card) && box(card, rival, players[rival]))),
      );
    const headings = cards.map((card) => el("th", { scope: "col" }, heading(card)));
    return el("table", el("tr", el("td"), headings), rivals.map(line));
  }

  function heading(card) {
    const name = cardName(card);
    if (hand.includes(card)) return el("b.own", card, el("span.unseen", ` ${tr("is yours")}`));
    return noteButton(card, 2, (node, isOff) => {
      node.textContent = card;
      node.classList.toggle("off", isOff === 1);
      node.setAttribute("aria-label", isOff ? tr("{card}, crossed off", { card: name }) : name);
    });
  }

  function box(card, rival, player) {
    return noteButton(`${card}${rival}`, MARKS.length, (node, mark) => {
      const [sign, meaning] = MARKS[mark];
      node.textContent = sign;
      node.setAttribute("aria-label", `${nameOf(player)}, ${cardName(card)}: ${meaning}`);
    });
  }

  /** Each tap goes on to the next of so many marks. */
  function noteButton(key, marks, show) {
    const mark = () => (Math.abs(Math.trunc(sheet.notes[key])) || 0) % marks;
    const node = el("button", { type: "button", onclick });
    node.toggleAttribute("data-repeats", marks > 2);
    function onclick() {
      sheet.write(key, (mark() + 1) % marks);
      show(node, mark());
      onChange();
    }
    show(node, mark());
    return node;
  }

  return {
    element,
    draw({ matchId, view, players }) {
      const seated = players.map(({ name, colour }) => ({ name, colour }));
      layOut(matchId, view.you, view.hands[view.you], seated);
    },
    crossedOff: () => [...hand, ...[...ROWS, ...COLUMNS].filter((card) => sheet?.notes[card])],
  };
}

/** A seat has one sheet, which each new deal replaces. Without storage, it lasts until a reload. */
function openSheet(seat, deal) {
  const key = `treasureboard.buried-treasure.${seat}`;
  const kept = recall(key);
  const notes = kept?.deal === deal ? { ...kept.notes } : {};
  function write(name, mark) {
    notes[name] = mark;
    remember(key, { deal, notes });
  }
  return { notes, write };
}
