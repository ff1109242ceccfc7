//! The open slots hold one of the sets of digits that make up the rest of the sum.

use super::{DistinctSum, MAX_SETS, Set, for_each_set};
use crate::constraints::{Propagate, all_different};
use crate::deduction::Deduced;
use crate::propagation::{Reason, Store, Technique, Watches};
use crate::{Fact, Value};

const SETS: Technique =
    Technique::new("digit-sets", "the sum of {name} can be made only from certain digits");
const NO_SET: Technique = Technique::new("digit-sets", "no set of digits makes the sum of {name}");
const REQUIRED: Technique = Technique::new(
    "required-digit",
    "the sum of {name} needs a {number}, which has only one place left",
);

impl Propagate for DistinctSum {
    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        self.slots.iter().for_each(|&slot| watches.when_settled(slot, slot));
        if self.sum.is_some() {
            watches.part(self.slots.iter().copied());
        }
    }

    fn notice(&mut self, slot: usize, store: &mut Store) -> Deduced {
        all_different::remove_value(&self.slots, slot, store)
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let state = |store: &Store| Reason::new(store.state(self.slots.iter().copied()));
        let (mut open, mut len, mut rest) = ([(0, 0); Set::BITS as usize], 0, self.sum);
        let (mut pool, mut shared) = (0, 0);
        for &slot in &self.slots {
            let digits = store.bits(slot, 0) as Set;
            match (store.value(slot), open.get_mut(len)) {
                (Some(digit), _) => rest = rest.and_then(|rest| rest.checked_sub(digit.into())),
                (None, Some(entry)) => {
                    (*entry, len, shared, pool) =
                        ((slot, digits), len + 1, shared | pool & digits, pool | digits)
                }
                (None, None) => return store.fail(&NO_SET, state),
            }
        }
        let (open, Some(rest)) = (&open[..len], rest) else { return store.fail(&NO_SET, state) };
        let (mut usable, mut required, mut sets) = (0, Set::MAX, 0);
        let is_listed = for_each_set(pool, len, rest, MAX_SETS, |set| {
            sets += 1;
            if open.iter().all(|&(_, digits)| digits & set != 0) {
                (usable, required) = (usable | set, required & set);
            }
        });
        let cost_of_a_set = if pool < 1 << 10 { len } else { 40 * len };
        store.spend(2 * self.slots.len() + (sets + 1) * cost_of_a_set);
        if !is_listed {
            return Ok(());
        }
        if required == Set::MAX {
            return store.fail(&NO_SET, state);
        }
        for &(slot, digits) in open {
            // Of two digits, each needs the other.
            let usable = match *open {
                [a, b] => complements(if slot == a.0 { b.1 } else { a.1 }, rest) & usable,
                _ => usable,
            };
            store.keep(slot, |_| usable.into(), &SETS, state)?;
            if let lone @ 1.. = digits & required & !shared {
                let digit = lone.trailing_zeros() as Value;
                store
                    .infer(Fact::is(slot, digit), &REQUIRED, |store| state(store).number(digit))?;
            }
        }
        Ok(())
    }
}

/// The digits that make `sum` with one of `digits`.
fn complements(digits: Set, sum: usize) -> Set {
    (u64::from(digits).reverse_bits() >> (63 - sum.min(63))) as Set
}
