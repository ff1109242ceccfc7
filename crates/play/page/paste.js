// Pasting a puzzle, and editing the one that is open.

import { offerDialog } from "./dialog.js";
import { button, element, find, input, select, titleOf } from "./dom.js";
import { ask } from "./library.js";

/**
 * @param {Catalogue} catalogue
 * @param {(id: string, board: Board) => void} show
 * @param {() => Board | undefined} current
 */
export function offerPasting(catalogue, show, current) {
  const area = find("#paste-text", HTMLTextAreaElement);
  /** The form as it last gave a puzzle, and that puzzle. */
  let source = { form: plain(""), puzzle: "" };

  /** @type {string | null} The rule file of the puzzle that is being edited. */
  let rules = null;

  /** @param {ReturnType<typeof plain>} form */
  function fill({ text, genre, size, across_first, plain_rules }) {
    area.value = text;
    select("paste-genre").value = genre ?? "";
    input("paste-size").value = size ?? "";
    input("paste-across").checked = across_first;
    input("paste-plain").checked = plain_rules;
  }

  select("paste-genre").replaceChildren(
    new Option("As the text says", ""),
    ...catalogue.genres
      .map(({ name }) => name)
      .sort()
      .map((name) => new Option(titleOf(name), name)),
  );
  offerDialog("paste", async (signal) => {
    const form = {
      text: area.value,
      genre: select("paste-genre").value || null,
      size: input("paste-size").value || null,
      across_first: input("paste-across").checked,
      plain_rules: input("paste-plain").checked,
    };
    const board = await ask("open", { ...form, source: rules }, signal);
    const time = new Date().toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
    source = { form, puzzle: board.text };
    show(`${board.rows}x${board.cols}, pasted ${time}`, board);
  });
  // The last text is still there. A new one replaces it, and must not be read with its settings.
  button("paste").addEventListener("click", () => {
    rules = null;
    fill(plain(area.value));
    area.select();
  });
  button("edit").addEventListener("click", () => {
    const open = element("text").textContent;
    button("paste").click();
    rules = current()?.source ?? null;
    fill(open === source.puzzle ? source.form : plain(open));
    area.setSelectionRange(0, 0);
    area.scrollTo(0, 0);
  });
}

/**
 * @param {string} text
 * @returns {{ text: string, genre: string | null, size: string | null, across_first: boolean,
 *   plain_rules: boolean }}
 */
const plain = (text) => ({
  text,
  genre: null,
  size: null,
  across_first: false,
  plain_rules: false,
});
