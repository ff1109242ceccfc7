//! Which variable to decide next: the one that was in most conflicts of late, or else the first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Each conflict counts this much more than the one before.
const GROWTH: f32 = 1.03;
const MAX_INCREMENT: f32 = 1e30;

pub struct Order {
    activity: Vec<f32>,
    increment: f32,
    /// The bits of a float that is not negative sort as it does. An entry is stale if the activity has grown since.
    heap: BinaryHeap<(u32, Reverse<u32>)>,
    /// Whether the variable has an entry that is not stale.
    is_queued: Vec<bool>,
}

impl Default for Order {
    fn default() -> Order {
        Order { activity: vec![], increment: 1.0, heap: BinaryHeap::new(), is_queued: vec![] }
    }
}

impl Order {
    pub fn add_variable(&mut self) {
        self.activity.push(0.0);
        self.is_queued.push(false);
        self.push(self.activity.len() - 1);
    }

    #[inline]
    pub fn push(&mut self, variable: usize) {
        if !std::mem::replace(&mut self.is_queued[variable], true) {
            self.heap.push((self.activity[variable].to_bits(), Reverse(variable as u32)));
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        loop {
            let (bits, Reverse(variable)) = self.heap.pop()?;
            if bits == self.activity[variable as usize].to_bits() {
                self.is_queued[variable as usize] = false;
                return Some(variable as usize);
            }
        }
    }

    /// For a variable that has a value. It is queued again when it loses that.
    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.activity[variable] += self.increment;
        self.is_queued[variable] = false;
    }

    pub fn decay(&mut self) {
        self.increment *= GROWTH;
        if self.increment > MAX_INCREMENT {
            self.activity.iter_mut().for_each(|activity| *activity /= self.increment);
            self.increment = 1.0;
            let queued = (0..self.activity.len()).filter(|&variable| self.is_queued[variable]);
            let entry =
                |variable: usize| (self.activity[variable].to_bits(), Reverse(variable as u32));
            self.heap = queued.map(entry).collect();
        }
    }
}
