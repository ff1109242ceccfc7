//! For search: groups of slots of the values 0 and 1, each of which must be as in some row of a table.
//!
//! A table has at most 64 rows. So the rows that still fit a group are the bits of one word, and a change costs one `and`.

use pencilsat_cnf::Emitted;

use super::subsets::ones;
use super::{Lower, Propagate};
use crate::Lowering;
use crate::deduction::{Contradiction, Deduced};
use crate::kernel::{Inference, Memory, Store, Watches};

/// The ways in which `N` slots may be filled together.
pub struct Table<const N: usize> {
    /// A bit for each row.
    rows: u64,
    /// For each slot, the rows in which it is 1.
    holding: [u64; N],
}

impl<const N: usize> FromIterator<[bool; N]> for Table<N> {
    fn from_iter<I: IntoIterator<Item = [bool; N]>>(rows: I) -> Table<N> {
        let mut table = Table { rows: 0, holding: [0; N] };
        for (index, row) in (0..).zip(rows) {
            let bit = 1u64.checked_shl(index).expect("a table has at most 64 rows");
            table.rows |= bit;
            (0..N).filter(|&place| row[place]).for_each(|place| table.holding[place] |= bit);
        }
        table
    }
}

impl<const N: usize> Table<N> {
    /// The rows that agree with a slot's candidates.
    #[inline(always)]
    fn agreeing(&self, place: usize, candidates: u64) -> u64 {
        !self.holding[place] & (candidates & 1).wrapping_neg()
            | self.holding[place] & (candidates >> 1).wrapping_neg()
    }
}

pub struct Tabled<const N: usize> {
    groups: Vec<([u32; N], &'static Table<N>)>,
    fitting: Memory,
}

impl<const N: usize> Tabled<N> {
    /// In a group, the number of the model's slots stands for one that is always 0.
    pub fn new(groups: Vec<([u32; N], &'static Table<N>)>) -> Tabled<N> {
        Tabled { groups, fitting: Memory::default() }
    }

    /// Keeps these rows of a group, and requires what they all agree on.
    #[inline(always)]
    fn keep(&self, group: usize, rows: u64, store: &mut Store) -> Deduced {
        let (slots, table) = &self.groups[group];
        store.spend(N);
        (rows != 0).then_some(()).ok_or(Contradiction)?;
        store.set_word(self.fitting, group, rows);
        let is_news = |place: usize| {
            let holding = rows & table.holding[place];
            ((holding == 0) | (holding == rows))
                & (store.narrow_bits(slots[place] as usize) == 0b11)
        };
        let news = (0..N).fold(0, |news, place| news | u64::from(is_news(place)) << place);
        ones(news).try_for_each(|place| {
            store.keep_silently(
                slots[place] as usize,
                1 << u8::from(rows & table.holding[place] != 0),
            )
        })
    }
}

impl<const N: usize> Lower for Tabled<N> {
    fn lower(&self, _: &mut Lowering) -> Emitted {
        unreachable!("a model for search is not lowered")
    }
}

impl<const N: usize> Propagate for Tabled<N> {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        self.fitting = store.allocate(self.groups.len(), |_| 0);
        for (group, (slots, table)) in self.groups.iter().enumerate() {
            let mut rows = table.rows;
            for (place, slot) in slots.map(|slot| slot as usize).into_iter().enumerate() {
                watches.now(slot, N * group + place);
                rows &= table.agreeing(place, store.narrow_bits(slot));
            }
            store.set_word(self.fitting, group, rows);
        }
        watches.part([]);
    }

    fn notice(&mut self, tag: usize, store: &mut Store) -> Deduced {
        let (group, place) = (tag / N, tag % N);
        let ((slots, table), before) = (&self.groups[group], store.word(self.fitting, group));
        match before & table.agreeing(place, store.narrow_bits(slots[place] as usize)) {
            rows if rows == before => Ok(()),
            rows => self.keep(group, rows, store),
        }
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        (0..self.groups.len())
            .try_for_each(|group| self.keep(group, store.word(self.fitting, group), store))
    }

    /// A known slot is left out if the others already rule out every row against the conclusion. What took no decision is free.
    fn explain(&mut self, inference: &mut Inference) -> bool {
        let (slots, table) = &self.groups[inference.tag / N];
        let (mut against, mut agreeing, mut before) = (table.rows, [0; N], [0; N]);
        let (concluded, _, lost) = inference.lost.unwrap_or((usize::MAX, 0, 0));
        for (place, slot) in slots.map(|slot| slot as usize).into_iter().enumerate() {
            agreeing[place] = table.agreeing(
                place,
                if slot == concluded { lost } else { inference.store.narrow_bits(slot) },
            );
            against &= agreeing[place]
                | u64::from((slot == concluded) | (inference.time(slot) == 0)).wrapping_sub(1);
            before[place] = place
                .checked_sub(1)
                .map_or(u64::MAX, |earlier| before[earlier] & agreeing[earlier]);
        }
        let mut needed = 0;
        for place in (0..N).rev() {
            let is_needed = u64::from(before[place] & against != 0);
            (against, needed) = (
                against & (agreeing[place] | is_needed.wrapping_sub(1)),
                needed | is_needed << place,
            );
        }
        ones(needed).for_each(|place| inference.rests_on_slot(slots[place] as usize));
        true
    }
}
