// Every other action, as a few taps. Each tap narrows the legal actions until one is left.

import { button, el } from "../../parts/dom.js";
import { translator } from "../../parts/language.js";
import { LETTERS_IN_A_ROW, withShortNames } from "../../parts/names.js";
import { pawn } from "../../parts/pieces.js";
import { nameOf } from "../../parts/words.js";
import { model, tile, token } from "./pieces.js";
import { POWERS, nameOfTile, nameOfToken, the, titleOf } from "./words.js";

const tr = translator(import.meta.url);

const OFF_THE_TOWN = ["choose", "pay", "extra"];
const ASKED_OF_A_TOKEN = {
  taxi_rank: [tr("Where first?"), tr("And then?")],
  hospital: [tr("Which building do you enter?"), tr("Where does its Hunter go?")],
  newspaper: [tr("Whose ID do you read?")],
  post_office: [tr("Whose tiles do you see?")],
  church: [tr("Which building do you search?")],
  railway_station: [tr("Where to?")],
  locksmith: [tr("Which door?")],
};

/**
 * A step has a `key` that no other beside it has, a `label`, and perhaps the `question` that it
 * answers. Labels can be alike, since two players can have one name.
 */
function stepsOf(action, scene) {
  const { view, seat } = scene;
  const players = withShortNames(scene.players, LETTERS_IN_A_ROW);
  const { type } = action;
  switch (type) {
    case "choose": {
      const { building } = action;
      const shape = () => model(building, view.unbuilt[building]);
      return [{ key: building, label: titleOf(building), picture: shape, note: POWERS[building] }];
    }
    case "move": {
      const label = tr("Move to {place}", { place: the(action.to) });
      return [{ key: `move ${action.to}`, label, place: action.to }];
    }
    case "return":
      return [{ key: type, label: tr("Return to the Square"), place: "square", isButton: true }];
    case "search": {
      const label = tr("Search {place}", { place: the(view.hunters[seat]) });
      return [{ key: type, label, isUsual: true }];
    }
    case "take":
      if (action.from === undefined) return [{ key: type, label: tr("Take its token") }];
      return [ofRival(action.from, players, (name) => tr("Take its token from {name}", { name }))];
    case "unlock":
      return [{ key: type, label: tr("Open the lock on {place}", { place: the(view.lock) }) }];
    case "spend":
      return [{ key: action.token, token: action.token }, ...spending(action, players)];
    case "summon": {
      const label = (name) => tr("Summon {name}", { name });
      return [ofRival(action.rival, players, label), demand(action, players)];
    }
    case "pay":
      if (action.clue) return [ofTile(action.clue, players, tr("Pay with:"))];
      return [{ key: type, label: tr("Pay nothing"), question: tr("You hold no clues.") }];
    case "extra":
      return [ofTile(action.take, players, tr("Take one tile more?"))];
    default:
      return [{ key: type, label: tr("Done") }];
  }
}

function ofTile(kind, players, question) {
  const picture = () => tile(kind, players);
  return { key: kind, label: nameOfTile(kind, players), picture, question };
}

function ofRival(rival, players, labelFor, question) {
  const picture = () => pawn(rival, players[rival].colour);
  return { key: `rival ${rival}`, label: labelFor(nameOf(players[rival])), picture, question };
}

function ofPlace(place, question) {
  const label = tr("Choose {place}", { place: the(place) });
  return { key: place, label, place, question: `${question} ${tr("Tap the town.")}` };
}

function spending({ token: spent, place, then, rival, symbol, give }, players) {
  const [first, second] = ASKED_OF_A_TOKEN[spent] ?? [];
  const steps = [
    place && ofPlace(place, first),
    then && ofPlace(then, second),
    rival !== undefined && ofRival(rival, players, String, tr("Which rival?")),
    symbol && ofTile(symbol, players, tr("Which clue do you demand?")),
    give && ofTile(give, players, tr("What do you give for it?")),
  ].filter(Boolean);
  if (steps.length > 0) return steps;
  return [{ key: "spend", label: tr("Spend it"), question: POWERS[spent], isUsual: true }];
}

function demand({ token: wanted, symbol }, players) {
  const question = tr("What do you demand?");
  if (symbol) return ofTile(symbol, players, question);
  if (!wanted) return { key: "nothing", label: tr("Nothing"), question };
  return { key: wanted, label: nameOfToken(wanted), picture: () => token(wanted), question };
}

export function chooseBySteps(scene, play, redraw) {
  const ways = scene.actions.map((action) => ({ action, steps: stepsOf(action, scene) }));
  let taken = [];

  const after = (keys) =>
    ways.filter(({ steps }) => keys.every((key, index) => steps[index].key === key));

  function take(keys) {
    const whole = after(keys).find(({ steps }) => steps.length === keys.length);
    taken = whole ? [] : keys;
    if (whole) play(whole.action);
    redraw();
  }

  return () => {
    const following = after(taken).map(({ steps }) => steps[taken.length]);
    const next = [...new Map(following.map((step) => [step.key, step])).values()];
    const pick = (step) => () => take([...taken, step.key]);
    const onTheTown = next.filter((step) => step.place);
    const asButtons = next.filter((step) => step.isButton || !(step.place || step.token));
    return {
      isOffTheTown: scene.actions.some((action) => OFF_THE_TOWN.includes(action.type)),
      question: next.find((step) => step.question)?.question,
      places: new Map(onTheTown.map((step) => [step.place, { ...step, pick: pick(step) }])),
      tokens: {
        any: ways.some(({ steps }) => steps[0].token),
        chosen: taken[0],
        canSpend: (held) => after([held]).length > 0,
        choose: (held) => take(taken[0] === held ? [] : [held]),
      },
      offers: [
        asButtons.map((step) => offer(step, pick(step))),
        taken.length > 0 && button(tr("Back"), () => take(taken.slice(0, -1)), "back"),
      ],
    };
  };
}

function offer({ label, picture, note, isUsual }, onclick) {
  if (!picture) return button(label, onclick, isUsual ? "gold" : "plain");
  const decoration = el("span", { "aria-hidden": true }, picture());
  const look = note ? "pictured.large-picture" : "pictured";
  return button([decoration, el("span", label), note && el("small", note)], onclick, look);
}
