// The chooser's players: how many, their names, and which are bots.

import { button, el, refill, setText, whenChanged } from "./dom.js";
import { tr } from "./language.js";
import { pawn } from "./pieces.js";
import { nameButton, rememberedNames } from "./remembered.js";
import { plainNameOf } from "./words.js";

const MOST_NAMES = 12;

/** `seats` gives each seat's usual name and its colour. */
export function createSeating(seats) {
  const rows = seats.map(createRow);
  const tally = el("output");
  const fewer = stepper("−", tr("One player fewer"), -1);
  const more = stepper("+", tr("One player more"), +1);
  const names = el("div.buttons.names", { role: "group", "aria-label": tr("Played before") });
  const list = el(
    "ol",
    { oninput: markNames },
    rows.map((row) => row.element),
  );
  let playing = 0;
  let range;

  function stepper(sign, label, change) {
    const node = button(sign, () => seat(playing + change));
    node.setAttribute("aria-label", label);
    return node;
  }

  function seat(wanted) {
    playing = Math.min(Math.max(wanted, range.fewest), range.most);
    rows.forEach((row, index) => (row.element.hidden = index >= playing));
    // Not `disabled`, which would drop the keyboard's focus at the end of the range.
    fewer.setAttribute("aria-disabled", playing === range.fewest);
    more.setAttribute("aria-disabled", playing === range.most);
    setText(tally, tr.plural("{n} player", "{n} players", playing));
    markNames();
  }

  const fields = () => rows.slice(0, playing).map((row) => row.field);
  const fieldWith = (name) => fields().find((field) => field.value.trim() === name);

  /** A name takes the first seat that is nobody's, or adds one. A second tap takes it out. */
  function seatPerson(name) {
    const own = fieldWith(name);
    const spare = () => rows.slice(0, playing).find((row) => row.isSpare())?.field;
    if (own) own.value = "";
    else if (spare()) spare().value = name;
    else if (playing < range.most) rows[playing++].give(name);
    seat(playing);
  }

  function markNames() {
    const isFull = playing === range.most && !rows.slice(0, playing).some((row) => row.isSpare());
    for (const node of names.children) {
      const isSeated = Boolean(fieldWith(node.textContent));
      node.setAttribute("aria-pressed", isSeated);
      node.setAttribute("aria-disabled", isFull && !isSeated);
    }
  }

  const drawNames = whenChanged((remembered) => {
    refill(
      names,
      remembered.slice(0, MOST_NAMES).map((name) => nameButton(name, seatPerson)),
    );
    markNames();
  });
  whenShown(list, () => rememberedNames(seats.map(({ name }) => name)).then(drawNames));

  return {
    element: el(
      "fieldset.seating",
      el("legend", tr("Players")),
      el("div.stepper", { "data-repeats": "" }, fewer, tally, more),
      list,
      names,
    ),
    limit(fewest, most) {
      range = { fewest, most };
      seat(playing);
    },
    read: () => rows.slice(0, playing).map((row) => row.read()),
  };
}

/** The chooser outlasts the matches that it starts, and each of those may bring a new name. */
function whenShown(node, act) {
  let wasShown = false;
  new ResizeObserver(() => {
    const isShown = node.offsetWidth > 0;
    if (isShown && !wasShown) act();
    wasShown = isShown;
  }).observe(node);
}

function createRow({ name: usual, colour }, seat) {
  const name = el("input", {
    type: "text",
    placeholder: plainNameOf({ name: usual }),
    dir: "auto",
    autocomplete: "off",
    "aria-label": tr("Name of player {number}", { number: seat + 1 }),
  });
  const bot = el("input", {
    type: "checkbox",
    role: "switch",
    "aria-label": tr("Bot plays seat {number}", { number: seat + 1 }),
  });
  return {
    element: el("li", pawn(seat, colour), name, el("label", bot, tr("Bot"))),
    field: name,
    isSpare: () => name.value.trim() === "" && !bot.checked,
    give(person) {
      name.value = person;
      bot.checked = false;
    },
    read: () => ({ name: name.value.trim() || usual, bot: bot.checked }),
  };
}
