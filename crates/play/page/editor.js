// The box for a rule file. It is CodeMirror, if the page was built with that.

import { find, make } from "./dom.js";

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
const load = (tag, attributes) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(make(tag, attributes), { onload, onerror })),
  );

export class Editor {
  #area = find("#source", HTMLTextAreaElement);
  /** @type {CodeMirror.Editor | undefined} */
  #mirror;
  /** @type {CodeMirror.TextMarker | undefined} */
  #mark;
  /** @type {Promise<void> | undefined} */
  #loading;

  /** @param {() => void} onEdit Called when the user has changed the text. */
  constructor(onEdit) {
    this.onEdit = onEdit;
    this.#area.addEventListener("input", onEdit);
  }

  /** Its files are fetched only once someone wants to write. */
  ready() {
    const upgrade = async () => {
      await load("link", { rel: "stylesheet", href: "codemirror.css" });
      await load("script", { src: "codemirror.js" });
      await load("script", { src: "codemirror-python.js" });
      this.#mirror = window.CodeMirror.fromTextArea(this.#area, {
        mode: "python",
        indentUnit: 4,
        lineNumbers: true,
        lineWrapping: true,
        screenReaderLabel: "The rule file",
        // Shift and Tab leaves the box, so that keys are never trapped in it.
        extraKeys: { Tab: "indentMore", "Shift-Tab": false },
      });
      this.#mirror.on("change", (_, { origin }) => origin === "setValue" || this.onEdit());
    };
    return (this.#loading ??= upgrade().catch(() => {}));
  }

  get text() {
    return this.#mirror?.getValue() ?? this.#area.value;
  }

  set text(text) {
    this.#area.value = text;
    this.#mirror?.setValue(text);
    this.#mirror?.clearHistory();
    this.#mirror?.refresh();
  }

  /** @param {{ line: number, column: number, length: number } | null} fault Counted from 1, in characters. */
  mark(fault) {
    this.#mark?.clear();
    if (!fault || !this.#mirror) return;
    const line = Math.min(fault.line, this.#mirror.lineCount()) - 1;
    const characters = [...this.#mirror.getLine(line)];
    const start = Math.max(Math.min(fault.column, characters.length) - 1, 0);
    const [from, to] = [start, start + fault.length].map((count) => ({
      line,
      ch: characters.slice(0, count).join("").length,
    }));
    this.#mark = this.#mirror.markText(from, to, { className: "at-fault" });
  }
}
