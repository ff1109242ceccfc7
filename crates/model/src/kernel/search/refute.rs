//! Looks at the whole board for a contradiction that propagation is slow to find. One that finds nothing must be paid for by other work.

use super::super::Kernel;
use super::{Policy, Search};
use crate::deduction::Deduced;
use crate::{Relaxation, Value, tuning};

/// When the constraints may next look.
pub struct Ration {
    pub due: u64,
    /// How many times its own work must pay for the next look.
    pub price: u64,
    /// The conflicts at the latest one.
    pub conflicts: u64,
}

impl Search<'_> {
    /// Lets the constraints look, if that is due. If one finds a contradiction, its premises are listed.
    #[inline]
    pub(super) fn refute(&mut self) -> bool {
        let (Kernel { constraints, store, .. }, ration) = (&mut self.kernel, &mut self.refutation);
        let before = store.stats.work;
        if before < ration.due
            || ration.conflicts == self.conflicts
            || self.policy != Policy::Learning
            || store.level == 0
        {
            return false;
        }
        ration.conflicts = self.conflicts;
        store.spend(4 * constraints.len());
        let mut propagated = constraints.iter_mut().filter(|entry| entry.is_propagated);
        let Some(facts) = propagated.find_map(|entry| entry.constraint.refute(store)) else {
            ration.due = store.stats.work + ration.price * (store.stats.work - before);
            ration.price = tuning::MOST_REFUTATION_PRICE.min(2 * ration.price);
            return false;
        };
        (ration.price, self.conflicts) = (1, self.conflicts + 1);
        self.graph.catch_up(store);
        self.analysis.premises.extend(facts.into_iter().flat_map(|fact| store.lits(!fact)));
        true
    }

    /// Tries to refute the board by its counts and sums. A decomposition's clauses are many and seldom
    /// matter, so they take part only every second time.
    pub(super) fn relax(&mut self) -> Deduced {
        self.take_back(0, |_, _| false);
        let Kernel { constraints, store, clauses, .. } = &self.kernel;
        let (mut rows, stride) = (Relaxation::new(store), store.stride());
        constraints.iter().for_each(|entry| entry.constraint.relax(&mut rows));
        self.relaxations += 1;
        let words = if self.relaxations.is_multiple_of(2) {
            store.words()
        } else {
            store.slots.len() * stride
        };
        for lits in clauses.given() {
            let terms = lits.iter().map(|&lit| {
                let is_met = move |value: Value| {
                    usize::from(value) / 64 == lit.word as usize % stride
                        && lit.values >> (value % 64) & 1 == 1
                };
                (lit.word as usize / stride, move |value| is_met(value).into())
            });
            if lits.iter().all(|lit| (lit.word as usize) < words) {
                rows.sum(terms, 1..=i128::MAX);
            }
        }
        let steps = rows.refute(
            (self.work() / tuning::WORK_PER_RELAXATION_STEP)
                .clamp(tuning::LEAST_RELAXATION, tuning::LONGEST_RELAXATION),
        )?;
        self.kernel.store.stats.work += steps;
        self.next_relaxation = 2 * self.work();
        Ok(())
    }
}
