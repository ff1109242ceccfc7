// The mouse and the finger: a tap selects or cycles, and a drag paints.

import { button, element } from "./dom.js";
import { visiblePart } from "./margins.js";
import { Stroke } from "./stroke.js";

/** @typedef {import("./geometry.js").Point} Point */

/** A press that moves no more pixels than this is a tap. Nor does one this near a cell's middle mean its side. */
const SLOP = 8;
/** A finger slips further, and a browser starts to scroll only past this. */
const FINGER_SLOP = 15;

/**
 * @param {import("./pencil.js").Pencil} pencil
 * @param {AbortSignal} signal Ends it.
 */
export function followPointer(pencil, signal) {
  const { game, geometry } = pencil;
  const [surface, scroller, scroll] = [element("cells"), element("scroller"), button("scroll")];
  /** @type {{ down: PointerEvent, at: Point, hasMoved: boolean, stroke?: Stroke } | null} */
  let press = null;

  /** The picture's units in a pixel. */
  const scale = () => game.board.width / surface.getBoundingClientRect().width;

  /**
   * It stops at the edge of what can be seen of the board.
   * @param {PointerEvent} event
   */
  function pointOf({ clientX, clientY }) {
    const [{ left, top }, seen] = [surface.getBoundingClientRect(), visiblePart()];
    const x = Math.min(Math.max(clientX, seen.left), seen.right);
    const y = Math.min(Math.max(clientY, seen.top), seen.bottom);
    return { x: (x - left) * scale(), y: (y - top) * scale() };
  }

  /** @param {PointerEvent} down */
  const isBackwards = (down) => (down.button === 2) !== (pencil.takesNotes && game.brush !== null);

  /** @param {PointerEvent} event */
  const paints = (event) =>
    game.isPainted && (event.pointerType !== "touch" || scroll.ariaPressed !== "true");

  /** @param {PointerEvent} event */
  function start(event) {
    // A second finger scrolls or zooms.
    if (!event.isPrimary) return cancel();
    const at = pointOf(event);
    if (event.button === 1 || geometry.cellNear(at) < 0) return;
    press = { down: event, at, hasMoved: false };
    // A finger may be about to scroll.
    if (event.pointerType === "touch") return;
    surface.setPointerCapture(event.pointerId);
    game.moveCursor(geometry.cellNear(at));
    if (game.isPainted && !game.edgeKind) press.stroke = new Stroke(pencil, at, isBackwards(event));
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, at } = press;
    const slop = down.pointerType === "touch" || !game.isPainted ? FINGER_SLOP : SLOP;
    press.hasMoved ||=
      Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > slop;
    if (!press.hasMoved || !paints(event)) return;
    press.stroke ??= new Stroke(pencil, at, isBackwards(down));
    press.stroke.extendTo(pointOf(event));
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, at, hasMoved, stroke } = press;
    press = null;
    if (hasMoved && !stroke) return;
    game.moveCursor(geometry.cellNear(at));
    if (stroke && (stroke.hasLeftStart || !game.edgeKind)) return;
    const edge = game.edgeKind ? geometry.edgeAt(at, SLOP * scale()) : undefined;
    if (edge === undefined) pencil.press(isBackwards(down));
    else pencil.cycle(edge, isBackwards(down));
  }

  function cancel() {
    press?.stroke?.cancel();
    press = null;
  }

  /** @param {boolean} scrolls Whether one finger scrolls a board that it would otherwise paint. */
  function setScrolling(scrolls) {
    scroll.ariaPressed = String(scrolls);
    element("board").classList.toggle("paints", game.isPainted && !scrolls);
  }

  const sizing = new ResizeObserver(() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = scroller;
    const fits = scrollWidth <= clientWidth && scrollHeight <= Math.min(clientHeight, innerHeight);
    scroll.hidden = fits || !game.isPainted || navigator.maxTouchPoints === 0;
    if (scroll.hidden) setScrolling(false);
  });
  for (const watched of [scroller, surface]) sizing.observe(watched);
  signal.addEventListener("abort", () => sizing.disconnect());
  setScrolling(false);
  scroll.addEventListener("click", () => setScrolling(scroll.ariaPressed !== "true"), { signal });
  surface.addEventListener("pointerdown", start, { signal });
  surface.addEventListener("pointermove", move, { signal });
  surface.addEventListener("pointerup", end, { signal });
  surface.addEventListener("pointercancel", cancel, { signal });
  surface.addEventListener("contextmenu", (event) => game.isPainted && event.preventDefault(), {
    signal,
  });
}
