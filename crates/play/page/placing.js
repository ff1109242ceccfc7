// Putting clues, rooms and paths on a draft by clicks.

import { button, element, input, select, capitalised, write } from "./dom.js";
import { Geometry } from "./geometry.js";

/**
 * @param {(click: Click) => void} send
 * @returns {(board: Board) => void} To be called with each new board.
 */
export function offerPlacing(send) {
  const [toggle, layers, clue] = [button("place"), select("place-layer"), input("place-clue")];
  /** @type {Board | undefined} */
  let board;
  const isOn = () => toggle.ariaPressed === "true" && !element("workshop").hidden;

  /** @param {boolean} isAnother Whether the layer is another than before. */
  function describe(isAnother) {
    const layer = board?.layers[layers.selectedIndex];
    toggle.disabled = layers.disabled = !layer;
    clue.disabled = !layer?.clues.length;
    if (isAnother) clue.value = layer?.clues[0] ?? "";
    element("place-clues").replaceChildren(...(layer?.clues ?? []).map((own) => new Option(own)));
    write(element("place-help"), isOn() && layer ? layer.help : "");
  }

  /** @type {(cell: number, right: number, down: number) => void} */
  const placeAt = (cell, right, down) =>
    send({ layer: layers.selectedIndex, cell, right, down, clue: clue.value });

  /** @param {MouseEvent} event */
  function onClick({ clientX, clientY }) {
    if (!isOn() || !board) return;
    const [geometry, box] = [new Geometry(board), element("cells").getBoundingClientRect()];
    const scale = board.width / box.width;
    const point = { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
    const { x, y } = geometry.inCells(point);
    /** @type {(at: number, count: number) => number} */
    const nearest = (at, count) => Math.min(Math.max(Math.floor(at), 0), count - 1);
    const [row, col] = [nearest(y, board.rows), nearest(x, board.cols)];
    placeAt(row * board.cols + col, x - col - 0.5, y - row - 0.5);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!isOn() || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    event.stopPropagation();
    const cells = [...element("cells").querySelectorAll("[data-cell]")];
    placeAt(
      cells.findIndex((cell) => cell === event.target),
      0,
      0,
    );
  }

  toggle.addEventListener("click", () => {
    toggle.ariaPressed = String(!isOn());
    describe(false);
  });
  layers.addEventListener("change", () => describe(true));
  const surface = element("board");
  surface.addEventListener("pointerdown", (event) => isOn() && event.stopPropagation(), true);
  surface.addEventListener("click", onClick);
  surface.addEventListener("keydown", onKey, true);

  return (shown) => {
    const [chosen, before] = [layers.value, JSON.stringify(board?.layers[layers.selectedIndex])];
    board = shown;
    layers.replaceChildren(
      ...shown.layers.map(
        ({ name }) => new Option(capitalised(name), name, false, name === chosen),
      ),
    );
    describe(before !== JSON.stringify(shown.layers[layers.selectedIndex]));
  };
}
