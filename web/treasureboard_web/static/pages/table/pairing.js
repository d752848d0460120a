// Making this device a host: by pressing OK on the board, or by the code that `serve` printed.

import { closeDialog, openDialog } from "../../parts/dialog.js";
import { byId, setText } from "../../parts/dom.js";
import { tr } from "../../parts/language.js";
import { request } from "../../parts/service.js";

/** Returns `draw(state)`. `onCookie` must reopen the stream, which began without the cookie. */
export function mountPairing(onCookie) {
  const dialog = byId("pairing");
  const [progress, refusal] = [byId("pairing-progress"), byId("pairing-refused")];
  let waiting = false; // For OK on the board, at this device's asking.
  let prompted = false;

  async function ask(body) {
    setText(refusal, "");
    try {
      const { paired } = await request("POST", "/api/pairing", body);
      [waiting, prompted] = [!paired, false];
      setText(progress, paired ? "" : tr("Now press OK on the board, within 30 seconds."));
      onCookie();
    } catch (error) {
      setText(refusal, error.message);
    }
  }

  byId("pair").onclick = () => openDialog(dialog);
  byId("ask-board").onclick = () => ask({});
  byId("host-code").onsubmit = (event) => {
    event.preventDefault();
    ask({ code: event.target.elements.code.value });
  };

  return ({ you, board, prompts }) => {
    byId("pair").hidden = you.host;
    byId("by-board").hidden = board.backend === "none";
    if (you.host) closeDialog(dialog);
    if (!waiting) return;
    const prompting = prompts.some(({ code }) => code === "pair");
    if (you.host || (prompted && !prompting)) {
      waiting = false;
      setText(progress, you.host ? "" : tr("The board did not say yes. Ask it again."));
    }
    prompted = prompting;
  };
}
