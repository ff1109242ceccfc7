//! The board, and the runs that its black cells cut it into.

use std::ops::Range;

use pencilsat_puzzle::{Cell, Domain, Grid, Place, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    White { given: Option<u8> },
    Black { down: Option<u32>, across: Option<u32> },
}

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

/// A puzzle. Its slots are the white cells, in reading order.
#[derive(Debug)]
pub struct Kakuro {
    pub squares: Grid<Square>,
    pub slots: Vec<Slot>,
    pub givens: Vec<Option<u8>>,
    /// Those across, then those down.
    pub runs: Vec<Run>,
    /// For each slot, its run across and its run down.
    pub runs_of: Vec<[usize; 2]>,
    members: Vec<usize>,
}

impl Kakuro {
    pub fn new(squares: Grid<Square>) -> Kakuro {
        let shape = squares.shape();
        let (mut slots, mut givens) =
            (Vec::with_capacity(shape.area()), Vec::with_capacity(shape.area()));
        let slot_at = Grid::from_fn(shape, |cell| {
            let Square::White { given } = squares[cell] else { return None };
            slots
                .push(Slot { place: Place::Cell(cell), domain: Domain::Number { min: 1, max: 9 } });
            givens.push(given);
            Some(slots.len() - 1)
        });
        let (runs, members) =
            (Vec::with_capacity(slots.len()), Vec::with_capacity(2 * slots.len()));
        let mut puzzle =
            Kakuro { runs_of: vec![[0; 2]; slots.len()], squares, slots, givens, runs, members };
        for row in 0..shape.rows {
            puzzle.add_runs((0..shape.cols).map(|col| Cell { row, col }), &slot_at, Way::Across);
        }
        for col in 0..shape.cols {
            puzzle.add_runs((0..shape.rows).map(|row| Cell { row, col }), &slot_at, Way::Down);
        }
        puzzle
    }

    /// The slots of a run's cells.
    pub fn cells(&self, run: &Run) -> &[usize] {
        &self.members[run.members.clone()]
    }

    pub fn cell(&self, slot: usize) -> Cell {
        match self.slots[slot].place {
            Place::Cell(cell) => cell,
            _ => unreachable!("every slot is a cell"),
        }
    }

    /// A run in words, such as "the 12 across from r2c2".
    pub fn name(&self, run: &Run) -> String {
        let sum = run.sum.map_or("run".into(), |sum| sum.to_string());
        let way = if run.way == Way::Down { "down" } else { "across" };
        format!("the {sum} {way} from {}", self.cell(self.cells(run)[0]))
    }

    fn add_runs(
        &mut self,
        line: impl Iterator<Item = Cell>,
        slot_at: &Grid<Option<usize>>,
        way: Way,
    ) {
        let (mut sum, mut start) = (None, self.members.len());
        for cell in line.map(Some).chain([None]) {
            if let Some(slot) = cell.and_then(|cell| slot_at[cell]) {
                self.members.push(slot);
                self.runs_of[slot][way as usize] = self.runs.len();
                continue;
            }
            if start < self.members.len() {
                self.runs.push(Run { sum, way, members: start..self.members.len() });
                start = self.members.len();
            }
            if let Some(Square::Black { down, across }) = cell.map(|cell| self.squares[cell]) {
                sum = if way == Way::Down { down } else { across }.map(|sum| sum as usize);
            }
        }
    }
}
