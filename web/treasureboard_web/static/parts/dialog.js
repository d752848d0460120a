// Dialogs, and asking before something is done that is hard to take back.

import { button, el } from "./dom.js";
import { raiseShield } from "./taps.js";

/** Before iOS 15.4 a dialog is an unknown element, which `overlays.css` makes look like one. */
const isNative = (dialog) => "showModal" in dialog;

function coverPage() {
  const isImitating = document.querySelector(".imitated[open]") !== null;
  document.body.classList.toggle("under-dialog", isImitating);
  raiseShield();
}

export function openDialog(dialog) {
  if (isNative(dialog)) dialog.showModal();
  else dialog.classList.add("imitated");
  dialog.toggleAttribute("open", true);
  coverPage();
}

export function closeDialog(dialog) {
  if (!dialog.hasAttribute("open")) return;
  if (isNative(dialog)) dialog.close();
  dialog.removeAttribute("open");
  coverPage();
}

/** Returns `{ ask, withdraw }`. One question stands at a time. */
export function createQuestion() {
  const dialog = el("dialog.paper");
  const withdraw = () => closeDialog(dialog);

  /**
   * `text` is a paragraph or a list of them. `no`, `instead` and `yes` are the words on the buttons,
   * and the last two may be left out.
   */
  function ask({ title, text, no, instead, onInstead, yes, onYes }) {
    const closing = (act) => () => {
      withdraw();
      act();
    };
    const answers = [
      button(no, withdraw, "gold"),
      instead && button(instead, closing(onInstead)),
      yes && button(yes, closing(onYes), "danger"),
    ];
    dialog.setAttribute("aria-label", title);
    dialog.replaceChildren(
      el("h2", title),
      ...[text].flat().map((paragraph) => el("p", paragraph)),
      el("div.buttons", answers),
    );
    document.body.append(dialog);
    openDialog(dialog);
  }

  return { ask, withdraw };
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-closes]")) closeDialog(target.closest("dialog"));
});
