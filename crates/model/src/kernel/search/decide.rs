//! Decisions: which slot, and which of its values.

use super::super::{Lit, Source};
use super::{Level, Policy, Search};

impl Search<'_> {
    /// Returns false if every slot has a value.
    #[inline]
    pub(super) fn decide_next(&mut self) -> bool {
        let chosen = match self.policy {
            Policy::Learning => self.next_to_learn_from(),
            _ => self.next_to_backtrack_from(),
        };
        chosen.map(|(slot, value)| self.decide(slot, value)).is_some()
    }

    /// A slot gets the value that it had last. Otherwise a middle one leaves its sums in balance.
    fn next_to_learn_from(&mut self) -> Option<(usize, usize)> {
        let (coin, store, order) = (self.coin(), &mut self.kernel.store, &mut self.order);
        let saved = |order: &super::Order, store: &crate::Store, slot: usize| {
            order.phase(slot).filter(|&value| store.allows(slot, value))
        };
        let adviser = self.adviser.map(|at| &self.kernel.constraints[at].constraint);
        let is_postponed = |slot: usize, store: &crate::Store| {
            adviser.is_some_and(|own| own.postpones(slot, store))
        };
        let may_redo = |&slot: &usize| {
            store.value(slot).is_none()
                && saved(order, store, slot).is_some()
                && !is_postponed(slot, store)
        };
        let slot = std::iter::from_fn(|| self.redo.pop())
            .map(|slot| slot as usize)
            .find(may_redo)
            .or_else(|| order.next(store, is_postponed))
            .or_else(|| adviser.and_then(|_| store.open_slots().pop()))?;
        let middle = || {
            store.values(slot).nth((store.count_candidates(slot) as usize - usize::from(coin)) / 2)
        };
        let suggested = || adviser?.suggest(slot, store);
        Some((slot, saved(order, store, slot).or_else(suggested).or_else(middle)?.into()))
    }

    /// Extreme values go first, which leaves the middle ones for the last slots of a sum.
    fn next_to_backtrack_from(&mut self) -> Option<(usize, usize)> {
        let slot = self.tightest.next(&mut self.kernel.store)?;
        if let Some(&wish) =
            self.wishes.get(slot).filter(|&&wish| self.kernel.store.allows(slot, wish))
        {
            return Some((slot, wish.into()));
        }
        let (least, most) = self.kernel.store.bounds(slot);
        Some((slot, if self.tightest.has_restarted && self.coin() { most } else { least }))
    }

    /// The top bit of a multiplicative hash.
    fn coin(&self) -> bool {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        self.decisions.wrapping_mul(GOLDEN).rotate_left(23).wrapping_mul(GOLDEN) >> 63 == 1
    }

    /// A decision changes just one word, so a slot of several may take more than one to get its value.
    pub(super) fn decide(&mut self, slot: usize, value: usize) {
        let store = &mut self.kernel.store;
        let (first, kept) = (slot * store.stride(), slot * store.stride() + value / 64);
        let refused = match (first..first + store.stride())
            .find(|&word| word != kept && store.narrow_bits(word) != 0)
        {
            Some(other) => Lit::new(other, store.narrow_bits(other)),
            None => Lit::new(kept, store.narrow_bits(kept) & !(1 << (value % 64))),
        };
        self.decisions += 1;
        self.levels.push(Level { cause: store.causes.len(), refused, open: self.tightest.open });
        let before = store.mark();
        store.level += 1;
        store.write(
            refused.word as usize,
            store.narrow_bits(refused.word as usize) & !refused.values,
        );
        let _ = store.account(before, Source::Decision, Ok(()));
    }
}
