//! What the tests of the constraints need to see of a search.

use super::super::Lit;
use super::{Policy, Search};
use crate::Value;
use crate::deduction::{Deducer, Level};

/// A clause, as the values of which each slot may have one.
pub type Clause = Vec<(usize, Vec<Value>)>;

impl Search<'_> {
    /// Makes the decisions that `choose` gives until there is a conflict, and takes them back. Returns the reason for each value that
    /// was lost and for the conflict, and each refutation. If the relaxation refutes the board, that is an empty clause.
    pub fn reasons(
        &mut self,
        mut choose: impl FnMut(&crate::Store) -> Option<(usize, Value)>,
    ) -> Vec<Clause> {
        if self.kernel.propagate(Level::Advanced, u64::MAX).is_err() || self.relax().is_err() {
            return vec![Vec::new()];
        }
        self.order.cover(
            &self.kernel.store.open_slots(),
            &self.kernel.store,
            &self.kernel.clauses,
            &[],
        );
        self.policy = Policy::Learning;
        let mut reasons = Vec::new();
        while let Some((slot, value)) = choose(&self.kernel.store) {
            self.decide(slot, value.into());
            let outcome = self.kernel.propagate(Level::Advanced, u64::MAX);
            self.graph.catch_up(&self.kernel.store);
            if outcome.is_err() {
                self.load_conflict();
                reasons.push(self.take_reason(None, usize::MAX));
                break;
            }
            (self.refutation.due, self.refutation.conflicts) = (0, u64::MAX);
            if self.refute() {
                reasons.push(self.take_reason(None, usize::MAX));
            }
        }
        for (place, node) in self.graph.nodes.clone().into_iter().enumerate().rev() {
            let is_decision = self.levels.iter().any(|level| level.cause == node.cause as usize);
            for values in [node.lost, node.lost & node.lost.wrapping_neg()]
                .into_iter()
                .filter(|_| !is_decision)
            {
                let lost = Lit::new(node.word as usize, values);
                self.load_reason(node.cause as usize, Some(lost));
                reasons.push(self.take_reason(Some(lost), place));
            }
        }
        reasons
    }

    /// The premises must all have been lost before the node at `place`.
    fn take_reason(&mut self, lost: Option<Lit>, place: usize) -> Clause {
        let (store, graph) = (&self.kernel.store, &self.graph);
        let values = |Lit { word, values, .. }: Lit, is_in: bool| {
            let (slot, word) = (word as usize / store.stride(), word as usize % store.stride());
            let domain = store.slots.get(slot).map_or(0..=0, |slot| slot.domain.values());
            (
                slot,
                domain
                    .filter(|&value| {
                        (usize::from(value) / 64 == word && values >> (value % 64) & 1 == 1)
                            == is_in
                    })
                    .collect::<Vec<_>>(),
            )
        };
        for &lit in &self.analysis.premises {
            let (mut next, mut recorded) = (graph.latest(lit.word as usize), 0);
            while let Some((node, values)) = graph.next_loss(&mut next, lit) {
                assert!(node < place, "a premise came later");
                recorded |= values;
            }
            assert_eq!(
                store.narrow_bits(lit.word as usize) & lit.values & !recorded,
                0,
                "a premise does not hold"
            );
        }
        let premises = self.analysis.premises.drain(..).map(|lit| values(lit, true));
        premises
            .chain(lost.map(|lit| values(lit, false)))
            .filter(|(_, values)| !values.is_empty())
            .collect()
    }
}
