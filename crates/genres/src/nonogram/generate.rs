//! Making Nonograms: noise that is smoothed into blots, whose cells are then flipped one by one.

use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, ClueAt, Grid, Shape, Value};
use rand::prelude::*;

use super::{NONOGRAM, of_picture};

pub static GENERATOR: Generator = Generator {
    genre: &NONOGRAM,
    usual_size: Shape { rows: 15, cols: 15 },
    usual_level: Level::Intermediate,
    guessing: Guessing::Never,
    start: |shape, random, deadline| {
        check_clock(deadline)?;
        let noise = Grid::from_fn(shape, |_| random.random_range(-100..=102));
        let around = |cell| shape.touching(cell).chain([cell]).map(|next| noise[next]).sum::<i32>();
        Ok(Box::new(Picture(Grid::from_fn(shape, |cell| around(cell) > 0))))
    },
};

#[derive(Clone)]
struct Picture(Grid<bool>);

impl Picture {
    fn flipped(&self, cells: &[Cell]) -> Picture {
        let mut picture = self.clone();
        cells.iter().for_each(|&cell| picture.0[cell] ^= true);
        picture
    }
}

impl Draft for Picture {
    fn board(&self) -> Board {
        of_picture(&self.0)
    }

    fn answer(&self) -> Vec<Value> {
        self.0.values().iter().map(|&shaded| shaded.into()).collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        Some(Box::new(
            self.flipped(&[self.0.shape().neighbours(near).chain([near]).choose(random)?]),
        ))
    }

    /// A shaded cell moves within a row for that row's clue alone, so that rows and columns still have one total.
    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let (Shape { rows, cols }, mut board) = (self.0.shape(), self.board());
        let row = random.random_range(0..rows);
        let mut cell = |is_shaded| {
            (0..cols)
                .map(|col| Cell { row, col })
                .filter(|&cell| self.0[cell] == is_shaded)
                .choose(random)
        };
        board.copy(ClueAt::Row(row), &self.flipped(&[cell(true)?, cell(false)?]).board());
        Some((board, format!("the clue of row {} was changed, but not its sum", row + 1)))
    }
}
