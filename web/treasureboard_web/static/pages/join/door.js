// The way in: the table's code, a name and a seat. Between matches, a place to wait.

import { resultOf } from "../../parts/call.js";
import { byId, el, refill, setText, whenChanged } from "../../parts/dom.js";
import { coverOf } from "../../parts/games.js";
import { tr } from "../../parts/language.js";
import { whenWanted } from "../../parts/lazy.js";
import { askForReload } from "../../parts/notices.js";
import { pawn } from "../../parts/pieces.js";
import { isFree } from "../../parts/players.js";
import { nameButton, rememberedNames } from "../../parts/remembered.js";
import { nameOf, plainNameOf } from "../../parts/words.js";
import { claim, isSameName } from "./claims.js";
import { keep, needsCover, pocket } from "./pocket.js";

const NEW_CODE = tr("Type the code that the table screen shows now.");
const MOST_NAMES = 8;

/** Returns `{ draw(state), clear }`. Clear it once someone is seated, for the next person. */
export function mountDoor() {
  const form = byId("door");
  const { code, name } = form.elements;
  let question;
  let remembered = [];
  let shown;
  let asking = null; // The claims that are waiting for an answer.
  let isProofSpent = false;

  // Whoever has played here before needs no code, in whichever seat.
  const proof = () => (isProofSpent ? undefined : pocket.earlier[0]?.token);
  const suggestName = whenChanged((alone) => (name.value = alone ? pocket.name : ""));
  name.onchange = () => pocket.held.length === 0 && keep({ name: name.value });
  form.onsubmit = (event) => {
    event.preventDefault();
    // Enter in a field chooses no seat. It moves on to them.
    byId("seats").querySelector("button:enabled")?.focus();
  };

  async function sit(claims) {
    if (asking) return;
    if (!byId("code-field").hidden && !code.reportValidity()) return;
    asking = claims;
    setText(byId("turned-away"), "");
    const typed = code.value.trim();
    if (claims.length > 1) keep({ shared: true });
    try {
      for (const wanted of claims) await claim(wanted, typed || pocket.code);
      if (typed) keep({ code: typed });
    } catch (error) {
      if (asking === claims) turnAway(error, typed);
    }
    if (asking === claims) asking = null;
  }

  function turnAway({ status, message }, typed) {
    const wantsCode = status === 401 || status === 403;
    setText(byId("turned-away"), wantsCode && !typed ? NEW_CODE : message);
    if (!wantsCode) return;
    keep({ code: "" }); // It changes when the service starts again.
    isProofSpent = true;
    draw(shown);
    code.focus();
  }

  async function choose(player, seat) {
    const given = { name: name.value.trim() };
    const take = () => sit([{ seat, ...given, proof: proof() }]);
    const isOwn = [player.name, player.name.replace(/ \d+$/, "")].some((own) =>
      isSameName(given.name, own),
    );
    if (isOwn || !player.named || given.name === "") return take();
    const { createQuestion } = await import("../../parts/dialog.js").catch(askForReload);
    question ??= createQuestion();
    return question.ask({
      title: tr("Take {name}’s seat?", { name: nameOf(player) }),
      text: tr("It would become {name}’s, with its pieces and any secrets.", { name: nameOf(given) }),
      no: tr("Choose another"),
      yes: tr("Take it"),
      onYes: take,
    });
  }

  function giveName(given) {
    name.value = given;
    name.onchange();
  }

  const drawAgain = whenWanted(async () => (await import("./again.js")).mountAgain(sit));
  const drawNames = whenChanged((names) =>
    refill(
      byId("names"),
      names.slice(0, MOST_NAMES).map((each) => nameButton(each, giveName)),
    ),
  );
  const fetchNames = whenChanged(async () => {
    remembered = await rememberedNames(form.dataset.colours.split(" "));
    draw(shown);
  });
  const drawSeats = whenChanged((players) => {
    const offer = (player, seat) => seatButton(player, seat, () => choose(player, seat));
    question?.withdraw();
    refill(byId("seats"), players.map(offer));
  });

  function clear() {
    asking = null;
    isProofSpent = false;
    code.value = "";
    setText(byId("turned-away"), "");
    suggestName(null);
  }

  function draw(state) {
    shown = state;
    const { match, you } = state;
    const running = match && !match.over;
    const players = running ? match.players : [];
    const [title, words] = greeting(match);
    setText(byId("door-title"), title);
    setText(byId("door-words"), words);
    suggestName(pocket.held.length === 0 && !needsCover());
    drawPicture(running ? match.game : null);
    byId("code-field").hidden = !running || you.host || Boolean(pocket.code || proof());
    byId("seat-field").hidden = !running;
    drawAgain(pocket.earlier.length > 0, players, match?.id);
    fetchNames(match?.id);
    drawNames(remembered.filter((each) => !players.some((it) => it.seated && it.name === each)));
    drawSeats(players);
  }

  return { draw, clear };
}

const drawPicture = whenChanged((game) => {
  byId("door-picture").src = coverOf(game);
  byId("door-picture").classList.toggle("afloat", !game);
});

function greeting(match) {
  const soon = tr("Seats appear here as soon as the host starts a match.");
  if (!match) return [tr("Waiting for the tide"), soon];
  if (match.over) return [resultOf(match), soon];
  if (!match.players.some(isFree)) {
    return [tr("Every seat is taken"), tr("The host can free one for you.")];
  }
  if (pocket.held.length === 0) return [tr("Come aboard"), tr("Give your name, and tap a free seat.")];
  return [tr("Add a player"), tr("You will pass this device between you, behind a cover.")];
}

function seatButton(player, seat, onclick) {
  return el(
    "button.seat",
    { type: "button", disabled: !isFree(player), onclick },
    pawn(seat, player.colour),
    el("span", el("bdi", plainNameOf(player)), " ", el("small", standingOf(player, seat + 1))),
  );
}

function standingOf({ away, bot, seated }, number) {
  if (away) return tr("Seat {number}, away", { number });
  if (bot) return tr("Seat {number}, bot", { number });
  return seated ? tr("Seat {number}, taken", { number }) : tr("Seat {number}, free", { number });
}
