//! The open slots hold one of the sets of digits that make up the rest of the sum.

use itertools::Itertools;

use super::digit_sets::{self, Digits};
use super::{DistinctSum, MAX_SETS, Set, for_each_set};
use crate::constraints::subsets::ones;
use crate::constraints::{Propagate, all_different};
use crate::deduction::Deduced;
use crate::kernel::{Inference, Reason, Store, Technique, Watches};
use crate::{Fact, Relaxation, Value, words};

const LAST_CELL: Technique = Technique::basic("rest-of-sum");
const COMBINATIONS: Technique = Technique::basic("combinations").in_place(2);
const CANDIDATE_SETS: Technique = Technique::basic("candidate-sets").in_place(3);
const REQUIRED: Technique = Technique::intermediate("required-digit");

/// A sentence lists at most this many sets. Beyond that, it names the digits that none of them has.
const MAX_LISTED: usize = 4;

/// What remains to be filled.
pub struct Gap {
    /// Each open slot with its candidates.
    open: [(usize, Set); Set::BITS as usize],
    len: usize,
    /// What they must add up to.
    rest: usize,
    placed: Set,
}

impl Gap {
    pub fn open(&self) -> &[(usize, Set)] {
        &self.open[..self.len]
    }

    pub fn rest(&self) -> usize {
        self.rest
    }

    /// Shows `visit` each set that has a candidate of every open slot. Returns false if there are too many.
    #[inline]
    fn visit_sets(&self, mut visit: impl FnMut(Set)) -> bool {
        let pool = self.open().iter().fold(0, |pool, &(_, digits)| pool | digits);
        for_each_set(pool, self.len, self.rest, MAX_SETS, |set| {
            if self.open().iter().all(|&(_, digits)| digits & set != 0) {
                visit(set);
            }
        })
    }

    /// Those sets, unless there are too many.
    pub fn sets(&self) -> Option<Vec<Set>> {
        let mut sets = Vec::new();
        self.visit_sets(|set| sets.push(set)).then_some(sets)
    }

    /// "1+3 or 2+4"
    pub fn in_words(sets: &[Set]) -> String {
        let sets = sets.iter().map(|&set| ones(set.into()).collect_vec()).sorted();
        words::or(sets.map(|digits| digits.iter().join("+")))
    }
}

impl DistinctSum {
    /// There is none if there is no sum, or if it is overshot.
    #[inline]
    pub fn gap(&self, store: &Store) -> Option<Gap> {
        let mut gap =
            Gap { open: [(0, 0); Set::BITS as usize], len: 0, rest: self.sum?, placed: 0 };
        for &slot in &self.slots {
            let digits = store.bits(slot, 0) as Set;
            match store.value(slot) {
                Some(digit) => {
                    (gap.rest, gap.placed) =
                        (gap.rest.checked_sub(digit.into())?, gap.placed | digits)
                }
                None => (*gap.open.get_mut(gap.len)?, gap.len) = ((slot, digits), gap.len + 1),
            }
        }
        Some(gap)
    }

    #[inline]
    fn narrow_at_once(&self, sum: usize, store: &mut Store) -> Deduced {
        let digits =
            |place: usize| Digits::from_bits((store.narrow_bits(self.slots[place]) >> 1) as u16);
        let mut left = self.slots.iter().zip(digit_sets::narrow(self.slots.len(), digits, sum));
        store.spend(10 * self.slots.len());
        left.try_for_each(|(&slot, left)| store.keep_silently(slot, (left.bits() as u64) << 1))
    }

    fn placed(&self, store: &Store) -> Vec<Fact> {
        self.slots.iter().filter_map(|&slot| Some(Fact::is(slot, store.value(slot)?))).collect()
    }

    /// Such as "the 12 cage at r1c1 needs 7 more from 2 cells".
    fn need(&self, gap: &Gap, store: &Store) -> String {
        let (name, cells) = (store.name(), words::count(gap.len, "cells"));
        match gap.len == self.slots.len() {
            true => format!("{name} has {cells}"),
            false => format!("{name} needs {} more from {cells}", gap.rest),
        }
    }

    /// Goes by the digits that are placed, and not by candidates.
    fn by_sum(&self, mut gap: Gap, store: &mut Store) -> Deduced {
        if let &[(slot, _)] = gap.open() {
            let fact = Value::try_from(gap.rest).map_or(Fact::FALSE, |rest| Fact::is(slot, rest));
            return store.infer(fact, &LAST_CELL, |store| {
                let (name, cell) = (store.name(), words::subject(&store.slots[slot]));
                let text = match self.slots.len() {
                    1 => format!("{name} has just one cell"),
                    _ => format!("{name} needs {} more, and only {cell} is open", gap.rest),
                };
                Reason::new(self.placed(store), text)
            });
        }
        for (slot, digits) in &mut gap.open[..gap.len] {
            let all = store.slots[*slot].domain.values().fold(0, |all, digit| all | 1 << digit);
            *digits = all & !gap.placed;
        }
        let Some(sets) = gap.sets().filter(|sets| !sets.is_empty()) else { return Ok(()) };
        let usable = sets.iter().fold(0, |usable, set| usable | set);
        let kept = gap.open().iter().map(|&(slot, _)| (slot, usable.into()));
        let reason = |store: &Store| {
            let text = match sets.len() {
                ..=MAX_LISTED => format!("which can only be {}", Gap::in_words(&sets)),
                _ => format!(
                    "and no combination for that has {}",
                    words::or(ones((gap.open[0].1 & !usable).into()))
                ),
            };
            Reason::new(self.placed(store), format!("{}, {text}", self.need(&gap, store)))
        };
        store.keep_all(kept, &COMBINATIONS, reason).map(drop)
    }

    #[inline]
    fn by_candidates(&self, gap: Gap, store: &mut Store) -> Deduced {
        let (open, (mut usable, mut required, mut sets)) = (gap.open(), (0, Set::MAX, 0));
        let is_listed = gap
            .visit_sets(|set| (usable, required, sets) = (usable | set, required & set, sets + 1));
        let (pool, shared) = open
            .iter()
            .fold((0, 0), |(pool, shared), &(_, digits)| (pool | digits, shared | pool & digits));
        let cost_of_a_set = if pool < 1 << 10 { gap.len } else { 40 * gap.len };
        store.spend(
            2 * self.slots.len() + (if is_listed { sets } else { MAX_SETS } + 1) * cost_of_a_set,
        );
        if !is_listed {
            return Ok(());
        }
        let reason = |store: &Store, ending: String| {
            let text = format!("{}, and {ending}", self.need(&gap, store));
            Reason::new(store.state(self.slots.iter().copied()), text)
        };
        let left = || {
            format!("its candidates allow only {}", Gap::in_words(&gap.sets().unwrap_or_default()))
        };
        if sets == 0 {
            return store.fail(&CANDIDATE_SETS, |store| {
                reason(store, "its candidates allow no such sum".into())
            });
        }
        let is_news = match *open {
            // Of two digits, each needs the other.
            [(a, of_a), (b, of_b)] => {
                let firsts = complements(of_b, gap.rest) & of_a & usable;
                let kept = [(a, firsts), (b, complements(firsts, gap.rest))];
                store.keep_all(
                    kept.map(|(slot, digits)| (slot, digits.into())),
                    &CANDIDATE_SETS,
                    |store| {
                        let pairs = ones(firsts.into())
                            .map(|first| format!("{first}+{}", gap.rest - first));
                        let cells = [a, b].map(|slot| words::subject(&store.slots[slot]));
                        reason(
                            store,
                            format!(
                                "the candidates of {} allow {} in that order",
                                words::and(cells),
                                words::or(pairs)
                            ),
                        )
                    },
                )
            }
            _ => {
                let kept = open.iter().map(|&(slot, _)| (slot, usable.into()));
                store.keep_all(kept, &CANDIDATE_SETS, |store| reason(store, left()))
            }
        }?;
        if is_news && store.is_grading() {
            return Ok(());
        }
        for &(slot, digits) in open {
            if let lone @ 1.. = digits & required & !shared {
                let digit = lone.trailing_zeros() as Value;
                store.infer(Fact::is(slot, digit), &REQUIRED, |store| {
                    let cell = words::subject(&store.slots[slot]);
                    let needed = format!(
                        "{}; that takes {}, which fits only in {cell}",
                        left(),
                        words::a(digit)
                    );
                    reason(store, needed).concluded()
                })?;
            }
        }
        Ok(())
    }
}

impl Propagate for DistinctSum {
    /// A slot is left out if the conclusion follows even with all digits in it. So are the digits on either side of those that it has, if they can be.
    fn explain(&mut self, inference: &mut Inference) -> bool {
        let (Some(sum), true, store) = (self.sum, self.is_narrowed_at_once, inference.store) else {
            return false;
        };
        let digits = |&slot: &usize| (store.narrow_bits(slot) >> 1) as u16;
        let (len, mut cells) = (
            self.slots.len(),
            std::array::from_fn(|place| self.slots.get(place).map_or(0, digits)),
        );
        let own = self.slots.iter().position(|&slot| Some(slot) == inference.slot());
        let lost = inference.lost.map_or(0, |(.., lost)| (lost >> 1) as u16);
        let follows = |cells: &[u16; 9]| {
            digit_sets::narrow(len, |place| Digits::from_bits(cells[place]), sum)
                .contains(&Digits::NONE)
        };
        let before = cells;
        own.into_iter().for_each(|own| cells[own] = lost);
        if !follows(&cells) {
            self.slots.iter().for_each(|&slot| inference.rests_on_slot(slot));
            return true;
        }
        for place in (0..len).filter(|&place| Some(place) != own) {
            let has = before[place];
            let (above, below) =
                (0x1ff & !((has & has.wrapping_neg()) - 1), u16::MAX >> has.leading_zeros());
            let wider =
                [0x1ff, above, below].into_iter().filter(|&wider| wider != has).find(|&wider| {
                    cells[place] = wider;
                    follows(&cells)
                });
            cells[place] = wider.unwrap_or(has);
            inference.rests_on_loss(self.slots[place], 0, u64::from(!cells[place]) << 1);
        }
        true
    }

    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        let is_small = |&slot: &usize| *store.slots[slot].domain.values().end() <= 9;
        self.is_narrowed_at_once = !store.is_grading()
            && store.stride() == 1
            && self.sum.is_some()
            && (1..=9).contains(&self.slots.len())
            && is_small(&self.slots[0]);
        if self.is_narrowed_at_once {
            watches.ranked_part(self.slots.len(), self.slots.iter().copied());
            return watches.last_is_thorough();
        }
        self.slots.iter().for_each(|&slot| watches.when_settled(slot, slot));
        if self.sum.is_some() {
            watches.part_for(&CANDIDATE_SETS, self.slots.iter().copied());
        }
        if self.sum.is_some() && store.is_grading() {
            watches.part(self.slots.iter().copied());
        }
    }

    fn notice(&mut self, slot: usize, store: &mut Store) -> Deduced {
        all_different::remove_value(&self.slots, slot, store)
    }

    fn propagate(&mut self, part: usize, store: &mut Store) -> Deduced {
        if let Some(sum) = self.sum.filter(|_| self.is_narrowed_at_once) {
            return self.narrow_at_once(sum, store);
        }
        match self.gap(store).filter(|gap| gap.len > 0 || gap.rest == 0) {
            Some(gap) if part == 0 => self.by_candidates(gap, store),
            Some(gap) => self.by_sum(gap, store),
            None => store.fail(&LAST_CELL, |store| {
                Reason::new(
                    self.placed(store),
                    format!("{} cannot add up to its sum", store.name()),
                )
            }),
        }
    }

    fn relax(&self, rows: &mut Relaxation) {
        all_different::relax_repeats(&self.slots, rows);
        if let Some(sum) = self.sum {
            rows.sum(self.slots.iter().map(|&slot| (slot, i128::from)), sum as i128..=sum as i128);
        }
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.slots.clone()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        key.extend(self.gap(store).map(|gap| gap.rest as u64));
        true
    }
}

/// The digits that make `sum` with one of `digits`.
fn complements(digits: Set, sum: usize) -> Set {
    (u64::from(digits).reverse_bits() >> (63 - sum.min(63))) as Set
}
