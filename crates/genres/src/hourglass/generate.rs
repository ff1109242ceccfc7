//! Making Hour-Glass: random digits, and a target that just one path adds up to.

use super::{HOURGLASS, board};
use crate::shared::redrawn::Redrawn;
use itertools::Itertools;
use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Shape, Value};
use rand::prelude::*;

pub static GENERATOR: Generator = Generator {
    genre: &HOURGLASS,
    usual_size: Shape { rows: 7, cols: 4 },
    usual_level: Level::Trial,
    guessing: Guessing::Never,
    start: |size, random, deadline| {
        check_clock(deadline)?;
        Redrawn::start(draw, false, size, random)
    },
};

/// All paths are listed, and their number doubles with each row.
const MAX_COLUMNS: usize = 8;

fn draw(size: Shape, random: &mut Random) -> Result<(Board, Vec<Value>), &'static str> {
    if size.rows + 1 != 2 * size.cols || !(2..=MAX_COLUMNS).contains(&size.cols) {
        return Err("an hour-glass of 2 to 8 columns has twice as many rows less one, as in 7x4");
    }
    let lengths = (0..size.rows).map(|row| row.abs_diff(size.cols - 1) + 1);
    let rows: Vec<Vec<u64>> =
        lengths.map(|len| (0..len).map(|_| random.random_range(1..=9)).collect()).collect();
    let mut paths = (0..size.cols).map(|at| vec![at]).collect_vec();
    for (row, numbers) in rows.iter().enumerate().skip(1) {
        let next = |path: &Vec<usize>| {
            let first = path[row - 1] + usize::from(row >= size.cols);
            (first.saturating_sub(1)..=first)
                .filter(|&at| at < numbers.len())
                .map(|at| [&path[..], &[at]].concat())
                .collect_vec()
        };
        paths = paths.iter().flat_map(next).collect();
    }
    let total = |path: &Vec<usize>| path.iter().zip(&rows).map(|(&at, row)| row[at]).sum::<u64>();
    let counts = paths.iter().map(total).counts();
    let path =
        paths.iter().filter(|path| counts[&total(path)] == 1).choose(random).unwrap_or(&paths[0]);
    Ok((board(total(path).into(), &rows), path.iter().map(|&at| at as Value + 1).collect()))
}
