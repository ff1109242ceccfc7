//! Which slot to decide next: the open one that took part in a conflict most recently, or else the first.

use super::Lit;
use crate::{Store, Value};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link {
    earlier: u32,
    later: u32,
    /// It rises along the list.
    stamp: u64,
}

/// A list of the slots, in which a conflict moves its own to the end.
pub struct Order {
    links: Vec<Link>,
    last: u32,
    /// Every slot after this one has a value.
    cursor: u32,
    /// The value that each slot had last.
    phases: Vec<Value>,
}

impl Order {
    pub fn new(slots: usize) -> Order {
        let link = |slot: u32| Link {
            earlier: if slot as usize + 1 < slots { slot + 1 } else { NONE },
            later: slot.wrapping_sub(1),
            stamp: slots as u64 - u64::from(slot),
        };
        let links = (0..slots as u32).map(link).collect();
        Order { links, last: 0, cursor: 0, phases: vec![0; slots] }
    }

    pub fn next(&mut self, store: &mut Store) -> Option<Lit> {
        loop {
            let (slot, link) = (self.cursor as usize, self.links.get(self.cursor as usize)?);
            if store.narrow_bits(slot) == 0b11 {
                return Some(Lit::new(slot, self.phases[slot]));
            }
            store.spend(1);
            self.cursor = link.earlier;
        }
    }

    /// Notes that a literal no longer holds.
    #[inline]
    pub fn reopen(&mut self, lit: Lit) {
        self.phases[lit.slot()] = lit.value();
        let cursor = self.links.get(self.cursor as usize).map_or(0, |link| link.stamp);
        if self.links[lit.slot()].stamp > cursor {
            self.cursor = lit.slot() as u32;
        }
    }

    /// Moves slots that have values to the end, in the order that they have among themselves.
    pub fn bump(&mut self, slots: &mut [u32]) {
        slots.sort_unstable_by_key(|&slot| self.links[slot as usize].stamp);
        for &slot in slots.iter() {
            let Link { earlier, later, .. } = self.links[slot as usize];
            if later == NONE {
                continue;
            }
            if self.cursor == slot {
                self.cursor = earlier;
            }
            self.links[later as usize].earlier = earlier;
            if earlier != NONE {
                self.links[earlier as usize].later = later;
            }
            let last = &mut self.links[self.last as usize];
            last.later = slot;
            let link = Link { earlier: self.last, later: NONE, stamp: last.stamp + 1 };
            (self.links[slot as usize], self.last) = (link, slot);
        }
    }
}
