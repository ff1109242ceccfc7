//! Making Masyu: a loop with a pearl wherever one fits, for the engine to thin out.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use super::{BLACK, MASYU, WHITE};
use crate::shared::patch::Patch;

pub static GENERATOR: Generator = Generator {
    genre: &MASYU,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Intermediate,
    guessing: Guessing::Common,
    start: |shape, random, deadline| {
        Ok(Box::new(Sketch {
            patch: Patch::new(shape, random, deadline)?,
            bare: Grid::filled(shape, false),
        }))
    },
};

#[derive(Clone)]
struct Sketch {
    patch: Patch,
    /// The cells whose pearl has been left out.
    bare: Grid<bool>,
}

impl Sketch {
    fn linked(&self, cell: Cell) -> Option<(Cell, Cell)> {
        self.bare
            .shape()
            .neighbours(cell)
            .filter(|&next| self.patch.is_linked(cell, next))
            .collect_tuple()
    }

    fn pearls(&self) -> Grid<Clue> {
        let is_straight =
            |cell| self.linked(cell).is_some_and(|(a, b)| a.row == b.row || a.col == b.col);
        Grid::from_fn(self.bare.shape(), |cell| {
            let ends = self.linked(cell).filter(|_| !self.bare[cell]);
            match ends.map(|(a, b)| (is_straight(cell), is_straight(a) && is_straight(b))) {
                Some((true, false)) => Clue::Symbol(WHITE),
                Some((false, true)) => Clue::Symbol(BLACK),
                _ => Clue::Empty,
            }
        })
    }
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        Board::new(self.pearls())
    }

    fn answer(&self) -> Vec<Value> {
        self.patch.answer()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        Some(Box::new(Sketch { patch: self.patch.revised(near, random)?, bare: self.bare.clone() }))
    }

    /// White pearls fit in far more places than black ones, so they go first.
    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        let pearls = self.pearls();
        let mut cells =
            pearls.shape().cells().filter(|&cell| pearls[cell] != Clue::Empty).collect_vec();
        cells.shuffle(random);
        cells.sort_by_key(|&cell| pearls[cell] == Clue::Symbol(BLACK));
        cells
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let mut thinner = self.clone();
        thinner.bare[cell] = true;
        Some(Box::new(thinner))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let (mut pearls, cell) = (self.pearls(), *self.spare_clues(random).choose(random)?);
        let (other, colour) =
            if pearls[cell] == Clue::Symbol(WHITE) { (BLACK, "black") } else { (WHITE, "white") };
        pearls[cell] = Clue::Symbol(other);
        Some((Board::new(pearls), format!("the pearl at {cell} turned {colour}")))
    }
}
