// One puzzle in play: the entries, the cursor, and the moves that can be undone.

import { isEdge } from "./geometry.js";
import { hasGame, keepGame, keyOf, recallGame } from "./storage.js";

const MAX_MOVES = 500;

/**
 * Sends `change` when the entries or the remark change, `cursor` when that is set, `reveal` when a
 * cell should be scrolled to, and `answers` when those are known.
 */
export class Game extends EventTarget {
  /**
   * What the solver says without making a move. The next move clears it.
   * @type {Advice | null}
   */
  advice = null;
  /**
   * One or two, once they are found.
   * @type {number[][]}
   */
  answers = [];
  isKept = true;
  #isChecked = false;

  /** @param {Board} board */
  constructor(board) {
    super();
    this.board = board;
    this.key = keyOf(board);
    /** How a request names its puzzle. */
    this.subject = { puzzle: board.text, source: board.source };
    /** A board has at most one kind of slot in its cells, and one between them. */
    this.cellKind = board.slots.find(({ kind }) => !isEdge(kind))?.kind ?? null;
    this.edgeKind = board.slots.find(({ kind }) => isEdge(kind))?.kind ?? null;
    /** Whether some slots count as not marked if they are left open. */
    this.hasBlanks = board.slots.some(({ has_blank }) => has_blank);
    const saved = recallGame(this.key);
    const fits = saved?.entries?.length === board.slots.length;
    const cursor = board.slots.find((slot) => slot.given === null)?.cells[0] ?? 0;
    /** @type {SavedGame} */
    this.state = fits
      ? saved
      : { entries: this.blank(), guessed: {}, past: [], future: [], run: null, cursor };
  }

  /** Whether a drag marks it. */
  get isPainted() {
    return this.edgeKind !== null || this.cellKind === "shade" || this.cellKind === "symbol";
  }

  /** The name of the button that has taps and drags mark what is known to be blank. */
  get brush() {
    if (this.cellKind === "number" || !this.hasBlanks) return null;
    return this.edgeKind ? "Crosses" : "Dots";
  }

  get markCount() {
    return marksIn(this.state.entries);
  }

  /** Players leave cells open, so a board is judged once it has as many marks as an answer. */
  get looksComplete() {
    const wanted = Math.max(Math.min(...this.answers.map(marksIn)), 1);
    return this.hasBlanks && (this.#isChecked || this.markCount >= wanted);
  }

  get hasGuess() {
    return Object.keys(this.state.guessed).length > 0;
  }

  /** @returns {Counts} */
  get counts() {
    return this.state.past.at(-1)?.counts ?? [0, 0, 0];
  }

  get remark() {
    return this.advice?.remark ?? this.state.past.at(-1)?.remark;
  }

  /** @returns {Entry[]} */
  blank() {
    return this.board.slots.map((slot) => slot.given ?? []);
  }

  /** @param {number} slot */
  value(slot) {
    const entry = this.state.entries[slot];
    return Array.isArray(entry) ? null : entry;
  }

  /**
   * The value that is written as this word in a cell's slot.
   * @param {number} slot
   * @param {string} word
   */
  valueOf(slot, word) {
    const { least, most } = this.board.slots[slot];
    const isSame = (/** @type {{ word: string }} */ own) =>
      own.word.toLowerCase() === word.toLowerCase();
    const value = this.board.symbols?.findIndex(isSame) ?? Number(word);
    return value >= least && value <= most ? value : undefined;
  }

  /**
   * Makes a move, if there is anything to do. What a clue gives stays as it is.
   * @param {Change[]} wanted
   * @param {Partial<Move>} [solver] For a move of the solver's, which counts even if it changes nothing.
   * @param {boolean} [restsOnGuess]
   */
  play(wanted, solver, restsOnGuess = false) {
    const { state, board } = this;
    /** @type {Move & { guessed: GuessChange[] }} */
    const move = { counts: this.counts, ...solver, changes: [], guessed: [] };
    for (const [slot, after] of new Map(wanted)) {
      if (board.slots[slot].given !== null) continue;
      const [before, old] = [state.entries[slot], state.guessed[slot] ?? null];
      const firm = restsOnGuess && !isSame(old ?? before, after) ? (old ?? before) : null;
      if (!isSame(before, after)) move.changes.push([slot, before, after]);
      if (!isSame(old, firm)) move.guessed.push([slot, old, firm]);
    }
    if (move.changes.length + move.guessed.length === 0 && !solver) return undefined;
    state.past = [...state.past.slice(1 - MAX_MOVES), move];
    state.future = [];
    this.#apply(move, false);
    this.#changed();
    return move;
  }

  /**
   * Makes a move in place of the last, as a drag or a second digit does.
   * @param {Move | undefined} last
   * @param {Change[]} wanted
   */
  revise(last, wanted) {
    if (!last || last !== this.state.past.at(-1)) return this.play(wanted);
    this.state.past.pop();
    this.#apply(last, true);
    const move = this.play(wanted);
    if (!move) this.#changed();
    return move;
  }

  undo() {
    const move = this.state.past.pop();
    if (!move) return;
    this.#apply(move, true);
    this.state.future.push(move);
    this.#changed();
  }

  redo() {
    const move = this.state.future.pop();
    if (!move) return;
    this.#apply(move, false);
    this.state.past.push(move);
    this.#changed();
  }

  /** Takes over what another tab has stored. */
  catchUp() {
    const saved = recallGame(this.key);
    if (!saved) return;
    this.state = { ...saved, cursor: this.state.cursor };
    this.advise(null);
  }

  /** @param {Advice | null} advice */
  advise(advice) {
    [this.advice, this.#isChecked] = [advice, false];
    this.dispatchEvent(new Event("change"));
  }

  /** Has the board judged as an answer, until the next move. */
  check() {
    [this.advice, this.#isChecked] = [null, true];
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number[][]} answers */
  learn(answers) {
    this.answers = answers;
    this.dispatchEvent(new Event("answers"));
  }

  /** @param {number} cell */
  reveal(cell) {
    this.dispatchEvent(new CustomEvent("reveal", { detail: cell }));
  }

  /** @param {number} cell */
  moveCursor(cell) {
    if (cell !== this.state.cursor) {
      this.state.cursor = cell;
      // A game is stored from its first move on, and then for good.
      if (hasGame(this.key)) this.isKept = keepGame(this.key, this.state);
    }
    this.dispatchEvent(new Event("cursor"));
  }

  /**
   * @param {Move} move
   * @param {boolean} isUndone
   */
  #apply({ changes, guessed = [] }, isUndone) {
    for (const [slot, before, after] of isUndone ? changes.toReversed() : changes) {
      this.state.entries[slot] = isUndone ? before : after;
    }
    for (const [slot, before, after] of guessed) {
      const firm = isUndone ? before : after;
      if (firm === null) delete this.state.guessed[slot];
      else this.state.guessed[slot] = firm;
    }
  }

  #changed() {
    this.isKept = keepGame(this.key, this.state);
    this.advise(null);
  }
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {Entry[]} entries */
const marksIn = (entries) =>
  entries.filter((entry) => typeof entry === "number" && entry > 0).length;
