//! The literals that hold, in the order in which they came to, each with its cause.

use super::Lit;
use super::clauses::Clause;
use crate::deduction::Mark;
use crate::propagation::Probe;
use crate::{Fact, Store};

/// A call of a propagator.
#[derive(Clone, Copy)]
pub struct Call {
    pub constraint: u32,
    pub tag: u32,
    /// The trail's length when it began.
    pub began: u32,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Decision,
    /// A learned clause of one literal.
    Unit,
    Clause(Clause),
    Call(Call),
}

#[derive(Clone, Copy)]
pub struct Assignment {
    /// Its place on the trail, or [`OPEN`].
    pub position: u32,
    pub level: u32,
    pub cause: Cause,
}

const OPEN: u32 = u32::MAX;

/// A decision, which begins a level.
#[derive(Clone, Copy)]
pub struct Level {
    pub start: usize,
    pub before: Mark,
    /// Whether all full boards with the slot's other value have been found.
    pub is_reversed: bool,
}

pub struct Trail {
    pub lits: Vec<Lit>,
    /// How many of them the clauses and the propagators have heard of.
    pub propagated: usize,
    pub levels: Vec<Level>,
    pub of_slot: Vec<Assignment>,
}

impl Trail {
    pub fn new(slots: usize) -> Trail {
        Trail {
            lits: Vec::with_capacity(slots),
            propagated: 0,
            levels: Vec::new(),
            of_slot: vec![Assignment { position: OPEN, level: 0, cause: Cause::Decision }; slots],
        }
    }

    /// Its slot must be open.
    #[inline]
    pub fn assign(&mut self, lit: Lit, cause: Cause, store: &mut Store) {
        store.write(lit.slot(), 1 << lit.value());
        store.next_change();
        self.push(lit, cause);
    }

    /// Takes over the slots that the store has settled.
    #[inline(always)]
    pub fn adopt(&mut self, cause: Cause, store: &mut Store) {
        while let Some(slot) = store.next_change() {
            self.push(Lit::holding(slot, store), cause);
        }
    }

    #[inline]
    fn push(&mut self, lit: Lit, cause: Cause) {
        let (position, level) = (self.lits.len() as u32, self.levels.len() as u32);
        self.of_slot[lit.slot()] = Assignment { position, level, cause };
        self.lits.push(lit);
    }

    pub fn decide(&mut self, lit: Lit, is_reversed: bool, store: &mut Store) {
        self.levels.push(Level { start: self.lits.len(), before: store.mark(), is_reversed });
        self.assign(lit, Cause::Decision, store);
    }

    /// Goes back to the end of a level, and shows each literal that no longer holds to `undone`.
    #[inline]
    pub fn backtrack(&mut self, level: usize, store: &mut Store, mut undone: impl FnMut(Lit)) {
        let Some(&Level { start, before, .. }) = self.levels.get(level) else { return };
        store.undo(before);
        for lit in self.lits.drain(start..) {
            self.of_slot[lit.slot()].position = OPEN;
            undone(lit);
        }
        self.levels.truncate(level);
        self.propagated = start;
    }
}

/// What a propagator is asked to explain, with the board as it was when its call began.
pub struct Inference<'a> {
    /// The tag of the notice, or the number of the part.
    pub tag: usize,
    /// What it made hold, or tried to. It is [`Fact::FALSE`] if it reported a contradiction.
    pub conclusion: Fact,
    pub(super) began: u32,
    pub(super) trail: &'a Trail,
    pub(super) store: &'a Store<'a>,
    /// The negations of the premises.
    pub(super) clause: &'a mut Vec<Lit>,
}

impl Inference<'_> {
    /// A number that is higher the later a fact was decided. It is 0 for a constant.
    #[inline]
    pub fn time(&self, fact: Fact) -> u32 {
        fact.slot().map_or(0, |slot| self.trail.of_slot[slot].position.saturating_add(1))
    }

    /// The [time](Inference::time) up to which nothing rests on a decision.
    #[inline]
    pub fn first_guess(&self) -> u32 {
        self.trail.levels.first().map_or(self.began, |level| level.start as u32)
    }

    /// As [`Store::narrow_bits`] was.
    #[inline(always)]
    pub fn bits(&self, slot: usize) -> u64 {
        let was_open = self.trail.of_slot.get(slot).is_some_and(|own| own.position >= self.began);
        self.store.narrow_bits(slot) | (u64::from(was_open) * 0b11)
    }

    /// Whether a slot had the value 1 by this [time](Inference::time).
    #[inline(always)]
    pub fn had_one(&self, slot: usize, time: u32) -> bool {
        self.trail
            .of_slot
            .get(slot)
            .is_some_and(|own| (own.position < time) & (self.store.narrow_bits(slot) == 0b10))
    }

    /// Whether a fact held, unless that was open.
    #[inline(always)]
    pub fn truth(&self, fact: Fact) -> Option<bool> {
        (self.held(fact) | self.held(!fact)).then_some(self.held(fact))
    }

    #[inline(always)]
    pub fn held(&self, fact: Fact) -> bool {
        self.passed(self.store.probe(fact))
    }

    #[inline(always)]
    pub fn passed(&self, probe: Probe) -> bool {
        self.bits(probe.slot()) & !probe.allowed == 0
    }

    /// Whether the conclusion says that a fact holds.
    #[inline(always)]
    pub fn concludes(&self, fact: Fact) -> bool {
        self.makes_pass(self.store.probe(fact))
    }

    #[inline(always)]
    pub fn makes_pass(&self, probe: Probe) -> bool {
        (self.conclusion.slot() == Some(probe.slot()))
            & (probe.allowed & 0b11 == 1 << self.conclusion.value)
    }

    /// Makes a premise of a slot's value, if it had one.
    #[inline(always)]
    pub fn rests_on_slot(&mut self, slot: usize) {
        if self.trail.of_slot.get(slot).is_some_and(|own| own.position < self.began) {
            self.clause.push(!Lit::holding(slot, self.store));
        }
    }

    /// Makes a premise of each of the `facts` that was decided, or of its negation: whichever held.
    #[inline(always)]
    pub fn rests_on(&mut self, facts: impl IntoIterator<Item = Fact>) {
        facts.into_iter().filter_map(Fact::slot).for_each(|slot| self.rests_on_slot(slot));
    }
}
