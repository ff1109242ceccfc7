//! Making Choco Banana: a shading with a number in every cell, for the engine to thin out.
//!
//! Bars of chocolate are dropped on the board, and knock off those that they touch. So each shaded
//! area is a rectangle. They are aimed at the unshaded areas that are rectangles or too large,
//! until there are none.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, check_clock};
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use super::CHOCO_BANANA;
use crate::shared::drafts::{areas, mistype};

/// The lengths of a bar's sides, each as often as it should come up.
const SIDES: [usize; 10] = [1, 1, 1, 1, 2, 2, 2, 3, 3, 4];
const LARGEST_BAR: usize = 9;
/// Larger unshaded areas are rare in published puzzles, and their numbers say little.
const LARGEST_BANANA: usize = 11;
const MOVES_PER_CELL: usize = 600;
/// A move that leaves one more fault is kept with this chance.
const SETBACK: f64 = 0.25;

pub static GENERATOR: Generator = Generator {
    genre: &CHOCO_BANANA,
    usual_size: Shape { rows: 8, cols: 8 },
    usual_level: Level::Advanced,
    guessing: Guessing::Common,
    start: |shape, random, deadline| {
        let shaded = shading(shape, random, deadline)?.ok_or("no shading was found")?;
        let mut clues = Grid::filled(shape, Clue::Empty);
        for area in areas(&shaded) {
            area.iter().for_each(|&cell| clues[cell] = area.len().into());
        }
        Ok(Box::new(Sketch { shaded, clues }))
    },
};

#[derive(Clone)]
struct Sketch {
    shaded: Grid<bool>,
    clues: Grid<Clue>,
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        Board::new(self.clues.clone())
    }

    fn answer(&self) -> Vec<Value> {
        self.shaded.values().iter().map(|&shaded| shaded.into()).collect()
    }

    /// Large numbers tend to go first, as setters use few of them.
    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        let numbers = self.clues.iter().filter_map(|(cell, clue)| {
            Some((clue.number()? + random.random_range(0..LARGEST_BANANA / 2), cell))
        });
        numbers.sorted().rev().map(|(_, cell)| cell).collect()
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let mut thinner = self.clone();
        thinner.clues[cell] = Clue::Empty;
        Some(Box::new(thinner))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        mistype(&self.clues, 1, 1..=self.clues.shape().area(), random)
    }
}

fn shading(shape: Shape, random: &mut Random, deadline: &Deadline) -> Emitted<Option<Grid<bool>>> {
    let mut shaded = Grid::filled(shape, false);
    let mut faults = faults_of(&shaded);
    for _ in 0..MOVES_PER_CELL * shape.area() {
        check_clock(deadline)?;
        let Some(&near) = faults.choose(random) else { return Ok(Some(shaded)) };
        let Some(next) = with_bar(&shaded, near, random) else { continue };
        let next_faults = faults_of(&next);
        if (faults.len()..next_faults.len()).all(|_| random.random_bool(SETBACK)) {
            (shaded, faults) = (next, next_faults);
        }
    }
    Ok(None)
}

/// The shading with a new bar close to `near`, in place of those that it would touch. Now and
/// then the place is only cleared.
fn with_bar(shaded: &Grid<bool>, near: Cell, random: &mut Random) -> Option<Grid<bool>> {
    let shape = shaded.shape();
    let size = Shape { rows: *SIDES.choose(random)?, cols: *SIDES.choose(random)? };
    let mut offset = |side: usize| 2 - random.random_range(0..side + 4) as isize;
    let corner = shape.step(near, offset(size.rows), offset(size.cols))?;
    let bar: Vec<Cell> = size
        .cells()
        .map(|cell| shape.step(corner, cell.row as isize, cell.col as isize))
        .collect::<Option<_>>()?;
    if bar.len() > LARGEST_BAR {
        return None;
    }
    let (mut next, mut touched) =
        (shaded.clone(), bar.iter().flat_map(|&cell| shape.neighbours(cell)).collect_vec());
    while let Some(cell) = touched.pop() {
        if std::mem::take(&mut next[cell]) {
            touched.extend(shape.neighbours(cell));
        }
    }
    if !random.random_ratio(1, 8) {
        bar.iter().for_each(|&cell| next[cell] = true);
    }
    Some(next)
}

/// Cells of the unshaded areas that are rectangles or too large, the more the worse the area is.
fn faults_of(shaded: &Grid<bool>) -> Vec<Cell> {
    let faults = |area: Vec<Cell>| {
        let span = |axis: fn(&Cell) -> usize| {
            area.iter().map(axis).minmax().into_option().map_or(0, |(first, last)| last + 1 - first)
        };
        let is_rectangle = span(|cell| cell.row) * span(|cell| cell.col) == area.len();
        let weight = 2 * usize::from(is_rectangle) + area.len().saturating_sub(LARGEST_BANANA);
        // Spread evenly over the area.
        (0..weight).map(move |index| area[(2 * index + 1) * area.len() / (2 * weight)])
    };
    areas(shaded).into_iter().filter(|area| !shaded[area[0]]).flat_map(faults).collect()
}
