// How to play each kind of board.

import { element, write } from "./dom.js";

const BACK = "Drag back to undo an overshoot, and along a line to rub it out.";
const CROSS = "tap an edge: once to draw, and again to cross it out.";

/**
 * @param {import("./game.js").Game} game
 * @returns {[pointer: string, keys: string]}
 */
function help({ kind, board }) {
  const [blank, mark] = board.marks ?? ["unshaded", "shaded"];
  switch (kind) {
    case "number":
      return [
        "Choose a cell, and then a number. With Notes on, numbers become pencil marks.",
        "Digits write; with Shift, or after N, they make notes. Shift and an arrow stops on clues too.",
      ];
    case "shade":
      return [
        `A tap goes from open to ${mark} to ${blank}, and a right click the other way. A drag paints.`,
        `Space does what a tap does, X is ${mark}, a full stop ${blank}, and C checks.`,
      ];
    case "pick":
      return ["Tap a number to pick it.", "Space picks."];
    default:
      return [
        `Drag ${kind === "line" ? "from cell to cell" : "along the grid"}, or ${CROSS} ${BACK}`,
        "Shift and an arrow draws, and C checks.",
      ];
  }
}

/** @param {import("./game.js").Game} game */
export function showHelp(game) {
  const [pointer, keys] = help(game);
  for (const rules of document.querySelectorAll(".rules")) rules.textContent = game.board.rules;
  write(element("gestures"), pointer);
  write(
    element("keys"),
    `Arrows move. ${keys} Delete erases, U or Ctrl+Z undoes, R redoes, H hints and S steps.`,
  );
}
