// The keyboard, and the keypad that stands in for it.

import { button, capitalised, element, make } from "./dom.js";
import { isEdge } from "./geometry.js";

/** @typedef {import("./pencil.js").Pencil} Pencil */

/** @type {Partial<Record<string, import("./geometry.js").Way>>} */
const ARROWS = { ArrowUp: "up", ArrowRight: "right", ArrowDown: "down", ArrowLeft: "left" };
/** @type {Partial<Record<string, string>>} */
const BUTTONS = { c: "check", u: "undo", r: "redo", h: "hint", s: "step" };
/** With more numbers than this, the keypad has the ten digits. */
const MAX_KEYS = 25;

/**
 * @param {Pencil} pencil
 * @param {AbortSignal} signal Ends it.
 */
export function followKeys(pencil, signal) {
  const { game } = pencil;
  const keys = keypad(pencil).map(([label, name, action]) => {
    const key = make("button", { "aria-label": name }, label);
    key.addEventListener("click", action);
    return key;
  });
  element("keypad").replaceChildren(...keys);
  const columns = (/** @type {number} */ most) =>
    Math.ceil(keys.length / Math.ceil(keys.length / most));
  element("keypad").style.setProperty("--columns", String(keys.length === 9 ? 3 : columns(5)));
  element("keypad").style.setProperty("--narrow-columns", String(columns(9)));
  element("panel").style.setProperty("--narrow-rows", String(Math.ceil(keys.length / 9)));

  const notes = button("notes");
  Object.assign(notes, { hidden: game.kind !== "number", ariaPressed: "false" });
  notes.addEventListener(
    "click",
    () => (notes.ariaPressed = String((pencil.takesNotes = !pencil.takesNotes))),
    { signal },
  );
  button("check").hidden = !game.isPainted;
  button("check").addEventListener("click", () => game.check(), { signal });
  button("erase").addEventListener("click", () => pencil.erase(), { signal });
  button("undo").addEventListener("click", () => game.undo(), { signal });
  button("redo").addEventListener("click", () => game.redo(), { signal });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const control =
      event.target instanceof Element && event.target.closest("dialog, select, input");
    const isTaken =
      control instanceof HTMLInputElement && control.id === "speed" ? event.key in ARROWS : control;
    const action = isTaken || event.altKey ? undefined : actionOf(pencil, event);
    if (!action) return;
    event.preventDefault();
    action();
    // After a key that writes on the board, Space must not press the button that was last clicked.
    if (!(event.key.toLowerCase() in BUTTONS) && !event.ctrlKey && !event.metaKey) {
      game.moveCursor(game.state.cursor);
    }
  }
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * @param {Pencil} pencil
 * @returns {[label: string, name: string, action: () => void][]}
 */
function keypad(pencil) {
  const { kind, board } = pencil.game;
  if (kind === "pick") return [["Pick", "Pick", () => pencil.press()]];
  if (kind === "shade") {
    const [blank, mark] = board.marks?.map(capitalised) ?? ["Unshade", "Shade"];
    return [
      [board.marks ? mark : `■ ${mark}`, mark, () => pencil.toggle(1)],
      [`• ${blank}`, blank, () => pencil.toggle(0)],
    ];
  }
  if (isEdge(kind)) {
    const arrows = /** @type {const} */ ([
      ["←", "left"],
      ["↑", "up"],
      ["↓", "down"],
      ["→", "right"],
    ]);
    return arrows.map(([arrow, way]) => [arrow, `${kind} ${way}`, () => pencil.stroke(way)]);
  }
  const { least, most } = board.slots[0];
  const isTyped = most > MAX_KEYS;
  const numbers = Array.from(
    { length: isTyped ? 10 : most - least + 1 },
    (_, index) => index + (isTyped ? 0 : least),
  );
  return numbers.map((n) => [
    `${n}`,
    `${n}`,
    () => (isTyped ? pencil.type(n, pencil.takesNotes) : pencil.toggle(n)),
  ]);
}

/**
 * @param {Pencil} pencil
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOf(pencil, { key, code, shiftKey, ctrlKey, metaKey, target }) {
  const { game } = pencil;
  const [letter, way] = [key.toLowerCase(), ARROWS[key]];
  if (ctrlKey || metaKey) {
    if (letter === "z" && !shiftKey) return () => game.undo();
    return letter === "z" || letter === "y" ? () => game.redo() : undefined;
  }
  if (way)
    return () => (shiftKey && isEdge(game.kind) ? pencil.stroke(way) : pencil.move(way, shiftKey));
  if (game.kind === "number") {
    // Some layouts need Shift for a plain digit, so the character goes before the key's place.
    if (/^\d$/.test(key)) return () => pencil.type(Number(key), pencil.takesNotes);
    if (shiftKey && /^Digit\d$/.test(code)) return () => pencil.type(Number(code.at(-1)), true);
    if (letter === "n") return () => button("notes").click();
  }
  if (game.kind === "shade" && ["x", "#", "."].includes(letter))
    return () => pencil.toggle(key === "." ? 0 : 1);
  if (key === "Backspace" || key === "Delete") return () => pencil.erase();
  const isOnBoard = target instanceof Node && element("cells").contains(target);
  if ((key === " " || key === "Enter") && isOnBoard) return () => pencil.press();
  const id = BUTTONS[letter];
  return id && !button(id).hidden ? () => button(id).click() : undefined;
}
