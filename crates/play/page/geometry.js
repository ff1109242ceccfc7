// Neighbours on a board, and what lies under a point of its picture.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {keyof typeof WAYS} Way */

export const WAYS = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] };
export const ALL_WAYS = /** @type {Way[]} */ (Object.keys(WAYS));

/** @param {Slot["kind"]} kind */
export const isEdge = (kind) => kind === "line" || kind === "wall" || kind === "fence";

/** @param {Cell} cell */
export const centre = (cell) => ({ x: cell.x + cell.width / 2, y: cell.y + cell.height / 2 });

export class Geometry {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    this.edges = new Map(
      board.slots.flatMap(({ kind, cells, border }, index) =>
        isEdge(kind) ? [[cells.join() + (border ?? ""), index]] : [],
      ),
    );
  }

  /**
   * The cells from one to the end of the board, without that one. Between rows of different
   * lengths, a step goes to the nearest column.
   * @param {number} from
   * @param {Way} way
   * @returns {number[]}
   */
  beyond(from, way) {
    const { rows, cols, cells } = this.board;
    const [down, right] = WAYS[way];
    const line = [];
    let { row, col } = cells[from];
    while ((row += down) >= 0 && row < rows && (col += right) >= 0 && col < cols) {
      while (down && cells[row * cols + col].is_outside) col--;
      if (!cells[row * cols + col].is_outside) line.push(row * cols + col);
    }
    return line;
  }

  /**
   * The slot on one side of a cell.
   * @param {number} cell
   * @param {Way} way
   */
  edge(cell, way) {
    const { row, col } = this.board.cells[cell];
    const [down, right] = WAYS[way];
    if (this.beyond(cell, way).length === 0) return this.edges.get(cell + way);
    const next = (row + down) * this.board.cols + col + right;
    return this.edges.get([Math.min(cell, next), Math.max(cell, next)].join());
  }

  /**
   * @param {Point} point
   * @returns {number} The cell, or -1.
   */
  cellAt({ x, y }) {
    return this.board.cells.findIndex(
      (cell) =>
        !cell.is_outside &&
        x >= cell.x &&
        x < cell.x + cell.width &&
        y >= cell.y &&
        y < cell.y + cell.height,
    );
  }

  /**
   * The same, for a point that may lie on the border's line, just outside the cells.
   * @param {Point} point
   */
  cellNear({ x, y }) {
    const { cells, slots } = this.board;
    if (slots[0]?.kind !== "fence") return this.cellAt({ x, y });
    const [first, last] = [centre(cells[0]), centre(cells[cells.length - 1])];
    return this.cellAt({
      x: Math.min(Math.max(x, first.x), last.x),
      y: Math.min(Math.max(y, first.y), last.y),
    });
  }

  /**
   * The slot on a cell's side whose middle is nearest to a point.
   * @param {Point} point
   * @param {number} reach How far it may be, in cells.
   */
  edgeAt(point, reach) {
    const index = this.cellNear(point);
    if (index < 0) return undefined;
    const cell = this.board.cells[index];
    const [across, down] = [
      (point.x - centre(cell).x) / cell.width,
      (point.y - centre(cell).y) / cell.height,
    ];
    /** @param {Way} way */
    const distance = (way) => Math.hypot(down - WAYS[way][0] / 2, across - WAYS[way][1] / 2);
    const nearest = ALL_WAYS.reduce((best, way) => (distance(way) < distance(best) ? way : best));
    return distance(nearest) <= reach ? this.edge(index, nearest) : undefined;
  }
}

/**
 * The library's cells as numbers in reading order.
 * @param {Board} board
 * @param {Pair[]} cells
 */
export const cellNumbers = ({ cols }, cells) =>
  cells.map(([row, col]) => (row - 1) * cols + col - 1);
