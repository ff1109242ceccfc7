//! Making Slitherlink: a loop, and a number in every cell for the engine to thin out.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};

use super::{SLITHERLINK, corners};
use crate::shared::drafts::{mistype, shuffled};
use crate::shared::patch::Patch;

pub static GENERATOR: Generator = Generator {
    genre: &SLITHERLINK,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Intermediate,
    guessing: Guessing::Never,
    start: |shape, random, deadline| {
        Ok(Box::new(Sketch {
            patch: Patch::new(shape.corners(), random, deadline)?,
            bare: Grid::filled(shape, false),
        }))
    },
};

#[derive(Clone)]
struct Sketch {
    patch: Patch,
    /// The cells whose number has been left out.
    bare: Grid<bool>,
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        let drawn = |cell| {
            corners(cell)
                .into_iter()
                .circular_tuple_windows()
                .filter(|&(a, b)| self.patch.is_linked(a, b))
                .count()
        };
        Board::new(Grid::from_fn(self.bare.shape(), |cell| {
            if self.bare[cell] { Clue::Empty } else { drawn(cell).into() }
        }))
    }

    fn answer(&self) -> Vec<Value> {
        self.patch.answer()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        Some(Box::new(Sketch {
            patch: self.patch.revised(corners(near)[2], random)?,
            bare: self.bare.clone(),
        }))
    }

    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        shuffled(self.bare.shape().cells().filter(|&cell| !self.bare[cell]), random)
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let mut thinner = self.clone();
        thinner.bare[cell] = true;
        Some(Box::new(thinner))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        mistype(&self.board().cells, 1, 0..=3, random)
    }
}
