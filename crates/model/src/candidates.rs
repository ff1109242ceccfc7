//! The values that slots may still take.

use crate::deduction::Deducer;
use crate::{Fact, Slot, Value};

/// An entry for each value of each slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PerValue<T> {
    /// For each slot, where its entries start and its least value.
    starts: Vec<(usize, Value)>,
    entries: Vec<T>,
}

impl<T: Copy> PerValue<T> {
    pub fn filled(slots: &[Slot], entry: T) -> PerValue<T> {
        let (mut starts, mut total) = (Vec::with_capacity(slots.len()), 0);
        for slot in slots {
            starts.push((total, *slot.domain.values().start()));
            total += slot.domain.values().len();
        }
        PerValue { starts, entries: vec![entry; total] }
    }

    pub fn slots(&self) -> usize {
        self.starts.len()
    }

    pub fn entries_mut(&mut self) -> &mut [T] {
        &mut self.entries
    }

    pub fn row(&self, slot: usize) -> &[T] {
        let end = self.starts.get(slot + 1).map_or(self.entries.len(), |next| next.0);
        &self.entries[self.starts[slot].0..end]
    }

    pub fn iter(&self, slot: usize) -> impl Iterator<Item = (Value, T)> + Clone {
        self.row(slot)
            .iter()
            .enumerate()
            .map(move |(i, &entry)| (self.starts[slot].1 + i as Value, entry))
    }

    /// A value outside the slot's domain has none.
    #[inline]
    pub fn get(&self, slot: usize, value: Value) -> Option<T> {
        Some(self.entries[self.position(slot, value)?])
    }

    pub fn set(&mut self, slot: usize, value: Value, entry: T) {
        if let Some(position) = self.position(slot, value) {
            self.entries[position] = entry;
        }
    }

    #[inline]
    fn position(&self, slot: usize, value: Value) -> Option<usize> {
        let (start, least) = self.starts[slot];
        let offset = usize::from(value.checked_sub(least)?);
        (offset < self.row(slot).len()).then_some(start + offset)
    }
}

/// The values that each slot may still take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates(PerValue<bool>);

impl Candidates {
    pub fn all(slots: &[Slot]) -> Candidates {
        Candidates(PerValue::filled(slots, true))
    }

    pub fn left_by(deducer: &dyn Deducer, slots: &[Slot]) -> Candidates {
        let (mut left, mut values) = (Candidates(PerValue::filled(slots, false)), Vec::new());
        for slot in 0..slots.len() {
            deducer.candidates(slot, &mut values);
            values.drain(..).for_each(|value| left.0.set(slot, value, true));
        }
        left
    }

    /// The same as these, with nothing left in a given slot but its value.
    pub fn with_givens(&self, slots: &[Slot]) -> Candidates {
        let mut narrowed = self.clone();
        for (slot, given) in
            slots.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.given?)))
        {
            narrowed.require(Fact::is(slot, given));
        }
        narrowed
    }

    /// Removes the values that contradict a fact.
    pub fn require(&mut self, fact: Fact) {
        if let Some(slot) = fact.slot() {
            self.retain(slot, |value| (value == fact.value) == fact.is_positive);
        }
    }

    /// Whether some value that is left makes a fact hold.
    pub fn permits(&self, fact: Fact) -> bool {
        match fact.slot() {
            Some(slot) => self.values(slot).any(|value| (value == fact.value) == fact.is_positive),
            None => fact.is_positive,
        }
    }

    pub fn allows(&self, slot: usize, value: Value) -> bool {
        self.0.get(slot, value) == Some(true)
    }

    pub fn values(&self, slot: usize) -> impl Iterator<Item = Value> + Clone {
        self.0.iter(slot).filter_map(|(value, allowed)| allowed.then_some(value))
    }

    pub fn remove(&mut self, slot: usize, value: Value) {
        self.0.set(slot, value, false);
    }

    pub fn retain(&mut self, slot: usize, keep: impl Fn(Value) -> bool) {
        let least = self.0.starts[slot].1;
        for value in (0..self.0.row(slot).len()).map(|i| least + i as Value) {
            if !keep(value) {
                self.remove(slot, value);
            }
        }
    }
}
