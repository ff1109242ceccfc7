//! The ways back: from a conflict, and from an answer.
//!
//! Each of the first answers is ruled out by a clause. Later ones are left by reversing the latest decision, so that a long
//! list takes no memory.

use super::super::{Lit, Source};
use super::{Level, Policy, Search};
use crate::deduction::{Contradiction, Deduced, Deducer, Level as Rules};

impl Search<'_> {
    pub(super) fn backtrack(&mut self, level: usize) {
        let Some(&Level { cause, open, .. }) = self.levels.get(level) else { return };
        let (store, causes) = (&self.kernel.store, &self.kernel.store.causes);
        let kept = causes[cause].before.changes - causes[0].before.changes;
        if self.policy == Policy::Learning {
            self.graph.catch_up(store);
            for node in &self.graph.nodes[kept..] {
                self.order.reopen(store.slot_of(node.word as usize), node.value);
            }
        }
        self.graph.truncate(kept);
        self.kernel.undo(self.kernel.store.causes[cause].before);
        self.kernel.store.causes.truncate(cause);
        self.levels.truncate(level);
        self.kernel.store.level = level as u32;
        self.tightest.open = open;
    }

    /// Backtracks, and has the decisions above made again in their order, unless their index and slot say that they are dropped.
    /// So on a large board, a conflict costs little of what has been filled in elsewhere.
    pub(super) fn take_back(&mut self, level: usize, is_dropped: impl Fn(usize, usize) -> bool) {
        let slots =
            self.levels.iter().map(|level| self.kernel.store.slot_of(level.refused.word as usize));
        let kept =
            slots.enumerate().skip(level).rev().filter(|&(index, slot)| !is_dropped(index, slot));
        self.redo
            .extend(kept.map(|(_, slot)| slot as u32).filter(|_| self.policy == Policy::Learning));
        self.backtrack(level);
    }

    /// Makes the first of some literals' slots meet one of them.
    fn assert(&mut self, lits: &[Lit], source: Source) {
        let (before, store) = (self.kernel.store.mark(), &mut self.kernel.store);
        let outcome = store.keep_one_of(store.slot_of(lits[0].word as usize), lits);
        store.account(before, source, outcome).expect("the slot had those values at this level");
    }

    /// Leaves a level under which no answer is left. It fails if that is the whole board.
    fn reverse(&mut self, level: usize) -> Deduced {
        let Level { refused, .. } = self.levels[level.checked_sub(1).ok_or(Contradiction)?];
        self.backtrack(level - 1);
        self.floor = self.floor.min(level - 1);
        self.tightest.latest = self.kernel.store.slot_of(refused.word as usize);
        self.assert(&[refused], Source::Decisions);
        Ok(())
    }

    /// Gets out of the contradiction that propagation has met. It fails if there is no way out.
    #[inline(never)]
    pub(super) fn resolve(&mut self) -> Deduced {
        if self.levels.is_empty() {
            return Err(Contradiction);
        }
        self.conflicts += 1;
        if self.policy == Policy::Backtracking {
            self.tightest.note_failure();
            return self.reverse(self.levels.len());
        }
        self.graph.catch_up(&self.kernel.store);
        self.load_conflict();
        self.learn()
    }

    /// Learns from the conflict whose premises are listed.
    pub(super) fn learn(&mut self) -> Deduced {
        // A propagator may find a contradiction later than it arose.
        let level = self.conflict_level();
        if level <= self.floor {
            self.analysis.premises.clear();
            return self.reverse(level);
        }
        self.note_progress();
        let is_far = self.levels.len() - level > self.schedule.longest_jump;
        self.take_back(level, |_, _| !is_far);
        let target = self.analyse(level as u32);
        let landing = if level - target > self.schedule.longest_jump {
            level - 1
        } else {
            target.max(self.floor)
        };
        self.jump(landing, target > 0, Some(1 + self.analysis.levels.len() as u32));
        Ok(())
    }

    /// Goes back to a level at which the learned clause has one slot left. If it `has_others`, it is kept.
    fn jump(&mut self, level: usize, has_others: bool, glue: Option<u32>) {
        let learned = std::mem::take(&mut self.analysis.learned);
        let clause =
            has_others.then(|| self.kernel.clauses.learn(&learned, glue, &self.kernel.store));
        self.backtrack(level);
        self.assert(&learned, clause.map_or(Source::Unit, Source::Clause));
        self.analysis.learned = learned;
    }

    pub(super) fn leave_answer(&mut self) -> Deduced {
        // The same answer must not come again with other values in the slots of a decomposition.
        let words = self.kernel.store.slots.len() * self.kernel.store.stride();
        if let Some(first) =
            self.levels.iter().position(|level| level.refused.word as usize >= words)
        {
            let answer = self.kernel.values();
            self.backtrack(first);
            for (slot, value) in answer.into_iter().enumerate() {
                while self.kernel.store.value(slot).is_none()
                    && self.kernel.store.allows(slot, value)
                {
                    self.decide(slot, value.into());
                    if self.kernel.propagate(Rules::Advanced, u64::MAX).is_err() {
                        return self.resolve();
                    }
                }
                // In another order, the propagators may see what only the checker saw before.
                if !self.kernel.store.allows(slot, value) {
                    return Ok(());
                }
            }
        }
        self.answers += 1;
        if self.answers > 1 && self.postponed.is_some() {
            self.turn_end = 0;
        }
        if self.answers > self.schedule.answers_by_clauses || self.levels.is_empty() {
            self.floor = self.levels.len();
            return self.reverse(self.levels.len());
        }
        let (learned, store) = (&mut self.analysis.learned, &self.kernel.store);
        learned.splice(.., self.levels.iter().rev().map(|level| level.refused));
        let second = learned.iter().position(|lit| {
            store.slot_of(lit.word as usize) != store.slot_of(learned[0].word as usize)
        });
        second.into_iter().for_each(|second| learned.swap(1, second));
        self.jump(second.map_or(0, |second| self.levels.len() - second), second.is_some(), None);
        Ok(())
    }
}
