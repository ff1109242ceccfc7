//! The board, and the runs that its black cells cut it into.

use std::ops::Range;

use pencilsat_puzzle::{Cell, Domain, Grid, Place, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    White { given: Option<u8> },
    Black { down: Option<u32>, across: Option<u32> },
}

/// White cells in a line, between black cells or the edge of the board.
#[derive(Clone, Debug)]
pub struct Run {
    pub sum: Option<usize>,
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
        let mut puzzle = Kakuro { squares, slots, givens, runs, members };
        for row in 0..shape.rows {
            puzzle.add_runs((0..shape.cols).map(|col| Cell { row, col }), &slot_at, |_, across| {
                across
            });
        }
        for col in 0..shape.cols {
            puzzle.add_runs((0..shape.rows).map(|row| Cell { row, col }), &slot_at, |down, _| down);
        }
        puzzle
    }

    /// The slots of a run's cells.
    pub fn cells(&self, run: &Run) -> &[usize] {
        &self.members[run.members.clone()]
    }

    fn add_runs(
        &mut self,
        line: impl Iterator<Item = Cell>,
        slot_at: &Grid<Option<usize>>,
        pick_sum: fn(Option<u32>, Option<u32>) -> Option<u32>,
    ) {
        let (mut sum, mut start) = (None, self.members.len());
        for cell in line.map(Some).chain([None]) {
            if let Some(slot) = cell.and_then(|cell| slot_at[cell]) {
                self.members.push(slot);
                continue;
            }
            if start < self.members.len() {
                self.runs.push(Run { sum, members: start..self.members.len() });
                start = self.members.len();
            }
            if let Some(Square::Black { down, across }) = cell.map(|cell| self.squares[cell]) {
                sum = pick_sum(down, across).map(|sum| sum as usize);
            }
        }
    }
}
