//! Making Minesweeper: mines at random, their total, and a number in each safe cell for the engine to thin out.

use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use super::MINESWEEPER;
use crate::shared::drafts::{mistype, shuffled};

const MINE_SHARE: f64 = 0.3;

pub static GENERATOR: Generator = Generator {
    genre: &MINESWEEPER,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Intermediate,
    guessing: Guessing::Never,
    start: |shape, random, deadline| {
        check_clock(deadline)?;
        Ok(Box::new(Sketch {
            mines: Grid::from_fn(shape, |_| random.random_bool(MINE_SHARE)),
            bare: Grid::filled(shape, false),
        }))
    },
};

#[derive(Clone)]
struct Sketch {
    mines: Grid<bool>,
    /// The cells whose number has been left out.
    bare: Grid<bool>,
}

impl Draft for Sketch {
    fn board(&self) -> Board {
        let shape = self.mines.shape();
        let clue = |cell| match self.mines[cell] || self.bare[cell] {
            true => Clue::Empty,
            false => shape.touching(cell).filter(|&next| self.mines[next]).count().into(),
        };
        let total = self.mines.values().iter().filter(|&&mine| mine).count();
        Board { parameter: Some(total as u128), ..Board::new(Grid::from_fn(shape, clue)) }
    }

    fn answer(&self) -> Vec<Value> {
        self.mines.values().iter().map(|&mine| mine.into()).collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        let mut revised = self.clone();
        revised.mines[near] ^= true;
        // Once numbers are left out, a mine that goes may leave none behind either.
        revised.bare[near] = self.bare.values().contains(&true) && random.random();
        Some(Box::new(revised))
    }

    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        shuffled(self.board().clues().map(|(cell, _)| cell), random)
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let mut thinner = self.clone();
        thinner.bare[cell] = true;
        Some(Box::new(thinner))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let Board { cells, parameter, .. } = self.board();
        mistype(&cells, 1, 0..=8, random)
            .map(|(board, change)| (Board { parameter, ..board }, change))
    }
}
