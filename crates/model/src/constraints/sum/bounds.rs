//! For search: a plain sum that is too large for a word of totals goes by the least and greatest values.

use super::{Sum, Weights};
use crate::Store;
use crate::deduction::{Contradiction, Deduced};

impl Sum {
    pub(super) fn is_plain(&self) -> bool {
        self.terms.iter().all(|(_, weights)| matches!(weights, Weights::Multiple(1)))
    }

    pub(super) fn keep_by_bounds(&self, store: &mut Store) -> Deduced {
        let (mut least, mut most, mut widest) = (0, 0, 0);
        for &(slot, _) in &self.terms {
            let (min, max) = store.bounds(slot);
            (least, most, widest) = (least + min, most + max, widest.max(max - min));
        }
        store.spend(4 * self.terms.len());
        let total = usize::try_from(self.total).ok().filter(|total| (least..=most).contains(total));
        let (above_least, below_most) =
            total.map(|total| (total - least, most - total)).ok_or(Contradiction)?;
        if widest <= above_least.min(below_most) {
            return Ok(());
        }
        self.terms.iter().try_for_each(|&(slot, _)| {
            let (min, max) = store.bounds(slot);
            store.keep_between(slot, max.saturating_sub(below_most), min + above_least)
        })
    }
}
