//! Each term must leave the others a rest that lies between their least and their greatest sum. If
//! only one other is open, it must have exactly that rest.

use itertools::Itertools;

use super::Sum;
use crate::Relaxation;
use crate::constraints::Propagate;
use crate::constraints::Strategy;
use crate::deduction::Deduced;
use crate::kernel::{Inference, Reason, Store, Technique, Watches};
use crate::words;

const LAST_ONE: Technique = Technique::basic("rest-of-sum");
const BOUNDS: Technique = Technique::basic("sum-bounds").in_place(2);
const LAST_TWO: Technique = Technique::intermediate("sum-of-two");

impl Propagate for Sum {
    fn strategy(&self) -> Strategy {
        Strategy::Backtrack
    }

    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        self.zero_bit = self.zero_bit(store).filter(|_| !store.is_grading());
        let slots = self.terms.iter().map(|&(slot, _)| slot);
        if self.zero_bit.is_none() {
            return watches.part(slots);
        }
        // The cheaper constraints go first.
        watches.ranked_part(4 + self.terms.len(), slots);
        watches.last_is_thorough();
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        if let Some(zero_bit) = self.zero_bit {
            return self.keep_by_totals(zero_bit, store);
        }
        if !store.is_grading() && self.is_plain() {
            return self.keep_by_bounds(store);
        }
        let reason = |store: &Store, text: String| {
            let known = store.state(self.terms.iter().map(|&(slot, _)| slot));
            Reason::new(known, format!("{} must come to {}, {text}", store.name(), self.total))
        };
        let subject = |store: &Store, slot: usize| words::subject(&store.slots[slot]);
        let (mut open, mut least, mut most, mut steps) = (Vec::new(), 0, 0, 10);
        for (slot, weights) in &self.terms {
            let numbers =
                store.values(*slot).inspect(|_| steps += 4).map(|value| weights.of(value));
            let (min, max) = numbers.minmax().into_option().unwrap_or_default();
            (least, most) = (least + min, most + max);
            if min < max {
                open.push((*slot, weights, min, max));
            }
        }
        store.spend(steps);
        if !(least..=most).contains(&self.total) {
            return store
                .fail(&BOUNDS, |store| reason(store, format!("but makes {}", span(least, most))));
        }
        let (above_least, below_most) = (self.total - least, most - self.total);
        if let [first, second] = open[..] {
            for ((slot, weights, min, _), (other, its, its_min, _)) in
                [(first, second), (second, first)]
            {
                let rests = store
                    .values(other)
                    .map(|value| above_least - (its.of(value) - its_min))
                    .sorted()
                    .collect_vec();
                store.retain(
                    slot,
                    |value| rests.binary_search(&(weights.of(value) - min)).is_ok(),
                    &LAST_TWO,
                    |store| {
                        let (own, left) = (&store.slots[other], store.values(other).collect_vec());
                        let [slot, other] = [slot, other].map(|slot| subject(store, slot));
                        let known = format!("{other} can only be {}", words::values(own, &left));
                        reason(store, format!("only {slot} and {other} are open, and {known}"))
                    },
                )?;
            }
            return Ok(());
        }
        let technique = if open.len() == 1 { &LAST_ONE } else { &BOUNDS };
        for (slot, weights, min, max) in open {
            let fits = max - below_most..=min + above_least;
            store.retain(
                slot,
                |value| fits.contains(&weights.of(value)),
                technique,
                |store| {
                    let others = span(least - min, most - max);
                    reason(store, format!("and without {} it makes {others}", subject(store, slot)))
                },
            )?;
        }
        Ok(())
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        self.terms.iter().for_each(|&(slot, _)| inference.rests_on_slot(slot));
        true
    }

    fn relax(&self, rows: &mut Relaxation) {
        rows.sum(
            self.terms.iter().map(|(slot, weights)| (*slot, |value| weights.of(value))),
            self.total..=self.total,
        );
    }

    fn factors(&self) -> Option<Vec<usize>> {
        Some(vec![0])
    }

    fn scope(&self, _: usize) -> Vec<usize> {
        self.terms.iter().map(|&(slot, _)| slot).collect()
    }

    fn residue(&self, _: usize, store: &Store, key: &mut Vec<u64>) -> bool {
        let known =
            self.terms.iter().filter_map(|(slot, weights)| Some(weights.of(store.value(*slot)?)));
        let sum: i128 = known.sum();
        key.extend([sum as u64, (sum >> 64) as u64]);
        true
    }
}

fn span(least: i128, most: i128) -> String {
    if least == most { least.to_string() } else { format!("from {least} to {most}") }
}
