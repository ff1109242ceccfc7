//! Patterns of black cells as setters draw them: connected, the same upside down, and with runs of
//! 2 to 9 cells.
//!
//! The board starts out white. Pairs of opposite cells turn black, most often where two long runs
//! cross, until the runs are as short as in published puzzles.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, check_clock};
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Cell, Grid, Shape};
use rand::prelude::*;

use super::filling::{WAYS, line};
use crate::board::Way;

const LONGEST_RUN: usize = 9;
/// The mean length of a run at which a pattern is done, in hundredths of a cell.
const MEAN_RUN: std::ops::RangeInclusive<usize> = 310..=360;
/// How many cells compete to turn black. More of them leave fewer long runs.
const RIVALS: usize = 5;
/// The most cells that may turn black in one go, with those that would be left as runs of one.
const MAX_AT_ONCE: usize = 6;
const ATTEMPTS: usize = 200;

/// Which cells are white. The first row and column are not, and are no part of the symmetry.
pub fn symmetric(
    shape: Shape,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<Option<Grid<bool>>> {
    if shape.rows.min(shape.cols) < 3 {
        return Ok(None);
    }
    (0..ATTEMPTS).find_map(|_| carve(shape, random, deadline).transpose()).transpose()
}

fn carve(shape: Shape, random: &mut Random, deadline: &Deadline) -> Emitted<Option<Grid<bool>>> {
    let mut pattern = Pattern { white: Grid::from_fn(shape, |cell| cell.row.min(cell.col) > 0) };
    let mean_run = random.random_range(MEAN_RUN);
    for _ in 0..shape.area() {
        check_clock(deadline)?;
        let cells = pattern.cells().collect_vec();
        let overlong =
            cells.iter().copied().filter(|&cell| pattern.is_overlong(cell)).collect_vec();
        let is_airy = 200 * cells.len() <= mean_run * pattern.runs();
        if is_airy && overlong.is_empty() {
            break;
        }
        let rivals = if is_airy { &overlong } else { &cells }.choose_multiple(random, RIVALS);
        let Some(cell) = rivals.copied().max_by_key(|&cell| pattern.crowding(cell)) else {
            return Ok(None);
        };
        pattern = pattern.blackened(cell).unwrap_or(pattern);
    }
    let is_done = !pattern.cells().any(|cell| pattern.is_overlong(cell));
    Ok(is_done.then_some(pattern.white))
}

#[derive(Clone)]
struct Pattern {
    white: Grid<bool>,
}

impl Pattern {
    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.white.iter().filter_map(|(cell, &white)| white.then_some(cell))
    }

    fn reach(&self, cell: Cell, way: Way, step: isize) -> usize {
        line(self.white.shape(), cell, way, step).take_while(|&next| self.white[next]).count()
    }

    /// The lengths of a white cell's two runs.
    fn lengths(&self, cell: Cell) -> [usize; 2] {
        WAYS.map(|way| self.reach(cell, way, -1) + 1 + self.reach(cell, way, 1))
    }

    fn is_overlong(&self, cell: Cell) -> bool {
        self.lengths(cell).iter().any(|&length| length > LONGEST_RUN)
    }

    /// How much good a black cell would do. Where two long runs cross, the sums say least, and a cell
    /// in the middle of a run makes two of it, where one at the end only takes white away.
    fn crowding(&self, cell: Cell) -> usize {
        let [across, down] = self.lengths(cell);
        let is_parted = |&way: &Way| self.reach(cell, way, -1).min(self.reach(cell, way, 1)) >= 2;
        across.min(down) + LONGEST_RUN * WAYS.into_iter().filter(is_parted).count()
    }

    fn runs(&self) -> usize {
        self.cells()
            .cartesian_product(WAYS)
            .filter(|&(cell, way)| self.reach(cell, way, -1) == 0)
            .count()
    }

    /// The pattern with `cell` black, and the cells that must follow it, if that is still a good one.
    fn blackened(&self, cell: Cell) -> Option<Pattern> {
        let (mut next, shape) = (self.clone(), self.white.shape());
        let (mut doomed, mut room) = (vec![cell], 0..MAX_AT_ONCE);
        while let Some(cell) = doomed.pop() {
            if std::mem::take(&mut next.white[cell]) {
                room.next()?;
                doomed.push(Cell { row: shape.rows - cell.row, col: shape.cols - cell.col });
                let is_lone = |&other: &Cell| next.white[other] && next.lengths(other).contains(&1);
                doomed.extend(shape.neighbours(cell).filter(is_lone));
            }
        }
        next.is_one_piece_from_edge_to_edge().then_some(next)
    }

    fn is_one_piece_from_edge_to_edge(&self) -> bool {
        // By symmetry, the top and the left stand for all four edges.
        if !self.cells().any(|cell| cell.row == 1) || !self.cells().any(|cell| cell.col == 1) {
            return false;
        }
        let (mut unseen, mut stack) = (self.white.clone(), self.cells().take(1).collect_vec());
        while let Some(cell) = stack.pop() {
            if std::mem::take(&mut unseen[cell]) {
                stack.extend(unseen.shape().neighbours(cell));
            }
        }
        !unseen.values().contains(&true)
    }
}
