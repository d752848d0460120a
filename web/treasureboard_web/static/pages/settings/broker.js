// Whether the MQTT broker is connected, so that a login can be tried where it is typed.

import { el, setText } from "../../parts/dom.js";
import { poll, request } from "../../parts/service.js";

const REFRESH_MS = 1000;

/** Returns a line that keeps itself fresh while its section is open. */
export function brokerLine() {
  const line = el("p.link", { id: "broker", role: "status" });
  poll(REFRESH_MS, async () => {
    if (!line.closest("details")?.open) return;
    const link = await request("GET", "/api/settings/mqtt").catch(() => null);
    setText(line, link?.text ?? "");
    line.classList.toggle("refused", link?.state === "failing");
  });
  return line;
}
