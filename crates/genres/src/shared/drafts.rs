//! What the generators share.

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Board, Cell, Clue, Grid};
use rand::prelude::*;

use super::faults;

/// The areas of neighbours with the same value.
pub fn areas<T: PartialEq>(grid: &Grid<T>) -> Vec<Vec<Cell>> {
    faults::parts(grid.shape(), |a, b| grid[a] == grid[b])
}

/// The board with one number moved up or down by `step` within `range`, and that change in words.
pub fn mistype(
    clues: &Grid<Clue>,
    step: usize,
    range: RangeInclusive<usize>,
    random: &mut Random,
) -> Option<(Board, String)> {
    let numbers =
        clues.iter().filter_map(|(cell, clue)| Some((cell, clue.number()?))).collect_vec();
    let &(cell, number) = numbers.choose(random)?;
    let changed = if random.random() { number + step } else { number.checked_sub(step)? };
    let mut clues = clues.clone();
    clues[cell] = changed.into();
    range
        .contains(&changed)
        .then(|| (Board::new(clues), format!("the {number} at {cell} became {changed}")))
}
