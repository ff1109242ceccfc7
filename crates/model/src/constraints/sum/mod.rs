//! A linear equation: each slot's value picks a number, and those add up to a total.

mod adder;
mod bounds;
pub(super) mod lower;
mod propagate;
mod totals;

use crate::Value;

pub struct Sum {
    terms: Vec<(usize, Weights)>,
    total: i128,
    /// Set if search can keep its totals in one word.
    zero_bit: Option<u32>,
}

/// The number that each value of a slot stands for.
enum Weights {
    Multiple(i128),
    /// For the values from 1 up.
    Table(Vec<i128>),
}

impl Weights {
    fn of(&self, value: Value) -> i128 {
        match self {
            Weights::Multiple(factor) => factor * i128::from(value),
            Weights::Table(numbers) => numbers[usize::from(value) - 1],
        }
    }
}

impl Sum {
    /// Each slot's value is multiplied by its factor. No sum of terms may overflow.
    pub fn of_multiples(terms: impl IntoIterator<Item = (usize, i128)>, total: i128) -> Sum {
        let terms = terms.into_iter().map(|(slot, factor)| (slot, Weights::Multiple(factor)));
        Sum { terms: terms.collect(), total, zero_bit: None }
    }

    /// Each slot's value, counted from 1, picks one of its numbers.
    pub fn of_choices(terms: impl IntoIterator<Item = (usize, Vec<i128>)>, total: i128) -> Sum {
        let terms = terms.into_iter().map(|(slot, numbers)| (slot, Weights::Table(numbers)));
        Sum { terms: terms.collect(), total, zero_bit: None }
    }
}
