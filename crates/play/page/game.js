// One puzzle in play: the entries, the cursor, and the moves that can be undone.

import { keepGame, recallGame } from "./storage.js";

const MAX_MOVES = 500;

/** Sends `change` when the entries or the remark change, and `cursor` when that moves. */
export class Game extends EventTarget {
  /** @param {Board} board */
  constructor(board) {
    super();
    this.board = board;
    const saved = recallGame(board.text);
    const fits = saved?.entries?.length === board.slots.length;
    const firstOpen = board.slots.find((slot) => slot.given === null)?.cells[0] ?? 0;
    /** @type {SavedGame} */
    this.state = fits
      ? saved
      : { entries: this.blank(), past: [], future: [], run: null, cursor: firstOpen };
    /**
     * What the solver says without making a move. The next move clears it.
     * @type {Advice | null}
     */
    this.advice = null;
    this.isKept = true;
  }

  /** The kind of its slots. A board that has none is played like a shaded one. */
  get kind() {
    return this.board.slots[0]?.kind ?? "shade";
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
   * Makes a move. What a clue gives stays as it is.
   * @param {Change[]} wanted
   * @param {Partial<Move>} [solver] For a move of the solver's, which counts even if it changes nothing.
   * @returns {boolean} Whether there was anything to do.
   */
  play(wanted, solver) {
    const changes = this.#apply(wanted);
    if (changes.length === 0 && !solver) return false;
    this.state.past = [
      ...this.state.past.slice(1 - MAX_MOVES),
      { counts: this.counts, ...solver, changes },
    ];
    this.state.future = [];
    this.#changed();
    return true;
  }

  /**
   * Adds to the last move, as a drag or a second digit does.
   * @param {Change[]} wanted
   */
  extend(wanted) {
    this.state.past.at(-1)?.changes.push(...this.#apply(wanted));
    this.#changed();
  }

  undo() {
    const move = this.state.past.pop();
    if (!move) return;
    for (const [slot, before] of move.changes.toReversed()) this.state.entries[slot] = before;
    this.state.future.push(move);
    this.#changed();
  }

  redo() {
    const move = this.state.future.pop();
    if (!move) return;
    for (const [slot, , after] of move.changes) this.state.entries[slot] = after;
    this.state.past.push(move);
    this.#changed();
  }

  /** Takes over what another tab has stored. */
  catchUp() {
    const saved = recallGame(this.board.text);
    if (!saved) return;
    this.state = { ...saved, cursor: this.state.cursor };
    this.advice = null;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Advice} advice */
  advise(advice) {
    this.advice = advice;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} cell */
  moveCursor(cell) {
    if (cell === this.state.cursor) return;
    this.state.cursor = cell;
    this.isKept = keepGame(this.board.text, this.state);
    this.dispatchEvent(new Event("cursor"));
  }

  /** @param {Change[]} wanted */
  #apply(wanted) {
    /** @type {Move["changes"]} */
    const changes = [];
    for (const [slot, after] of new Map(wanted)) {
      const before = this.state.entries[slot];
      if (this.board.slots[slot].given !== null || JSON.stringify(before) === JSON.stringify(after))
        continue;
      this.state.entries[slot] = after;
      changes.push([slot, before, after]);
    }
    return changes;
  }

  #changed() {
    this.advice = null;
    this.isKept = keepGame(this.board.text, this.state);
    this.dispatchEvent(new Event("change"));
  }
}
