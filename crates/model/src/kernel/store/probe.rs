use std::ops::Not;

use super::Store;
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

    /// The slots of some facts, if each says that a slot of the values 0 and 1 is 1. Those are the fastest to read.
    pub(crate) fn plain_slots(
        &self,
        facts: impl ExactSizeIterator<Item = Fact>,
    ) -> Option<Vec<u32>> {
        let mut slots = Vec::with_capacity(facts.len());
        for fact in facts {
            let slot = fact.slot().filter(|&slot| {
                self.stride == 1 && fact == Fact::is(slot, 1) && self.words[slot] <= 0b11
            })?;
            slots.push(slot as u32);
        }
        Some(slots)
    }

    pub(crate) fn probe(&self, fact: Fact) -> Probe {
        Probe { word: fact.slot().unwrap_or(self.zero_word()), allowed: fact.allowed(0) }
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
