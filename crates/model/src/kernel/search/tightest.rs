//! Which slot to decide next while the search does not learn: the one with most constraints and failures for each candidate.

use super::super::{Kernel, Store};
use crate::tuning;

#[derive(Default)]
pub struct Tightest {
    /// All slots. Those after the first `open` have a value.
    pub(super) slots: Vec<u32>,
    pub open: usize,
    pub(super) weights: Vec<f32>,
    /// The slot of the latest decision, or of its reversal.
    pub latest: usize,
    pub has_restarted: bool,
}

impl Tightest {
    pub fn new(kernel: &Kernel) -> Tightest {
        let open = kernel.store.slots.len();
        let weight =
            |slot| (tuning::FAILURES_PER_CONSTRAINT * (1 + kernel.watches.of(slot).len())) as f32;
        Tightest {
            slots: (0..open as u32).collect(),
            open,
            weights: (0..open).map(weight).collect(),
            latest: 0,
            has_restarted: false,
        }
    }

    pub fn next(&mut self, store: &mut Store) -> Option<usize> {
        store.spend(2 * self.open);
        let (mut best, mut index) = ((0.0, None), 0);
        while index < self.open {
            let slot = self.slots[index] as usize;
            let candidates = store.count_candidates(slot);
            if candidates == 1 {
                self.open -= 1;
                self.slots.swap(index, self.open);
                continue;
            }
            let score = self.weights[slot] / candidates as f32;
            if score > best.0 {
                best = (score, Some(slot));
            }
            index += 1;
        }
        self.latest = best.1?;
        best.1
    }

    pub fn note_failure(&mut self) {
        self.weights[self.latest] += 1.0;
    }
}
