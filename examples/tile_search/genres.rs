//! What the search has to know of each genre. In a candidate, `?` is a clue whose number is open.

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_engine::{Answers, Settings};
use pencilsat_genres::{CHOCO_BANANA, KNOSSOS};
use pencilsat_puzzle::tiles::{Gadget, Signals};
use pencilsat_puzzle::{Board, Cell, Clue, DRAWN, Direction, Genre, Grid, Puzzle, Shape, Value};
use pencilsat_reduce::with_free_ports;

/// A candidate with more answers than this is passed over.
const MAX_ANSWERS: usize = 400;
/// A Knossos with a larger number would need clauses against rooms inside rooms.
const MAX_PERIMETER: usize = 14;

/// For each answer, the numbers that its `?`s would need, and its signals.
type Outcomes = Vec<(Vec<usize>, Signals)>;

pub struct Search {
    pub genre: &'static Genre,
    /// What a cell may be changed to, as often as it should be tried.
    pub clues: &'static [Clue],
    pub start: fn(Gadget) -> Grid<Clue>,
    /// Restores what every tile must have.
    pub mend: fn(Gadget, &mut Grid<Clue>),
    pub outcomes: fn(Gadget, &Grid<Clue>) -> Outcomes,
}

pub static SEARCHES: [Search; 2] = [
    Search {
        genre: &KNOSSOS,
        clues: &[
            Clue::Empty,
            Clue::Empty,
            Clue::Empty,
            Clue::Empty,
            Clue::Number(4),
            Clue::Number(4),
            Clue::Number(4),
            Clue::Unknown,
        ],
        start: |_| Grid::filled(Shape { rows: 5, cols: 5 }, Clue::Number(4)),
        mend: |gadget, tile| {
            at_ports(gadget, tile.shape()).for_each(|(_, cell)| tile[cell] = Clue::Unknown)
        },
        outcomes: rooms,
    },
    Search {
        genre: &CHOCO_BANANA,
        clues: &[
            Clue::Empty,
            Clue::Empty,
            Clue::Empty,
            Clue::Number(1),
            Clue::Number(1),
            Clue::Number(1),
            Clue::Unknown,
        ],
        start: |_| {
            let text = CHOCO_BANANA.tiles.map_or("", |tiles| (tiles.inside)(Gadget::Blank));
            let clues =
                text.split_whitespace().map(|word| word.parse().map_or(Clue::Empty, Clue::Number));
            Grid::new(Shape { rows: 9, cols: 7 }, clues.collect())
        },
        mend: mend_shaded,
        outcomes: areas,
    },
];

/// The cells next to a tile's ports.
fn at_ports(
    gadget: Gadget,
    Shape { rows, cols }: Shape,
) -> impl Iterator<Item = (Direction, Cell)> {
    let cells = [(0, cols / 2), (rows / 2, cols - 1), (rows - 1, cols / 2), (rows / 2, 0)];
    let sides = Direction::ALL.into_iter().zip(cells.map(|(row, col)| Cell { row, col }));
    sides.filter(move |&(side, _)| gadget.is_open(side))
}

fn open_clues(tile: &Grid<Clue>) -> Vec<Cell> {
    tile.iter().filter(|&(_, &clue)| clue == Clue::Unknown).map(|(cell, _)| cell).collect()
}

/// None if there are too many.
fn answers(genre: &'static Genre, cells: Grid<Clue>) -> Vec<Vec<Value>> {
    let (puzzle, settings, never) =
        (Puzzle::new(genre, Board::new(cells)), Settings::default(), Deadline::never());
    let all = Answers::new(&puzzle, &settings, &never).into_iter().flatten().flatten();
    Some(all.take(MAX_ANSWERS + 1).collect_vec())
        .filter(|all| all.len() <= MAX_ANSWERS)
        .unwrap_or_default()
}

fn flood(shape: Shape, start: Cell, joins: impl Fn(Cell, Cell) -> bool) -> Vec<Cell> {
    let (mut cells, mut done) = (vec![start], 0);
    while let Some(&cell) = cells.get(done) {
        let new =
            shape.neighbours(cell).filter(|&next| joins(cell, next) && !cells.contains(&next));
        cells.extend(new.collect_vec());
        done += 1;
    }
    cells
}

/// The tile is solved without its frame, as a port that is taken only adds 2 to the perimeter of one room.
fn rooms(gadget: Gadget, tile: &Grid<Clue>) -> Outcomes {
    let (shape, clues) = (tile.shape(), open_clues(tile));
    let (ports, mut outcomes) = (at_ports(gadget, shape).collect_vec(), Vec::new());
    for answer in answers(&KNOSSOS, tile.clone()) {
        let is_open = |a, b| answer[shape.edge_index(a, b)] != DRAWN;
        let walls =
            |&cell: &Cell| 4 - shape.neighbours(cell).filter(|&next| is_open(cell, next)).count();
        let perimeters = clues
            .iter()
            .map(|&clue| flood(shape, clue, is_open).iter().map(walls).sum())
            .collect_vec();
        for taken in ports.iter().powerset() {
            let with_port = |(clue, perimeter): (&Cell, &usize)| {
                perimeter + 2 * taken.iter().filter(|port| port.1 == *clue).count()
            };
            let numbers = clues.iter().zip(&perimeters).map(with_port).collect_vec();
            let signal = |side| {
                taken.iter().any(|port| port.0 == side)
                    == matches!(side, Direction::Up | Direction::Left)
            };
            if numbers.iter().all(|&number| number <= MAX_PERIMETER) {
                outcomes.push((
                    numbers,
                    Direction::ALL.map(|side| gadget.is_open(side).then(|| signal(side))),
                ));
            }
        }
    }
    outcomes
}

/// The corners are 1s, nothing else at the frame is shaded, and two shaded neighbours are 2s.
fn mend_shaded(_: Gadget, tile: &mut Grid<Clue>) {
    let (shape, before) = (tile.shape(), tile.clone());
    let is_shaded = |cell: Cell| match shape.neighbours(cell).count() {
        2 => true,
        3 => false,
        _ => before[cell].number().is_some(),
    };
    for cell in shape.cells() {
        tile[cell] = match before[cell] {
            _ if is_shaded(cell) => {
                Clue::Number(1 + u64::from(shape.neighbours(cell).any(is_shaded)))
            }
            Clue::Number(_) => Clue::Empty,
            clue => clue,
        };
    }
}

/// The tile is solved among choices. A `?` must be unshaded, and says nothing else.
fn areas(gadget: Gadget, tile: &Grid<Clue>) -> Outcomes {
    let (middle, one) = (Cell { row: 1, col: 1 }, Shape { rows: 1, cols: 1 });
    let tiling = with_free_ports(&CHOCO_BANANA, &Grid::filled(one, gadget.into()));
    let (mut cells, [first, _]) = (tiling.puzzle.board().cells.clone(), tiling.inside(middle));
    let on_board = |cell: Cell| Cell { row: first.row + cell.row, col: first.col + cell.col };
    tile.iter().for_each(|(cell, &clue)| cells[on_board(cell)] = clue);
    let (shape, clues) = (cells.shape(), open_clues(tile).into_iter().map(on_board).collect_vec());
    let outcome = |answer: Vec<Value>| {
        let is_unshaded = |cell| answer[shape.index(cell)] == pencilsat_puzzle::UNSHADED;
        let size = |&clue: &Cell| {
            is_unshaded(clue).then(|| flood(shape, clue, |_, next| is_unshaded(next)).len())
        };
        Some((clues.iter().map(size).collect::<Option<_>>()?, tiling.signals(middle, &answer)))
    };
    answers(&CHOCO_BANANA, cells).into_iter().filter_map(outcome).collect()
}
