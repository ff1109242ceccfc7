//! The loop of decisions and conflicts. Backjumps and restarts reach only the latest decisions, which are those around the conflict.

use pencilsat_cnf::Deadline;

use super::analysis::Analysis;
use super::assignment::{Assignment, Lit};
use super::order::Order;
use crate::Outcome;

/// A conflict undoes its own level, and at most this many of the latest others.
const MAX_BACKJUMP: usize = 4;

/// The conflicts between restarts are this times a power of two.
const RESTART_INTERVAL: u64 = 60;

/// A restart undoes this many of the latest levels. To get past an older decision, every second one also undoes
/// the earliest that the last conflict rested on.
const RESTART_DEPTH: usize = 100;
const RESTART_CAUSES: usize = 30;

/// About a millisecond.
const CLOCK_INTERVAL: u64 = 1 << 15;

#[derive(Default)]
pub struct Search {
    assignment: Assignment,
    analysis: Analysis,
    order: Order,
    /// The value that each variable had last.
    phases: Vec<bool>,
    /// The levels, in order. Some have been undone.
    decisions: Vec<u32>,
    clause: Vec<Lit>,
    is_refuted: bool,
    pub conflicts: u64,
    restarts: u64,
    restarted_at: u64,
}

impl Search {
    pub fn reserve(&mut self, variables: usize) {
        while self.phases.len() < variables {
            // The first variables are those of the slots, and a true one says more than a false one.
            self.phases.push(true);
            self.assignment.add_variable();
            self.analysis.add_variable();
            self.order.add_variable();
        }
    }

    /// What holds stays, as far as the clause allows.
    pub fn add(&mut self, literals: &[i32]) {
        let mut clause = std::mem::take(&mut self.clause);
        clause.clear();
        clause
            .extend(literals.iter().map(|&lit| Lit::new(lit.unsigned_abs() as usize - 1, lit > 0)));
        clause.sort_unstable();
        clause.dedup();
        let is_false = clause.iter().all(|&lit| self.assignment.is_false(lit));
        if is_false || matches!(clause[..], [unit] if self.assignment.value(unit).is_some()) {
            let level = self.assignment.latest_level(&clause);
            if level == 0 {
                self.is_refuted |= is_false;
                return;
            }
            self.conflicts += 1;
            clause.iter().for_each(|lit| self.order.bump(lit.variable()));
            self.undo(&[level]);
        }
        if clause.iter().take(2).any(|&lit| self.assignment.is_false(lit)) {
            clause.sort_by_key(|&lit| self.assignment.is_false(lit));
        }
        let reason = self.assignment.attach(&clause);
        match clause[..] {
            [unit] => self.assignment.imply(unit, reason),
            _ => self.assignment.revisit(clause[1]),
        }
        self.clause = clause;
    }

    /// It pauses after so many more `ticks`, and at `max_conflicts` in all.
    pub fn solve(&mut self, ticks: u64, max_conflicts: u64, deadline: &Deadline) -> Outcome {
        let (until, mut next_clock) = (self.assignment.ticks.saturating_add(ticks), 0);
        while !self.is_refuted {
            if self.assignment.ticks >= next_clock {
                if deadline.has_passed() {
                    return Outcome::Unknown;
                }
                next_clock = self.assignment.ticks + CLOCK_INTERVAL;
            }
            if let Err(conflict) = self.assignment.propagate() {
                self.resolve(&conflict);
                if !self.is_refuted
                    && (self.assignment.ticks >= until || self.conflicts >= max_conflicts)
                {
                    return Outcome::Unknown;
                }
            } else if !self.decide() {
                let holds = |variable| !self.assignment.is_false(Lit::new(variable, true));
                let dimacs =
                    |variable| (variable as i32 + 1) * if holds(variable) { 1 } else { -1 };
                return Outcome::Satisfiable((0..self.phases.len()).map(dimacs).collect());
            }
        }
        Outcome::Unsatisfiable
    }

    /// Returns false if every variable has a value.
    fn decide(&mut self) -> bool {
        while let Some(variable) = self.order.pop() {
            let lit = Lit::new(variable, self.phases[variable]);
            if self.assignment.value(lit).is_none() {
                self.decisions.push(self.assignment.decide(lit));
                return true;
            }
        }
        false
    }

    fn resolve(&mut self, conflict: &[Lit]) {
        let level = self.assignment.latest_level(conflict);
        if level == 0 {
            self.is_refuted = true;
            return;
        }
        self.conflicts += 1;
        let learnt = self.analysis.learn(conflict, &self.assignment, &mut self.order);
        self.order.decay();
        let mut levels = self.latest_levels(MAX_BACKJUMP);
        let implied_at = learnt.get(1).map_or(0, |&lit| self.assignment.level(lit));
        levels.retain(|&other| other > implied_at);
        levels.push(level);
        self.undo(&levels);
        let reason = self.assignment.attach(&learnt);
        self.assignment.imply(learnt[0], reason);

        if self.conflicts - self.restarted_at
            >= RESTART_INTERVAL << (self.restarts + 1).trailing_zeros()
        {
            (self.restarts, self.restarted_at) = (self.restarts + 1, self.conflicts);
            let mut levels = self.latest_levels(RESTART_DEPTH);
            if self.restarts.is_multiple_of(2) {
                let causes = learnt[1..].iter().rev().take(RESTART_CAUSES);
                levels.extend(causes.map(|&lit| self.assignment.level(lit)));
            }
            self.undo(&levels);
        }
    }

    /// At most `count` that still stand.
    fn latest_levels(&mut self, count: usize) -> Vec<u32> {
        let latest = std::iter::from_fn(|| self.decisions.pop());
        let standing = latest.filter(|&level| !self.assignment.lits_of(level).is_empty());
        let levels: Vec<u32> = standing.take(count).collect();
        self.decisions.extend(levels.iter().rev());
        levels
    }

    fn undo(&mut self, levels: &[u32]) {
        for lit in self.assignment.undo(levels) {
            self.phases[lit.variable()] = lit.is_positive();
            self.order.push(lit.variable());
        }
    }
}
