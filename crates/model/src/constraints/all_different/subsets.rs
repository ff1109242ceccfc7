//! Naked and hidden subsets, among slots with different values below 64.
//!
//! If n slots have only n values between them, no other slot has those: a naked subset. If n values that must all
//! appear have only n slots between them, those slots have no others: a hidden one.

use itertools::Itertools;

use crate::deduction::Deduced;
use crate::{Origin, Reason, Store, Technique, Value, words};

pub struct Subset {
    pub technique: Technique,
    size: usize,
    is_naked: bool,
}

/// The easiest first.
pub static ALL: [Subset; 6] = [
    Subset {
        technique: Technique::intermediate("naked-pair").in_place(4),
        size: 2,
        is_naked: true,
    },
    Subset {
        technique: Technique::intermediate("hidden-pair").in_place(5),
        size: 2,
        is_naked: false,
    },
    Subset { technique: Technique::advanced("naked-triple").in_place(2), size: 3, is_naked: true },
    Subset {
        technique: Technique::advanced("hidden-triple").in_place(3),
        size: 3,
        is_naked: false,
    },
    Subset { technique: Technique::advanced("naked-quad").in_place(7), size: 4, is_naked: true },
    Subset { technique: Technique::advanced("hidden-quad").in_place(7), size: 4, is_naked: false },
];

/// The positions of a word's ones, from the lowest.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}

/// Each choice of `size` sets that have just `size` members between them: a bit for each of those sets, and their
/// union. There are at most 64 sets, and those of fewer than two members take no part.
pub fn tight(sets: &[u64], size: usize) -> Vec<(u64, u64)> {
    let mut partial = vec![(0u64, 0u64)];
    for (index, &set) in sets.iter().enumerate().filter(|(_, set)| set.count_ones() > 1) {
        for earlier in 0..partial.len() {
            let (chosen, union) = (partial[earlier].0 | 1 << index, partial[earlier].1 | set);
            if chosen.count_ones().max(union.count_ones()) as usize <= size {
                partial.push((chosen, union));
            }
        }
    }
    partial.retain(|(chosen, _)| chosen.count_ones() as usize == size);
    partial
}

impl Subset {
    /// Uses the first such subset of a `unit` that rules something out.
    pub fn apply(&self, unit: Origin, members: &[usize], store: &mut Store) -> Deduced<bool> {
        let open =
            members.iter().copied().filter(|&slot| store.value(slot).is_none()).collect_vec();
        if open.len() <= self.size || open.len() > 64 {
            return Ok(false);
        }
        let candidates = open.iter().map(|&slot| store.bits(slot, 0)).collect_vec();
        let pool = candidates.iter().fold(0, |pool, bits| pool | bits);
        store.spend(10 * self.size * open.len());
        let named = |store: &Store, places: u64, values: u64| {
            let slots = ones(places).map(|place| words::subject(&store.slots[open[place]]));
            let values = ones(values).map(|value| store.slots[open[0]].phrase(value as Value));
            (words::and(slots), words::and(values))
        };
        for (places, values) in
            if self.is_naked { tight(&candidates, self.size) } else { Vec::new() }
        {
            let others = (0..open.len()).filter(|place| places >> place & 1 == 0);
            if store.keep_all(
                others.map(|place| (open[place], !values)),
                &self.technique,
                |store| {
                    let (slots, values) = named(store, places, values);
                    let text = format!(
                        "{slots} have only {values} left between them and use those up in {unit}"
                    );
                    Reason::new(store.state(ones(places).map(|place| open[place])), text)
                },
            )? {
                return Ok(true);
            }
        }
        if self.is_naked || pool.count_ones() as usize != open.len() {
            return Ok(false);
        }
        let places_of = |value: usize| {
            candidates.iter().rev().fold(0, |places, bits| places << 1 | bits >> value & 1)
        };
        let places = (0..=pool.ilog2() as usize).map(places_of).collect_vec();
        for (values, places) in tight(&places, self.size) {
            if store.keep_all(
                ones(places).map(|place| (open[place], values)),
                &self.technique,
                |store| {
                    let (slots, values) = named(store, places, values);
                    let text =
                        format!("in {unit}, {values} fit only in {slots} and fill those places");
                    Reason::new(store.state(members.iter().copied()), text)
                },
            )? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
