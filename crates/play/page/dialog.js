// What the dialogs share.

import { button, element, find, isCancelled, make, messageOf } from "./dom.js";
import { Progress } from "./progress.js";

/**
 * The dialog stays open, with the reason, if its action fails. Closing it stops the action.
 * @param {string} id Of the button that opens it.
 * @param {(signal: AbortSignal) => Promise<void>} action
 */
export function offerDialog(id, action) {
  const dialog = find(`#${id}-dialog`, HTMLDialogElement);
  const trouble = find(`#${id}-dialog .trouble`, HTMLElement);
  const submit = find(`#${id}-dialog [type=submit]`, HTMLButtonElement);
  const progress = new Progress(find(`#${id}-dialog .work`, HTMLElement));
  button(id).addEventListener("click", () => {
    trouble.replaceChildren();
    element("menu").togglePopover(false);
    dialog.showModal();
    document.dispatchEvent(new Event("dialog"));
  });
  find(`#${id}-dialog [type=button]`, HTMLButtonElement).addEventListener("click", () =>
    dialog.close(),
  );
  dialog.addEventListener("submit", (event) => {
    const work = new AbortController();
    event.preventDefault();
    dialog.addEventListener("close", () => work.abort(), { once: true });
    submit.disabled = true;
    trouble.replaceChildren();
    progress
      .during(action(work.signal))
      .then(
        () => dialog.close(),
        (error) => isCancelled(error) || trouble.replaceChildren(...withExcerpt(messageOf(error))),
      )
      .finally(() => (submit.disabled = false));
  });
}

/**
 * The library puts carets under the fault. Those slip when the line wraps, so it is marked instead.
 * @param {string} message
 */
export function withExcerpt(message) {
  const [sentence, line, carets] = message.split("\n");
  if (!carets?.includes("^")) return [message];
  const [characters, start] = [[...line], carets.indexOf("^")];
  /** @type {(from: number, to?: number) => string} */
  const part = (from, to) => characters.slice(from, to).join("");
  const fault = make("mark", {}, part(start, carets.length) || " ");
  const before = part(carets.indexOf("|") + 2, start);
  return [sentence, make("pre", {}, before, fault, part(carets.length))];
}
