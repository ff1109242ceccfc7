// Pasting a puzzle, and editing the one that is open.

import { offerDialog } from "./dialog.js";
import { button, element, find, input, select, titleOf } from "./dom.js";
import { ask } from "./library.js";

/**
 * @param {Catalogue} catalogue
 * @param {(id: string, board: Board) => void} show
 */
export function offerPasting(catalogue, show) {
  const area = find("#paste-text", HTMLTextAreaElement);
  /** The puzzle that the text in the form last gave. */
  let pasted = "";
  select("paste-genre").replaceChildren(
    new Option("As the text says", ""),
    ...catalogue.genres.map(({ name }) => new Option(titleOf(name), name)),
  );
  offerDialog("paste", async (signal) => {
    const form = {
      text: area.value,
      genre: select("paste-genre").value || null,
      size: input("paste-size").value || null,
      across_first: input("paste-across").checked,
    };
    const board = await ask("open", form, signal);
    const time = new Date().toLocaleString([], { dateStyle: "short", timeStyle: "short" });
    pasted = board.text;
    show(`${board.rows}x${board.cols}, pasted ${time}`, board);
  });
  // The last text is still there, and a new one replaces it.
  button("paste").addEventListener("click", () => area.select());
  button("edit").addEventListener("click", () => {
    const open = element("text").textContent;
    if (open !== pasted) {
      area.form?.reset();
      area.value = pasted = open;
    }
    button("paste").click();
    area.setSelectionRange(0, 0);
    area.scrollTo(0, 0);
  });
}
