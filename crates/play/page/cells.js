// The clear grid over the picture. It holds the cursor, and is what a screen reader reads.

import { element, make, place } from "./dom.js";
import { ALL_WAYS, cellNumbers, isEdge } from "./geometry.js";

/** @typedef {import("./pencil.js").Pencil} Pencil */

export class Cells {
  /** @param {Pencil} pencil */
  constructor(pencil) {
    this.pencil = pencil;
    const { board, kind } = pencil.game;
    this.all = board.cells.map((cell) => {
      const made = make("div", {
        role: "gridcell",
        "data-cell": `r${cell.row + 1}c${cell.col + 1}`,
      });
      place(made, cell, board);
      made.classList.toggle(
        "playable",
        isEdge(kind) || (cell.slot !== null && board.slots[cell.slot].given === null),
      );
      made.hidden = cell.is_outside;
      return made;
    });
    const row = (/** @type {number} */ row) =>
      make("div", { role: "row" }, ...this.all.slice(row * board.cols, (row + 1) * board.cols));
    element("cells").replaceChildren(
      ...Array.from({ length: board.rows }, (_, index) => row(index)),
    );
    element("rulers").replaceChildren(...rulers(board));
    element("cells").classList.toggle("edges", isEdge(kind));
    element("game").style.setProperty("--width", String(board.width));
    element("game").style.setProperty("--height", String(board.height));
    this.showCursor(false);
  }

  /** @param {boolean} takesFocus */
  showCursor(takesFocus) {
    const { game, geometry } = this.pencil;
    const { cursor } = game.state;
    const beside = new Set();
    for (const way of game.kind === "number" && !game.board.is_brickwork ? ALL_WAYS : []) {
      const line = geometry.beyond(cursor, way);
      const end = line.findIndex((cell) => game.board.cells[cell].slot === null);
      for (const cell of end < 0 ? line : line.slice(0, end)) beside.add(cell);
    }
    this.all.forEach((cell, index) => {
      Object.assign(cell, {
        tabIndex: index === cursor ? 0 : -1,
        ariaSelected: String(index === cursor),
      });
      cell.classList.toggle("beside", beside.has(index));
    });
    // Scrolling would move the board under a drag.
    if (takesFocus) this.all[cursor].focus({ preventScroll: true });
  }

  /**
   * Scrolls the board, but not the page, so that a cell and its neighbours show.
   * @param {number} index
   */
  reveal(index) {
    const scroller = element("scroller");
    const [cell, box] = [this.all[index], scroller].map((shown) => shown.getBoundingClientRect());
    /** @type {(start: number, size: number, room: number) => number} */
    const beyond = (start, size, room) =>
      Math.min(start - size, 0) + Math.max(start + 2 * size - room, 0);
    scroller.scrollBy(
      beyond(cell.left - box.left, cell.width, scroller.clientWidth),
      beyond(cell.top - box.top, cell.height, scroller.clientHeight),
    );
  }

  /** @param {View} view */
  describe({ faults, finished }) {
    const { board, state } = this.pencil.game;
    const faulty = new Set(faults.flatMap((fault) => cellNumbers(board, fault.cells)));
    const guessed = new Set(
      Object.keys(finished ? {} : state.guessed).flatMap((slot) => board.slots[Number(slot)].cells),
    );
    board.cells.forEach((cell, index) => {
      const words = [
        `row ${cell.row + 1}, column ${cell.col + 1}`,
        cell.clues,
        ...this.#entered(index),
        guessed.has(index) && "rests on a guess",
        faulty.has(index) && "breaks a rule",
      ];
      const label = words.filter(Boolean).join(", ");
      this.all[index].classList.toggle("guessed", guessed.has(index));
      if (this.all[index].ariaLabel !== label) this.all[index].ariaLabel = label;
    });
  }

  /**
   * @param {number} index
   * @returns {string[]}
   */
  #entered(index) {
    const { game, geometry } = this.pencil;
    const { slot, col } = game.board.cells[index];
    if (isEdge(game.kind)) {
      return ALL_WAYS.map((way) => {
        const edge = geometry.edge(index, way);
        const value = edge === undefined ? null : game.value(edge);
        return value === null ? "" : `${value ? "" : "no "}${game.kind} ${way}`;
      });
    }
    if (slot === null || game.board.slots[slot].given !== null) return [];
    const entry = game.state.entries[slot];
    if (game.kind === "pick") return [entry === col + 1 ? "picked" : ""];
    if (Array.isArray(entry)) return [entry.length > 0 ? `notes ${entry.join(" ")}` : "open"];
    const names = game.board.marks ?? ["unshaded", "shaded"];
    return [game.kind === "shade" ? names[entry] : String(entry)];
  }
}

/**
 * The numbers of the rows and columns, which the solver's sentences use.
 * @param {Board} board
 */
function rulers(board) {
  return board.cells.flatMap((cell) => {
    const row = make("span", { class: "line" }, `${cell.row + 1}`);
    const column = make("span", { class: "column" }, `${cell.col + 1}`);
    place(row, { ...cell, x: 0, width: 0 }, board);
    place(column, { ...cell, y: 0, height: 0 }, board);
    return [
      ...(cell.col === 0 ? [row] : []),
      ...(cell.row === 0 && !board.is_brickwork ? [column] : []),
    ];
  });
}
