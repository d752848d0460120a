// The host's invitation, which says how a phone joins, and the way to the list of seats.

import { closeDialog, createQuestion, openDialog } from "../../parts/dialog.js";
import { byId, el, refill, setText } from "../../parts/dom.js";
import { tr } from "../../parts/language.js";
import { whenWanted } from "../../parts/lazy.js";
import { isFree } from "../../parts/players.js";
import { address, attempt, request } from "../../parts/service.js";

const MOBILE_DATA = tr("Use the board’s Wi-Fi. If the page won’t open, turn mobile data off.");
const UNREACHABLE = tr("Phones can’t reach this: Treasureboard is not listening on any network.");

/** Returns `{ draw(state), forget }`. Forget the code when the service may have started again. */
export function mountInvitation() {
  const [banner, dialog] = [byId("beckon"), byId("invitation")];
  const question = createQuestion();
  const drawSeats = whenWanted(async () =>
    (await import("./seats.js")).mountSeats([...document.querySelectorAll("ol.seated")]),
  );
  let asked = false;
  let hasOpened = false;
  let dismissed = null; // The id of the match in which the banner was put away.
  let shown;

  async function fetchInvitation() {
    asked = true;
    try {
      const invitation = await request("GET", "/api/invitation");
      for (const place of document.querySelectorAll(".invitation")) refill(place, card(invitation));
    } catch {
      asked = false; // The next state tries again.
    }
  }

  function draw(state) {
    shown = state;
    const { you, match } = state;
    const running = match && !match.over ? match : null;
    byId("invite").hidden = !you.host;
    if (!you.host) closeDialog(dialog);
    else if (!asked) fetchInvitation();
    const hosted = you.host ? running : null;
    byId("show-seats").hidden = !hosted;
    if (!hosted) closeDialog(byId("seats"));
    drawSeats(hasOpened, hosted?.players);
    drawBanner(hosted);
  }

  function drawBanner(match) {
    banner.hidden = true;
    if (!match || match.id === dismissed) return;
    const free = match.players.filter(isFree).length;
    banner.hidden = free === 0 || (match.play === "board" && !match.has_secrets);
    setText(byId("free-seats"), tr.plural("{n} seat free", "{n} seats free", free));
  }

  const opening = (which) => () => {
    hasOpened = true;
    draw(shown);
    openDialog(which);
  };
  byId("invite").onclick = opening(dialog);
  byId("show-seats").onclick = opening(byId("seats"));
  byId("dismiss").onclick = () => {
    dismissed = shown.match.id;
    draw(shown);
    byId("invite").focus();
  };
  byId("unpair").onclick = () => {
    closeDialog(dialog);
    question.ask({
      title: tr("Unpair every host?"),
      text: tr("Each device that was paired, this one too, has to be paired again. Seats are kept."),
      no: tr("Keep them"),
      yes: tr("Unpair them"),
      onYes: () => attempt("DELETE", "/api/pairing"),
    });
  };
  return { draw, forget: () => (asked = false) };
}

function card({ code, url, reachable }) {
  const { host, pathname } = new URL(url);
  // The code is in the address only so that the picture of an old one is not used again.
  const src = address(`/api/invitation.svg?code=${code}`);
  return [
    el("img", { src, alt: tr("QR code of the invitation") }),
    el(
      "div",
      el("h2", tr("Scan to join")),
      el("p", tr.parts("or open {address} and type", { address: el("b", host + pathname) })),
      el("p.code", code),
      reachable ? el("p.advice", MOBILE_DATA) : el("p.advice.refused", UNREACHABLE),
    ),
  ];
}
