//! For search: the 27 all-different constraints of a 9x9 Sudoku as one, on the first 81 slots.
//!
//! It keeps its own copy of the candidates, by digit instead of by slot. It narrows that until nothing follows, and only
//! then tells the store. So a guess that fails costs the store nothing.

mod places;

use itertools::Itertools;
use pencilsat_cnf::Emitted;

use super::subsets::ones;
use super::{Lower, Propagate};
use crate::Lowering;
use crate::constraints::Strategy;
use crate::deduction::Deduced;
use crate::kernel::{Memory, Store, Watches};
use places::{BAND, Places};

/// It goes after the sums of up to this many cells.
const RANK: usize = 5;

#[derive(Default)]
pub struct Bands {
    places: Memory,
    /// The point on the trail up to which they agree with the store, plus one. It is 0 at first.
    agreed: Memory,
}

impl Bands {
    /// Whether these slots, in order, are a row, a column or a box, and which of the 27.
    pub(crate) fn unit(slots: &[usize]) -> Option<usize> {
        let units = |slot: usize| [slot / 9, 9 + slot % 9, 18 + slot / 27 * 3 + slot % 9 / 3];
        let shared = (0..3)
            .find_map(|kind| slots.iter().map(|&slot| units(slot)[kind]).all_equal_value().ok());
        shared.filter(|_| slots.len() == 9 && slots[8] < 81)
    }
}

impl Lower for Bands {
    fn lower(&self, _: &mut Lowering) -> Emitted {
        unreachable!("a model for search is not lowered")
    }
}

impl Propagate for Bands {
    fn strategy(&self) -> Strategy {
        Strategy::Backtrack
    }

    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        (self.places, self.agreed) =
            (store.allocate(Places::WORDS, |_| 0), store.allocate(1, |_| 0));
        watches.ranked_part(RANK, 0..81);
        watches.last_is_thorough();
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let agreed = store.get(self.agreed, 0).checked_sub(1);
        let mut places = match agreed {
            Some(_) => Places::unpack(|index| store.word(self.places, index)),
            None => Places::ALL,
        };
        let mut stale = 0;
        let mut remove = |slot: usize, lost: u64| {
            stale |= lost >> 1;
            ones(lost >> 1).for_each(|digit| places.remove(digit, slot));
        };
        match agreed {
            Some(mark) => store
                .losses_since(mark)
                .filter(|&(slot, _)| slot < 81)
                .for_each(|(slot, lost)| remove(slot, lost)),
            None => (0..81).for_each(|slot| remove(slot, 0x3fe & !store.narrow_bits(slot))),
        }
        if stale == 0 && agreed.is_some() {
            return Ok(());
        }
        let before = places;
        store.spend(300);
        places.narrow(stale)?;
        for (band, changed) in places.differences(&before).into_iter().enumerate() {
            for cell in ones(changed.into()) {
                store.keep_silently(BAND * band + cell, places.digits_at(band, cell) << 1)?;
            }
        }
        (0..).zip(places.pack()).for_each(|(index, word)| store.set_word(self.places, index, word));
        store.set(self.agreed, 0, store.mark().changes + 1);
        Ok(())
    }
}
