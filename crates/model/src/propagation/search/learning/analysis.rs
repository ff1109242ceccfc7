//! From a conflict to a clause that would have prevented it.
//!
//! The conflict's literals are replaced by their causes, the latest first, until only one is of the present level. That
//! one is the first unique implication point. A propagator is asked for its reason only now, as most are never needed.
//! The clause is not minimised: on published puzzles, the further reasons cost as much as they save.

use itertools::Itertools;

use super::trail::{Call, Cause, Inference};
use super::{Learning, Lit};
use crate::Fact;

#[derive(Default)]
pub struct Analysis {
    /// The learned clause. Its first literal is the one of the present level, and its second the latest of the others.
    pub learned: Vec<Lit>,
    /// The false literals of the conflict, or of the clause that is being resolved with.
    pub reason: Vec<Lit>,
    pub is_seen: Vec<bool>,
    seen: Vec<u32>,
}

impl Learning<'_> {
    /// Resolves the conflict whose literals are in [`Analysis::reason`]. One of them must be of the present level.
    pub(super) fn analyse(&mut self) {
        let (level, mut position) = (self.trail.levels.len() as u32, self.trail.lits.len());
        let mut unresolved = 0;
        self.analysis.learned.clear();
        let asserted = loop {
            let Analysis { learned, reason, is_seen, seen } = &mut self.analysis;
            self.deducer.store.spend(10 + 4 * reason.len());
            for lit in reason.drain(..) {
                let own = self.trail.of_slot[lit.slot()].level;
                if own > 0 && !std::mem::replace(&mut is_seen[lit.slot()], true) {
                    seen.push(lit.slot() as u32);
                    if own == level { unresolved += 1 } else { learned.push(lit) }
                }
            }
            let latest = self.trail.lits[..position].iter().rposition(|lit| is_seen[lit.slot()]);
            position = latest.expect("the conflict has a literal of the present level");
            unresolved -= 1;
            if unresolved == 0 {
                break !self.trail.lits[position];
            }
            self.load_reason(self.trail.lits[position]);
        };
        let Analysis { learned, is_seen, seen, .. } = &mut self.analysis;
        learned.push(asserted);
        for place in 0..learned.len().min(2) {
            let positions =
                learned[place..].iter().map(|lit| self.trail.of_slot[lit.slot()].position);
            let latest = positions.position_max().unwrap_or(0);
            learned.swap(place, place + latest);
        }
        self.order.bump(seen);
        seen.drain(..).for_each(|slot| is_seen[slot as usize] = false);
    }

    /// Appends the false literals that made `lit` hold.
    pub(super) fn load_reason(&mut self, lit: Lit) {
        match self.trail.of_slot[lit.slot()].cause {
            Cause::Decision | Cause::Unit => {}
            Cause::Clause(clause) => {
                let others = self.clauses.lits(clause).iter().filter(|&&other| other != lit);
                self.analysis.reason.extend(others);
            }
            Cause::Call(call) => self.ask(call, lit.fact()),
        }
    }

    /// Appends the negations of the premises from which a call drew its conclusion.
    pub(super) fn ask(&mut self, Call { constraint, tag, began }: Call, conclusion: Fact) {
        self.deducer.constraints[constraint as usize].constraint.explain(&mut Inference {
            tag: tag as usize,
            conclusion,
            began,
            trail: &self.trail,
            store: &self.deducer.store,
            clause: &mut self.analysis.reason,
        });
    }
}
