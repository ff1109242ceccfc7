//! The constraint that an expression holds.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use pencilsat_cnf::Emitted;

use super::evaluate::{Cone, Scratch, Valuation, View};
use super::lower::Lowerer;
use super::{Expressions, Node, Step};
use crate::constraints::Strategy;
use crate::constraints::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::kernel::{Reason, Store, Technique, Watches};
use crate::{Fact, Lowering, Relaxation};

const RULE: Technique = Technique::basic("rule").in_place(1);

/// A larger expression is examined only once all else has nothing to say.
const MAX_WATCHED: usize = 200;

pub(super) struct Holds {
    pub expressions: Arc<Expressions>,
    pub cone: Arc<Cone>,
    /// One serves the whole model.
    pub scratch: Rc<RefCell<Scratch>>,
}

impl Holds {
    fn under<T>(&self, view: View, ask: impl FnOnce(&mut Valuation) -> T) -> T {
        ask(&mut Valuation::new(
            &self.expressions,
            &self.cone,
            view,
            &mut self.scratch.borrow_mut(),
        ))
    }

    /// The facts in view from which a conclusion follows. It is [`Fact::FALSE`] for a contradiction.
    fn premises(&self, conclusion: Fact, view: View) -> Vec<Fact> {
        let supposed = !conclusion;
        let has_two_values = |slot| self.expressions.domain(slot).len() == 2;
        let supposition = |fact: Fact| {
            let slot = fact.slot().filter(|&slot| Some(slot) == supposed.slot())?;
            let is_same = fact.value == supposed.value;
            let is = (is_same || supposed.is_positive || has_two_values(slot))
                .then_some(is_same == supposed.is_positive)?;
            Some(is == fact.is_positive)
        };
        let mut premises = self.under(&|fact| supposition(fact).or_else(|| view(fact)), |known| {
            known.justify(!self.cone.root)
        });
        premises.retain(|&fact| supposition(fact).is_none());
        premises
    }
}

impl Lower for Holds {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let Lowering { cnf, lits, gates, .. } = to;
        self.under(&|fact| lits.of_fact(fact).as_constant(), |known| {
            Lowerer::new(&self.expressions, known, cnf, lits, gates).run(self.cone.root)
        })
    }
}

impl Propagate for Holds {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        match self.cone.slots.len() <= MAX_WATCHED {
            true => watches.part_for(&RULE, self.cone.slots.iter().copied()),
            false => watches.global_part_for(&RULE),
        }
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        store.spend(8 * self.cone.size);
        let news = self.under(&|fact| store.truth(fact), |known| match known.get(self.cone.root) {
            Some(holds) => Vec::from_iter((!holds).then_some(Fact::FALSE)),
            None => known.force().0,
        });
        news.into_iter().try_for_each(|conclusion| {
            store.infer(conclusion, &RULE, |store| {
                let premises = self.premises(conclusion, &|fact| store.truth(fact));
                let text = if conclusion == Fact::FALSE {
                    "what is known rules that out"
                } else {
                    "what is known leaves no other way"
                };
                Reason::new(premises, text.into())
            })
        })
    }

    fn strategy(&self) -> Strategy {
        Strategy::Decompose { after: 0 }
    }

    fn relax(&self, rows: &mut Relaxation) {
        let (expressions, root) = (&*self.expressions, self.cone.root);
        let Some(&Node::AtLeast { sum, least }) = expressions.node(root) else { return };
        let term = |&Step { reached, rise, .. }: &Step| {
            let slot = match expressions.node(reached) {
                Some(&Node::Among(slot, _)) => slot,
                _ => expressions.fact(reached)?.slot()?,
            };
            Some((slot, move |value| rise as i128 * i128::from(expressions.allows(reached, value))))
        };
        if let Some(terms) = expressions.sums[sum].iter().map(term).collect::<Option<Vec<_>>>() {
            rows.sum(
                terms,
                if root.is_positive() { least as i128..=i128::MAX } else { 0..=least as i128 - 1 },
            );
        }
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.cone.slots.clone()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        key.extend(
            self.cone.slots.iter().map(|&slot| store.value(slot).map_or(u64::MAX, u64::from)),
        );
        !self.under(&|fact| store.truth(fact), |known| known.holds(self.cone.root))
    }
}
