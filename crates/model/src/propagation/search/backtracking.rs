//! Backtracking for slots with many values.
//!
//! It guesses where there are the most constraints and failed guesses for each candidate that is left. Under a deep pile of
//! guesses, it could never get back to a wrong one near the top. So until it has found a board, it then starts again.

use super::{Search, Stop};
use crate::Value;
use crate::deduction::{Contradiction, Deduced, Deducer, Mark};
use crate::propagation::queue::Call;
use crate::propagation::watches::{Part, Wake};
use crate::propagation::{ModelDeducer, RANKS, STEP};

/// About a tenth of a second. A SAT solver seldom beats it on a board that takes less.
const HEAD_START: u64 = 30_000_000;
/// How many failed guesses count as much as one constraint.
const FAILURES_PER_CONSTRAINT: usize = 5;
/// A restart needs this many guesses on the pile, and this many failures at first.
const DEEP: usize = 12;
const FIRST_PATIENCE: u64 = 50;

struct Guess {
    before: Mark,
    slot: usize,
    value: Value,
    /// How many slots were listed as open when it was made.
    open: usize,
}

pub struct Backtracking<'a> {
    deducer: ModelDeducer<'a>,
    guesses: Vec<Guess>,
    /// All slots. Those after the first `open` have a value.
    slots: Vec<u32>,
    open: usize,
    /// For each slot, its constraints and failures. They are worked out at the first guess.
    weights: Vec<f32>,
    /// The slot of the latest guess, or of its reversal.
    latest: usize,
    /// The failures since the latest restart, and how many call for another.
    failures: u64,
    patience: u64,
    /// After a restart, what it draws random bits from.
    random: Option<u64>,
    stop: Stop,
}

impl<'a> Backtracking<'a> {
    pub fn new(deducer: ModelDeducer<'a>) -> Backtracking<'a> {
        let slots = deducer.store.slots.len();
        Backtracking {
            deducer,
            guesses: Vec::new(),
            slots: (0..slots as u32).collect(),
            open: slots,
            weights: Vec::new(),
            latest: 0,
            failures: 0,
            patience: FIRST_PATIENCE,
            random: None,
            stop: Stop::Paused,
        }
    }

    /// Returns false if its work reached `until` first.
    fn propagate(&mut self, until: u64) -> Deduced<bool> {
        self.deducer.subscribe_until(until);
        // A part that need not hear of the next so many changes.
        let (mut author, mut own_changes) = (0, 0);
        while self.deducer.store.stats.work < until {
            let ModelDeducer { constraints, store, watches, queue, has_changed, .. } =
                &mut self.deducer;
            store.stats.work += STEP;
            if let Some(slot) = store.next_change() {
                let spared = if own_changes > 0 { author } else { u32::MAX };
                (own_changes, *has_changed) = (own_changes - usize::from(own_changes > 0), true);
                store.spend(watches.of(slot).len());
                for &wake in watches.of(slot) {
                    match wake {
                        Wake::Later { part, .. } if part == spared => {}
                        Wake::Later { part, rank } => {
                            queue.push(rank as usize, Call::Examine { part })
                        }
                        Wake::Settled { .. } if store.value(slot).is_none() => {}
                        Wake::Now { constraint, tag } | Wake::Settled { constraint, tag } => {
                            constraints[constraint as usize]
                                .constraint
                                .notice(tag as usize, store)?
                        }
                    }
                }
            } else if let Some((_, Call::Examine { part })) = queue.pop(RANKS) {
                let (Part { constraint, own, is_thorough, .. }, before) =
                    (watches.parts[part as usize], store.mark());
                constraints[constraint as usize].constraint.propagate(own as usize, store)?;
                (author, own_changes) =
                    (part, if is_thorough { store.mark().0 - before.0 } else { 0 });
            } else if !self.deducer.look_again() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn choose(&mut self) -> Option<usize> {
        let ModelDeducer { store, watches, .. } = &mut self.deducer;
        let weight = |slot: usize| (FAILURES_PER_CONSTRAINT * (1 + watches.of(slot).len())) as f32;
        self.weights.extend((self.weights.len()..self.slots.len()).map(weight));
        store.spend(2 * self.open);
        let (mut best, mut index) = ((0.0, None), 0);
        while index < self.open {
            let slot = self.slots[index] as usize;
            let candidates = store.count_candidates(slot);
            if candidates == 1 {
                self.open -= 1;
                self.slots.swap(index, self.open);
                continue;
            }
            let score = self.weights[slot] / candidates as f32;
            if score > best.0 {
                best = (score, Some(slot));
            }
            index += 1;
        }
        best.1
    }

    /// Extreme values go first, which leaves the middle ones for the last slots of a sum.
    fn guess(&mut self, slot: usize) -> Deduced {
        let (least, most) = self.deducer.store.bounds(slot);
        let takes_most = self.random.as_mut().is_some_and(|state| {
            // Knuth's linear congruential generator, whose top bit is the best.
            *state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            *state >> 63 == 1
        });
        let value = if takes_most { most } else { least } as Value;
        self.guesses.push(Guess { before: self.deducer.mark(), slot, value, open: self.open });
        self.latest = slot;
        self.deducer.assign(slot, value)
    }

    fn reverse(&mut self, Guess { before, slot, value, open }: Guess) -> Deduced {
        self.failures += 1;
        self.weights[self.latest] += 1.0;
        self.deducer.undo(before);
        (self.open, self.latest) = (open, slot);
        self.deducer.exclude(slot, value)
    }

    /// Failures so deep down say little about where to begin, so they are forgotten.
    fn restart(&mut self) -> Deduced {
        self.rewind();
        self.weights.clear();
        self.random.get_or_insert(0);
        (self.failures, self.patience) = (0, self.patience + self.patience / 32);
        Ok(())
    }
}

impl<'a> Search<'a> for Backtracking<'a> {
    fn advance(&mut self, until: u64) -> Stop {
        let mut state = if self.stop == Stop::Paused { Ok(()) } else { Err(Contradiction) };
        self.stop = loop {
            state = match state.and_then(|()| self.propagate(until)) {
                Ok(true) if self.failures >= self.patience && self.guesses.len() >= DEEP => {
                    self.restart()
                }
                Ok(true) => match self.choose() {
                    Some(slot) => self.guess(slot),
                    None => {
                        self.patience = u64::MAX;
                        break Stop::Full;
                    }
                },
                Ok(false) => break Stop::Paused,
                Err(Contradiction) => match self.guesses.pop() {
                    Some(guess) => self.reverse(guess),
                    None => break Stop::Exhausted,
                },
            };
        };
        self.stop
    }

    fn head_start(&self) -> u64 {
        HEAD_START
    }

    fn rewind(&mut self) {
        if let Some(first) = self.guesses.drain(..).next() {
            self.deducer.undo(first.before);
            (self.open, self.stop) = (first.open, Stop::Paused);
        }
    }

    fn deducer(&mut self) -> &mut ModelDeducer<'a> {
        &mut self.deducer
    }
}
