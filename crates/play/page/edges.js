// Marks over the lines and walls that a step is about, or that a draft leaves open.

import { make, place } from "./dom.js";

/** As shares of a cell. */
const [THICKNESS, CROSS] = [0.26, 0.4];

/**
 * @param {Board} board
 * @param {number} index Of the slot.
 * @param {boolean} isCross
 */
export function edgeMark(board, index, isCross) {
  const { kind, cells, border } = board.slots[index];
  const [first, last] = [cells[0], cells[cells.length - 1]].map((cell) => board.cells[cell]);
  const unit = first.height;
  const [right, down] = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0], none: [0, 0] }[
    border ?? "none"
  ];
  const x = (first.x + last.x + (1 + right) * unit) / 2;
  const y = (first.y + last.y + (1 + down) * unit) / 2;
  const areSideBySide = border ? right !== 0 : first.row === last.row;
  const joinsCells = kind === "line" || kind === "bridge";
  const length = joinsCells ? last.x - first.x + last.y - first.y : unit;
  const sides = isCross ? [CROSS * unit, CROSS * unit] : [length, THICKNESS * unit];
  const [width, height] = areSideBySide === joinsCells ? sides : sides.reverse();
  const mark = make("div", { class: isCross ? "edge cross" : "edge" });
  return place(mark, { x: x - width / 2, y: y - height / 2, width, height }, board);
}
