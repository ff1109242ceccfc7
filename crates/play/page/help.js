// How to play each kind of layer.

import { element, write } from "./dom.js";

/** @typedef {[pointer: string, keys: string]} Help */

/**
 * @param {import("./game.js").Game} game
 * @returns {Help}
 */
function ofCells({ cellKind, edgeKind, board }) {
  const [blank, mark] = board.symbols?.map(({ name }) => name) ?? ["unshaded", "shaded"];
  const [tap, drag] = edgeKind ? ["A tap in a cell's middle", ""] : ["A tap", " A drag paints."];
  const isLong = board.slots.some(({ most }) => most > 9);
  switch (cellKind) {
    case "number":
      return [
        "Choose a cell, and then what to write. With Notes on, that becomes a pencil mark.",
        `Type to write; with Shift, or after N, digits make notes${isLong ? ", and 0 1 2 makes the note 12" : ""}. Shift and an arrow stops on clues too.`,
      ];
    case "shade":
      return [
        `${tap} goes from open to ${mark} to ${blank}, and a right click the other way.${drag}`,
        `Space does what a tap does, X is ${mark}, and a full stop ${blank}.`,
      ];
    case "symbol":
      return [
        `${tap} goes through the marks, and a right click goes back.${drag}`,
        "Space does what a tap does, and the digits stand for the keypad's marks.",
      ];
    case "pick":
      return ["Tap a number to pick it.", "Space picks."];
    default:
      return ["", ""];
  }
}

/**
 * @param {import("./game.js").Game} game
 * @returns {Help}
 */
function ofEdges({ edgeKind }) {
  if (!edgeKind) return ["", ""];
  const way = edgeKind === "wall" || edgeKind === "fence" ? "along the grid" : "from cell to cell";
  const pointer =
    edgeKind === "bridge"
      ? "Drag from a clue to the next, or tap between them. Each time adds a bridge, until none is left."
      : `Drag ${way}, or tap an edge: once to draw, and again to cross it out. Drag back to undo an overshoot, and along a line to rub it out.`;
  return [pointer, "Shift and an arrow draws."];
}

/** @param {import("./game.js").Game} game */
export function showHelp(game) {
  const [cells, edges] = [ofCells(game), ofEdges(game)];
  const brush = game.brush && `With ${game.brush} on, a finger does what a right click does.`;
  const rest = `${game.hasBlanks ? "C checks, " : ""}Delete erases, U or Ctrl+Z undoes, R redoes, H hints and S steps, unless the board has that letter.`;
  /** @type {(...sentences: (string | null)[]) => string} */
  const joined = (...sentences) => sentences.filter(Boolean).join(" ");
  for (const rules of document.querySelectorAll(".rules")) rules.textContent = game.board.rules;
  write(element("gestures"), joined(cells[0], edges[0], brush));
  write(element("keys"), joined("Arrows move.", cells[1], edges[1], rest));
}
