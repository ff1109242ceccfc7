//! Which slot to decide next: the open one that took part in a conflict most recently.

use pencilsat_board::{Domain, Place};

use super::super::Store;
use super::super::clauses::WatchedClauses;
use crate::{Value, tuning};

const NONE: u32 = u32::MAX;
/// Slots in this many clauses or more keep their reading order.
const MANY: usize = 8;

#[derive(Clone, Copy)]
struct Link {
    earlier: u32,
    later: u32,
    /// It rises along the list.
    stamp: u64,
    /// The value that its slot had last.
    phase: Option<Value>,
}

/// A list of the slots, in which a conflict moves its own to the end.
#[derive(Default)]
pub struct Order {
    links: Vec<Link>,
    last: u32,
    /// Every slot after this one has a value.
    cursor: u32,
    conflicts: u64,
}

impl Order {
    /// Starts anew if there are new slots. The answer's go first, and of those the ones in most clauses, each of two values with the one
    /// that falsifies more of their literals. That has the most consequences. A large board is swept by diagonals instead, so that what
    /// is left to fill is never a thin strip along an edge.
    pub fn cover(
        &mut self,
        open: &[usize],
        store: &Store,
        clauses: &WatchedClauses,
        wishes: &[Value],
    ) {
        let (count, own) = (store.words() / store.stride(), store.slots.len());
        if self.links.len() == count {
            return;
        }
        let mut occurrences = vec![[0u8; 2]; count];
        for lits in clauses.given().take_while(|_| count == own + 1) {
            for lit in lits {
                let count = &mut occurrences[store.slot_of(lit.word as usize)]
                    [usize::from(lit.values != 1)];
                *count = count.saturating_add(1);
            }
        }
        let is_large =
            own > tuning::LARGE_BOARD && (count > own + 1 || clauses.given().next().is_none());
        let class = |slot: usize| match store.slots[slot].place {
            Place::Cell(cell) | Place::Between(cell, _) | Place::Border(cell, _) => {
                cell.row + cell.col
            }
            _ => 0,
        };
        let class = |slot: usize| match occurrences[slot] {
            _ if is_large => class(slot),
            [zeros, ones] => MANY - (usize::from(zeros) + usize::from(ones)).min(MANY),
        };
        // A counting sort, which leaves out what is known for good.
        let (answer, further) = open.split_at(open.partition_point(|&slot| slot < own));
        let mut starts = vec![
            0;
            2 + answer
                .iter()
                .filter(|_| is_large)
                .map(|&slot| class(slot))
                .fold(MANY, usize::max)
        ];
        answer.iter().for_each(|&slot| starts[class(slot) + 1] += 1);
        (1..starts.len()).for_each(|class| starts[class] += starts[class - 1]);
        let mut sorted = vec![NONE; open.len() + 2];
        for &slot in answer {
            let place = &mut starts[class(slot)];
            sorted[open.len() - *place] = slot as u32;
            *place += 1;
        }
        sorted[1..]
            .iter_mut()
            .zip(further.iter().rev())
            .for_each(|(place, &slot)| *place = slot as u32);
        self.links = vec![Link { earlier: NONE, later: NONE, stamp: 0, phase: None }; count];
        for (stamp, near) in (1..).zip(sorted.windows(3)) {
            let (slot, [zeros, ones]) = (near[1] as usize, occurrences[near[1] as usize]);
            let is_one = (zeros >= ones)
                & store.slots.get(slot).is_some_and(|own| !matches!(own.domain, Domain::Wall));
            let phase = wishes
                .get(slot)
                .copied()
                .or((store.bits(slot, 0) == 0b11).then_some(is_one.into()));
            self.links[slot] = Link { earlier: near[0], later: near[2], stamp, phase };
        }
        (self.last, self.cursor) = (sorted[open.len()], sorted[open.len()]);
    }

    #[inline]
    pub fn phase(&self, slot: usize) -> Option<Value> {
        self.links[slot].phase
    }

    /// It is higher for a slot that is decided sooner.
    pub fn stamp(&self, slot: usize) -> u64 {
        self.links[slot].stamp
    }

    /// Whether a slot has been in a conflict of late.
    pub fn is_hot(&self, slot: usize) -> bool {
        let conflict = self.links[slot].stamp >> u32::BITS;
        conflict > 0 && conflict + tuning::HOT_CONFLICTS > self.conflicts
    }

    #[inline]
    pub fn next(
        &mut self,
        store: &mut Store,
        is_postponed: impl Fn(usize, &Store) -> bool,
    ) -> Option<usize> {
        loop {
            let (slot, link) = (self.cursor as usize, self.links.get(self.cursor as usize)?);
            if store.value(slot).is_none() && !is_postponed(slot, store) {
                return Some(slot);
            }
            store.spend(1);
            self.cursor = link.earlier;
        }
    }

    /// Notes that a slot has got values back, and the one that it had.
    #[inline]
    pub fn reopen(&mut self, slot: usize, value: Option<Value>) {
        let cursor = self.links.get(self.cursor as usize).map_or(0, |link| link.stamp);
        let link = &mut self.links[slot];
        link.phase = value.or(link.phase);
        self.cursor = if link.stamp > cursor { slot as u32 } else { self.cursor };
    }

    /// Moves the slots of a conflict to the end, the last of them furthest.
    pub fn bump(&mut self, slots: impl Iterator<Item = usize>, store: &Store) {
        self.conflicts += 1;
        for (stamp, slot) in (self.conflicts << u32::BITS..).zip(slots) {
            let Link { earlier, later, .. } = self.links[slot];
            if later != NONE {
                if self.cursor == slot as u32 {
                    self.cursor = later;
                }
                self.links[later as usize].earlier = earlier;
                if earlier != NONE {
                    self.links[earlier as usize].later = later;
                }
                self.links[self.last as usize].later = slot as u32;
                (self.links[slot].earlier, self.links[slot].later, self.last) =
                    (self.last, NONE, slot as u32);
            }
            self.links[slot].stamp = stamp;
            if store.value(slot).is_none() {
                self.cursor = slot as u32;
            }
        }
    }
}
