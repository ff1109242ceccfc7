// The player's moves at the cursor, whether they come from keys, the keypad or the pointer.

import { ALL_WAYS, Geometry } from "./geometry.js";

/** A second digit that comes this soon, in milliseconds, belongs to the same number. */
const TYPING_PAUSE = 900;

/**
 * The next in the cycle of open, each mark in turn, and known to be blank.
 * @param {Slot} slot
 * @param {number | null} value
 * @param {boolean} [backwards]
 * @returns {Entry}
 */
export function cycled({ least, most, has_blank }, value, backwards = false) {
  const values = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  const order = has_blank ? [...values.slice(1), least] : values;
  const cycle = [null, ...(backwards ? order.reverse() : order)];
  return cycle[(cycle.indexOf(value) + 1) % cycle.length] ?? [];
}

export class Pencil {
  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    this.geometry = new Geometry(game.board);
    /** Numbers are then pencil marks, and taps and drags mark what is known to be blank. */
    this.takesNotes = false;
    /** @type {{ slot: number, digits: string, time: number, move?: Move }} */
    this.typed = { slot: -1, digits: "", time: 0 };
    // Any other move ends the number.
    game.addEventListener("change", () => (this.typed.slot = -1));
  }

  get slot() {
    return this.game.board.cells[this.game.state.cursor].slot;
  }

  /**
   * @param {import("./geometry.js").Way} way
   * @param {boolean} visitsAll Whether to stop on cells that only hold clues too.
   */
  move(way, visitsAll) {
    const { board, state, edgeKind } = this.game;
    const line = this.geometry.beyond(state.cursor, way);
    const next =
      line.find((cell) => visitsAll || edgeKind || board.cells[cell].slot !== null) ?? line.at(0);
    this.game.moveCursor(next ?? state.cursor);
    this.game.reveal(state.cursor);
  }

  /**
   * Writes a value, or takes it out if it is there. As a note, a number joins the pencil marks.
   * @param {number} value
   * @param {boolean} [asNote]
   */
  toggle(value, asNote = this.takesNotes && this.game.cellKind === "number") {
    const slot = this.slot;
    if (slot !== null)
      this.game.play([[slot, toggled(this.game.state.entries[slot], value, asNote)]]);
  }

  /**
   * Each digit is a pencil mark of its own, unless a 0 has come first.
   * @param {number} digit
   * @param {boolean} asNote
   */
  type(digit, asNote) {
    const [{ game, slot, typed: last }, time] = [this, performance.now()];
    if (slot === null) return;
    const valueOf = (/** @type {string} */ digits) => game.valueOf(slot, String(Number(digits)));
    const mayGoOn = asNote
      ? last.digits.startsWith("0") && valueOf("10") !== undefined
      : Number(last.digits) > 0;
    const longer = last.digits + digit;
    const goesOn =
      last.slot === slot &&
      time - last.time < TYPING_PAUSE &&
      mayGoOn &&
      valueOf(longer) !== undefined;
    const digits = goesOn ? longer : String(digit);
    const value = valueOf(digits);
    const replaced = goesOn ? last.move : undefined;
    const before = replaced?.changes[0]?.[1] ?? game.state.entries[slot];
    const move =
      value === undefined
        ? undefined
        : game.revise(replaced, [[slot, asNote ? toggled(before, value, true) : value]]);
    this.typed = { slot, digits, time, move };
  }

  /**
   * What a tap or the space bar does to a cell.
   * @param {boolean} [backwards]
   */
  press(backwards = this.takesNotes) {
    const { board, state, cellKind } = this.game;
    if (this.slot === null) return;
    if (cellKind === "shade" || cellKind === "symbol") this.cycle(this.slot, backwards);
    if (cellKind === "pick") this.toggle(board.cells[state.cursor].col + 1);
  }

  /**
   * @param {number} slot
   * @param {boolean} backwards
   */
  cycle(slot, backwards) {
    this.game.play([[slot, cycled(this.game.board.slots[slot], this.game.value(slot), backwards)]]);
  }

  /**
   * Cycles the line or the wall on one side. The cursor follows a line that it draws.
   * @param {import("./geometry.js").Way} way
   */
  stroke(way) {
    const slot = this.geometry.edge(this.game.state.cursor, way);
    if (slot === undefined) return;
    this.cycle(slot, this.takesNotes);
    if (this.game.edgeKind === "line" && this.game.value(slot) === 1) this.move(way, true);
  }

  erase() {
    const edges = ALL_WAYS.map((way) => this.geometry.edge(this.game.state.cursor, way));
    const slots = [this.slot, ...edges].filter((slot) => typeof slot === "number");
    this.game.play(slots.map((slot) => [slot, []]));
  }
}

/**
 * @param {Entry} entry
 * @param {number} value
 * @param {boolean} asNote
 * @returns {Entry}
 */
function toggled(entry, value, asNote) {
  if (!asNote) return entry === value ? [] : value;
  const marks = Array.isArray(entry) ? entry : [];
  const others = marks.filter((mark) => mark !== value);
  return marks.includes(value) ? others : [...others, value].sort((a, b) => a - b);
}
