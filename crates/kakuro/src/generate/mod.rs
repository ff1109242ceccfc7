//! Making Kakuro: a pattern of black cells, digits in the white ones, and the sums read off them.
//!
//! A draft keeps its pattern, and is revised a digit or two at a time.

mod filling;
mod pattern;
mod planted;
mod rooms;

use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Shape, Value};
use rand::prelude::*;

use crate::KAKURO;
use crate::board::Way;
use filling::Filling;
pub use planted::{PLANTED, planted};
pub use rooms::{ROOMS, ROOMS_CHANGED};

pub static GENERATOR: Generator = Generator {
    genre: &KAKURO,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Advanced,
    guessing: Guessing::Rare { least_area: 0 },
    start: |shape, random, deadline| {
        let white = pattern::symmetric(shape, random, deadline)?;
        let filling = white.and_then(|white| Filling::random(&white, random));
        Ok(Box::new(filling.ok_or("no connected pattern with runs of 2 to 9 cells was found")?))
    },
};

impl Draft for Filling {
    fn board(&self) -> Board {
        Board::new(self.squares())
    }

    fn answer(&self) -> Vec<Value> {
        self.values()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        let mut revised = self.clone();
        revised.swap_in(near, random.random_range(1..=9)).then(|| Box::new(revised) as _)
    }

    /// One sum alone would upset the balance of all sums across against all sums down. So a sum
    /// passes 1 on to another of the same way.
    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let (mut squares, way) = (self.squares(), *[Way::Across, Way::Down].choose(random)?);
        let [giver, taker] = self.heads(way).choose_multiple_array(random)?;
        let less = self.change_sum(&mut squares, giver, way, -1)?;
        let more = self.change_sum(&mut squares, taker, way, 1)?;
        Some((Board::new(squares), format!("{less} and {more}")))
    }
}
