// Waiting for a restart that the service has agreed to.

import { openDialog } from "../../parts/dialog.js";
import { el } from "../../parts/dom.js";
import { RETRY_MS, fetchText, rest } from "../../parts/service.js";

/** The old service takes no request after its answer, so whatever answers next is the new one. */
export async function untilBack() {
  const dialog = el(
    "dialog.paper",
    { "aria-label": "Restarting" },
    el("h2", "Restarting…"),
    el("p", "This page comes back by itself. A small Pi may take a minute."),
  );
  document.body.append(dialog);
  openDialog(dialog);
  do await rest(RETRY_MS);
  while (!(await fetchText("/api/health").catch(() => null))?.ok);
  location.reload();
}
