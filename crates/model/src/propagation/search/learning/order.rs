//! Which slot to decide next: the open one that took part in a conflict most recently.

use super::Lit;
use crate::{Store, Value};

const NONE: u32 = u32::MAX;
/// Slots in this many clauses or more keep their reading order.
const MANY: usize = 8;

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
    /// At first the slots in the most clauses go first, each with the value that falsifies more of their literals. That has
    /// the most consequences. `occurrences` counts the literals of each value of each slot.
    pub fn new(occurrences: &[[u8; 2]]) -> Order {
        let class = |slot: usize| {
            (usize::from(occurrences[slot][0]) + usize::from(occurrences[slot][1])).min(MANY)
        };
        // A counting sort, into a list with room for an end on either side.
        let (slots, mut starts) = (occurrences.len(), [0; MANY + 2]);
        (0..slots).for_each(|slot| starts[class(slot) + 1] += 1);
        (0..=MANY).for_each(|class| starts[class + 1] += starts[class]);
        let mut sorted = vec![NONE; slots + 2];
        for slot in (0..slots).rev() {
            starts[class(slot)] += 1;
            sorted[starts[class(slot)]] = slot as u32;
        }
        let mut links = vec![Link { earlier: NONE, later: NONE, stamp: 0 }; slots];
        for (stamp, near) in (1..).zip(sorted.windows(3)) {
            links[near[1] as usize] = Link { earlier: near[0], later: near[2], stamp };
        }
        let phases = occurrences.iter().map(|&[zeros, ones]| Value::from(zeros >= ones)).collect();
        Order { links, last: sorted[slots], cursor: sorted[slots], phases }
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

    /// Moves slots that have values to the end, the first of them furthest.
    pub fn bump(&mut self, slots: &[u32]) {
        for &slot in slots.iter().rev() {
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
