// Busted in the browser. `parts/game-types.js` describes what a game exports.

import { el, whenChanged } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { miniatures } from "./cards.js";
import { createGallery } from "./gallery.js";
import { createHand } from "./hand.js";
import { handOf } from "./words.js";

const tr = translator(import.meta.url);

export { describe, describeWait } from "./words.js";

const MOST_DISCARDS = 3;
/**
 * What has been tapped and not yet played: places in the hand, a set, or a rival. No move of
 * this game can be hidden again, so each is confirmed with a button.
 */
const NOTHING = { places: [], set: null, rival: null };

export function createView(play) {
  let scene;
  let picked = NOTHING;
  const gallery = createGallery({
    onSet: (set) => pick({ set: set === picked.set ? null : set }),
    onRival: (rival) => pick({ rival: rival === picked.rival ? null : rival }),
  });
  const hand = createHand(play, tapCard);

  function pick(choice) {
    picked = { ...NOTHING, ...choice };
    draw(scene);
  }

  function tapCard(place) {
    if (scene.actions[0].type === "keep") return pick({ set: scene.view.hand[place] });
    const others = picked.places.filter((other) => other !== place);
    const places = others.length < picked.places.length ? others : [...others, place];
    return pick({ places: places.slice(scene.view.phase === "turn" ? -MOST_DISCARDS : -1) });
  }

  const beginChoice = whenChanged((actions, held) => (picked = foregone(actions, held)));

  function draw(latest) {
    scene = latest;
    beginChoice(scene.actions, scene.view.hand);
    gallery.draw(scene, picked);
    hand.draw(scene, picked);
  }

  return { board: gallery.element, controls: hand.element, draw };
}

/** Someone with one set, or none, has nothing to choose when asked which to keep. */
function foregone([action], hand) {
  const sets = [...new Set(hand)].filter((card) => card !== "bust");
  if (action?.type !== "keep" || sets.length > 1) return NOTHING;
  return { ...NOTHING, set: sets[0] ?? action.set };
}

export function standing({ view, secrets }, seat) {
  const hand = (view.all_hands ?? secrets?.hands)?.[seat];
  if (hand?.length === 0) return el("p.holdings", el("small", tr("No cards")));
  if (hand) return el("p.holdings", miniatures(hand));
  const [cards, collected] = [handOf(view.hand_sizes[seat]), view.collected[seat]];
  if (collected.length === 0) return el("p.holdings", el("small", cards));
  return el("p.holdings", el("small", tr("{cards}, took", { cards })), miniatures(collected));
}
