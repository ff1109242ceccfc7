use std::ops::Not;

use super::{Store, allowed_by};
use crate::Fact;
use crate::deduction::Deduced;

/// A fact in the form that is fastest to test, where all values are below 64: a word of the store, and the bits that it allows.
#[derive(Clone, Copy)]
pub struct Probe {
    word: usize,
    pub(crate) allowed: u64,
}

impl Store<'_> {
    /// A word that [`Store::narrow_bits`] reads as a slot with the value 0.
    pub(crate) fn zero_word(&self) -> usize {
        self.slots.len() * self.stride
    }

    pub(crate) fn probe(&self, fact: Fact) -> Probe {
        Probe { word: fact.slot().unwrap_or(self.zero_word()), allowed: allowed_by(fact, 0) }
    }
}

impl Probe {
    /// For a constant, it is past the last slot.
    pub fn slot(self) -> usize {
        self.word
    }

    #[inline(always)]
    pub fn is_false(self, store: &Store) -> bool {
        store.narrow_bits(self.word) & self.allowed == 0
    }

    #[inline(always)]
    pub fn is_true(self, store: &Store) -> bool {
        (!self).is_false(store)
    }

    /// Itself, or else one that always holds.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Probe {
        Probe { allowed: self.allowed | u64::from(condition).wrapping_sub(1), ..self }
    }

    #[inline(always)]
    pub fn require(self, store: &mut Store) -> Deduced {
        store.keep_silently(self.word, self.allowed)
    }
}

impl Not for Probe {
    type Output = Probe;

    fn not(self) -> Probe {
        Probe { allowed: !self.allowed, ..self }
    }
}
