//! The facts that hold along a line form blocks of given lengths, in that order, with gaps between.
//!
//! The line must match a pattern such as `0* 111 0+ 11 0*`. Its automaton has a state for each sign of the shortest
//! match with a 0 at either end, here `01110110`. A step moves on by one, or stays on a 0.

mod line;
mod lower;
mod propagate;

pub use line::Line;

use crate::Fact;

pub struct Blocks {
    facts: Vec<Fact>,
    line: Line,
}

impl Blocks {
    /// A length of 0 is no block.
    pub fn new(
        facts: impl IntoIterator<Item = Fact>,
        lengths: impl IntoIterator<Item = usize>,
    ) -> Blocks {
        let facts = Vec::from_iter(facts);
        Blocks { line: Line::new(facts.len(), lengths), facts }
    }
}
