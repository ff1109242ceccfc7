//! A draft that is drawn anew for each revision, for genres whose boards are too small or too tightly knit to be changed a little.

use itertools::Itertools;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Failure, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Shape, Value};
use rand::prelude::*;

use super::drafts::shuffled;

/// A board of a size with its answer, or why there is none.
pub type Draw = fn(Shape, &mut Random) -> Result<(Board, Vec<Value>), &'static str>;

#[derive(Clone)]
pub struct Redrawn {
    board: Board,
    answer: Vec<Value>,
    size: Shape,
    draw: Draw,
    /// Whether its numbers are givens, which may be left out.
    has_givens: bool,
}

impl Redrawn {
    pub fn start(
        draw: Draw,
        has_givens: bool,
        size: Shape,
        random: &mut Random,
    ) -> Result<AnyDraft, Failure> {
        let (board, answer) = draw(size, random)?;
        Ok(Box::new(Redrawn { board, answer, size, draw, has_givens }))
    }
}

impl Draft for Redrawn {
    fn board(&self) -> Board {
        self.board.clone()
    }

    fn answer(&self) -> Vec<Value> {
        self.answer.clone()
    }

    fn revised(&self, _: Cell, random: &mut Random) -> Option<AnyDraft> {
        Redrawn::start(self.draw, self.has_givens, self.size, random).ok()
    }

    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        let numbers = self.board.clues().filter(|own| self.has_givens && own.1.number().is_some());
        shuffled(numbers.map(|own| own.0), random)
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let mut thinner = self.clone();
        thinner.board.cells[cell] = Clue::Empty;
        Some(Box::new(thinner))
    }

    /// One of its numbers or letters takes the place of another.
    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let clues =
            self.board.clues().filter(|own| matches!(own.1, Clue::Number(_) | Clue::Letter(_)));
        let [(cell, old), (_, new)] = clues.collect_vec().choose_multiple_array(random)?;
        let mut board = self.board.clone();
        board.cells[cell] = new;
        Some((board, format!("the {old} at {cell} became {new}")))
    }
}
