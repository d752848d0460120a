// Downloading a backup, and restoring one.

import { createQuestion } from "../../parts/dialog.js";
import { byId, el, setText } from "../../parts/dom.js";
import { address } from "../../parts/service.js";
import { untilBack } from "./restart.js";

const LARGEST_UPLOAD = 2 ** 24;
const RESTORED = "#restored";

const question = createQuestion();
const chooser = byId("backup-file");
const buttons = [byId("download-backup"), byId("restore-backup")];
const tell = (text) => setText(byId("backup-outcome"), text);

/** A long history takes a small Pi longer than other requests may, so there is no time limit. */
async function exchange(doing, settings, onAnswer) {
  tell(doing);
  for (const each of buttons) each.disabled = true;
  try {
    const response = await fetch(address("/api/backup"), settings);
    if (response.ok) return await onAnswer(response);
    const refusal = await response.json().catch(() => null);
    tell(refusal?.error?.message ?? `That failed with error ${response.status}. Try again.`);
  } catch {
    tell("Treasureboard did not answer. Check that it is running.");
  } finally {
    for (const each of buttons) each.disabled = false;
  }
}

async function save(response) {
  const [, name] = response.headers.get("Content-Disposition").split("filename=");
  el("a", { href: URL.createObjectURL(await response.blob()), download: name }).click();
  tell(`Downloaded ${name}.`);
}

function restartOnIt() {
  history.replaceState(null, "", RESTORED);
  return untilBack();
}

/** A restore that fails after the restart has begun is reported as a fault of the new start. */
async function tellHowItWent() {
  history.replaceState(null, "", location.pathname);
  const { board } = await (await fetch(address("/api/state"))).json();
  const fault = board.faults.find(({ code }) => code === "database");
  tell(fault?.text ?? "The backup is restored.");
  byId("backup-outcome").scrollIntoView();
}

byId("download-backup").onclick = () => exchange("Making the backup…", {}, save);
byId("restore-backup").onclick = () => chooser.click();
chooser.onchange = () => {
  const [file] = chooser.files;
  chooser.value = "";
  if (file.size >= LARGEST_UPLOAD) {
    tell("That file is over 16 MB. Restore it on the Pi, with: sudo treasureboard restore FILE");
    return;
  }
  question.ask({
    title: "Restore this backup?",
    text: [
      `The matches, the people and this page's settings become those of ${file.name}.`,
      "What is here now is kept in a folder on the Pi. Treasureboard then restarts.",
    ],
    no: "Not now",
    yes: "Restore",
    onYes: () => exchange("Checking the backup…", { method: "POST", body: file }, restartOnIt),
  });
};

if (location.hash === RESTORED) tellHowItWent();
