//! Counts a model's answers without listing them.
//!
//! After each choice and its propagation, the open slots fall into components that no constraint ties together. The
//! count is the product of theirs. A component's count depends only on its candidates and on what the constraints still ask
//! of it, so it is kept under that key. Along a loop's frontier, for one, many pasts leave the same key.

use std::collections::HashMap;

use num_bigint::BigUint;

use crate::deduction::{Deducer, Level, Mark, Purpose};
use crate::{Kernel, Model, Value};

/// The cache, the keys of the search and the factors may each take this many words, which is 64 MB.
const MAX_WORDS: usize = 1 << 23;
/// What an entry of the cache takes besides its key.
const WORDS_PER_ENTRY: usize = 12;

#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    Counted(BigUint),
    /// It can go on from here.
    Paused,
    TooLarge,
}

/// A part of a constraint, which ties its open slots together until it is met.
struct Factor {
    constraint: usize,
    tag: usize,
    slots: Vec<usize>,
}

#[derive(Default)]
struct Component {
    slots: Vec<usize>,
    key: Vec<u64>,
}

/// A component that is being counted, by trying each value of one slot.
struct Branching {
    component: Component,
    slot: usize,
    untried: Vec<Value>,
    before: Mark,
    /// Over the values that are done.
    sum: BigUint,
    /// For the present value, the product over the components that are done, and the others.
    product: BigUint,
    pending: Vec<Component>,
}

pub struct Counter<'a> {
    deducer: Kernel<'a>,
    factors: Vec<Factor>,
    factors_of: Vec<Vec<usize>>,
    /// The first stands for the whole board, and has no slot to try.
    stack: Vec<Branching>,
    stack_words: usize,
    cache: HashMap<Vec<u64>, BigUint>,
    cache_words: usize,
    /// For each slot and then each factor, the latest split that has seen it.
    seen_in: Vec<u64>,
    splits: u64,
}

impl<'a> Counter<'a> {
    /// There is none unless each of the puzzle's rules has [factors](crate::constraints::Propagate::factors).
    pub fn new(mut model: Model<'a>) -> Option<Counter<'a>> {
        // An implied constraint with no factors might prune one component for what is wrong with another.
        model.constraints.retain(|entry| entry.is_lowered || entry.constraint.factors().is_some());
        let (mut factors, mut words) = (Vec::new(), 0);
        let mut factors_of = vec![Vec::new(); model.slots.len()];
        for (constraint, entry) in model.constraints.iter().enumerate() {
            for tag in entry.constraint.factors()? {
                let slots = entry.constraint.scope(tag);
                words = Some(words + 2 * slots.len()).filter(|&words| words <= MAX_WORDS)?;
                slots.iter().for_each(|&slot| factors_of[slot].push(factors.len()));
                factors.push(Factor { constraint, tag, slots });
            }
        }
        Some(Counter {
            seen_in: vec![0; model.slots.len() + factors.len()],
            deducer: Kernel::new(model, Purpose::Search),
            factors,
            factors_of,
            stack: Vec::new(),
            stack_words: 0,
            cache: HashMap::new(),
            cache_words: 0,
            splits: 0,
        })
    }

    /// Goes on for about so many steps of work.
    pub fn advance(&mut self, work: u64) -> Progress {
        let until = self.deducer.stats().work.saturating_add(work);
        if self.stack.is_empty() {
            match self.deducer.propagate(Level::Advanced, until) {
                Ok(true) => self.start(),
                Ok(false) => return Progress::Paused,
                Err(_) => return Progress::Counted(BigUint::ZERO),
            }
        }
        while self.deducer.stats().work < until {
            if self.stack_words > MAX_WORDS {
                return Progress::TooLarge;
            }
            let mut top = self.stack.pop().expect("the whole board's count ends the search");
            let next = top.pending.pop().filter(|_| top.product != BigUint::ZERO);
            if let Some(component) = next {
                let known = self.cache.get(&component.key).inspect(|&count| top.product *= count);
                let deeper = known.is_none().then(|| self.branch_on(component));
                self.stack.extend([top].into_iter().chain(deeper));
                continue;
            }
            top.sum += std::mem::take(&mut top.product);
            self.deducer.undo(top.before);
            if let Some(value) = top.untried.pop() {
                self.try_value(&mut top, value);
                self.stack.push(top);
            } else if let Some(parent) = self.stack.last_mut() {
                parent.product *= &top.sum;
                self.remember(top.component.key, top.sum);
            } else {
                return Progress::Counted(top.sum);
            }
        }
        Progress::Paused
    }

    fn start(&mut self) {
        let (product, pending) = self.split(&Vec::from_iter(0..self.factors_of.len()));
        let (component, untried, sum) = Default::default();
        let before = self.deducer.mark();
        self.stack.push(Branching { component, slot: 0, untried, before, sum, product, pending });
    }

    /// Takes the first slot with the fewest candidates. In reading order, the frontier stays short.
    fn branch_on(&mut self, component: Component) -> Branching {
        let slots = component.slots.iter().copied();
        let slot = slots
            .min_by_key(|&slot| self.deducer.store.count_candidates(slot))
            .expect("a component has a slot");
        self.stack_words += 2 * component.key.len();
        let (untried, before) = (self.deducer.store.values(slot).collect(), self.deducer.mark());
        let (sum, product, pending) = Default::default();
        Branching { component, slot, untried, before, sum, product, pending }
    }

    fn try_value(&mut self, branching: &mut Branching, value: Value) {
        let assigned = self.deducer.assign(branching.slot, value);
        (branching.product, branching.pending) =
            match assigned.and_then(|()| self.deducer.propagate(Level::Advanced, u64::MAX)) {
                Ok(_) => self.split(&branching.component.slots),
                Err(_) => Default::default(),
            };
    }

    fn remember(&mut self, key: Vec<u64>, count: BigUint) {
        self.stack_words -= 2 * key.len();
        self.cache_words += key.capacity() + count.iter_u64_digits().len() + WORDS_PER_ENTRY;
        if self.cache_words > MAX_WORDS {
            self.cache.clear();
            self.cache_words = 0;
        }
        self.cache.insert(key, count);
    }

    /// The ways to fill those of the `slots` that nothing constrains any more, and the components of the other open ones.
    fn split(&mut self, slots: &[usize]) -> (BigUint, Vec<Component>) {
        let (mut free, mut components) = (BigUint::from(1u8), Vec::new());
        self.splits += 1;
        self.deducer.store.spend(slots.len());
        for &slot in slots {
            if self.seen_in[slot] != self.splits && self.deducer.value(slot).is_none() {
                match self.component_of(slot) {
                    Some(component) => components.push(component),
                    None => free *= self.deducer.store.count_candidates(slot),
                }
            }
        }
        (free, components)
    }

    /// There is none if all of the slot's factors are met.
    fn component_of(&mut self, first: usize) -> Option<Component> {
        let Counter { deducer: Kernel { constraints, store, .. }, seen_in, splits, .. } = self;
        let mut is_new = |index: usize| std::mem::replace(&mut seen_in[index], *splits) != *splits;
        let (mut slots, mut key, mut done, mut is_tied) = (vec![first], Vec::new(), 0, false);
        is_new(first);
        while let Some(&slot) = slots.get(done) {
            done += 1;
            key.push(slot as u64);
            key.extend((0..store.stride()).map(|word| store.bits(slot, word)));
            for &index in &self.factors_of[slot] {
                if !is_new(self.factors_of.len() + index) {
                    continue;
                }
                let (Factor { constraint, tag, slots: scope }, start) =
                    (&self.factors[index], key.len());
                store.spend(4 * scope.len());
                key.push(0);
                if !constraints[*constraint].constraint.residue(*tag, store, &mut key) {
                    key.truncate(start);
                    continue;
                }
                // With its length, and a number that no slot has, a key can be read in only one way.
                key[start] = ((key.len() - start) as u64) << 32 | index as u64;
                is_tied = true;
                slots.extend(
                    scope.iter().filter(|&&next| store.value(next).is_none() && is_new(next)),
                );
            }
        }
        slots.sort_unstable();
        store.spend(8 * key.len());
        is_tied.then_some(Component { slots, key })
    }
}
