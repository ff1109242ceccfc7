//! Restarts, and what is done at them. Their intervals are one length times powers of two.

use super::super::Source;
use super::tightest::Tightest;
use super::{Policy, Search};
use crate::deduction::Deduced;
use crate::tuning;

impl Search<'_> {
    /// A search that fills ever more of a large board is not stuck, and meets each new obstacle as it did the first.
    #[inline]
    pub(super) fn note_progress(&mut self) {
        if self.levels.len() > self.deepest + tuning::LEVELS_OF_PROGRESS {
            (self.deepest, self.fruitless_restarts) = (self.levels.len(), 0);
            self.next_restart =
                self.next_restart.min(self.conflicts + self.schedule.restart_interval);
            self.room = self.schedule.first_room
                + self.kernel.store.words() / tuning::WORDS_PER_KEPT_CLAUSE;
            self.next_relaxation = self.next_relaxation.max(2 * self.work());
        }
    }

    #[inline(never)]
    pub(super) fn restart(&mut self) -> Deduced {
        let (schedule, is_learning) = (self.schedule, self.policy == Policy::Learning);
        (self.restarts, self.fruitless_restarts) = (self.restarts + 1, self.fruitless_restarts + 1);
        let scale = if is_learning {
            1 << self.fruitless_restarts.trailing_zeros()
        } else {
            1 + self.restarts / tuning::RESTARTS_PER_GROWTH
        };
        self.next_restart = self.conflicts + schedule.restart_interval * scale;
        let is_relaxing = self.floor == 0
            && self.work() >= self.next_relaxation
            && (is_learning || self.levels.len() >= tuning::DEEP_PILE && self.answers == 0);
        if is_learning {
            let depth =
                schedule.restart_depth * scale.div_ceil(tuning::RESTARTS_PER_DEPTH) as usize;
            let is_believing = self.floor == 0 && self.answers == 0 && self.has_beliefs();
            self.drop_decisions_near_conflicts(if is_believing { usize::MAX } else { depth });
            if is_believing {
                self.follow_beliefs();
            }
        } else if self.levels.len() >= tuning::DEEP_PILE && self.answers == 0 {
            // Backtracking would never get back to a wrong decision near the top. Failures so far down say little about where to begin.
            self.backtrack(0);
            self.tightest = Tightest { has_restarted: true, ..Tightest::new(&self.kernel) };
        }
        if self.kernel.clauses.learned() > self.room {
            self.room += tuning::MORE_ROOM;
            let reasons =
                self.kernel.store.causes.iter_mut().filter_map(|cause| match &mut cause.source {
                    Source::Clause(clause) => Some(clause),
                    _ => None,
                });
            self.kernel.clauses.reduce(reasons.collect());
        }
        if is_relaxing { self.relax() } else { Ok(()) }
    }

    /// Drops the latest decisions. To get past an older one, every second time it also drops those that the last conflict rested on, and
    /// those after them that have been in a conflict of late. A conflict that spans the board would scatter the search, and is passed over.
    fn drop_decisions_near_conflicts(&mut self, depth: usize) {
        let recent = self.levels.len().saturating_sub(depth).max(self.floor);
        let reaches_back = self.restarts.is_multiple_of(2)
            && self.analysis.levels.len() <= self.schedule.restart_depth;
        let causes = self
            .analysis
            .levels
            .iter()
            .rev()
            .filter(|_| reaches_back)
            .map(|&level| level as usize - 1);
        let mut dropped: Vec<usize> =
            causes.filter(|level| (self.floor..recent).contains(level)).collect();
        let first = dropped.first().copied().unwrap_or(recent);
        let slot =
            |level: usize| self.kernel.store.slot_of(self.levels[level].refused.word as usize);
        dropped.extend((first..recent).filter(|&level| self.order.is_hot(slot(level))));
        dropped.sort_unstable();
        self.take_back(first, |level, _| level >= recent || dropped.binary_search(&level).is_ok());
    }
}
