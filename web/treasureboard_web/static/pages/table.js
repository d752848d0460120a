// The table screen: the lobby while there is no match, and then the match.

import { keepAwake } from "../parts/awake.js";
import { mountChooser } from "../parts/chooser-loader.js";
import { button, byId, el, setText } from "../parts/dom.js";
import { mountEquipment } from "../parts/equipment.js";
import { promptOf, rulesOf, withGame } from "../parts/games.js";
import { tr } from "../parts/language.js";
import { whenWanted } from "../parts/lazy.js";
import { mountMatch } from "../parts/match.js";
import { askForReload } from "../parts/notices.js";
import { address, attempt } from "../parts/service.js";
import { follow } from "../parts/stream.js";
import { withSuspense } from "../parts/suspense.js";
import { mountThrows } from "../parts/throws.js";
import { mountHosting } from "./table/hosting.js";
import { mountInvitation } from "./table/invitation.js";
import { mountSimulated } from "./table/simulated.js";
import { mountSound } from "./table/sound.js";

const drawEquipment = mountEquipment(byId("equipment"));
const drawHosting = mountHosting(byId("hosting"));
const drawIdleThrows = mountThrows(byId("idle-throws"));
const showChooser = mountChooser(byId("chooser"));
const invitation = mountInvitation();
const drawAside = whenWanted(async () =>
  (await import("./table/aside.js")).mountAside(byId("aside")),
);
const drawPairing = whenWanted(async () =>
  (await import("./table/pairing.js")).mountPairing(() => stream.reopen()),
);
const drawSimulated = mountSimulated();
const hear = mountSound(byId("sound"));
const stage = mountMatch(offerAnother);

let shown = null; // The state on the screen.
let leftMatch = null; // The id of a finished match that this screen has moved on from.
let onStage; // The id of the match on the screen, or null for the lobby.
let touches = 0; // How often touch with the service has been made afresh.

function draw(state, game) {
  const { match } = state;
  tellOfAbandoning(shown?.match, match);
  keepAwake(Boolean(match && !match.over));
  shown = state;
  const inLobby = !match || (match.over && match.id === leftMatch);
  byId("lobby").hidden = !inLobby;
  drawEquipment(state);
  drawHosting(state);
  drawAside(inLobby, inLobby ? state : null, touches);
  drawPairing(!state.you.host, state);
  for (const node of document.querySelectorAll("[data-for-hosts]")) node.hidden = !state.you.host;
  drawSimulated(state, inLobby);
  invitation.draw(state);
  byId("rules").hidden = inLobby && state.you.host; // The chooser has its own.
  byId("rules").href = rulesOf(!inLobby && match.game);
  if (inLobby) drawLobby(state);
  else stage.draw(state, game);
  scrollUpFor(inLobby ? null : match.id);
}

/** On a phone, Start and Rematch are far down the page, and the invitation is at the top. */
function scrollUpFor(id) {
  if (onStage !== undefined && id !== onStage) window.scrollTo(0, 0);
  onStage = id;
}

async function tellOfAbandoning(before, match) {
  if (match) setText(byId("news"), "");
  if (match || !before) return;
  const { newsOfAbandoning } = await import("../parts/abandoned.js").catch(askForReload);
  setText(byId("news"), await newsOfAbandoning(before.id));
}

function drawLobby(state) {
  const { you, board, hint } = state;
  stage.clear();
  drawIdleThrows(board);
  setText(byId("idle-hint"), promptOf(state)?.text ?? hint);
  byId("chooser").hidden = !you.host;
  byId("waiting").hidden = you.host;
  if (you.host) showChooser(board.backend === "none" ? ["screens"] : ["board", "screens"]);
}

function offerAnother({ match, you }) {
  return el(
    "div.buttons",
    you.host && button(tr("Rematch"), () => rematch(match), "gold"),
    you.host && button(tr("Choose again"), leaveMatch),
    el("a.button", { href: address(`/history?match=${match.id}`) }, tr("Replay")),
  );
}

function rematch({ game, play, rematch_options: options, players }) {
  const seated = players.map(({ name, bot, away }) => ({ name, bot: bot && !away }));
  attempt("POST", "/api/match", { game, play, options, players: seated });
}

function leaveMatch() {
  leftMatch = shown.match.id;
  draw(shown, null);
}

function onConnect() {
  touches += 1;
  invitation.forget();
}

const drawSoon = withSuspense(withGame(draw));
const stream = follow(
  (state) => {
    hear(state);
    drawSoon(state);
  },
  { onConnect },
);
