//! Making Kakuro: a pattern of black cells, digits in the white ones, and the sums read off them.
//!
//! A draft keeps its pattern, and is revised a digit or two at a time.

mod filling;
mod pattern;
mod planted;
mod rooms;

use std::sync::Arc;

use pencilsat_puzzle::generator::{AnyDraft, Draft, Erasable, Eraser, Generator, Random};
use pencilsat_puzzle::{Cell, Rules, Shape, Value};
use rand::prelude::*;

use crate::KAKURO;
use crate::board::{Kakuro, Way};
use filling::Filling;
pub use planted::{PLANTED, planted};
pub use rooms::{ROOMS, ROOMS_CHANGED};

pub static GENERATOR: Generator = Generator {
    genre: &KAKURO,
    usual_size: Shape { rows: 10, cols: 10 },
    start: |shape, random, deadline| {
        let white = pattern::symmetric(shape, random, deadline)?;
        let filling = white.and_then(|white| Filling::random(&white, random));
        Ok(Box::new(filling.ok_or("no connected pattern with runs of 2 to 9 cells was found")?))
    },
};

/// A sum is erased from its run, which then only needs different digits.
pub static ERASER: Eraser = Eraser {
    genre: &KAKURO,
    clues: |text| {
        let Some(slash) = text.find('\\') else { return Erasable::whole(text, ".") };
        let sums = [(0..slash, "down"), (slash + 1..text.len(), "across")].into_iter();
        sums.filter(|(span, _)| !span.is_empty())
            .map(|(span, way)| Erasable {
                name: format!("{} {way}", &text[span.clone()]),
                span,
                blank: "",
            })
            .collect()
    },
};

impl Draft for Filling {
    fn rules(&self) -> Arc<dyn Rules> {
        Arc::new(Kakuro::new(self.squares()))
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
    fn spoiled(&self, random: &mut Random) -> Option<(Arc<dyn Rules>, String)> {
        let (mut squares, way) = (self.squares(), *[Way::Across, Way::Down].choose(random)?);
        let [giver, taker] = self.heads(way).choose_multiple_array(random)?;
        let less = self.change_sum(&mut squares, giver, way, -1)?;
        let more = self.change_sum(&mut squares, taker, way, 1)?;
        Some((Arc::new(Kakuro::new(squares)), format!("{less} and {more}")))
    }
}
