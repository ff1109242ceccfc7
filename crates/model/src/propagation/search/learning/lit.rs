use std::ops::Not;

use crate::{Fact, Store, Value};

/// The statement that a slot of the values 0 and 1 has one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lit(u32);

impl Lit {
    pub fn new(slot: usize, value: Value) -> Lit {
        Lit(2 * slot as u32 + u32::from(value))
    }

    /// For a fact that is about a slot, and about one of its two values.
    pub fn of(fact: Fact) -> Option<Lit> {
        Some(Lit::new(fact.slot()?, fact.value ^ Value::from(!fact.is_positive)))
    }

    /// The one that holds of a slot that has a value.
    pub fn holding(slot: usize, store: &Store) -> Lit {
        Lit::new(slot, (store.narrow_bits(slot) >> 1) as Value)
    }

    pub fn fact(self) -> Fact {
        Fact::is(self.slot(), self.value())
    }

    pub fn slot(self) -> usize {
        self.index() / 2
    }

    pub fn value(self) -> Value {
        (self.0 & 1) as Value
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_false(self, store: &Store) -> bool {
        store.narrow_bits(self.slot()) >> self.value() & 1 == 0
    }

    #[inline]
    pub fn is_true(self, store: &Store) -> bool {
        (!self).is_false(store)
    }
}

impl Not for Lit {
    type Output = Lit;

    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}
