//! Belief propagation, which guides a search to its first answer.
//!
//! Each constraint that can count the ways to meet it tells its slots how likely they are to be 1, given what the others have told
//! them. The surest slots are then decided first, and all get their likelier values.

use super::Search;
use crate::tuning;

impl Search<'_> {
    pub(super) fn has_beliefs(&mut self) -> bool {
        if self.restarts == 1 && self.weigh() {
            return true;
        }
        self.odds.truncate(if self.restarts == 1 { 0 } else { usize::MAX });
        !self.odds.is_empty()
    }

    /// One round. Returns whether any constraint took part.
    fn weigh(&mut self) -> bool {
        let (store, constraints) = (&mut self.kernel.store, self.kernel.constraints.iter_mut());
        self.odds.resize(store.slots.len(), 1.0);
        constraints
            .fold(false, |has_any, entry| entry.constraint.weigh(&mut self.odds, store) | has_any)
    }

    pub(super) fn follow_beliefs(&mut self) {
        // They settle soon, and to follow them at every restart would keep the search from a part where they are wrong.
        if self.restarts > tuning::RESTARTS_OF_BELIEF
            && !self.restarts.is_multiple_of(tuning::RESTARTS_OF_BELIEF)
        {
            return;
        }
        for _ in 0..tuning::ROUNDS_OF_BELIEF {
            self.weigh();
        }
        let mut open: Vec<usize> =
            (0..self.odds.len()).filter(|&slot| self.kernel.store.value(slot).is_none()).collect();
        open.iter().for_each(|&slot| self.order.reopen(slot, Some((self.odds[slot] > 1.0).into())));
        let certainty = |slot: usize| self.odds[slot].max(self.odds[slot].recip());
        open.sort_by(|&a, &b| certainty(a).total_cmp(&certainty(b)));
        let sure = open.len() * tuning::PERCENT_BELIEVED / 100;
        self.redo.splice(.., open[open.len() - sure..].iter().map(|&slot| slot as u32));
    }
}
