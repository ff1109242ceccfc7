//! On a loose board, a guess can doom a corner that is far away, and an explanation would take for ever to say so. There the kernel
//! finds two answers first, and the guesses lead to those. With weaker rules, an explanation shows what the silent solver does.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::{Candidates, Schedule, Value, tuning};

use super::Propagation;
use crate::kernel_search::KernelSearch;

impl Propagation<'_> {
    /// Before the first guess.
    pub(super) fn find_guide(&mut self) {
        let open = self.open_slots();
        if self.listener.is_some() && self.level == Level::Trial && open >= tuning::LOOSE_BOARD {
            let known = Candidates::left_by(&*self.deducer, self.puzzle.slots());
            let mut search =
                KernelSearch::new(self.puzzle, Some(&known), Schedule::USUAL, &self.deadline);
            let work = tuning::SEARCH_HEAD_START + tuning::SEARCH_WORK_PER_SLOT * open as u64;
            let pair = std::iter::from_fn(|| search.next_answer(work).ok()?).next_array::<2>();
            self.guide = pair.into_iter().flatten().collect();
        }
    }

    /// What the answers agree on is guessed first, so that the second is found soon after the first.
    pub(super) fn guided(&mut self, (slot, value): (usize, Value)) -> (usize, Value) {
        let Some((first, last)) = self.guide.first().zip(self.guide.last()) else {
            return (slot, value);
        };
        let is_shared =
            |&slot: &usize| first[slot] == last[slot] && self.deducer.value(slot).is_none();
        let chosen =
            [slot].into_iter().chain(self.first_open..first.len()).find(is_shared).unwrap_or(slot);
        let wanted = first[chosen];
        self.load_candidates(chosen);
        if self.values.contains(&wanted) { (chosen, wanted) } else { (slot, value) }
    }
}
