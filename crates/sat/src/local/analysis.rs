//! From a conflict to a clause that has one literal of the conflict's level: the first unique implication point.

use super::assignment::{Assignment, Lit};
use super::order::Order;

/// How far back the reasons of a literal are followed, to see whether the others imply it.
const MAX_DEPTH: usize = 8;

#[derive(Default)]
pub struct Analysis {
    is_seen: Vec<bool>,
    seen: Vec<Lit>,
}

impl Analysis {
    pub fn add_variable(&mut self) {
        self.is_seen.push(false);
    }

    /// The clause has that literal first, and one of the latest other level second.
    pub fn learn(
        &mut self,
        conflict: &[Lit],
        assignment: &Assignment,
        order: &mut Order,
    ) -> Vec<Lit> {
        let level = assignment.latest_level(conflict);
        let mut earlier = assignment.lits_of(level).iter().rev();
        let (mut lits, mut open) = (conflict, 0);
        let implication_point = loop {
            for &lit in lits {
                if assignment.level(lit) > 0
                    && !std::mem::replace(&mut self.is_seen[lit.variable()], true)
                {
                    order.bump(lit.variable());
                    if assignment.level(lit) == level { open += 1 } else { self.seen.push(lit) }
                }
            }
            let &lit = earlier.find(|lit| self.is_seen[lit.variable()]).expect("one is open");
            (self.is_seen[lit.variable()], open) = (false, open - 1);
            if open == 0 {
                break lit;
            }
            lits = assignment.reason(lit);
        };
        let mut learnt = self.seen.clone();
        learnt.retain(|&lit| !self.is_implied(lit, MAX_DEPTH, assignment));
        self.seen.drain(..).for_each(|lit| self.is_seen[lit.variable()] = false);
        learnt.sort_unstable_by_key(|&lit| std::cmp::Reverse((assignment.level(lit), lit)));
        learnt.insert(0, !implication_point);
        learnt
    }

    fn is_implied(&mut self, lit: Lit, depth: usize, assignment: &Assignment) -> bool {
        let reason = assignment.reason(lit);
        if reason.is_empty() || depth == 0 {
            return false;
        }
        for &cause in reason {
            if !self.is_seen[cause.variable()] && assignment.level(cause) > 0 {
                if !self.is_implied(cause, depth - 1, assignment) {
                    return false;
                }
                self.is_seen[cause.variable()] = true;
                self.seen.push(cause);
            }
        }
        true
    }
}
