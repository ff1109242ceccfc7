//! For search: where the numbers are small, the totals that some terms can make are the bits of one word.
//!
//! A value stays if it leads from a total of the terms before it to one from which those after it can finish.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use super::{Sum, Weights};
use crate::constraints::subsets::ones;
use crate::deduction::Deduced;
use crate::{Fact, Store};

/// It takes no more terms than this.
const MAX_TERMS: usize = 16;

trait Word:
    Copy
    + Eq
    + From<u8>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
}

impl Word for u64 {}
impl Word for u128 {}

impl Sum {
    /// The bit that stands for a total of 0, if all totals that matter fit in the word.
    pub(super) fn zero_bit(&self, store: &Store) -> Option<u32> {
        let mut below = 0;
        for (slot, weights) in &self.terms {
            let most = i128::from(*store.slots[*slot].domain.values().end());
            match weights {
                Weights::Multiple(1) => {}
                Weights::Multiple(-1) => below += most,
                _ => return None,
            }
        }
        // A total above the wanted one matters only if later terms can bring it down.
        let highest = self.total + 2 * below;
        let fits = store.stride() == 1 && self.terms.len() <= MAX_TERMS && self.total + below >= 0;
        (fits && highest < u128::BITS.into() && below < u128::BITS.into()).then_some(below as u32)
    }

    pub(super) fn keep_by_totals(&self, zero_bit: u32, store: &mut Store) -> Deduced {
        match self.total + 2 * i128::from(zero_bit) < u64::BITS.into() && zero_bit < u64::BITS {
            true => self.keep_within::<u64>(zero_bit as usize, store),
            false => self.keep_within::<u128>(zero_bit as usize, store),
        }
    }

    fn keep_within<W: Word>(&self, zero_bit: usize, store: &mut Store) -> Deduced {
        let (none, one) = (W::from(0), W::from(1));
        let shifted =
            |totals: W, is_up: bool, by: usize| if is_up { totals << by } else { totals >> by };
        let is_added = |weights: &Weights| matches!(weights, Weights::Multiple(1));
        let (mut before, mut reached) = ([none; MAX_TERMS], one << zero_bit);
        for (index, (slot, weights)) in self.terms.iter().enumerate() {
            before[index] = reached;
            let values = ones(store.narrow_bits(*slot));
            reached =
                values.fold(none, |next, value| next | shifted(reached, is_added(weights), value));
        }
        let mut wanted = one << (self.total + zero_bit as i128) as usize;
        store.require(if reached & wanted == none { Fact::FALSE } else { Fact::TRUE })?;
        for (index, (slot, weights)) in self.terms.iter().enumerate().rev() {
            let (mut earlier, mut kept) = (none, 0);
            for value in ones(store.narrow_bits(*slot)) {
                let starts = before[index] & shifted(wanted, !is_added(weights), value);
                (earlier, kept) = (earlier | starts, kept | u64::from(starts != none) << value);
                store.spend(4);
            }
            store.keep_silently(*slot, kept)?;
            wanted = earlier;
        }
        Ok(())
    }
}
