//! A grid of gadgets as a board, and the signals in its answers.

use pencilsat_puzzle::tiles::{Gadget, Signals, TileSet};
use pencilsat_puzzle::{Board, Cell, Clue, Direction, Genre, Grid, Puzzle, Shape, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placed {
    pub gadget: Gadget,
    pub is_upside_down: bool,
    /// Whether left and right are swapped.
    pub is_mirrored: bool,
}

impl From<Gadget> for Placed {
    fn from(gadget: Gadget) -> Placed {
        Placed { gadget, is_upside_down: false, is_mirrored: false }
    }
}

impl Placed {
    fn turns(self, side: Direction) -> bool {
        if matches!(side, Direction::Up | Direction::Down) {
            self.is_upside_down
        } else {
            self.is_mirrored
        }
    }

    pub fn is_open(self, side: Direction) -> bool {
        self.gadget.is_open(if self.turns(side) { side.opposite() } else { side })
    }

    /// The signals that it allows. Those that run against the tile are negated.
    pub fn states(self) -> Vec<Signals> {
        let turned = |state: Signals| {
            Direction::ALL.map(|side| match self.turns(side) {
                true => state[side.opposite() as usize].map(|signal| !signal),
                false => state[side as usize],
            })
        };
        self.gadget.states().into_iter().map(turned).collect()
    }
}

pub struct Tiling {
    pub puzzle: Puzzle,
    pub tiles: Grid<Placed>,
    /// From one corner of the frame to the next.
    pub pitch: Shape,
}

fn tile_set(genre: &Genre) -> &'static TileSet {
    genre.tiles.expect("the genre has tiles")
}

fn clues(text: &str) -> Vec<Clue> {
    text.split_whitespace().map(|word| word.parse().map_or(Clue::Empty, Clue::Number)).collect()
}

fn pitch(genre: &Genre) -> Shape {
    let [cols, rows] = tile_set(genre).sides.each_ref().map(|side| clues(side.open).len() + 1);
    Shape { rows, cols }
}

impl Tiling {
    pub fn board_shape(genre: &Genre, tiles: Shape) -> Shape {
        let (pitch, side) =
            (pitch(genre), |tiles: usize, pitch| tiles.saturating_mul(pitch).saturating_add(1));
        Shape { rows: side(tiles.rows, pitch.rows), cols: side(tiles.cols, pitch.cols) }
    }

    /// Neighbours must agree on whether the side between them is open, and the border must be closed.
    pub fn new(genre: &'static Genre, tiles: Grid<Placed>) -> Tiling {
        let (set, pitch, shape) =
            (tile_set(genre), pitch(genre), Tiling::board_shape(genre, tiles.shape()));
        let insides = Gadget::ALL.map(|gadget| clues((set.inside)(gadget)));
        let sides = set.sides.each_ref().map(|side| [side.closed, side.open].map(clues));
        let is_open =
            tiles.map(|tile| [Direction::Up, Direction::Left].map(|side| tile.is_open(side)));
        let clue = |cell: Cell| {
            let (row, col) = (cell.row % pitch.rows, cell.col % pitch.cols);
            let tile = Cell { row: cell.row / pitch.rows, col: cell.col / pitch.cols };
            let is_on_board = tile.row < tiles.shape().rows && tile.col < tiles.shape().cols;
            let side = |way: usize| &sides[way][usize::from(is_on_board && is_open[tile][way])];
            match (row, col) {
                (0, 0) => Clue::Number((set.corner)(shape.neighbours(cell).count())),
                (0, _) => side(0)[col - 1],
                (_, 0) => side(1)[row - 1],
                _ => {
                    let Placed { gadget, is_upside_down, is_mirrored } = tiles[tile];
                    let row = if is_upside_down { pitch.rows - row } else { row };
                    let col = if is_mirrored { pitch.cols - col } else { col };
                    insides[gadget as usize][(row - 1) * (pitch.cols - 1) + col - 1]
                }
            }
        };
        Tiling { puzzle: Puzzle::new(genre, Board::new(Grid::from_fn(shape, clue))), tiles, pitch }
    }

    pub fn centre(&self, tile: Cell) -> Cell {
        let Shape { rows, cols } = self.pitch;
        Cell { row: tile.row * rows + rows / 2, col: tile.col * cols + cols / 2 }
    }

    /// A tile's first and last cell inside the frame.
    pub fn inside(&self, tile: Cell) -> [Cell; 2] {
        let (Shape { rows, cols }, Cell { row, col }) = (self.pitch, tile);
        [
            Cell { row: row * rows + 1, col: col * cols + 1 },
            Cell { row: (row + 1) * rows - 1, col: (col + 1) * cols - 1 },
        ]
    }

    pub fn signals(&self, tile: Cell, answer: &[Value]) -> Signals {
        let (Cell { row, col }, [first, last]) = (self.centre(tile), self.inside(tile));
        let signal = |side: Direction| {
            // The cell below or to the right of the port.
            let next = match side {
                Direction::Up => Cell { row: first.row, col },
                Direction::Right => Cell { row, col: last.col + 2 },
                Direction::Down => Cell { row: last.row + 2, col },
                Direction::Left => Cell { row, col: first.col },
            };
            let port = if next.col == col {
                Cell { row: next.row - 1, col }
            } else {
                Cell { row, col: next.col - 1 }
            };
            (tile_set(self.puzzle.genre).takes)(self.puzzle.shape(), answer, port, next)
        };
        Direction::ALL.map(|side| self.tiles[tile].is_open(side).then(|| signal(side)))
    }
}
