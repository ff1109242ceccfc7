//! The candidates of all slots, and the trail that undoes their changes.

use std::rc::Rc;

use itertools::Itertools;

use super::technique::{RANKS, Technique};
use super::{Lit, Source};
use crate::deduction::{Contradiction, Deduced, Mark, Purpose, RuleStats};
use crate::expression::Wording;
use crate::model::Entry;
use crate::{Fact, Origin, Slot, Value};

mod infer;
mod probe;
mod replay;

pub use probe::Probe;

pub struct Store<'a> {
    pub slots: &'a [Slot],
    /// For each slot, `stride` words with a bit for each candidate. After the answer's slots come one for constants, and those of a decomposition.
    words: Vec<u64>,
    stride: usize,
    trail: Vec<Change>,
    /// What made each stretch of the trail, from a search's first decision on.
    pub(super) causes: Vec<Cause>,
    /// The decisions that stand.
    pub(super) level: u32,
    /// The propagators' own numbers, and what each was before it changed.
    memory: Vec<u64>,
    memory_trail: Vec<(u32, u64)>,
    /// How much of the trail has woken its propagators.
    reported: usize,
    /// The slot that the latest silent inference would have left with no value.
    pub(super) refused: Option<usize>,
    pub stats: RuleStats,
    /// Whether it goes as a person would, with the easiest technique first.
    is_grading: bool,
    /// Whether an inference needs no reason and changes one word, so that it can take the short way.
    is_silent: bool,
    replay: Option<replay::Replay>,
    /// Of the constraint that is being propagated. It is kept only while grading.
    origin: Origin,
    wording: Option<Rc<Wording>>,
    /// An inference of a higher rank than this has to wait for its turn.
    rank: usize,
    /// The lowest rank of those that the present call has left waiting.
    pub(super) waiting: Option<usize>,
    /// The ranks and tags of the notices that the present call has asked for.
    pub(super) reminders: Vec<(usize, usize)>,
}

/// A word of candidates that was changed, and what it was before.
#[derive(Clone, Copy)]
pub(super) struct Change {
    pub word: u32,
    /// Its place among the causes, if there are any.
    pub cause: u32,
    pub before: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub before: Mark,
    pub level: u32,
    pub source: Source,
}

/// Numbers that a propagator keeps in the store, so that they are undone with the board.
#[derive(Clone, Copy, Default)]
pub struct Memory(usize);

impl<'a> Store<'a> {
    pub(super) fn new(slots: &'a [Slot], purpose: Purpose) -> Store<'a> {
        let greatest = slots.iter().map(|slot| *slot.domain.values().end()).max().unwrap_or(0);
        let stride = usize::from(greatest) / 64 + 1;
        let mut store = Store {
            slots,
            words: vec![0; (slots.len() + 1) * stride],
            memory: Vec::new(),
            is_silent: purpose == Purpose::Search && stride == 1,
            replay: None,
            stride,
            trail: Vec::with_capacity(2 * slots.len()),
            memory_trail: Vec::with_capacity(4 * slots.len()),
            reported: 0,
            causes: Vec::new(),
            level: 0,
            refused: None,
            stats: RuleStats::new(&[], purpose == Purpose::Explain),
            is_grading: purpose != Purpose::Search,
            origin: Origin::new("", ""),
            wording: None,
            rank: RANKS,
            waiting: None,
            reminders: Vec::new(),
        };
        for (index, slot) in slots.iter().enumerate() {
            let values = slot.given.map_or(slot.domain.values(), |given| given..=given);
            let (least, most) = (usize::from(*values.start()), usize::from(*values.end()));
            match stride {
                1 => store.words[index] = between(least, most, 0),
                _ => (0..stride).for_each(|word| {
                    store.words[index * stride + word] = between(least, most, word)
                }),
            }
            // A value that is there from the start wakes propagators too.
            if least == most {
                let word = index * stride + least / 64;
                store.trail.push(Change { word: word as u32, cause: 0, before: store.words[word] });
            }
            if least == most && slot.given.is_none() {
                store.note_only_value(index);
            }
        }
        store.words[slots.len() * stride] = 1;
        store
    }

    /// Begins a call of a constraint while grading.
    pub(super) fn enter(&mut self, entry: &Entry, rank: usize) {
        (self.origin, self.rank) = (entry.origin, rank);
        self.wording.clone_from(&entry.wording);
    }

    /// A further slot of the values 0 and 1.
    pub(super) fn add_slot(&mut self) -> usize {
        self.words.extend((0..self.stride).map(|word| if word == 0 { 0b11 } else { 0 }));
        self.words.len() / self.stride - 1
    }

    /// Which slots are open cannot be predicted, so each is written, and then perhaps overwritten.
    pub(super) fn open_slots(&self) -> Vec<usize> {
        let (mut open, mut len) = (vec![0; self.words.len() / self.stride], 0);
        for slot in 0..open.len() {
            (open[len], len) = (slot, len + usize::from(self.value(slot).is_none()));
        }
        open.truncate(len);
        open
    }

    /// How many words all slots take.
    pub(crate) fn words(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    pub(crate) fn slot_of(&self, word: usize) -> usize {
        if self.stride == 1 { word } else { word / self.stride }
    }

    /// The literals of which one holds exactly if a fact does.
    #[inline]
    pub(super) fn lits(&self, fact: Fact) -> impl Iterator<Item = Lit> + use<> {
        let (slot, stride) = (fact.slot().unwrap_or(self.slots.len()), self.stride);
        (0..stride).map(move |word| Lit::new(slot * stride + word, fact.allowed(word)))
    }

    #[inline(always)]
    pub(super) fn has_lost(&self, lit: Lit) -> bool {
        self.words[lit.word as usize] & lit.values == 0
    }

    /// Leaves a slot the values of those literals that are about it, unless it has none of them.
    #[inline(always)]
    pub(super) fn keep_one_of(&mut self, slot: usize, lits: &[Lit]) -> Deduced {
        let values = |word: usize| {
            lits.iter().fold(0, |values, lit| {
                values | if lit.word as usize == word { lit.values } else { 0 }
            })
        };
        if self.stride > 1 {
            return self.keep_one_of_many(slot, &values);
        }
        let left = self.words[slot] & values(slot);
        (left != 0).then(|| self.write(slot, left)).ok_or(Contradiction)
    }

    #[inline(never)]
    fn keep_one_of_many(&mut self, slot: usize, values: &dyn Fn(usize) -> u64) -> Deduced {
        let first = slot * self.stride;
        self.narrow(slot, |word| values(first + word)).inspect_err(|_| self.refused = None)
    }

    /// What sentences call the constraint that is being propagated.
    pub fn name(&self) -> Origin {
        self.origin
    }

    /// Whether the techniques that only a person needs are wanted too.
    #[inline]
    pub fn is_grading(&self) -> bool {
        self.is_grading
    }

    /// Whether a technique has its turn. If not, the present call is made again when it has.
    pub fn is_due(&mut self, technique: &Technique) -> bool {
        let is_due = technique.rank() <= self.rank;
        if !is_due {
            self.waiting = self.waiting.into_iter().chain([technique.rank()]).min();
        }
        is_due
    }

    /// Asks for `notice(tag)` once no easier technique than this one has anything to say. Only for grading.
    pub fn remind(&mut self, technique: &Technique, tag: usize) {
        self.reminders.push((technique.rank(), tag));
    }

    /// How many words a slot's candidates take.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The candidates from 64 times `word` on, as bits.
    #[inline]
    pub fn bits(&self, slot: usize, word: usize) -> u64 {
        self.words[slot * self.stride + word]
    }

    /// The same where all values are below 64.
    #[inline]
    pub fn narrow_bits(&self, slot: usize) -> u64 {
        self.words[slot]
    }

    #[inline]
    pub fn count_candidates(&self, slot: usize) -> u32 {
        // Not every x86-64 has an instruction for this.
        static ONES: [u8; 1024] = {
            let (mut ones, mut bits) = ([0; 1024], 0);
            while bits < ones.len() {
                ones[bits] = bits.count_ones() as u8;
                bits += 1;
            }
            ones
        };
        match self.words[slot] {
            bits @ ..1024 if self.stride == 1 => ONES[bits as usize].into(),
            _ => (0..self.stride).map(|word| self.bits(slot, word).count_ones()).sum(),
        }
    }

    #[inline]
    pub fn allows(&self, slot: usize, value: Value) -> bool {
        let (word, bit) = (usize::from(value) / 64, value % 64);
        word < self.stride && self.bits(slot, word) >> bit & 1 == 1
    }

    /// The candidates, in rising order.
    pub fn values(&self, slot: usize) -> impl Iterator<Item = Value> + Clone {
        (0..self.stride).flat_map(move |word| {
            let mut rest = self.bits(slot, word);
            std::iter::from_fn(move || {
                let bit = (rest != 0).then(|| rest.trailing_zeros())?;
                rest &= rest - 1;
                Some((64 * word) as Value + bit as Value)
            })
        })
    }

    /// The least and the greatest candidate.
    #[inline]
    pub(crate) fn bounds(&self, slot: usize) -> (usize, usize) {
        let words = &self.words[slot * self.stride..][..self.stride];
        let first = words.iter().position(|&bits| bits != 0).unwrap_or(0);
        let last = words.iter().rposition(|&bits| bits != 0).unwrap_or(0);
        (
            64 * first + words[first].trailing_zeros() as usize,
            64 * last + (words[last] | 1).ilog2() as usize,
        )
    }

    /// For a propagator that serves search alone.
    #[inline]
    pub(crate) fn keep_between(&mut self, slot: usize, least: usize, most: usize) -> Deduced {
        self.narrow(slot, |word| between(least, most, word))
    }

    /// The slot's value, unless it is open.
    #[inline(always)]
    pub fn value(&self, slot: usize) -> Option<Value> {
        if self.stride > 1 {
            return self.wide_value(slot);
        }
        let bits = self.words[slot];
        (bits & bits.wrapping_sub(1) == 0).then(|| bits.trailing_zeros() as Value)
    }

    #[cold]
    #[inline(never)]
    fn wide_value(&self, slot: usize) -> Option<Value> {
        let (least, most) = self.bounds(slot);
        (least == most).then_some(least as Value)
    }

    /// Whether a fact holds, unless that is still open.
    #[inline(always)]
    pub fn truth(&self, fact: Fact) -> Option<bool> {
        match fact.slot() {
            Some(slot) if self.stride == 1 && fact.value < 64 => {
                let (bits, own) = (self.words[slot], 1 << fact.value);
                (bits == own || bits & own == 0).then_some((bits == own) == fact.is_positive)
            }
            _ => self.wide_truth(fact),
        }
    }

    #[inline]
    fn wide_truth(&self, fact: Fact) -> Option<bool> {
        match fact.slot() {
            Some(slot) if !self.allows(slot, fact.value) => Some(!fact.is_positive),
            Some(slot) => self.value(slot).map(|_| fact.is_positive),
            None => Some(fact.is_positive),
        }
    }

    #[inline(always)]
    pub fn is_true(&self, fact: Fact) -> bool {
        self.is_false(!fact)
    }

    #[inline(always)]
    pub fn is_false(&self, fact: Fact) -> bool {
        match fact.slot() {
            Some(slot) if self.stride == 1 => self.words[slot] & fact.allowed(0) == 0,
            _ => self.wide_truth(fact) == Some(false),
        }
    }

    /// Each of `facts` that is decided, or its negation: whichever holds.
    pub fn decided(&self, facts: impl IntoIterator<Item = Fact>) -> Vec<Fact> {
        let holding = |fact: Fact| Some(if self.truth(fact)? { fact } else { !fact });
        facts.into_iter().filter_map(holding).collect()
    }

    /// All that is known of some slots: their values, or else the values that they have lost.
    pub fn state(&self, slots: impl IntoIterator<Item = usize>) -> Vec<Fact> {
        let of_slot = |slot: usize| match self.value(slot) {
            Some(value) => vec![Fact::is(slot, value)],
            None => {
                self.decided(self.slots[slot].domain.values().map(|value| Fact::is(slot, value)))
            }
        };
        slots.into_iter().flat_map(of_slot).collect()
    }

    /// Makes a fact hold for no reason, as a guess does.
    pub(super) fn decide(&mut self, fact: Fact) -> Deduced {
        self.narrow(fact.slot().unwrap_or(self.slots.len()), |word| fact.allowed(word))
    }

    /// A slot that would be left with no candidate stays as it is.
    #[inline]
    fn narrow(&mut self, slot: usize, supported: impl Fn(usize) -> u64) -> Deduced {
        if (0..self.stride).all(|word| self.bits(slot, word) & supported(word) == 0) {
            return self.refuse_silently(slot);
        }
        for word in 0..self.stride {
            self.write(slot * self.stride + word, self.bits(slot, word) & supported(word));
        }
        Ok(())
    }

    /// Whether a word changes cannot be predicted, so its entry is made in any case, and then perhaps dropped.
    #[inline(always)]
    pub(super) fn write(&mut self, index: usize, word: u64) {
        let (before, length) = (std::mem::replace(&mut self.words[index], word), self.trail.len());
        self.trail.push(Change { word: index as u32, cause: self.causes.len() as u32, before });
        self.trail.truncate(length + usize::from(before != word));
    }

    /// Notes the cause of what has changed since a mark. A contradiction has one too.
    #[inline(always)]
    pub(super) fn account(&mut self, before: Mark, source: Source, outcome: Deduced) -> Deduced {
        if (self.level > 0) & (outcome.is_err() | (self.trail.len() > before.changes)) {
            self.causes.push(Cause { before, level: self.level, source });
        }
        outcome
    }

    /// The next word that has changed, and what it had before.
    #[inline]
    pub(super) fn next_change(&mut self) -> Option<(usize, u64)> {
        let &Change { word, before, .. } = self.trail.get(self.reported)?;
        self.reported += 1;
        Some((word as usize, before))
    }

    pub(super) fn reported(&self) -> usize {
        self.reported
    }

    pub(super) fn trail(&self) -> &[Change] {
        &self.trail
    }

    /// Room for `len` numbers, which start as `first` gives them.
    pub fn allocate(&mut self, len: usize, first: impl Fn(usize) -> usize) -> Memory {
        let memory = Memory(self.memory.len());
        self.memory.extend((0..len).map(|index| first(index) as u64));
        memory
    }

    #[inline]
    pub fn get(&self, memory: Memory, index: usize) -> usize {
        self.word(memory, index) as usize
    }

    #[inline]
    pub fn set(&mut self, memory: Memory, index: usize, number: usize) {
        self.set_word(memory, index, number as u64);
    }

    /// As `get`, for all 64 bits on any machine.
    #[inline]
    pub fn word(&self, Memory(start): Memory, index: usize) -> u64 {
        self.memory[start + index]
    }

    #[inline]
    pub fn set_word(&mut self, Memory(start): Memory, index: usize, word: u64) {
        let before = std::mem::replace(&mut self.memory[start + index], word);
        self.memory_trail.push(((start + index) as u32, before));
    }

    /// Counts elementary steps towards the budget.
    #[inline]
    pub fn spend(&mut self, steps: usize) {
        self.stats.work += steps as u64;
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { changes: self.trail.len(), memory: self.memory_trail.len() }
    }

    pub(super) fn undo(&mut self, Mark { changes, memory }: Mark) {
        for Change { word, before, .. } in self.trail.drain(changes..).rev() {
            self.words[word as usize] = before;
        }
        for (index, before) in self.memory_trail.drain(memory..).rev() {
            self.memory[index as usize] = before;
        }
        (self.reported, self.refused) = (self.reported.min(changes), None);
        self.reminders.clear();
        self.waiting = None;
    }

    /// Each change of a slot of one word, with the values that the slot has lost since just before it.
    #[inline]
    pub(crate) fn losses_since(&self, length: usize) -> impl Iterator<Item = (usize, u64)> {
        self.trail[length..]
            .iter()
            .map(|change| (change.word as usize, change.before & !self.words[change.word as usize]))
    }

    pub(super) fn changed_since(
        &self,
        Mark { changes: length, .. }: Mark,
    ) -> impl Iterator<Item = usize> {
        self.trail[length..].iter().map(|change| self.slot_of(change.word as usize)).dedup()
    }
}

/// The values of one word that lie in a range.
#[inline]
fn between(least: usize, most: usize, word: usize) -> u64 {
    let below = |end: usize| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word).min(64) as u32);
    below(most + 1) & !below(least)
}
