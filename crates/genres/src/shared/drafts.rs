//! What the generators share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use pencilsat_puzzle::generator::{Failure, Random};
use pencilsat_puzzle::limits::MOST_SIDE;
use pencilsat_puzzle::{Cell, Genre, Grid, Puzzle, Rules, Shape, write_rows};
use rand::prelude::*;

use super::clue::Clue;
use super::faults;

/// For the generators that need [`read`].
pub fn ensure_readable(shape: Shape) -> Result<(), Failure> {
    if shape.rows.max(shape.cols) > MOST_SIDE {
        return Err(Failure::Unmet(format!("a board may have at most {MOST_SIDE} cells a side")));
    }
    Ok(())
}

/// The puzzle that has these `cells` as its text.
pub fn read(genre: &'static Genre, cells: &Grid<impl Display>) -> Arc<dyn Rules> {
    let text = format!("{}\n{}", genre.name, write_rows(cells).join("\n"));
    Puzzle::parse(&text, &[genre], None).expect("a generator writes its genre's text").rules
}

/// The areas of neighbours with the same value.
pub fn areas<T: PartialEq>(grid: &Grid<T>) -> Vec<Vec<Cell>> {
    faults::parts(grid.shape(), |a, b| grid[a] == grid[b])
}

/// The clues with one number moved up or down by `step` within `range`, and that change in words.
pub fn mistype(
    clues: &Grid<Clue>,
    step: usize,
    range: RangeInclusive<usize>,
    random: &mut Random,
) -> Option<(Grid<Clue>, String)> {
    let numbers =
        clues.iter().filter_map(|(cell, clue)| Some((cell, clue.number()?))).collect_vec();
    let &(cell, number) = numbers.choose(random)?;
    let changed = if random.random() { number + step } else { number.checked_sub(step)? };
    let mut clues = clues.clone();
    clues[cell] = Clue::Number(changed as u32);
    range.contains(&changed).then(|| (clues, format!("the {number} at {cell} became {changed}")))
}
