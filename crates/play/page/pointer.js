// The mouse and the finger: a tap selects or cycles, and a drag paints.

import { element } from "./dom.js";
import { isEdge } from "./geometry.js";
import { cycled } from "./pencil.js";

/** @typedef {import("./geometry.js").Point} Point */

/** A drag takes an edge if it passes this near its middle, in cells: along it, or across it. */
const DRAG_REACH = 0.3;
/** In the picture's units. A shorter drag is a tap, and a longer one is followed in such steps. */
const STRIDE = 6;

/**
 * @param {import("./pencil.js").Pencil} pencil
 * @param {AbortSignal} signal Ends it.
 */
export function followPointer(pencil, signal) {
  const { game, geometry } = pencil;
  const [surface, paints] = [element("cells"), game.kind === "shade" || isEdge(game.kind)];
  /** @type {{ at: Point, isBackwards: boolean, hasMoved: boolean, paint?: { over: number | null, entry: Entry } } | null} */
  let drag = null;

  /** @param {PointerEvent} event */
  function pointOf(event) {
    const box = surface.getBoundingClientRect();
    const scale = game.board.width / box.width;
    return { x: (event.clientX - box.left) * scale, y: (event.clientY - box.top) * scale };
  }

  /**
   * The first slot that a drag meets decides what it paints, and over what.
   * @param {Point} point
   * @param {number} reach
   */
  function touch(point, reach) {
    const slot = isEdge(game.kind)
      ? geometry.edgeAt(point, reach)
      : game.board.cells[geometry.cellAt(point)]?.slot;
    if (!drag || typeof slot !== "number" || game.board.slots[slot].given !== null) return;
    const over = game.value(slot);
    if (!drag.paint) {
      // Dragging along a line rubs it out, where tapping it would cross it out.
      const rubsOut = isEdge(game.kind) && drag.hasMoved && over !== null;
      drag.paint = { over, entry: rubsOut ? [] : cycled(over, drag.isBackwards) };
      game.play([[slot, drag.paint.entry]]);
    } else if (over === drag.paint.over) {
      game.extend([[slot, drag.paint.entry]]);
    }
  }

  /** @param {PointerEvent} event */
  function start(event) {
    const [at, isBackwards] = [pointOf(event), event.button === 2];
    if (!event.isPrimary || event.button === 1 || geometry.cellNear(at) < 0) return;
    drag = { at, isBackwards, hasMoved: false };
    game.moveCursor(geometry.cellNear(at));
    surface.setPointerCapture(event.pointerId);
    // A finger may be about to scroll.
    if (game.kind === "shade" && event.pointerType !== "touch") touch(at, 0);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const canPaint = event.pointerType !== "touch" || element("board").classList.contains("paints");
    if (!drag || !event.isPrimary || !paints || !canPaint) return;
    const [from, to] = [drag.at, pointOf(event)];
    const strides = Math.floor(Math.hypot(to.x - from.x, to.y - from.y) / STRIDE);
    if (strides === 0) return;
    drag.hasMoved = true;
    for (let stride = 0; stride <= strides; stride++) {
      const share = stride / strides;
      touch(
        { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) },
        DRAG_REACH,
      );
    }
    drag.at = to;
  }

  function end() {
    if (drag && !drag.hasMoved && !drag.paint) {
      if (paints) touch(drag.at, 0.4);
      else pencil.press();
    }
    drag = null;
  }

  surface.addEventListener("pointerdown", start, { signal });
  surface.addEventListener("pointermove", move, { signal });
  surface.addEventListener("pointerup", end, { signal });
  surface.addEventListener("pointercancel", () => (drag = null), { signal });
  surface.addEventListener("contextmenu", (event) => paints && event.preventDefault(), { signal });
}
