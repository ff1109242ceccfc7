//! The facts that hold along a line form blocks of given lengths, in that order, with gaps between.
//!
//! The line must match a pattern such as `0* 111 0+ 11 0*`. Its automaton has a state for each sign of the shortest
//! match with a 0 at either end, here `01110110`. A step moves on by one, or stays on a 0.

mod beliefs;
mod line;
mod lower;
mod propagate;
mod search;

pub use line::Line;

use crate::Fact;

pub struct Blocks {
    facts: Vec<Fact>,
    line: Line,
    /// For a search, if each fact says that a slot of the values 0 and 1 is 1: those slots.
    slots: Vec<u32>,
    /// What it has last multiplied each cell's odds by.
    messages: Vec<f64>,
}

impl Blocks {
    /// A length of 0 is no block.
    pub fn new(
        facts: impl IntoIterator<Item = Fact>,
        lengths: impl IntoIterator<Item = usize>,
    ) -> Blocks {
        let facts = Vec::from_iter(facts);
        Blocks {
            line: Line::new(facts.len(), lengths),
            facts,
            slots: Vec::new(),
            messages: Vec::new(),
        }
    }
}
