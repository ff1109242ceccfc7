// The clear grid over the picture. It holds the cursor, and is what a screen reader reads.

import { element, make } from "./dom.js";
import { ALL_WAYS, centre, isEdge } from "./geometry.js";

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
      const [left, top] = [percent(cell.x, board.width), percent(cell.y, board.height)];
      Object.assign(made.style, {
        left,
        top,
        width: percent(cell.width, board.width),
        height: percent(cell.height, board.height),
      });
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
    element("board").style.setProperty("--width", String(board.width));
    element("board").style.setProperty("--height", String(board.height));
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
    if (takesFocus) this.all[cursor].focus();
  }

  /** @param {Set<number>} faulty */
  describe(faulty) {
    this.pencil.game.board.cells.forEach((cell, index) => {
      const words = [
        `row ${cell.row + 1}, column ${cell.col + 1}`,
        cell.clues,
        ...this.#entered(index),
      ];
      const label = [...words, faulty.has(index) ? "breaks a rule" : ""].filter(Boolean).join(", ");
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
 * @param {number} part
 * @param {number} whole
 */
const percent = (part, whole) => `${(100 * part) / whole}%`;

/**
 * The numbers of the rows and columns, which the solver's sentences use.
 * @param {Board} board
 */
function rulers(board) {
  return board.cells.flatMap((cell) => {
    const [row, column] = [
      make("span", { class: "line" }, `${cell.row + 1}`),
      make("span", { class: "column" }, `${cell.col + 1}`),
    ];
    row.style.top = percent(centre(cell).y, board.height);
    column.style.left = percent(centre(cell).x, board.width);
    return [
      ...(cell.col === 0 ? [row] : []),
      ...(cell.row === 0 && !board.is_brickwork ? [column] : []),
    ];
  });
}
