// The keyboard, and the keypad that stands in for it.

import { button, capitalised, element, make } from "./dom.js";

/** @typedef {import("./pencil.js").Pencil} Pencil */
/** @typedef {[label: string, name: string, action: () => void, value?: number]} Key */

/** @type {Partial<Record<string, import("./geometry.js").Way>>} */
const ARROWS = { ArrowUp: "up", ArrowRight: "right", ArrowDown: "down", ArrowLeft: "left" };
/** @type {Partial<Record<string, string>>} */
const BUTTONS = { n: "notes", c: "check", u: "undo", r: "redo", h: "hint", s: "step" };
/** With more numbers than this, the keypad has the ten digits. */
const MAX_KEYS = 25;

/**
 * @param {Pencil} pencil
 * @param {AbortSignal} signal Ends it.
 */
export function followKeys(pencil, signal) {
  const { game } = pencil;
  const keys = [...cellKeys(pencil), ...edgeKeys(pencil)].map(([label, name, action, value]) => {
    const key = make("button", { "aria-label": name }, label);
    key.addEventListener("click", action);
    // Pencil marks that are too small to read on the board show here.
    const showMark = () => {
      const entry = pencil.slot === null ? null : game.state.entries[pencil.slot];
      key.classList.toggle("noted", Array.isArray(entry) && entry.includes(value ?? -1));
    };
    for (const type of ["change", "cursor"]) game.addEventListener(type, showMark);
    return key;
  });
  element("keypad").replaceChildren(...keys);
  const columns = (/** @type {number} */ most) =>
    Math.ceil(keys.length / Math.ceil(keys.length / most));
  element("keypad").style.setProperty("--columns", String(keys.length === 9 ? 3 : columns(5)));
  element("keypad").style.setProperty("--narrow-columns", String(columns(9)));
  element("panel").style.setProperty("--narrow-rows", String(Math.ceil(keys.length / 9)));

  const notes = button("notes");
  const hidden = game.cellKind !== "number" && !game.brush;
  Object.assign(notes, { hidden, ariaPressed: "false", textContent: game.brush ?? "Notes" });
  const toggleNotes = () => {
    notes.ariaPressed = String((pencil.takesNotes = !pencil.takesNotes));
    game.dispatchEvent(new Event("notes"));
  };
  notes.addEventListener("click", toggleNotes, { signal });
  button("check").hidden = !game.hasBlanks;
  button("check").addEventListener("click", () => game.check(), { signal });
  button("erase").addEventListener("click", () => pencil.erase(), { signal });
  button("undo").addEventListener("click", () => game.undo(), { signal });
  button("redo").addEventListener("click", () => game.redo(), { signal });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const control =
      event.target instanceof Element && event.target.closest("dialog, select, input, #workshop");
    const isTaken =
      control instanceof HTMLInputElement && control.id === "speed" ? event.key in ARROWS : control;
    const action = isTaken || event.altKey ? undefined : actionOf(pencil, event);
    if (!action) return;
    event.preventDefault();
    action();
    // After a key that writes on the board, Space must not press the button that was last clicked.
    if (
      (event.key === "n" || !(event.key.toLowerCase() in BUTTONS)) &&
      !event.ctrlKey &&
      !event.metaKey
    ) {
      game.moveCursor(game.state.cursor);
    }
  }
  document.addEventListener("keydown", onKey, { signal });
}

/**
 * @param {Pencil} pencil
 * @returns {Key[]}
 */
function cellKeys(pencil) {
  const { cellKind, edgeKind, board } = pencil.game;
  /** @type {(label: string, name: string, value: number) => Key} */
  const writing = (label, name, value) => [label, name, () => pencil.toggle(value), value];
  if (cellKind === null) return [];
  if (cellKind === "pick") return [["Pick", "Pick", () => pencil.press()]];
  if (cellKind === "shade") {
    const [blank, mark] = board.symbols?.map(({ name }) => capitalised(name)) ?? [
      "Unshade",
      "Shade",
    ];
    const [marked, dotted] = [board.symbols ? mark : `■ ${mark}`, `• ${blank}`];
    return [writing(edgeKind ? "■" : marked, mark, 1), writing(edgeKind ? "•" : dotted, blank, 0)];
  }
  const { least, most, has_blank } =
    board.slots.find(({ kind }) => kind === cellKind) ?? board.slots[0];
  if (most > MAX_KEYS && (!board.symbols || board.symbols[most].word === `${most}`)) {
    return Array.from({ length: 10 }, (_, n) => [
      `${n}`,
      `${n}`,
      () => pencil.type(n, pencil.takesNotes),
    ]);
  }
  const keys = Array.from({ length: most - least + 1 }, (_, index) => {
    const { picture = `${least + index}`, name = picture } = board.symbols?.[index] ?? {};
    return writing(picture, name, least + index);
  });
  return has_blank ? [...keys.slice(1), keys[0]] : keys;
}

/**
 * @param {Pencil} pencil
 * @returns {Key[]}
 */
function edgeKeys(pencil) {
  const { edgeKind } = pencil.game;
  const arrows = /** @type {const} */ ([
    ["←", "left"],
    ["↑", "up"],
    ["↓", "down"],
    ["→", "right"],
  ]);
  return edgeKind
    ? arrows.map(([arrow, way]) => [arrow, `${edgeKind} ${way}`, () => pencil.stroke(way)])
    : [];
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
    return () => (shiftKey && game.edgeKind ? pencil.stroke(way) : pencil.move(way, shiftKey));
  if (game.cellKind === "number") {
    // Some layouts need Shift for a plain digit, so the character goes before the key's place.
    if (/^\d$/.test(key)) return () => pencil.type(Number(key), pencil.takesNotes);
    if (shiftKey && /^Digit\d$/.test(code)) return () => pencil.type(Number(code.at(-1)), true);
    const value =
      key.length === 1 && key !== " " && pencil.slot !== null
        ? game.valueOf(pencil.slot, key)
        : undefined;
    if (value !== undefined) return () => pencil.toggle(value);
    const lettered = game.board.slots.find(({ name }) => name.toLowerCase() === letter);
    if (lettered) return () => game.moveCursor(lettered.cells[0]);
  }
  if (game.cellKind === "symbol" && /^[1-9]$/.test(key))
    return cellKeys(pencil)[Number(key) - 1]?.[2];
  if (game.cellKind === "shade" && ["x", "#", "."].includes(letter))
    return () => pencil.toggle(key === "." ? 0 : 1);
  if (key === "Backspace" || key === "Delete") return () => pencil.erase();
  const isOnBoard = target instanceof Node && element("cells").contains(target);
  if ((key === " " || key === "Enter") && isOnBoard) return () => pencil.press();
  const id = BUTTONS[letter];
  return id && !button(id).hidden ? () => button(id).click() : undefined;
}
