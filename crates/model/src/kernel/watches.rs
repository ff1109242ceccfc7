//! Which constraints a change to each slot wakes.

use super::Technique;
use crate::Fact;

#[derive(Clone, Copy)]
pub enum Wake {
    Now { constraint: u32, tag: u32 },
    Settled { constraint: u32, tag: u32 },
    Later { part: u32, rank: u32 },
}

#[derive(Clone, Copy)]
pub struct Part {
    pub constraint: u32,
    /// Its number within the constraint.
    pub own: u32,
    pub rank: usize,
    /// Whether its own changes hardly ever give it more to say.
    pub is_thorough: bool,
}

/// What the constraints have asked for.
#[derive(Default)]
pub struct Watches {
    asked: Vec<(u32, Wake)>,
    /// The same by slot, with where each slot's start, and how many parts there were then. There are no starts while it is stale.
    wakes: Vec<Wake>,
    starts: Vec<u32>,
    listed_parts: usize,
    pub(super) parts: Vec<Part>,
    pub(super) global: Vec<u32>,
    pub(super) swept: Vec<u32>,
    /// The constraint that is subscribing, and where its parts start.
    constraint: u32,
    first_part: usize,
}

impl Watches {
    pub(super) fn for_slots(slots: usize) -> Watches {
        Watches { asked: Vec::with_capacity(4 * slots), ..Watches::default() }
    }

    /// Returns the [count](Watches::count).
    pub(super) fn begin(&mut self, constraint: usize) -> usize {
        (self.constraint, self.first_part) = (constraint as u32, self.parts.len());
        self.count()
    }

    pub(super) fn count(&self) -> usize {
        self.asked.len()
    }

    /// Asks for `notice(tag)` as soon as the slot changes.
    pub fn now(&mut self, slot: usize, tag: usize) {
        self.asked.push((slot as u32, Wake::Now { constraint: self.constraint, tag: tag as u32 }));
    }

    /// The same, but only once the slot has one value left.
    pub fn when_settled(&mut self, slot: usize, tag: usize) {
        self.asked
            .push((slot as u32, Wake::Settled { constraint: self.constraint, tag: tag as u32 }));
    }

    /// As `now`, for the slot of a fact, if it has one.
    #[inline]
    pub fn now_on(&mut self, fact: Fact, tag: usize) {
        fact.slot().into_iter().for_each(|slot| self.now(slot, tag));
    }

    /// Adds a part, which is examined at the start and after any of these slots has changed. A
    /// constraint's parts are numbered from 0.
    pub fn part(&mut self, slots: impl IntoIterator<Item = usize>) {
        self.ranked_part(0, slots);
    }

    /// The same for a part that waits until no easier technique than this one has anything to say.
    pub fn part_for(&mut self, technique: &Technique, slots: impl IntoIterator<Item = usize>) {
        self.ranked_part(technique.rank(), slots);
    }

    /// Says that a second look by the last part hardly ever finds more, so a search need not wake it for its own changes.
    pub fn last_is_thorough(&mut self) {
        self.parts.last_mut().expect("a part has been added").is_thorough = true;
    }

    /// Says that the last part also draws on slots that it does not watch. It is examined again when
    /// deduction is stuck, but not within a trial.
    pub fn sweep_last(&mut self) {
        self.swept.push(self.parts.len() as u32 - 1);
    }

    pub(crate) fn ranked_part(&mut self, rank: usize, slots: impl IntoIterator<Item = usize>) {
        let part = self.parts.len() as u32;
        let own = part - self.first_part as u32;
        self.parts.push(Part { constraint: self.constraint, own, rank, is_thorough: false });
        let wake = Wake::Later { part, rank: rank as u32 };
        self.asked.extend(slots.into_iter().map(|slot| (slot as u32, wake)));
    }

    /// Adds a part that is examined after any change, once all others have nothing left to say.
    pub fn global_part(&mut self) {
        self.global.push(self.parts.len() as u32);
        self.part([]);
    }

    /// The same for a part with a technique of its own.
    pub fn global_part_for(&mut self, technique: &Technique) {
        self.global.push(self.parts.len() as u32);
        self.part_for(technique, []);
    }

    /// Keeps only what some constraints have asked for.
    pub(super) fn retain(&mut self, keeps: impl Fn(usize) -> bool) {
        let keeps_part = |part: &u32| keeps(self.parts[*part as usize].constraint as usize);
        self.asked.retain(|(_, wake)| match wake {
            Wake::Now { constraint, .. } | Wake::Settled { constraint, .. } => {
                keeps(*constraint as usize)
            }
            Wake::Later { part, .. } => keeps_part(part),
        });
        self.global.retain(keeps_part);
        self.starts.clear();
    }

    pub(super) fn is_listed(&self) -> bool {
        !self.starts.is_empty()
    }

    pub(super) fn listed_parts(&self) -> usize {
        self.listed_parts
    }

    pub(super) fn list_by_slot(&mut self, slots: usize) {
        let mut starts = vec![0; slots + 1];
        self.asked.iter().for_each(|&(slot, _)| starts[slot as usize] += 1);
        (0..slots).for_each(|slot| starts[slot + 1] += starts[slot]);
        // A counting sort: each entry holds its list's end, and is stepped down to its start.
        self.wakes.resize(self.asked.len(), Wake::Later { part: 0, rank: 0 });
        for &(slot, wake) in self.asked.iter().rev() {
            starts[slot as usize] -= 1;
            self.wakes[starts[slot as usize] as usize] = wake;
        }
        (self.starts, self.listed_parts) = (starts, self.parts.len());
    }

    #[inline]
    pub(super) fn of(&self, slot: usize) -> &[Wake] {
        &self.wakes[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }
}
