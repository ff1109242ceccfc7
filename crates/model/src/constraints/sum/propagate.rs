//! Each term must leave the others a rest that lies between their least and their greatest sum. If
//! only one other is open, it must have exactly that rest.

use itertools::Itertools;

use super::Sum;
use crate::constraints::Propagate;
use crate::deduction::Deduced;
use crate::propagation::{Reason, Store, Technique, Watches};

const BOUNDS: Technique =
    Technique::new("sum-bounds", "the sum for {name} must not come out too high or too low");
const OUT_OF_REACH: Technique =
    Technique::new("sum-bounds", "the sum for {name} cannot come out right");
const LAST_TWO: Technique =
    Technique::new("sum-of-two", "two places are left to complete the sum for {name}");

impl Propagate for Sum {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        watches.part(self.terms.iter().map(|&(slot, _)| slot));
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let state =
            |store: &Store| Reason::new(store.state(self.terms.iter().map(|&(slot, _)| slot)));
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
            return store.fail(&OUT_OF_REACH, state);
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
                    state,
                )?;
            }
            return Ok(());
        }
        for (slot, weights, min, max) in open {
            let fits = max - below_most..=min + above_least;
            store.retain(slot, |value| fits.contains(&weights.of(value)), &BOUNDS, state)?;
        }
        Ok(())
    }
}
