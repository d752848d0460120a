// The banner that says whose turn it is, and the one thing to do next.

import { art } from "./art.js";
import { el, refill, setClasses, setText, setVariables, whenChanged } from "./dom.js";
import { dueOf, promptOf, sceneOf } from "./games.js";
import { tr } from "./language.js";
import { LETTERS_IN_A_ROW, withShortNames } from "./names.js";
import { pawn } from "./pieces.js";
import { capitalised, listed, nameOf, plainNameOf } from "./words.js";

// Most prompts are part of play, such as moving a bot's pawn. These mean that something is amiss.
const ALARMS = ["shut_lid", "coin_missing", "coin_extra", "coins_moved", "not_stored", "abandon"];
const FOR_EVERYONE = [...ALARMS, "put_right"]; // Whichever seat they name.
const SETTING_OUT = ["restore", "cannot_restore"];
const HURRY_SECONDS = 10;

/** Returns `draw(state, game)`. */
export function mountCall(root) {
  const who = el("div.who");
  const [turn, next, aside] = [el("p.turn"), el("p.next"), el("p.aside")];
  const clock = el("p.clock", { role: "timer", "aria-label": tr("Time left"), hidden: true });
  root.classList.add("call", "paper");
  root.append(who, el("div.words", { role: "status" }, turn, next, aside), clock);

  const drawWho = whenChanged((figures) =>
    refill(who, figures.length > 0 ? figures.map((figure) => pawn(...figure)) : art("coin")),
  );

  return (told, game) => {
    const state = withTurnOnHold(told);
    const { match, you, board } = state;
    const seats = (match?.over ? match.winners : match && dueOf(match)) ?? [];
    const waiting = whileWaiting(state, game);
    const asked = promptOf(state);
    const prompt = waiting && isForAnother(asked, state) ? null : asked;
    const text = prompt?.text ?? (waiting || whatNext(state, game));
    setClasses(root, {
      asking: prompt,
      alarming: ALARMS.includes(prompt?.code),
      yours: seats.includes(you.seat),
    });
    setVariables(root, { letters: text.length || 1 });
    drawWho(seats.map((seat) => [seat, match.players[seat].colour]));
    setText(turn, headingOf(match, you.seat));
    setText(next, text);
    setText(aside, board.faults[0]?.text ?? "");
    drawClock(clock, match);
  };
}

/** While a resumed match is being set out, nobody is due. */
function withTurnOnHold(state) {
  const isOnHold = state.match && SETTING_OUT.includes(promptOf(state)?.code);
  return isOnHold ? { ...state, match: { ...state.match, to_act: [] } } : state;
}

/** `viewer` is the seat that may be called "you". */
export function resultOf({ winners, players }, viewer) {
  const names = namesOf(winners, players);
  if (winners.length === 0) return tr("Nobody wins");
  if (winners.length > 1) return tr("{names} share the win!", { names });
  if (winners[0] === viewer) return tr("You win, {name}!", { name: names });
  return tr("{name} wins!", { name: names });
}

export function headingOf(match, viewer) {
  if (!match) return tr("No match yet");
  if (match.over) return resultOf(match);
  if (match.paused) return tr("Paused");
  const due = dueOf(match);
  if (due.length === 0) return tr("Setting up");
  if (due.includes(viewer) && !match.players[viewer].bot) {
    return tr("Your turn, {name}", { name: namesOf([viewer], match.players) });
  }
  const names = namesOf(due, match.players);
  return due.length === 1 ? tr("{name}’s turn", { name: names }) : tr("{names} to play", { names });
}

function namesOf(seats, players) {
  const shortened = withShortNames(players, seats.length > 2 ? LETTERS_IN_A_ROW : undefined);
  return listed(seats.map((seat) => nameOf(shortened[seat])));
}

const briefSceneOf = (state) => ({
  ...sceneOf(state),
  players: withShortNames(state.match.players),
});

/** What a seated viewer reads in place of the hint while someone else is due. */
function whileWaiting(state, game) {
  const { match, you } = state;
  if (!match || match.over || match.paused || you.seat === null) return null;
  if (match.players[you.seat].bot) return tr("A bot is playing for you.");
  const due = dueOf(match);
  if (due.includes(you.seat)) return null;
  if (match.to_act.includes(you.seat)) return tr("You are next, once the lid is back.");
  const words = game.describeWait?.(briefSceneOf(state));
  return words || (due.length > 0 && tr("Wait for your turn."));
}

/** Anyone may be the one to carry out a bot's move. */
function isForAnother(prompt, { match, you }) {
  const player = prompt?.seat !== you.seat && match.players[prompt?.seat];
  return player && !player.bot && !FOR_EVERYONE.includes(prompt.code);
}

function whatNext(state, game) {
  const { match, hint } = state;
  if (!match) return hint;
  if (match.paused) return hint || tr("The host can resume the match.");
  if (match.over || !hint) return game.describe(briefSceneOf(state));
  // The heading has just said whose turn it is.
  const address = match.to_act.length === 1 && `${plainNameOf(match.players[match.to_act[0]])}: `;
  return address && hint.startsWith(address) ? capitalised(hint.slice(address.length)) : hint;
}

function drawClock(clock, match) {
  const seconds = match && !match.over ? match.seconds_left : null;
  clock.hidden = seconds === null;
  if (clock.hidden) return;
  clock.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  setText(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
}
