// Writing rules: a rule file on one side, and on the other a board that follows it.

import { withExcerpt } from "./dialog.js";
import {
  button,
  element,
  find,
  input,
  isCancelled,
  make,
  messageOf,
  select,
  showTrouble,
  titleOf,
  write,
} from "./dom.js";
import { Editor } from "./editor.js";
import { ask, search } from "./library.js";
import { offerPlacing } from "./placing.js";
import { keep, recall } from "./storage.js";

/** The milliseconds after the last key until the rules are run. */
const TYPING_PAUSE = 350;

/** @param {string} genre */
const extension = (genre) =>
  `"""The rules of ${titleOf(genre)} apply. Add your own below."""\n\ngenre("my-${genre}")\nextends("${genre}")\n`;

export class Workshop {
  #editor = new Editor(() => this.#edited());
  #puzzle = find("#draft-puzzle", HTMLTextAreaElement);
  /** Of the stored draft. There is none until the user changes something. */
  #id = "";
  #timer = 0;
  #work = new AbortController();
  #clicks = Promise.resolve();
  /** @type {Board | undefined} */
  #board;

  /**
   * @param {Catalogue} catalogue
   * @param {(board: Board, isDraft: boolean) => void} show
   * @param {() => Board | undefined} current
   */
  constructor(catalogue, show, current) {
    this.catalogue = catalogue;
    this.show = show;
    this.showLayers = offerPlacing((click) => {
      this.#clicks = this.#clicks.then(() => this.#run({ click }));
    });
    this.#puzzle.addEventListener("input", () => this.#edited());
    button("blank").addEventListener("click", () => this.#run({ size: input("blank-size").value }));
    button("draft-generate").addEventListener("click", () => button("generate").click());
    button("draft-link").addEventListener("click", () => button("link").click());
    button("draft-save").addEventListener("click", () => this.#download());
    button("draft-delete").addEventListener("click", () => this.#delete());
    select("start").addEventListener("change", () =>
      this.#start(select("start").value).catch(showTrouble),
    );
    button("write").addEventListener("click", () => {
      const board = current();
      element("menu").togglePopover(false);
      if (this.isOpen) this.close(true);
      else if (board) this.#startFrom(board).catch(showTrouble);
    });
  }

  get isOpen() {
    return !element("workshop").hidden;
  }

  /** The rules, while they are being written. */
  get source() {
    return this.isOpen ? this.#editor.text : null;
  }

  /** Opens the draft that this tab had before a reload, if it had one. */
  async resume() {
    const draft = recall("drafts")?.find(({ id }) => id === history.state?.draft);
    if (draft) await this.#open(draft);
    return Boolean(draft);
  }

  /** @param {boolean} playsOn Whether the board stays, as a puzzle like any other. */
  close(playsOn) {
    this.#setOpen(false);
    this.#callOff();
    this.#setFault(null);
    history.replaceState(null, "");
    if (playsOn && this.#board) this.show(this.#board, false);
  }

  /** @param {Board} board One that was generated under these rules. */
  take(board) {
    this.#puzzle.value = board.text;
    this.#keep();
    this.#accept(board);
  }

  /** @param {Board} board */
  async #startFrom({ genre, text, source }) {
    const hasFile = (/** @type {{ has_file: boolean }} */ own) => own.has_file;
    const withFiles = this.catalogue.genres.filter(hasFile).map(({ name }) => name);
    if (!source && !withFiles.includes(genre)) return this.#start(`genre:${withFiles[0]}`);
    const own = recall("drafts")?.find((draft) => draft.source === source && draft.puzzle === text);
    await this.#open(
      own ?? { id: "", puzzle: text, source: source ?? (await ask("source", { genre })) },
    );
  }

  /** @param {string} choice The value of an option in the list. */
  async #start(choice) {
    const [kind, genre] = choice.split(":");
    const puzzle = this.catalogue.examples.find(({ id }) => id === genre)?.text ?? "";
    const own = recall("drafts")?.find(({ id }) => `draft:${id}` === choice);
    if (kind === "draft") return own && this.#open(own);
    const source = kind === "extend" ? extension(genre) : await ask("source", { genre });
    await this.#open({ id: "", source, puzzle });
  }

  /** @param {Draft} draft */
  async #open({ id, source, puzzle }) {
    this.#setOpen(true);
    await this.#editor.ready();
    [this.#id, this.#editor.text, this.#puzzle.value] = [id, source, puzzle];
    history.replaceState({ draft: id }, "");
    this.#list();
    await this.#run({});
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    element("workshop").hidden = !isOpen;
    button("write").ariaPressed = String(isOpen);
  }

  #list() {
    const genres = this.catalogue.genres.filter(({ has_file }) => has_file).map(({ name }) => name);
    /** @type {(label: string, options: HTMLOptionElement[]) => HTMLElement[]} */
    const group = (label, options) =>
      options.length ? [make("optgroup", { label }, ...options)] : [];
    /** @type {(kind: string) => HTMLOptionElement[]} */
    const shipped = (kind) =>
      genres.toSorted().map((name) => new Option(titleOf(name), `${kind}:${name}`));
    const own = (recall("drafts") ?? []).map(({ id, source }) => {
      const begun = new Date(Number(id)).toLocaleString([], {
        dateStyle: "short",
        timeStyle: "medium",
      });
      return new Option(`${nameIn(source)}, begun ${begun}`, `draft:${id}`, false, id === this.#id);
    });
    select("start").replaceChildren(
      Object.assign(new Option("Choose a file…", "", true, !this.#id), { disabled: true }),
      ...group("Yours", own),
      ...group("Copy a genre", shipped("genre")),
      ...group("Add rules to a genre", shipped("extend")),
    );
    button("draft-delete").disabled = !this.#id;
  }

  #edited() {
    this.#keep();
    this.#callOff();
    element("workshop").ariaBusy = "true";
    this.#timer = setTimeout(() => this.#run({}), TYPING_PAUSE);
  }

  #keep() {
    this.#id ||= String(Date.now());
    const others = (recall("drafts") ?? []).filter(({ id }) => id !== this.#id);
    const draft = { id: this.#id, source: this.#editor.text, puzzle: this.#puzzle.value };
    element("draft-unkept").hidden = keep("drafts", [draft, ...others]);
    history.replaceState({ draft: this.#id }, "");
    this.#list();
  }

  #delete() {
    if (!confirm("Delete this file from the browser?")) return;
    keep(
      "drafts",
      (recall("drafts") ?? []).filter(({ id }) => id !== this.#id),
    );
    this.#id = "";
    this.#list();
  }

  #download() {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(this.#editor.text)}`;
    make("a", { href, download: `${nameIn(this.#editor.text)}.rules` }).click();
  }

  #callOff() {
    clearTimeout(this.#timer);
    this.#work.abort();
    this.#work = new AbortController();
    element("workshop").ariaBusy = "false";
  }

  /** @param {{ size?: string, click?: Click }} change Of the puzzle. */
  async #run(change) {
    this.#callOff();
    const [{ signal }, isChange] = [this.#work, Object.keys(change).length > 0];
    element("workshop").ariaBusy = "true";
    try {
      const draft = { source: this.#editor.text, puzzle: this.#puzzle.value };
      const board = await search("draft", { ...draft, ...change }, signal);
      if (isChange) this.take(board);
      else this.#accept(board);
    } catch (error) {
      if (signal.aborted) return;
      const message = isCancelled(error)
        ? "The rules were stopped. They run again at the next key."
        : messageOf(error);
      this.#setFault(message, isChange);
    }
    element("workshop").ariaBusy = "false";
  }

  /** @param {Board} board */
  #accept(board) {
    const cursor = [...element("cells").querySelectorAll("[data-cell]")].findIndex(
      (cell) => cell === document.activeElement,
    );
    this.#board = board;
    this.#setFault(null);
    this.showLayers(board);
    this.show(board, true);
    /** @type {HTMLElement | undefined} */ (
      element("cells").querySelectorAll("[data-cell]")[cursor]
    )?.focus();
  }

  /**
   * @param {string | null} message
   * @param {boolean} [boardHolds] Whether the board on show still goes with the text.
   */
  #setFault(message, boardHolds = false) {
    const [place, line, column] = message?.match(/^Text\.rules:(\d+):(\d+):/) ?? [];
    const length = message?.match(/\^+$/)?.[0].length ?? 1;
    this.#editor.mark(place ? { line: Number(line), column: Number(column), length } : null);
    const told = place
      ? message?.replace(place, `Line ${line}:`)
      : message?.replace(/^Line (?=\d)/, "In the puzzle, line ");
    element("draft-fault").replaceChildren(...(told ? withExcerpt(told) : []));
    if (boardHolds) return;
    document.body.classList.toggle("outdated", message !== null);
    if (message) write(element("formula-size"), "");
  }
}

/** @param {string} source */
const nameIn = (source) => source.match(/^(?:genre|variant)\(["']([\w-]{1,40})/m)?.[1] ?? "unnamed";
