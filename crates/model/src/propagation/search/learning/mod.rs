//! Conflict-driven clause learning over the model's propagators, for slots with two values.
//!
//! It is a SAT solver whose constraints stay whole: no formula is built, and a propagator gives the clause behind an
//! inference only when a conflict rests on it.

mod analysis;
mod clauses;
mod lit;
mod order;
mod trail;

use super::{Search, Stop};
use crate::Fact;
use crate::deduction::{Contradiction, Deduced};
use crate::propagation::watches::{Part, Wake};
use crate::propagation::{ModelDeducer, RANKS, STEP, queue};
use analysis::Analysis;
use clauses::WatchedClauses;
use lit::Lit;
use order::Order;
pub use trail::Inference;
use trail::{Call, Cause, Trail};

/// A jump over more levels than this would undo much unrelated work, so the search goes back only one.
const MAX_JUMP: usize = 100;
/// A millisecond or two.
const HEAD_START: u64 = 500_000;
/// For each slot. Most puzzles are solved with less.
const WORK_BEFORE_REFUTING: u64 = 100;
const MAX_REFUTATION_PRICE: u64 = 8;
const CONFLICTS_BETWEEN_RESTARTS: u64 = 100;
/// How many learned clauses are kept at first, and how many more after each reduction.
const FIRST_ROOM: usize = 1000;
const MORE_ROOM: usize = 200;

pub struct Learning<'a> {
    deducer: ModelDeducer<'a>,
    clauses: WatchedClauses,
    trail: Trail,
    order: Order,
    analysis: Analysis,
    /// The level of the latest reversed decision. To jump below it would lose track of the boards that were found.
    floor: usize,
    /// Why it stopped last.
    stop: Stop,
    conflicts_to_restart: u64,
    room: usize,
    /// The work at which the constraints may next look at the whole board, and whether a conflict calls for that.
    next_refutation: u64,
    has_conflicted: bool,
    /// How many times its own work must pay for the next such look that finds nothing.
    refutation_price: u64,
}

impl<'a> Learning<'a> {
    pub fn new(mut deducer: ModelDeducer<'a>) -> Learning<'a> {
        let ModelDeducer { constraints, store, .. } = &mut deducer;
        let slots = store.slots.len();
        let (mut clauses, mut trail) = (WatchedClauses::new(slots), Trail::new(slots));
        let mut stop = Stop::Paused;
        trail.adopt(Cause::Unit, store);
        for entry in constraints.extract_if(.., |entry| entry.constraint.as_clauses().is_some()) {
            let plain = entry.constraint.as_clauses();
            if plain.is_some_and(|plain| clauses.load(plain, &mut trail, store).is_err()) {
                stop = Stop::Exhausted;
            }
        }
        let mut analysis = Analysis::default();
        analysis.is_seen.resize(slots, false);
        Learning {
            deducer,
            order: Order::new(&clauses.occurrences()),
            clauses,
            trail,
            analysis,
            floor: 0,
            stop,
            conflicts_to_restart: CONFLICTS_BETWEEN_RESTARTS,
            room: FIRST_ROOM,
            next_refutation: WORK_BEFORE_REFUTING * slots as u64,
            refutation_price: 1,
            has_conflicted: false,
        }
    }

    /// Returns false if its work reached `until` first. A contradiction leaves its false literals for the analysis.
    fn propagate(&mut self, until: u64) -> Deduced<bool> {
        while self.deducer.store.stats.work < until {
            self.deducer.store.stats.work += STEP;
            if let Some(&lit) = self.trail.lits.get(self.trail.propagated) {
                self.trail.propagated += 1;
                self.wake(lit)?;
            } else if let Some((_, queue::Call::Examine { part })) = self.deducer.queue.pop(RANKS) {
                let Part { constraint, own, .. } = self.deducer.watches.parts[part as usize];
                let ModelDeducer { constraints, store, .. } = &mut self.deducer;
                let outcome =
                    constraints[constraint as usize].constraint.propagate(own as usize, store);
                self.account(constraint, own, outcome)?;
            } else if !self.deducer.look_again() {
                return self.refute().map(|()| true);
            }
        }
        Ok(false)
    }

    /// A look that finds nothing must be paid for by other work.
    fn refute(&mut self) -> Deduced {
        let ModelDeducer { constraints, store, .. } = &mut self.deducer;
        let before = store.stats.work;
        if !self.has_conflicted || before < self.next_refutation {
            return Ok(());
        }
        self.has_conflicted = false;
        store.spend(constraints.len());
        let Some(facts) = constraints.iter_mut().find_map(|entry| entry.constraint.refute(store))
        else {
            self.next_refutation =
                store.stats.work + self.refutation_price * (store.stats.work - before);
            self.refutation_price = MAX_REFUTATION_PRICE.min(2 * self.refutation_price);
            return Ok(());
        };
        self.refutation_price = 1;
        self.analysis.reason.extend(facts.into_iter().filter_map(|fact| Lit::of(!fact)));
        Err(Contradiction)
    }

    #[inline]
    fn wake(&mut self, lit: Lit) -> Deduced {
        if let Err(clause) = self.clauses.propagate(!lit, &mut self.trail, &mut self.deducer.store)
        {
            self.analysis.reason.extend(self.clauses.lits(clause));
            return Err(Contradiction);
        }
        self.deducer.has_changed = true;
        for index in self.deducer.watches.range(lit.slot()) {
            let ModelDeducer { constraints, store, watches, queue, .. } = &mut self.deducer;
            match watches.wakes[index] {
                Wake::Now { constraint, tag } | Wake::Settled { constraint, tag } => {
                    let outcome =
                        constraints[constraint as usize].constraint.notice(tag as usize, store);
                    self.account(constraint, tag, outcome)?;
                }
                Wake::Later { part, rank } => {
                    queue.push(rank as usize, queue::Call::Examine { part })
                }
            }
        }
        Ok(())
    }

    /// Puts what a call has inferred on the trail.
    #[inline(always)]
    fn account(&mut self, constraint: u32, tag: u32, outcome: Deduced) -> Deduced {
        let call = Call { constraint, tag, began: self.trail.lits.len() as u32 };
        self.trail.adopt(Cause::Call(call), &mut self.deducer.store);
        outcome.inspect_err(|_| self.load_conflict(call))
    }

    #[inline(never)]
    fn load_conflict(&mut self, call: Call) {
        let store = &mut self.deducer.store;
        let refused = store.refused.take().map(|slot| !Lit::holding(slot, store));
        if !self.trail.levels.is_empty() {
            self.analysis.reason.extend(refused);
            self.ask(call, refused.map_or(Fact::FALSE, Lit::fact));
        }
    }

    fn backtrack(&mut self, level: usize) {
        self.trail.backtrack(level, &mut self.deducer.store, |lit| self.order.reopen(lit));
        self.deducer.queue.clear();
    }

    /// Leaves a level under which all boards have been found. Returns false if that is all of them.
    fn reverse(&mut self) -> bool {
        let Some(level) = self.trail.levels.iter().rposition(|level| !level.is_reversed) else {
            return false;
        };
        let decision = self.trail.lits[self.trail.levels[level].start];
        self.backtrack(level);
        self.trail.decide(!decision, true, &mut self.deducer.store);
        self.floor = level + 1;
        true
    }

    /// Learns from a conflict and gets out of it. Returns false if there is no way out.
    #[inline(never)]
    fn resolve(&mut self) -> bool {
        let level_of = |trail: &Trail, lit: &Lit| trail.of_slot[lit.slot()].level as usize;
        // A propagator may find a contradiction later than it arose.
        let level =
            self.analysis.reason.iter().map(|lit| level_of(&self.trail, lit)).max().unwrap_or(0);
        self.backtrack(level);
        if level <= self.floor {
            self.analysis.reason.clear();
            return self.reverse();
        }
        self.analyse();
        self.has_conflicted = true;
        let learned = std::mem::take(&mut self.analysis.learned);
        let glue = learned
            .iter()
            .fold(0u64, |levels, lit| levels | 1 << (level_of(&self.trail, lit) % 64))
            .count_ones();
        let target = learned.get(1).map_or(0, |lit| level_of(&self.trail, lit)).max(self.floor);
        self.backtrack(if level - target > MAX_JUMP && target > 0 { level - 1 } else { target });
        let cause = match learned.len() {
            1 => Cause::Unit,
            _ => Cause::Clause(self.clauses.learn(&learned, glue)),
        };
        self.trail.assign(learned[0], cause, &mut self.deducer.store);
        self.analysis.learned = learned;
        self.conflicts_to_restart = self.conflicts_to_restart.saturating_sub(1);
        true
    }

    fn restart(&mut self) {
        self.backtrack(self.floor);
        self.conflicts_to_restart = CONFLICTS_BETWEEN_RESTARTS;
        if self.clauses.learned() > self.room {
            self.room += MORE_ROOM;
            self.clauses.reduce();
            // No analysis needs to resolve a literal at the floor or below.
            for lit in &self.trail.lits {
                self.trail.of_slot[lit.slot()].cause = Cause::Decision;
            }
        }
    }
}

impl<'a> Search<'a> for Learning<'a> {
    fn advance(&mut self, until: u64) -> Stop {
        let mut goes_on = match self.stop {
            Stop::Full => self.reverse(),
            Stop::Exhausted => false,
            Stop::Paused => true,
        };
        self.deducer.subscribe_until(until);
        self.stop = loop {
            if !goes_on {
                break Stop::Exhausted;
            }
            match self.propagate(until) {
                Ok(true) if self.conflicts_to_restart == 0 => self.restart(),
                Ok(true) => match self.order.next(&mut self.deducer.store) {
                    Some(lit) => self.trail.decide(lit, false, &mut self.deducer.store),
                    None => break Stop::Full,
                },
                Ok(false) => break Stop::Paused,
                Err(Contradiction) => goes_on = self.resolve(),
            }
        };
        self.stop
    }

    fn head_start(&self) -> u64 {
        HEAD_START
    }

    fn rewind(&mut self) {
        if !self.trail.levels.is_empty() {
            self.backtrack(0);
            (self.floor, self.stop) = (0, Stop::Paused);
        }
    }

    fn deducer(&mut self) -> &mut ModelDeducer<'a> {
        &mut self.deducer
    }

    #[cfg(test)]
    fn reasons(&mut self) -> Vec<Vec<Fact>> {
        let mut reasons = vec![self.analysis.learned.clone()];
        for (position, lit) in self.trail.lits.clone().into_iter().enumerate() {
            let own = self.trail.of_slot[lit.slot()];
            if own.level > 0 && !matches!(own.cause, Cause::Decision) {
                self.load_reason(lit);
                let is_earlier = |other: &Lit| self.trail.lits[..position].contains(&!*other);
                assert!(self.analysis.reason.iter().all(is_earlier), "a premise did not hold");
                reasons.push(self.analysis.reason.drain(..).chain([lit]).collect());
            }
        }
        let facts = |lits: Vec<Lit>| lits.into_iter().map(Lit::fact).collect();
        let mut reasons: Vec<_> =
            reasons.into_iter().filter(|lits| !lits.is_empty()).map(facts).collect();
        let is_propagated =
            self.deducer.subscribing.is_none() && self.trail.propagated == self.trail.lits.len();
        if is_propagated && self.stop == Stop::Paused {
            let ModelDeducer { constraints, store, .. } = &mut self.deducer;
            let refutations =
                constraints.iter_mut().filter_map(|entry| entry.constraint.refute(store));
            reasons.extend(refutations.map(|facts| facts.into_iter().map(|fact| !fact).collect()));
        }
        reasons
    }
}
