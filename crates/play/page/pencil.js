// The player's moves at the cursor, whether they come from keys, the keypad or the pointer.

import { ALL_WAYS, Geometry, isEdge } from "./geometry.js";

/** A second digit that comes this soon, in milliseconds, belongs to the same number. */
const TYPING_PAUSE = 900;

/**
 * The next in the cycle of open, marked (shaded, or drawn), and known to be blank.
 * @param {number | null} value
 * @param {boolean} [backwards]
 * @returns {Entry}
 */
export function cycled(value, backwards = false) {
  const cycle = backwards ? [null, 0, 1] : [null, 1, 0];
  return cycle[(cycle.indexOf(value) + 1) % cycle.length] ?? [];
}

export class Pencil {
  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    this.geometry = new Geometry(game.board);
    this.takesNotes = false;
    /** @type {{ slot: number, number: number, time: number, move?: Move }} */
    this.typed = { slot: -1, number: 0, time: 0 };
    // Any other move ends the number.
    game.addEventListener("change", () => (this.typed.slot = -1));
  }

  get #slot() {
    return this.game.board.cells[this.game.state.cursor].slot;
  }

  /**
   * @param {import("./geometry.js").Way} way
   * @param {boolean} visitsAll Whether to stop on cells that only hold clues too.
   */
  move(way, visitsAll) {
    const { board, state, kind } = this.game;
    const line = this.geometry.beyond(state.cursor, way);
    const next =
      line.find((cell) => visitsAll || isEdge(kind) || board.cells[cell].slot !== null) ??
      line.at(0);
    this.game.moveCursor(next ?? state.cursor);
    this.game.reveal(state.cursor);
  }

  /**
   * Writes a value, or takes it out if it is there. As a note, a number joins the pencil marks.
   * @param {number} value
   * @param {boolean} [asNote]
   */
  toggle(value, asNote = this.takesNotes) {
    const slot = this.#slot;
    if (slot === null) return;
    const entry = this.game.state.entries[slot];
    const marks = Array.isArray(entry) ? entry : [];
    const noted = marks.includes(value)
      ? marks.filter((mark) => mark !== value)
      : [...marks, value];
    this.game.play([[slot, asNote ? noted.sort((a, b) => a - b) : entry === value ? [] : value]]);
  }

  /**
   * @param {number} digit
   * @param {boolean} asNote
   */
  type(digit, asNote) {
    const slot = this.#slot;
    if (slot === null || this.game.kind !== "number") return;
    const { least, most } = this.game.board.slots[slot];
    const [last, time] = [this.typed, performance.now()];
    const longer = last.number * 10 + digit;
    const goesOn =
      last.slot === slot && last.number > 0 && time - last.time < TYPING_PAUSE && longer <= most;
    const number = goesOn ? longer : digit;
    if (number < least || number > most) return;
    if (asNote && goesOn) this.toggle(last.number, true);
    if (asNote) this.toggle(number, true);
    const move = asNote
      ? undefined
      : this.game.revise(goesOn ? last.move : undefined, [[slot, number]]);
    this.typed = { slot, number, time, move };
  }

  /** What a tap or the space bar does to a cell. */
  press() {
    const { board, state, kind } = this.game;
    const slot = this.#slot;
    if (slot === null) return;
    if (kind === "shade") this.game.play([[slot, cycled(this.game.value(slot))]]);
    if (kind === "pick") this.toggle(board.cells[state.cursor].col + 1, false);
  }

  /**
   * Cycles the line or the wall on one side. The cursor follows a line that it draws.
   * @param {import("./geometry.js").Way} way
   */
  stroke(way) {
    const slot = this.geometry.edge(this.game.state.cursor, way);
    if (slot === undefined) return;
    this.game.play([[slot, cycled(this.game.value(slot))]]);
    if (this.game.kind === "line" && this.game.value(slot) === 1) this.move(way, true);
  }

  erase() {
    const slots = [
      this.#slot,
      ...ALL_WAYS.map((way) => this.geometry.edge(this.game.state.cursor, way)),
    ];
    this.game.play(slots.filter((slot) => typeof slot === "number").map((slot) => [slot, []]));
  }
}
