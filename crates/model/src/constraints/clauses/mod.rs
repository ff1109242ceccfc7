//! Plain clauses: in each, at least one fact holds.
//!
//! They are their own lowering. A clause of one fact narrows its slot, which saves a variable. The
//! propagator is unit propagation.

use pencilsat_cnf::{Cnf, Emitted};

use super::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::kernel::{Reason, Store, Technique, Watches};
use crate::{Candidates, Fact, Lowering, Slot, words};

pub struct Clauses {
    technique: Technique,
    statement: &'static str,
    /// Each clause ends with [`Fact::FALSE`], and has no other constant.
    facts: Vec<Fact>,
}

impl Clauses {
    pub fn new<C: IntoIterator<Item = Fact>>(
        rule: &'static str,
        statement: &'static str,
        clauses: impl IntoIterator<Item = C>,
    ) -> Clauses {
        let mut all = Clauses { technique: Technique::basic(rule), statement, facts: Vec::new() };
        Clauses::append(&mut all.facts, clauses);
        all
    }

    #[inline]
    pub(crate) fn append<C: IntoIterator<Item = Fact>>(
        facts: &mut Vec<Fact>,
        clauses: impl IntoIterator<Item = C>,
    ) {
        let clauses = clauses.into_iter();
        facts.reserve(4 * clauses.size_hint().0);
        clauses.for_each(|clause| {
            let (start, mut is_met) = (facts.len(), false);
            clause.into_iter().for_each(|fact| match fact.slot() {
                Some(_) => facts.push(fact),
                None => is_met |= fact.is_positive,
            });
            if is_met { facts.truncate(start) } else { facts.push(Fact::FALSE) }
        });
    }

    /// Each clause, and where it starts.
    fn iter(&self) -> impl Iterator<Item = (usize, &[Fact])> {
        self.facts.split_inclusive(|fact| fact.slot().is_none()).scan(0, |start, clause| {
            Some((std::mem::replace(start, *start + clause.len()), &clause[..clause.len() - 1]))
        })
    }

    #[inline]
    fn clause(&self, start: usize) -> impl Iterator<Item = Fact> + Clone {
        self.facts[start..].iter().copied().take_while(|&fact| fact != Fact::FALSE)
    }

    #[inline]
    fn check(&self, start: usize, store: &mut Store) -> Deduced {
        let clause = || self.clause(start);
        let mut open = Fact::FALSE;
        for fact in clause() {
            match store.truth(fact) {
                Some(false) => {}
                None if open == Fact::FALSE => open = fact,
                _ => return Ok(()),
            }
        }
        let others = clause().filter(|&fact| fact != open).map(|fact| !fact);
        store.infer(open, &self.technique, |store| {
            let rule = format!("{} {}", store.name(), self.statement);
            let text = match words::facts(store.slots, others.clone()) {
                facts if facts.is_empty() => rule,
                facts if open == Fact::FALSE => format!("{facts}, although {rule}"),
                facts => format!("{rule}, and {facts}"),
            };
            Reason::new(others, text)
        })
    }
}

impl Lower for Clauses {
    fn narrow(&self, _: &[Slot], candidates: &mut Candidates, _: &Cnf) -> Emitted {
        for (_, clause) in self.iter() {
            if let &[only] = clause {
                candidates.require(only);
            }
        }
        Ok(())
    }

    fn size(&self) -> usize {
        self.iter().count()
    }

    fn lower(&self, to: &mut Lowering) -> Emitted {
        let mut lits = Vec::new();
        for (_, clause) in self.iter() {
            lits.extend(clause.iter().map(|&fact| to.lit(fact)));
            to.clause(lits.drain(..))?;
        }
        Ok(())
    }
}

impl Propagate for Clauses {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        for (start, clause) in self.iter() {
            clause.iter().for_each(|&fact| watches.now_on(fact, start));
        }
        watches.part([]);
    }

    fn notice(&mut self, start: usize, store: &mut Store) -> Deduced {
        store.spend(3);
        self.check(start, store)
    }

    /// A longer clause has nothing to say until one of its slots has changed.
    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let mut short = self.iter().filter(|(_, clause)| clause.len() < 2);
        short.try_for_each(|(start, _)| self.check(start, store))
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(self.iter().map(|(start, _)| start).collect())
    }

    fn scope(&self, start: usize) -> Vec<usize> {
        self.clause(start).filter_map(Fact::slot).collect()
    }

    fn residue(&self, start: usize, store: &Store, _: &mut Vec<u64>) -> bool {
        !self.clause(start).any(|fact| store.is_true(fact))
    }
}
