//! For search: the automaton straight on the store, and the fewest cells that explain what it finds.

use super::Blocks;
use crate::deduction::{Contradiction, Deduced};
use crate::kernel::{Inference, Store};

/// The states of one word that may read the next cell. `carry` is the top state of the word before.
#[inline(always)]
fn forwards(states: u64, carry: u64, zeros: u64) -> u64 {
    states << 1 | carry | states & zeros
}

/// The same for the cell before, with the lowest state of the word after as the top bit of `carry`.
#[inline(always)]
fn backwards(states: u64, carry: u64, zeros: u64) -> u64 {
    states >> 1 | carry | states & zeros
}

/// The states that can read a cell with these candidates.
#[inline(always)]
fn reading(candidates: u64, zeros: u64, ones: u64) -> u64 {
    zeros & (candidates & 1).wrapping_neg() | ones & (candidates >> 1).wrapping_neg()
}

impl Blocks {
    /// The states of one word that may read the last cell.
    fn last_states(&self, word: usize) -> u64 {
        let last = self.facts.len() + 1 - self.line.slack.unwrap_or(0);
        [last, last.saturating_sub(1)]
            .into_iter()
            .filter(|state| state / 64 == word)
            .fold(0, |states, state| states | 1 << (state % 64))
    }

    pub(super) fn narrow_silently(&mut self, store: &mut Store) -> Deduced {
        store.spend(2 * self.slots.len() * self.line.words);
        if self.line.words > 1 {
            self.line
                .solve(|place| store.truth(self.facts[place]))
                .then_some(())
                .ok_or(Contradiction)?;
            let settled = |place: usize| Some(self.facts[place].signed(self.line.settled(place)?));
            return (0..self.facts.len())
                .filter_map(settled)
                .try_for_each(|fact| store.require(fact));
        }
        let (zeros, ones, mut before, mut after) =
            (self.line.signs[0][0], self.line.signs[1][0], 1, self.last_states(0));
        for (alive, &slot) in self.line.alive.iter_mut().zip(&self.slots) {
            before =
                forwards(before, 0, zeros) & reading(store.narrow_bits(slot as usize), zeros, ones);
            *alive = before;
        }
        (before & after != 0).then_some(()).ok_or(Contradiction)?;
        for (&alive, &slot) in self.line.alive.iter().zip(&self.slots).rev() {
            let supported =
                u64::from(alive & after & zeros != 0) | u64::from(alive & after & ones != 0) << 1;
            if supported != store.narrow_bits(slot as usize) {
                store.keep_silently(slot as usize, supported)?;
            }
            after = backwards(alive & after, 0, zeros);
        }
        Ok(())
    }

    /// With the conclusion denied, there is no match. From the left, each cell is forgotten if there is still none without it.
    pub(super) fn give_premises(&mut self, inference: &mut Inference) {
        match self.line.words {
            // With an array here, the loops over words fold away.
            1 => self.forget_cells(&mut [0], inference),
            words => self.forget_cells(&mut vec![0; words], inference),
        }
    }

    #[inline(always)]
    fn forget_cells(&mut self, states: &mut [u64], inference: &mut Inference) {
        let (store, lost, words) = (inference.store, inference.lost, states.len());
        let candidates = |slot: u32| match lost {
            Some((own, _, lost)) if own == slot as usize => lost,
            _ => store.narrow_bits(slot as usize),
        };
        (0..words).for_each(|word| states[word] = self.last_states(word));
        let ([zeros, ones], finishing) = (&self.line.signs, &mut self.line.alive);
        for (finishing, &slot) in finishing.chunks_exact_mut(words).zip(&self.slots).rev() {
            let mut carry = 0;
            for word in (0..words).rev() {
                finishing[word] = states[word];
                let own = states[word] & reading(candidates(slot), zeros[word], ones[word]);
                (states[word], carry) = (backwards(own, carry, zeros[word]), own << 63);
            }
        }
        states.fill(0);
        states[0] = 1;
        for (finishing, &slot) in finishing.chunks_exact(words).zip(&self.slots) {
            let (mut carry, mut is_needed, is_own) =
                (0, false, inference.slot() == Some(slot as usize));
            for word in 0..words {
                (states[word], carry) =
                    (forwards(states[word], carry, zeros[word]), states[word] >> 63);
                is_needed |= states[word] & finishing[word] != 0;
            }
            let kept = if is_needed | is_own | (inference.time(slot as usize) == 0) {
                candidates(slot)
            } else {
                0b11
            };
            (0..words).for_each(|word| states[word] &= reading(kept, zeros[word], ones[word]));
            if is_needed && !is_own {
                inference.rests_on_slot(slot as usize);
            }
        }
    }
}
