//! What a propagator is asked to explain.

use super::super::{Lit, Probe, Store};
use super::graph::Graph;
use crate::Fact;

/// A call's conclusion, with the store taken back to where that call began.
pub struct Inference<'a> {
    /// The tag of the notice, or the number of the part.
    pub tag: usize,
    pub is_part: bool,
    /// A slot, one of its words and the values that it took from that, or tried to. There is none for a plain contradiction.
    pub lost: Option<(usize, usize, u64)>,
    pub store: &'a Store<'a>,
    pub(super) graph: &'a Graph,
    /// Each is false.
    pub(super) premises: &'a mut Vec<Lit>,
}

impl Inference<'_> {
    /// The slot that the conclusion is about.
    #[inline]
    pub fn slot(&self) -> Option<usize> {
        Some(self.lost?.0)
    }

    /// For a slot of two values that has one: a number that is higher the later it got that, and 0 if that took no decision.
    #[inline]
    pub fn time(&self, slot: usize) -> u32 {
        self.graph.latest(slot * self.store.stride()).wrapping_add(1)
    }

    /// Whether making this fact hold takes all the lost values.
    #[inline(always)]
    pub fn concludes(&self, fact: Fact) -> bool {
        self.lost.is_some_and(|(slot, word, lost)| {
            (Some(slot) == fact.slot()) & (lost & fact.allowed(word) == 0)
        })
    }

    #[inline(always)]
    pub fn makes_pass(&self, probe: Probe) -> bool {
        self.lost
            .is_some_and(|(slot, _, lost)| (slot == probe.slot()) & (lost & probe.allowed == 0))
    }

    /// Makes a premise of a slot's having lost those of some values that it has lost.
    #[inline(always)]
    pub fn rests_on_loss(&mut self, slot: usize, word: usize, values: u64) {
        let lost = values & !self.store.bits(slot, word);
        self.premises.push(Lit::new(slot * self.store.stride() + word, lost));
    }

    /// Makes a premise of all that is known of a slot.
    #[inline(always)]
    pub fn rests_on_slot(&mut self, slot: usize) {
        (0..self.store.stride()).for_each(|word| self.rests_on_loss(slot, word, u64::MAX));
    }

    /// Makes a premise of each of the `facts` that was decided, or of its negation: whichever held.
    #[inline(always)]
    pub fn rests_on(&mut self, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            if let Some(holds) = self.store.truth(fact) {
                self.premises.extend(self.store.lits(if holds { !fact } else { fact }));
            }
        }
    }
}
