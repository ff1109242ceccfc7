//! The runs that the black cells cut a board into.

use std::ops::Range;

use pencilsat_puzzle::{Board, Cell, Clue, Origin, Shape};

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

/// In reading order.
///
/// Which cells are black cannot be predicted. So here and in [`Kakuro::new`] each cell writes an entry, and a count moves on
/// only if that is to stay.
pub fn white_cells(board: &Board) -> Vec<Cell> {
    let (mut cells, mut len) = (vec![Cell { row: 0, col: 0 }; board.shape().area()], 0);
    for (row, clues) in board.cells.rows().enumerate() {
        for (col, clue) in clues.iter().enumerate() {
            cells[len] = Cell { row, col };
            len += usize::from(!matches!(clue, Clue::Black { .. }));
        }
    }
    cells.truncate(len);
    cells
}

impl Kakuro {
    pub fn new(board: &Board) -> Kakuro {
        let (shape @ Shape { rows, cols }, places) = (board.shape(), white_cells(board));
        let given = |&cell: &Cell| board[cell].number().map(|digit| digit as u8);
        let (givens, whites) = (places.iter().map(given).collect(), places.len());
        // The black cells share a slot after the last.
        let mut slot_at = vec![whites; shape.area()];
        places.iter().enumerate().for_each(|(slot, &cell)| slot_at[shape.index(cell)] = slot);

        let (mut members, mut runs_of) = (vec![0; 2 * whites + 1], vec![[0; 2]; whites + 1]);
        // Each run's first cell, and where its members start.
        let (mut starts, mut runs, mut listed) = (vec![(0, 0); 2 * whites + 1], 0, 0);
        let ways = [(Way::Across, rows, cols, cols, 1), (Way::Down, cols, 1, rows, cols)];
        let [across, _] = ways.map(|(way, lines, between, len, step)| {
            for line in 0..lines {
                let mut is_in_run = false;
                for cell in (0..len).map(|place| line * between + place * step) {
                    let slot = slot_at[cell];
                    starts[runs] = (slot as u32, listed as u32);
                    runs += usize::from(!is_in_run & (slot < whites));
                    is_in_run = slot < whites;
                    (members[listed], runs_of[slot][way as usize]) = (slot, runs.wrapping_sub(1));
                    listed += usize::from(is_in_run);
                }
            }
            runs
        });
        starts[runs].1 = listed as u32;

        let run = |(index, pair): (usize, &[(u32, u32)])| {
            let (way, Cell { row, col }) =
                (if index < across { Way::Across } else { Way::Down }, places[pair[0].0 as usize]);
            let before = match way {
                Way::Across => col.checked_sub(1).map(|col| Cell { row, col }),
                Way::Down => row.checked_sub(1).map(|row| Cell { row, col }),
            };
            let sum = before.and_then(|cell| match board[cell] {
                Clue::Black { down, across } => {
                    if way == Way::Down {
                        down
                    } else {
                        across
                    }
                }
                _ => None,
            });
            Run {
                sum: sum.map(|sum| sum as usize),
                way,
                members: pair[0].1 as usize..pair[1].1 as usize,
            }
        };
        let runs = starts[..=runs].windows(2).enumerate().map(run).collect();
        runs_of.pop();
        Kakuro { places, givens, runs, runs_of, members }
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
}
