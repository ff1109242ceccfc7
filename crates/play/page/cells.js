// The clear grid over the picture. It holds the cursor, and is what a screen reader reads.

import { element, make, place } from "./dom.js";
import { visiblePart } from "./margins.js";
import { ALL_WAYS, cellNumbers } from "./geometry.js";

/** @typedef {import("./pencil.js").Pencil} Pencil */

export class Cells {
  /** @param {Pencil} pencil */
  constructor(pencil) {
    this.pencil = pencil;
    const { board, edgeKind } = pencil.game;
    this.all = board.cells.map((cell) => {
      const made = make("div", {
        role: "gridcell",
        "data-cell": `r${cell.row + 1}c${cell.col + 1}`,
      });
      place(made, cell, board);
      made.classList.toggle(
        "playable",
        edgeKind !== null || (cell.slot !== null && board.slots[cell.slot].given === null),
      );
      made.hidden = cell.is_outside;
      return made;
    });
    const row = (/** @type {number} */ row) =>
      make("div", { role: "row" }, ...this.all.slice(row * board.cols, (row + 1) * board.cols));
    element("cells").replaceChildren(
      ...Array.from({ length: board.rows }, (_, index) => row(index)),
    );
    element("cells").ariaLabel = board.caption ? `Board, ${board.caption}` : "Board";
    element("cells").classList.toggle("edges", edgeKind !== null);
    element("game").style.setProperty("--width", String(board.width));
    element("game").style.setProperty("--height", String(board.height));
    this.showCursor(false);
  }

  /** @param {boolean} takesFocus */
  showCursor(takesFocus) {
    const { game, geometry } = this.pencil;
    const { cursor } = game.state;
    const beside = new Set();
    for (const way of game.cellKind === "number" && !game.board.is_brickwork ? ALL_WAYS : []) {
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
    const seen = visiblePart();
    const [left, top] = [Math.max(seen.left, box.left), Math.max(seen.top, box.top)];
    /** @type {(start: number, size: number, room: number) => number} */
    const beyond = (start, size, room) =>
      Math.min(start - size, 0) + Math.max(start + 2 * size - room, 0);
    scroller.scrollBy(
      beyond(cell.left - left, cell.width, box.left + scroller.clientWidth - left),
      beyond(cell.top - top, cell.height, box.top + scroller.clientHeight - top),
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
        index === 0 && board.caption,
        this.#inCell(index),
        ...this.#onEdges(index),
        guessed.has(index) && "rests on a guess",
        faulty.has(index) && "breaks a rule",
      ];
      const label = words.filter(Boolean).join(", ");
      this.all[index].classList.toggle("guessed", guessed.has(index));
      if (this.all[index].ariaLabel !== label) this.all[index].ariaLabel = label;
    });
  }

  /** @param {number} index */
  #inCell(index) {
    const { board, state, cellKind } = this.pencil.game;
    const { slot, col } = board.cells[index];
    if (slot === null || board.slots[slot].given !== null) return "";
    const entry = state.entries[slot];
    if (cellKind === "pick") return entry === col + 1 ? "picked" : "";
    const name = (/** @type {number} */ value) =>
      board.symbols?.[value].name ??
      (cellKind === "shade" ? ["unshaded", "shaded"][value] : `${value}`);
    if (!Array.isArray(entry)) return name(entry);
    return entry.length > 0 ? `notes ${entry.map(name).join(" ")}` : "open";
  }

  /** @param {number} index */
  #onEdges(index) {
    const { game, geometry } = this.pencil;
    return (game.edgeKind ? ALL_WAYS : []).map((way) => {
      const edge = geometry.edge(index, way);
      const value = edge === undefined ? null : game.value(edge);
      if (value === null) return "";
      return `${["no ", ""][value] ?? `${value} `}${game.edgeKind}${value > 1 ? "s" : ""} ${way}`;
    });
  }
}
