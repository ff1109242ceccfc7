// Neighbours on a board, and what lies under a point of its picture.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {keyof typeof WAYS} Way */

/** How far a cell's middle reaches, as a share of its width: as a rule, and in a tiny cell. */
const [CENTRAL, MAX_CENTRAL] = [0.25, 0.36];

const WAYS = { up: [-1, 0], right: [0, 1], down: [1, 0], left: [0, -1] };
export const ALL_WAYS = /** @type {Way[]} */ (Object.keys(WAYS));

/** @param {Slot["kind"]} kind */
export const isEdge = (kind) => ["line", "wall", "fence", "bridge"].includes(kind);

/** @param {Cell} cell */
const centre = (cell) => ({ x: cell.x + cell.width / 2, y: cell.y + cell.height / 2 });

export class Geometry {
  /** @param {Board} board */
  constructor(board) {
    this.board = board;
    /** @type {Map<string, number>} A slot that spans several steps is there for each. */
    this.edges = new Map();
    board.slots.forEach(({ kind, cells: [first, last], border }, index) => {
      if (border) this.edges.set(first + border, index);
      if (border || !isEdge(kind)) return;
      const step = board.cells[first].row === board.cells[last].row ? 1 : board.cols;
      for (let cell = first; cell < last; cell += step)
        this.edges.set(`${cell},${cell + step}`, index);
    });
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
   * The same, but where edges are played, a point on the frame or just outside it counts too.
   * @param {Point} point
   */
  cellNear(point) {
    const { rows, cols } = this.board;
    if (this.edges.size === 0) return this.cellAt(point);
    const { x, y } = this.inCells(point);
    if (Math.max(-x, -y, x - cols, y - rows) > 0.5) return -1;
    /** @type {(at: number, count: number) => number} */
    const nearest = (at, count) => Math.min(Math.max(Math.floor(at), 0), count - 1);
    return nearest(y, rows) * cols + nearest(x, cols);
  }

  /**
   * A point in cells from the first corner, on a board whose rows are all as long.
   * @param {Point} point
   */
  inCells({ x, y }) {
    const first = this.board.cells[0];
    return { x: (x - first.x) / first.width, y: (y - first.y) / first.height };
  }

  /** @param {Point} point */
  isCentral(point) {
    return this.#side(point, 0) === undefined;
  }

  /**
   * The slot on the side of a cell that a point is near.
   * @param {Point} point
   * @param {number} slop A point this near the cell's middle is near no side.
   */
  edgeAt(point, slop) {
    const [way, cell] = [this.#side(point, slop), this.cellNear(point)];
    // Anywhere in a cell that just one bridge passes through means that bridge.
    const passing = new Set(
      ALL_WAYS.map((way) => this.edge(cell, way)).filter(
        (slot) => slot !== undefined && !this.board.slots[slot].cells.includes(cell),
      ),
    );
    return passing.size === 1 ? [...passing][0] : way && this.edge(cell, way);
  }

  /**
   * @param {Point} point
   * @param {number} slop
   * @returns {Way | undefined}
   */
  #side(point, slop) {
    const cell = this.board.cells[this.cellNear(point)];
    const [across, down] = [point.x - centre(cell).x, point.y - centre(cell).y];
    const middle = Math.min(Math.max(CENTRAL * cell.width, slop), MAX_CENTRAL * cell.width);
    if (Math.max(Math.abs(across), Math.abs(down)) <= middle) return undefined;
    if (Math.abs(across) > Math.abs(down)) return across < 0 ? "left" : "right";
    return down < 0 ? "up" : "down";
  }
}

/**
 * The library's cells as numbers in reading order.
 * @param {Board} board
 * @param {Pair[]} cells
 */
export const cellNumbers = ({ cols }, cells) =>
  cells.map(([row, col]) => (row - 1) * cols + col - 1);
