//! For search: where the numbers are small, the totals that some terms can make are the bits of one number.
//!
//! A value stays if it leads from a total of the terms before it to one from which those after it can finish.

use super::{Sum, Weights};
use crate::constraints::subsets::ones;
use crate::deduction::Deduced;
use crate::{Fact, Store};

/// It takes no more terms than this.
const MAX_TERMS: usize = 16;

impl Sum {
    pub(super) fn is_small(&self, store: &Store) -> bool {
        let is_plain = |(_, weights): &(usize, Weights)| matches!(weights, Weights::Multiple(1));
        store.stride() == 1
            && (0..u128::BITS.into()).contains(&self.total)
            && self.terms.len() <= MAX_TERMS
            && self.terms.iter().all(is_plain)
    }

    pub(super) fn keep_by_totals(&self, store: &mut Store) -> Deduced {
        let (mut before, mut reached) = ([0u128; MAX_TERMS], 1u128);
        for (index, &(slot, _)) in self.terms.iter().enumerate() {
            before[index] = reached;
            reached = ones(store.bits(slot, 0)).fold(0, |next, value| next | reached << value);
        }
        let mut wanted = 1u128 << self.total;
        store.require(if reached & wanted == 0 { Fact::FALSE } else { Fact::TRUE })?;
        for (index, &(slot, _)) in self.terms.iter().enumerate().rev() {
            let (values, mut earlier) = (store.bits(slot, 0), 0);
            store.spend(2 * values.count_ones() as usize);
            let mut kept = 0;
            for value in ones(values) {
                let starts = before[index] & wanted >> value;
                (earlier, kept) = (earlier | starts, kept | u64::from(starts != 0) << value);
            }
            store.keep_silently(slot, kept)?;
            wanted = earlier;
        }
        Ok(())
    }
}
