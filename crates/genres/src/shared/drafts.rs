//! What the generators share.

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_puzzle::constraints::Cut;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape};
use rand::prelude::*;

use super::faults;

/// The areas of neighbours with the same value.
pub fn areas<T: PartialEq>(grid: &Grid<T>) -> Vec<Vec<Cell>> {
    faults::parts(grid.shape(), |a, b| grid[a] == grid[b])
}

/// Divides the `free` cells into areas. Each grows from a random cell to one of the `sizes`, or until no neighbour is
/// left that it `may_take`.
pub fn divide(
    shape: Shape,
    mut free: Vec<Cell>,
    sizes: &[usize],
    may_take: impl Fn(&[Cell], Cell) -> bool,
    random: &mut Random,
) -> Vec<Vec<Cell>> {
    let (mut is_free, mut areas) = (Grid::filled(shape, false), Vec::new());
    free.iter().for_each(|&cell| is_free[cell] = true);
    free.shuffle(random);
    for start in free {
        let (mut area, size) = (Vec::new(), sizes[random.random_range(0..sizes.len())]);
        let mut next = Some(start).filter(|&cell| is_free[cell]);
        while let Some(cell) = next.filter(|_| area.len() < size) {
            is_free[cell] = false;
            area.push(cell);
            let around = area.iter().flat_map(|&cell| shape.neighbours(cell));
            next = around
                .filter(|&cell| is_free[cell] && may_take(&area, cell))
                .collect_vec()
                .choose(random)
                .copied();
        }
        areas.extend((!area.is_empty()).then_some(area));
    }
    areas
}

/// Shades each of the `cells`, in random order, unless it would touch a shaded one or part the unshaded ones.
pub fn shade_sparsely(shaded: &mut Grid<bool>, mut cells: Vec<Cell>, random: &mut Random) {
    let shape = shaded.shape();
    cells.shuffle(random);
    for cell in cells {
        let parts_line = shape.rows.min(shape.cols) == 1 && shape.neighbours(cell).count() != 1;
        if !parts_line && shape.neighbours(cell).all(|next| !shaded[next]) {
            shaded[cell] |= Cut::through(shape, cell, usize::MAX, |other| shaded[other]).is_none();
        }
    }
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

pub fn shuffled<T>(items: impl Iterator<Item = T>, random: &mut Random) -> Vec<T> {
    let mut items = items.collect_vec();
    items.shuffle(random);
    items
}
