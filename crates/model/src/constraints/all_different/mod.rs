//! Different values in some slots.
//!
//! ```text
//! at most one x(c, v) over the slots c     for each value v
//! ⋁ x(c, v) over the slots c               too, if there are no more values than slots
//! ```
//!
//! The second kind is implied, but without it a solver has to refute a pigeonhole formula to learn
//! that a value has one place left. The propagator has a technique for each kind.

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, amo};

use super::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::kernel::{Inference, Reason, Store, Technique, Watches};
use crate::{Candidates, Fact, Lowering, Relaxation, Slot, Value, words};

pub mod subsets;

const NO_REPEAT: Technique = Technique::basic("no-repeat");
const ONLY_PLACE: Technique = Technique::basic("hidden-single").in_place(1);

pub struct AllDifferent {
    slots: Vec<usize>,
}

impl AllDifferent {
    pub fn new(slots: impl IntoIterator<Item = usize>) -> AllDifferent {
        AllDifferent { slots: slots.into_iter().collect() }
    }
}

/// Takes each given value from the other `members`.
pub(super) fn remove_givens(members: &[usize], slots: &[Slot], candidates: &mut Candidates) {
    for (slot, given) in members.iter().filter_map(|&slot| Some((slot, slots[slot].given?))) {
        let others = members.iter().filter(|&&other| other != slot);
        others.for_each(|&other| candidates.remove(other, given));
    }
}

/// Takes the value of `slot`, if it has one, from the other `members`.
#[inline]
pub(super) fn remove_value(members: &[usize], slot: usize, store: &mut Store) -> Deduced {
    let Some(value) = store.value(slot) else { return Ok(()) };
    store.spend(members.len());
    let reason = |store: &Store| {
        let (name, holder) = (store.name(), words::subject(&store.slots[slot]));
        let value_word = store.slots[slot].phrase(value);
        Reason::new(
            [Fact::is(slot, value)],
            format!("{holder} is {value_word}, which {name} cannot have twice"),
        )
    };
    if store.is_grading() {
        let others = members.iter().filter(|&&other| other != slot);
        let struck = others.map(|&other| !Fact::is(other, value));
        return store.infer_all(struck, &NO_REPEAT, reason).map(drop);
    }
    let (word, bit) = (usize::from(value) / 64, value % 64);
    for members in members.chunks(64) {
        // Which members have the value cannot be predicted, so they are found without a branch.
        let has_value = |other: usize| store.bits(other, word) >> bit & u64::from(other != slot);
        let mut holders =
            members.iter().rev().fold(0, |holders, &other| holders << 1 | has_value(other));
        while holders != 0 {
            let other = members[holders.trailing_zeros() as usize];
            holders &= holders - 1;
            store.infer(!Fact::is(other, value), &NO_REPEAT, reason)?;
        }
    }
    Ok(())
}

/// Each value has one place at most, and just one if there are no more values than `members`.
pub(super) fn relax_repeats(members: &[usize], rows: &mut Relaxation) {
    let values = members
        .iter()
        .flat_map(|&slot| rows.store.values(slot))
        .sorted_unstable()
        .dedup()
        .collect_vec();
    for &value in &values {
        rows.count(
            members.iter().map(|&slot| Fact::is(slot, value)),
            usize::from(values.len() <= members.len())..=1,
        );
    }
}

impl Lower for AllDifferent {
    fn distinct(&self) -> &[usize] {
        &self.slots
    }

    fn narrow(&self, slots: &[Slot], candidates: &mut Candidates, _: &Cnf) -> Emitted {
        remove_givens(&self.slots, slots, candidates);
        Ok(())
    }

    fn lower(&self, to: &mut Lowering) -> Emitted {
        if to.keeps_different(&self.slots)? {
            return Ok(());
        }
        let Lowering { cnf, lits, slots, .. } = to;
        let greatest = self.slots.iter().map(|&slot| *slots[slot].domain.values().end()).max();
        let places =
            |value: Value| self.slots.iter().map(|&slot| lits.get(slot, value)).collect_vec();
        let usable = (0..=greatest.unwrap_or(0)).map(places);
        let usable =
            usable.filter(|places| places.iter().any(|&lit| lit != Lit::FALSE)).collect_vec();
        cnf.group("no-repeat");
        if usable.len() < self.slots.len() {
            return cnf.clause([]);
        }
        usable.iter().try_for_each(|places| amo::at_most_one(cnf, places.iter().copied()))?;
        if usable.len() == self.slots.len() {
            cnf.group("only-place");
            usable.into_iter().try_for_each(|places| cnf.clause(places))?;
        }
        Ok(())
    }
}

impl Propagate for AllDifferent {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        self.slots.iter().for_each(|&slot| watches.when_settled(slot, slot));
        watches.part_for(&ONLY_PLACE, self.slots.iter().copied());
        for subset in subsets::ALL.iter().filter(|_| store.is_grading() && store.stride() == 1) {
            watches.part_for(&subset.technique, self.slots.iter().copied());
        }
    }

    fn notice(&mut self, slot: usize, store: &mut Store) -> Deduced {
        remove_value(&self.slots, slot, store)
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        if part > 0 {
            return subsets::ALL[part - 1].apply(store.name(), &self.slots, store).map(drop);
        }
        store.spend(self.slots.len() * store.stride());
        // The values with a place, and those with several or with one that has nothing else.
        let tally = |store: &Store, word: usize| {
            self.slots.iter().fold((0, 0), |(any, settled), &slot| {
                let bits = store.bits(slot, word);
                let own = if store.value(slot).is_some() { bits } else { any & bits };
                (any | bits, settled | own)
            })
        };
        let first = tally(store, 0);
        let others = (1..store.stride()).map(|word| tally(store, word)).collect_vec();
        let words = || [first].into_iter().chain(others.iter().copied());
        let values: u32 = words().map(|(any, _): (u64, u64)| any.count_ones()).sum();
        let state = |store: &Store| store.state(self.slots.iter().copied());
        let too_few = |store: &Store| {
            let text = format!("{} has fewer values left than places to fill", store.name());
            Reason::new(state(store), text)
        };
        match (values as usize).cmp(&self.slots.len()) {
            std::cmp::Ordering::Less => return store.fail(&ONLY_PLACE, too_few),
            std::cmp::Ordering::Greater => return Ok(()),
            std::cmp::Ordering::Equal => {}
        }
        for (word, (any, settled)) in words().enumerate() {
            let mut lone = any & !settled;
            while lone != 0 {
                let value = (64 * word) as Value + lone.trailing_zeros() as Value;
                lone &= lone - 1;
                let Some(&place) = self.slots.iter().find(|&&slot| store.allows(slot, value))
                else {
                    return store.fail(&ONLY_PLACE, too_few);
                };
                store.infer(Fact::is(place, value), &ONLY_PLACE, |store| {
                    let (name, slot) = (store.name(), &store.slots[place]);
                    let (value, place) = (slot.phrase(value), words::subject(slot));
                    let text = format!(
                        "{name} needs its {value}, and has only one place left for it: {place}"
                    );
                    Reason::new(state(store), text).concluded()
                })?;
                if store.is_grading() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        let store = inference.store;
        if !inference.is_part {
            inference.rests_on_slot(inference.tag);
            return true;
        }
        for word in 0..store.stride() {
            let (any, twice) = self
                .slots
                .iter()
                .map(|&slot| store.bits(slot, word))
                .fold((0, 0), |(any, twice), bits| (any | bits, twice | any & bits));
            let lone =
                any & !twice & inference.slot().map_or(u64::MAX, |slot| store.bits(slot, word));
            let is_plain = inference.slot().is_some() && lone != 0;
            for &slot in &self.slots {
                inference.rests_on_loss(slot, word, if is_plain { !any | lone } else { u64::MAX });
            }
        }
        true
    }

    fn relax(&self, rows: &mut Relaxation) {
        relax_repeats(&self.slots, rows);
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.slots.clone()
    }

    fn residue(&self, _: usize, store: &Store, _: &mut Vec<u64>) -> bool {
        self.slots.iter().filter(|&&slot| store.value(slot).is_none()).count() > 1
    }
}
