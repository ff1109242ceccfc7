//! Making pair sums: a random answer, all of it given, for the engine to thin out.

use super::{PAIR_SUMS, cells};
use crate::shared::redrawn::Redrawn;
use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::deduction::Purpose;
use pencilsat_puzzle::generator::{Generator, Guessing, Random};
use pencilsat_puzzle::search::{Search, Stop};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Puzzle, Schedule, Shape, Value};
use rand::prelude::*;

pub static GENERATOR: Generator = Generator {
    genre: &PAIR_SUMS,
    usual_size: Shape { rows: 2, cols: 8 },
    usual_level: Level::Trial,
    guessing: Guessing::Never,
    start: |size, random, deadline| {
        check_clock(deadline)?;
        Redrawn::start(draw, true, size, random)
    },
};

const MAX_WORK: u64 = 200_000_000;

fn draw(size: Shape, random: &mut Random) -> Result<(Board, Vec<Value>), &'static str> {
    if size.rows != 2 || size.cols < 2 {
        return Err("pair sums have two rows, and at least two columns");
    }
    let mut board = Board::new(Grid::filled(size, Clue::Empty));
    board.cells[Cell { row: 0, col: size.cols - 1 }] = Clue::Outside;
    let blank = Puzzle::new(&PAIR_SUMS, board.clone());
    let mut search =
        Search::new(blank.kernel(Purpose::Search), Schedule::USUAL, &Deadline::never());
    search.wishes =
        blank.slots().iter().map(|slot| random.random_range(slot.domain.values())).collect();
    let mut full = std::iter::from_fn(|| {
        (search.advance(MAX_WORK) == Stop::Full).then(|| search.kernel.values())
    });
    let answer =
        full.find(|own| blank.check(own).is_empty()).ok_or("no answer of this length was found")?;
    cells(blank.board())
        .zip_eq(&answer)
        .for_each(|(cell, &value)| board.cells[cell] = usize::from(value).into());
    Ok((board, answer))
}
