//! The runs that the black cells cut a board into.

use std::ops::Range;

use pencilsat_puzzle::{Board, Cell, Clue, Grid, Origin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Across,
    Down,
}

/// White cells in a line, between black cells or the edge of the board.
#[derive(Clone, Debug)]
pub struct Run {
    pub sum: Option<usize>,
    pub way: Way,
    members: Range<usize>,
}

/// A board's runs. Its slots are the white cells, in reading order.
#[derive(Debug)]
pub struct Kakuro {
    pub places: Vec<Cell>,
    pub givens: Vec<Option<u8>>,
    /// Those across, then those down.
    pub runs: Vec<Run>,
    /// For each slot, its run across and its run down.
    pub runs_of: Vec<[usize; 2]>,
    members: Vec<usize>,
}

impl Kakuro {
    pub fn new(board: &Board) -> Kakuro {
        let shape = board.shape();
        let (mut places, mut givens) =
            (Vec::with_capacity(shape.area()), Vec::with_capacity(shape.area()));
        // A black cell gets the slot of the next white one, and does not use it.
        let slot_at = Grid::from_fn(shape, |cell| {
            let slot = places.len();
            if !matches!(board[cell], Clue::Black { .. }) {
                places.push(cell);
                givens.push(board[cell].number().map(|digit| digit as u8));
            }
            slot
        });
        let (runs, members) =
            (Vec::with_capacity(places.len()), Vec::with_capacity(2 * places.len()));
        let mut puzzle =
            Kakuro { runs_of: vec![[0; 2]; places.len()], places, givens, runs, members };
        for row in 0..shape.rows {
            puzzle.add_runs(
                board,
                (0..shape.cols).map(|col| Cell { row, col }),
                &slot_at,
                Way::Across,
            );
        }
        for col in 0..shape.cols {
            puzzle.add_runs(
                board,
                (0..shape.rows).map(|row| Cell { row, col }),
                &slot_at,
                Way::Down,
            );
        }
        puzzle
    }

    /// The slots of a run's cells.
    pub fn cells(&self, run: &Run) -> &[usize] {
        &self.members[run.members.clone()]
    }

    pub fn cell(&self, slot: usize) -> Cell {
        self.places[slot]
    }

    /// A run in words, such as "the 12 across from r2c2".
    pub fn name(&self, run: &Run) -> String {
        let sum = run.sum.map_or("run".into(), |sum| sum.to_string());
        let way = if run.way == Way::Down { "down" } else { "across" };
        format!("the {sum} {way} from {}", self.cell(self.cells(run)[0]))
    }

    /// A run as its clauses are labelled, such as "row 2, 12 across".
    pub fn origin(&self, run: &Run) -> Origin {
        let name = match (run.way, run.sum) {
            (Way::Across, Some(_)) => "row {row}, {number} across",
            (Way::Down, Some(_)) => "column {column}, {number} down",
            (Way::Across, None) => "row {row}, across from {cell}",
            (Way::Down, None) => "column {column}, down from {cell}",
        };
        Origin::new("digit-sets", name)
            .at(self.cell(self.cells(run)[0]))
            .number(run.sum.unwrap_or(0))
    }

    fn add_runs(
        &mut self,
        board: &Board,
        line: impl Iterator<Item = Cell>,
        slot_at: &Grid<usize>,
        way: Way,
    ) {
        let (mut sum, mut start) = (None, self.members.len());
        for cell in line {
            match board[cell] {
                Clue::Black { down, across } => {
                    self.end_run(sum, way, std::mem::replace(&mut start, self.members.len()));
                    sum = if way == Way::Down { down } else { across };
                }
                _ => {
                    self.members.push(slot_at[cell]);
                    self.runs_of[slot_at[cell]][way as usize] = self.runs.len();
                }
            }
        }
        self.end_run(sum, way, start);
    }

    /// Makes a run of the members from `start` on, if there are any.
    fn end_run(&mut self, sum: Option<u32>, way: Way, start: usize) {
        if start < self.members.len() {
            self.runs.push(Run {
                sum: sum.map(|sum| sum as usize),
                way,
                members: start..self.members.len(),
            });
        }
    }
}
