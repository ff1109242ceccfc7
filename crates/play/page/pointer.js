// The mouse and the finger: a tap selects or cycles, and a drag paints.

import { button, element } from "./dom.js";
import { isEdge } from "./geometry.js";
import { cycled } from "./pencil.js";
import { Stroke } from "./stroke.js";

/** @typedef {import("./geometry.js").Point} Point */

/** A press that moves no more pixels than this is a tap. Nor does one this near a cell's middle mean its side. */
const SLOP = 8;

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

  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return { x: (clientX - left) * scale(), y: (clientY - top) * scale() };
  }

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
    if (game.kind === "shade") press.stroke = new Stroke(pencil, at, event.button === 2);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, at } = press;
    press.hasMoved ||=
      Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLOP;
    if (!press.hasMoved || !paints(event)) return;
    press.stroke ??= new Stroke(pencil, at, down.button === 2);
    press.stroke.extendTo(pointOf(event));
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (event.pointerId !== press?.down.pointerId) return;
    const { down, at, hasMoved, stroke } = press;
    press = null;
    if (hasMoved && !stroke) return;
    game.moveCursor(geometry.cellNear(at));
    if (isEdge(game.kind) && !stroke?.hasLeftStart) {
      const slot = geometry.edgeAt(at, SLOP * scale());
      if (slot !== undefined) game.play([[slot, cycled(game.value(slot), down.button === 2)]]);
    } else if (!stroke) {
      pencil.press();
    }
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
