//! How the answers of a puzzle with many are spread over its slots.

use pencilsat_cnf::{Deadline, Emitted};

pub use crate::BigUint;
use crate::{Board, Value};

/// Counts the answers that agree with what is filled in, without listing them. All slots have two values.
pub type CountChances = fn(&Board, &[Option<Value>], &Deadline) -> Emitted<Chances>;

#[derive(Clone, Debug)]
pub struct Chances {
    pub answers: BigUint,
    /// For each slot, how many of them have its second value.
    pub marked: Vec<BigUint>,
}

impl Chances {
    /// The value that all answers have in a slot.
    pub fn sure(&self, slot: usize) -> Option<Value> {
        [&BigUint::ZERO, &self.answers]
            .iter()
            .position(|&count| *count == self.marked[slot])
            .map(|value| value as Value)
    }

    /// The share of the answers that have the second value. There must be an answer.
    pub fn of(&self, slot: usize) -> f64 {
        let share = u64::try_from((&self.marked[slot] << 60u8) / &self.answers).unwrap_or(u64::MAX);
        share as f64 / (1u64 << 60) as f64
    }
}
