// The phone page: the door until this device has a seat, and then that seat's match.

import { byId, el, refill, setText, whenChanged } from "../parts/dom.js";
import { mountEquipment } from "../parts/equipment.js";
import { rulesOf, withGame } from "../parts/games.js";
import { tr } from "../parts/language.js";
import { whenWanted } from "../parts/lazy.js";
import { mountMatch } from "../parts/match.js";
import { withShortNames } from "../parts/names.js";
import { askForReload, clearRefusal } from "../parts/notices.js";
import { pawn } from "../parts/pieces.js";
import { isFree } from "../parts/players.js";
import { RETRY_MS, address, rest } from "../parts/service.js";
import { follow } from "../parts/stream.js";
import { withSuspense } from "../parts/suspense.js";
import { nameOf } from "../parts/words.js";
import { mountAlert } from "./join/alert.js";
import { settleClaims } from "./join/claims.js";
import { mountDoor } from "./join/door.js";
import { keep, letGo, lookInPocket, needsCover, pocket, turnTo } from "./join/pocket.js";

lookInPocket();
takeCodeFromAddress();

const drawEquipment = mountEquipment(byId("equipment"));
const door = mountDoor();
const drawAlert = mountAlert(byId("alerts"));
const drawCover = whenWanted(async () => (await import("./join/cover.js")).mountCover(liftCover));
const drawPassing = whenWanted(async () =>
  (await import("./join/cover.js")).mountPassing(byId("passing"), settle),
);
const stage = mountMatch(() =>
  el("p", tr("Stay here for a rematch. Your seat will be one tap away.")),
);

let stream = null;
let table = null; // As much of the latest match as the cover shows.
let adding = false; // Whether the door is open for one more player on this device.

const tell = (news) => setText(byId("news"), news);

/** The code is taken out so that it is neither bookmarked nor passed on with the address. */
function takeCodeFromAddress() {
  const code = new URLSearchParams(location.search).get("code");
  if (code) keep({ code });
  history.replaceState(null, "", address("/join"));
}

/** One player's device shows their seat. A shared one is covered, and fetches no secrets. */
function settle() {
  adding = false;
  lookAs(needsCover() ? null : pocket.held[0]);
}

function liftCover(seat) {
  tell("");
  keep({ lent: false });
  lookAs(pocket.held.find((holding) => holding.seat === seat));
}

/** Start afresh, as one seat or as a spectator. Nothing meant for the last viewer gets through. */
function lookAs(holding) {
  const moved = stream !== null && !document.hidden;
  stream?.stop();
  stage.clear();
  clearRefusal();
  drawBadge(null);
  drawLeaving(null);
  // The cover needs nothing from the service, which may be out of reach.
  if (table?.id === pocket.match && !holding && isCovered()) showCover();
  else show(null);
  let first = true;
  const drawSoon = withSuspense(
    withGame((state, game) => {
      if (stream !== mine) return;
      draw(state, game, holding);
      if (first && moved) byId("page").focus({ preventScroll: true });
      first = false;
    }),
  );
  // A seat taken after this stream began may still look free in it.
  const { held } = pocket;
  const onState = (state) => {
    if (loseSeats(state, held, holding)) return settle();
    winSeats(state.match);
    return drawSoon(state);
  };
  const mine = follow(onState, { token: holding?.token });
  stream = mine;
  window.scrollTo(0, 0);
}

async function winSeats(match) {
  while (match?.id === pocket.match) {
    try {
      if (!(await settleClaims(match))) return;
      door.clear();
      tell("");
      settle();
      return;
    } catch {
      await rest(RETRY_MS);
    }
  }
}

/** Let go of seats that are no longer this device's, or go back to some. Say if either was done. */
function loseSeats({ match, you }, held, holding) {
  const id = match?.id ?? null;
  if (id !== pocket.match) {
    tell("");
    if (held.length > 0) tellOfAbandoning(pocket.match);
    turnTo(id);
    return held.length + pocket.held.length > 0;
  }
  const isKept = ({ seat }) =>
    seat === holding?.seat ? you.seat === seat : match.players[seat]?.seated;
  const freed = held.filter((each) => !isKept(each));
  for (const lost of freed) {
    letGo(lost.seat);
    const name = nameOf(lost);
    tell(tr("The host freed {name}’s seat, so this device no longer plays it.", { name }));
  }
  return freed.length > 0;
}

async function tellOfAbandoning(id) {
  const { newsOfAbandoning } = await import("../parts/abandoned.js").catch(askForReload);
  tell(await newsOfAbandoning(id));
}

function draw(state, game, holding) {
  const { match } = state;
  const running = Boolean(match && !match.over);
  table = match && openToAll(match);
  drawEquipment(state);
  drawAlert(match);
  if (holding) {
    stage.draw(state, game, holding.token);
    drawPassing(pocket.shared, match, holding.seat);
    show("match");
  } else if (isCovered()) {
    showCover();
  } else {
    door.draw(state);
    show("door");
  }
  drawBadge(holding && [holding.seat, withShortNames(match.players)[holding.seat]]);
  drawLeaving(running && holding, state);
  byId("rules").href = rulesOf(match?.game);
  const room = running && match.players.some(isFree);
  byId("add").hidden = !room || adding || pocket.held.length === 0;
}

function drawLeaving(holding, state) {
  const isAway = holding && state.match.players[holding.seat].bot;
  byId("leave").hidden = !holding || isAway;
  byId("return").hidden = !isAway;
  byId("leave").onclick = byId("return").onclick = async () => {
    const { handOver } = await import("../parts/handover.js").catch(askForReload);
    byId("page").focus({ preventScroll: true });
    window.scrollTo(0, 0); // The way back is at the top.
    handOver(holding.seat, !isAway, { isHost: state.you.host, token: holding.token });
  };
}

function openToAll({ id, players, to_act, finishing, paused, over, winners }) {
  return { id, players, to_act, finishing, paused, over, winners };
}

const isCovered = () => pocket.held.length > 0 && !adding;

function showCover() {
  drawCover(true, table);
  show("cover");
}

function show(part) {
  for (const id of ["door", "cover", "match"]) byId(id).hidden = id !== part;
  byId("back").hidden = !adding;
  if (part !== "match") byId("passing").hidden = true;
}

const drawBadge = whenChanged((viewer) => {
  const [seat, player] = viewer ?? [];
  refill(byId("badge"), viewer && [pawn(seat, player.colour), el("bdi", player.name)]);
});

byId("add").onclick = () => {
  adding = true;
  keep({ lent: true });
  drawCover(true, table); // So that it is here if the service goes out of reach.
  lookAs(null);
};
byId("back").onclick = () => {
  adding = false;
  lookAs(null); // The device may by now be in the newcomer's hands.
};
// Whoever wakes a shared device may not be the one who put it down.
document.addEventListener("visibilitychange", () => needsCover() && settle());
window.addEventListener("storage", () => {
  const before = JSON.stringify(pocket.held);
  lookInPocket();
  if (JSON.stringify(pocket.held) !== before) settle();
});

settle();
