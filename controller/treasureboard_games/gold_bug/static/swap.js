// A swap: tiles are marked on the File Card and in the open building, and then change places.

import { button } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";

const tr = translator(import.meta.url);

/** The scene's actions are all the legal swaps, or at the Library, first the offers. */
export function chooseSwap({ actions, view, sensed }, play, redraw) {
  const isOffering = actions[0].type === "offer";
  const most = Math.max(...actions.map(({ give }) => give.length));
  const offered = view.deed.gave;
  const marks = { give: [], take: [] };

  /** Marking one too many takes the mark off the first. */
  const marking = (side) => ({
    isMarked: (index) => marks[side].some((mark) => mark.index === index),
    mark(index, kind) {
      const others = marks[side].filter((mark) => mark.index !== index);
      const wasMarked = others.length < marks[side].length;
      marks[side] = wasMarked ? others : [...others, { index, kind }].slice(-most);
      redraw();
    },
  });

  function marked() {
    const kindsOf = (side) => marks[side].map(({ kind }) => kind);
    const same = (some, others) => `${[...some].sort()}` === `${[...others].sort()}`;
    const [giving, taking] = [offered ?? kindsOf("give"), kindsOf("take")];
    return actions.find(({ give, take = [] }) => same(give, giving) && same(take, taking));
  }

  function question() {
    if (sensed?.rack) return tr("Swap by hand, or mark them here.");
    if (isOffering) return tr("Mark up to {n} of your own tiles to give.", { n: most });
    if (offered) return tr("Mark {n} to take for yours.", { n: most });
    return tr("Mark a tile to take, and one to give.");
  }

  return () => {
    const action = marked();
    const label = isOffering ? tr("Give these") : tr("Swap");
    const confirm = button(label, () => action && play(action), "gold");
    confirm.setAttribute("aria-disabled", !action);
    return {
      isOffTheTown: true,
      question: question(),
      card: !offered && marking("give"),
      pile: !isOffering && marking("take"),
      offers: [confirm],
    };
  };
}
