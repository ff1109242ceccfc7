// What stays in view while a large board scrolls: the numbers of its rows and columns, and the clues in its margins.

import { element, make, place } from "./dom.js";

/** Clues that would take more of the view than this are squeezed. */
const MOST_SHARE = 0.45;

/**
 * @param {Board} board
 * @param {AbortSignal} signal Ends it.
 * @returns {() => void} To be called when the picture has first been drawn.
 */
export function holdMargins(board, signal) {
  const [scroller, first] = [element("scroller"), board.cells[0]];
  const [left, top] = [element("left-clues"), element("top-clues")];
  /** @type {(cell: Cell, text: number) => HTMLElement} */
  const ruler = (cell, text) => place(make("span", {}, String(text)), cell, board);
  const rows = board.cells.filter(({ col }) => col === 0);
  const columns = board.cells.filter(({ row }) => row === 0 && !board.is_brickwork);
  element("row-ruler").replaceChildren(
    ...rows.map((cell) => ruler({ ...cell, x: 0, width: board.width }, cell.row + 1)),
  );
  element("column-ruler").replaceChildren(
    ...columns.map((cell) => ruler({ ...cell, y: 0, height: board.height }, cell.col + 1)),
  );

  function follow() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = scroller;
    const { style, offsetWidth } = element("board");
    /** @type {(depth: number, scrolled: number, room: number) => number} */
    const shown = (depth, scrolled, room) => {
      const whole = board.has_margins && scrolled > 0 ? (depth * offsetWidth) / board.width : 0;
      return Math.max(whole - scrolled, Math.min(whole, MOST_SHARE * room));
    };
    style.setProperty("--scrolled-right", `${scrollLeft}px`);
    style.setProperty("--scrolled-down", `${scrollTop}px`);
    style.setProperty("--left-clues", `${shown(first.x, scrollLeft, clientWidth)}px`);
    style.setProperty("--top-clues", `${shown(first.y, scrollTop, clientHeight)}px`);
  }

  /** @type {(width: number, height: number) => Node[]} */
  const strip = (width, height) => {
    const copy = board.has_margins && element("picture").querySelector("svg")?.cloneNode(true);
    if (!(copy instanceof SVGElement)) return [];
    copy.setAttribute("viewBox", `0 0 ${width} ${height}`);
    copy.setAttribute("preserveAspectRatio", "none");
    return [copy];
  };

  scroller.scrollTo(0, 0);
  follow();
  scroller.addEventListener("scroll", follow, { signal });
  return () => {
    left.replaceChildren(...strip(first.x, board.height));
    top.replaceChildren(...strip(board.width, first.y));
  };
}

/** The part of the window in which the board shows, and nothing covers it. */
export function visiblePart() {
  const scroller = element("scroller");
  const box = scroller.getBoundingClientRect();
  const [row, column, left, top] = ["row-ruler", "column-ruler", "left-clues", "top-clues"].map(
    (id) => element(id).getBoundingClientRect(),
  );
  return {
    left: Math.max(scroller.scrollLeft > 0 ? row.right + left.width : box.left, 0),
    top: Math.max(scroller.scrollTop > 0 ? column.bottom + top.height : box.top, 0),
    right: Math.min(box.left + scroller.clientWidth, innerWidth),
    bottom: Math.min(box.top + scroller.clientHeight, innerHeight),
  };
}
