// A drag, as a path from cell to cell or along the grid. Going back over its end shortens it.

import { cycled } from "./pencil.js";

/** @typedef {import("./geometry.js").Point} Point */

/** How far, in cells, a line's end lags behind the pointer. Over a half, so that it does not flicker. */
const LINE_REACH = 0.6;

export class Stroke {
  /** @type {Move | undefined} */
  #move;

  /**
   * @param {import("./pencil.js").Pencil} pencil
   * @param {Point} start
   * @param {boolean} isBackwards Whether it marks what is known to be blank.
   */
  constructor({ game, geometry }, start, isBackwards) {
    this.game = game;
    this.geometry = geometry;
    this.before = game.state.entries.map((_, slot) => game.value(slot));
    // From the middle of a cell, a drag crosses out the walls that it passes through.
    const hasWalls = game.edgeKind === "wall" || game.edgeKind === "fence";
    this.followsGrid = hasWalls && !geometry.isCentral(start);
    this.isBackwards = isBackwards || (hasWalls && !this.followsGrid);
    const { x, y } = this.#onLattice(start);
    this.path = [{ x: Math.round(x), y: Math.round(y) }];
    this.hasLeftStart = false;
    if (!game.edgeKind) this.#paint();
  }

  /** @param {Point} point */
  extendTo(point) {
    const [goal, { path, game }] = [this.#onLattice(point), this];
    const reach = game.edgeKind ? LINE_REACH : 0.5;
    // Clues in the margins are worked one line at a time.
    const keepsToLine = game.board.has_margins && !game.edgeKind;
    for (let hasStepped = false; ; hasStepped = this.hasLeftStart = true) {
      const { x, y } = path[path.length - 1];
      const isAcross = keepsToLine && path.length > 1 ? path[0].y === y : null;
      const [across, down] = [isAcross === false ? 0 : goal.x - x, isAcross ? 0 : goal.y - y];
      if (Math.max(Math.abs(across), Math.abs(down)) <= reach) return hasStepped && this.#paint();
      const next =
        Math.abs(across) >= Math.abs(down)
          ? { x: x + Math.sign(across), y }
          : { x, y: y + Math.sign(down) };
      const previous = path.at(-2);
      if (previous?.x === next.x && previous.y === next.y) path.pop();
      else path.push(next);
    }
  }

  cancel() {
    if (this.#move) this.game.revise(this.#move, []);
  }

  /**
   * The point in steps from the first corner, or from the middle of the first cell.
   * @param {Point} point
   */
  #onLattice(point) {
    const [{ x, y }, { rows, cols }] = [this.geometry.inCells(point), this.game.board];
    const inset = this.followsGrid ? 0 : 0.5;
    /** @type {(at: number, cells: number) => number} */
    const within = (at, cells) => Math.min(Math.max(at - inset, 0), cells - 2 * inset);
    return { x: within(x, cols), y: within(y, rows) };
  }

  /** The first slot on the path decides what is painted, and over what. */
  #paint() {
    const slots = this.#slots();
    const [over, first] = [this.before[slots[0]], this.game.board.slots[slots[0]]];
    const next = first ? cycled(first, over, this.isBackwards) : [];
    // Dragging along a line rubs it out, where tapping it would cross it out.
    const rubsOut = this.game.edgeKind && over !== null && (next === 0 || this.isBackwards);
    const entry = rubsOut ? [] : next;
    const painted = slots.filter((slot) => this.before[slot] === over);
    this.#move = this.game.revise(
      this.#move,
      painted.map((slot) => [slot, entry]),
    );
  }

  #slots() {
    const { board, edgeKind } = this.game;
    const slots = edgeKind
      ? this.path.slice(1).map((to, index) => this.#edge(this.path[index], to))
      : this.path.map(({ x, y }) => board.cells[y * board.cols + x].slot);
    return slots
      .filter((slot) => typeof slot === "number")
      .filter((slot) => board.slots[slot].given === null);
  }

  /**
   * The slot that one step runs along, or across.
   * @param {Point} from
   * @param {Point} to
   */
  #edge(from, to) {
    const { rows, cols } = this.game.board;
    const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
    const isAcross = from.y === to.y;
    const cell = Math.min(y, rows - 1) * cols + Math.min(x, cols - 1);
    if (!this.followsGrid) return this.geometry.edge(cell, isAcross ? "right" : "down");
    if (isAcross) return this.geometry.edge(cell, y === rows ? "down" : "up");
    return this.geometry.edge(cell, x === cols ? "right" : "left");
  }
}
