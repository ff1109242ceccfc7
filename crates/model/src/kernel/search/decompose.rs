//! Some constraints are searched best as clauses over further slots, which give a conflict more to be about.
//!
//! Those clauses are the constraint's own lowering, made once deduction has narrowed the board. Each of its variables becomes
//! a slot of two values, and its connectivity stays a propagator.

use pencilsat_cnf::{Cnf, Emitted, Formula, Lit};

use super::Search;
use crate::constraints::{Clauses, Connected};
use crate::model::Entry;
use crate::{AnswerLits, Candidates, Fact, Lowering, Origin};

impl Search<'_> {
    /// No decision may stand. If the clauses are too many, the propagators have to do.
    pub(super) fn decompose(&mut self) {
        let (mut formula, deadline) = (Formula::default(), self.deadline.clone());
        let mut cnf =
            Cnf::new(&mut formula, &deadline).limited(self.schedule.most_clauses).lazy(true);
        let lowered = self.lower(&mut cnf);
        let (variables, graphs, kernel) =
            (cnf.variables() as usize, cnf.into_deferred(), &mut self.kernel);
        let Ok(lits) = lowered else {
            // Those that were never propagated go to the end, where they have yet to subscribe.
            for index in 0..kernel.constraints.len() {
                if !kernel.constraints[index].is_propagated {
                    let nothing = Entry::new(
                        Origin::new("", ""),
                        Box::new(Clauses::new::<[Fact; 0]>("", "", [])),
                    );
                    let entry = std::mem::replace(&mut kernel.constraints[index], nothing);
                    kernel.constraints.push(Entry { is_propagated: true, ..entry });
                }
            }
            return;
        };
        let mut facts = vec![Fact::FALSE; variables + 1];
        for slot in 0..kernel.store.slots.len() {
            for value in kernel.store.slots[slot]
                .domain
                .values()
                .filter(|&value| kernel.store.allows(slot, value))
            {
                match lits.get(slot, value) {
                    Lit::FALSE => kernel.unloaded.extend([!Fact::is(slot, value), Fact::FALSE]),
                    lit => {
                        facts[lit.dimacs().map_or(0, |literal| literal.max(0) as usize)] =
                            Fact::is(slot, value)
                    }
                }
            }
        }
        for fact in facts.iter_mut().skip(1).filter(|fact| **fact == Fact::FALSE) {
            *fact = Fact::is(kernel.store.add_slot(), 1);
        }
        let fact = |literal: i32| facts[literal.unsigned_abs() as usize].signed(literal > 0);
        for clause in formula.iter() {
            kernel
                .unloaded
                .extend(clause.iter().map(|&literal| fact(literal)).chain([Fact::FALSE]));
        }
        kernel.store.spend(10 * kernel.unloaded.len());
        for entry in &mut kernel.constraints {
            entry.is_propagated &= !entry.constraint.strategy().decomposes();
        }
        let fact = |lit: Lit| lit.dimacs().map_or(Fact::TRUE.signed(lit == Lit::TRUE), fact);
        let connected = graphs
            .iter()
            .map(|graph| Entry::new(Origin::new("", ""), Box::new(Connected::graph(graph, fact))));
        kernel.constraints.extend(connected);
        kernel.watches.retain(|constraint| kernel.constraints[constraint].is_propagated);
    }

    fn lower(&self, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        let (slots, mut candidates) =
            (self.kernel.store.slots, Candidates::left_by(&self.kernel, self.kernel.store.slots));
        let constraints = self.kernel.constraints.iter().map(|entry| &entry.constraint);
        let mut constraints = constraints.filter(|constraint| constraint.strategy().decomposes());
        constraints
            .clone()
            .try_for_each(|constraint| constraint.narrow(slots, &mut candidates, cnf))?;
        // The store sees to it that a slot has one value.
        let lits = AnswerLits::variables_for(cnf, slots, &candidates)?;
        let mut lowering = Lowering::over(lits, cnf, slots, candidates);
        constraints.try_for_each(|constraint| constraint.lower(&mut lowering))?;
        Ok(lowering.lits)
    }
}
