//! Making Hitori: a Latin square, in which each shaded cell then copies an unshaded number of its
//! row or column.
//!
//! Needless shading is legal, so an answer can be the only one only if no more cells can be shaded.

use itertools::Itertools;
use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use super::HITORI;
use crate::shared::drafts::{mistype, shade_sparsely, shuffled};

pub static GENERATOR: Generator = Generator {
    genre: &HITORI,
    usual_size: Shape { rows: 8, cols: 8 },
    usual_level: Level::Advanced,
    guessing: Guessing::Rare { least_area: 0 },
    start: |shape, random, deadline| {
        let size = shape.rows.max(shape.cols);
        let [rows, cols, names] = [(); 3].map(|()| shuffled(0..size, random));
        let numbers = Grid::from_fn(shape, |cell| {
            Clue::from(names[(rows[cell.row] + cols[cell.col]) % size] + 1)
        });
        let mut sketch = Sketch { numbers, shaded: Grid::filled(shape, false) };
        shade_sparsely(&mut sketch.shaded, shape.cells().collect(), random);
        for cell in shape.cells() {
            check_clock(deadline)?;
            sketch.copy_into(cell, random);
        }
        Ok(Box::new(sketch))
    },
};

#[derive(Clone)]
struct Sketch {
    numbers: Grid<Clue>,
    shaded: Grid<bool>,
}

impl Sketch {
    /// A random cell of that colour in the row or column of `cell`.
    fn in_line(&self, cell: Cell, shaded: bool, random: &mut Random) -> Option<Cell> {
        let fits = |&other: &Cell| {
            (other.row == cell.row || other.col == cell.col) && self.shaded[other] == shaded
        };
        self.shaded.shape().cells().filter(fits).collect_vec().choose(random).copied()
    }

    fn copy_into(&mut self, cell: Cell, random: &mut Random) {
        if self.shaded[cell]
            && let Some(source) = self.in_line(cell, false, random)
        {
            self.numbers[cell] = self.numbers[source];
        }
    }
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        Board::new(self.numbers.clone())
    }

    fn answer(&self) -> Vec<Value> {
        self.shaded.values().iter().map(|&shaded| shaded.into()).collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        let mut revised = self.clone();
        let cell = if self.shaded[near] { near } else { self.in_line(near, true, random)? };
        revised.copy_into(cell, random);
        Some(Box::new(revised))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let size = self.numbers.shape().rows.max(self.numbers.shape().cols);
        mistype(&self.numbers, random.random_range(1..=size), 1..=size, random)
    }
}
