//! Deduction on a model: its constraints' propagators, run until none of them has more to say.

mod sentence;
mod store;
mod watches;

pub use sentence::{Reason, Technique};
pub use store::{Memory, Store};
pub use watches::Watches;

use crate::deduction::{Agenda, Deduced, Deducer, Level, Mark, RuleStats};
use crate::model::Entry;
use crate::{Fact, Model, Value};
use watches::{Wake, WatchLists};

/// Taking a slot or a part from its queue, in steps of work.
const STEP: u64 = 4;

pub struct ModelDeducer<'a> {
    constraints: Vec<Entry>,
    pub(crate) store: Store<'a>,
    /// Until all constraints have subscribed: the next of them, and what the others have asked for.
    subscribing: Option<(usize, Watches)>,
    watches: WatchLists,
    /// Parts of constraints that are to be examined.
    agenda: Agenda,
    /// Whether a slot has changed since the parts that watch the whole board were queued.
    has_changed: bool,
}

impl<'a> ModelDeducer<'a> {
    /// If `tracing`, each inference is recorded as a finding, in words.
    pub fn new(model: Model<'a>, tracing: bool) -> ModelDeducer<'a> {
        let Model { slots, constraints, .. } = model;
        ModelDeducer {
            constraints,
            store: Store::new(slots, tracing),
            subscribing: Some((0, Watches::default())),
            watches: WatchLists::default(),
            agenda: Agenda::default(),
            has_changed: false,
        }
    }

    /// Lets one more constraint say what it watches. On a large board that too must count as work.
    fn subscribe(&mut self, index: usize, mut watches: Watches) {
        let Some(entry) = self.constraints.get_mut(index) else {
            self.watches = watches.by_slot(self.store.slots.len());
            self.agenda = Agenda::full(self.watches.parts.len());
            return;
        };
        watches.begin(index);
        let before = watches.count();
        entry.constraint.subscribe(&mut watches, &mut self.store);
        self.store.spend(STEP as usize * (watches.count() - before));
        self.subscribing = Some((index + 1, watches));
    }

    /// Tells the constraints on a slot that it has changed.
    fn wake(&mut self, slot: usize) -> Deduced {
        self.has_changed = true;
        let (wakes, is_open) = (self.watches.of(slot), self.store.value(slot).is_none());
        self.store.spend(wakes.len());
        for &wake in wakes {
            match wake {
                Wake::Settled { .. } if is_open => {}
                Wake::Now { constraint, tag } | Wake::Settled { constraint, tag } => {
                    let entry = &mut self.constraints[constraint as usize];
                    self.store.enter(&entry.origin);
                    entry.constraint.notice(tag as usize, &mut self.store)?;
                }
                Wake::Later { part } => self.agenda.push(part as usize),
            }
        }
        Ok(())
    }

    fn examine(&mut self, part: usize) -> Deduced {
        let (constraint, own) = self.watches.parts[part];
        let entry = &mut self.constraints[constraint as usize];
        self.store.enter(&entry.origin);
        entry.constraint.propagate(own as usize, &mut self.store)
    }
}

impl Deducer for ModelDeducer<'_> {
    fn stats(&mut self) -> &mut RuleStats {
        &mut self.store.stats
    }

    fn propagate(&mut self, _: Level, until: u64) -> Deduced<bool> {
        while let Some((index, watches)) =
            self.subscribing.take_if(|_| self.store.stats.work < until)
        {
            self.subscribe(index, watches);
        }
        while self.store.stats.work < until {
            self.store.stats.work += STEP;
            if let Some(slot) = self.store.changed.pop() {
                self.wake(slot)?;
            } else if let Some(part) = self.agenda.pop() {
                self.examine(part)?;
            } else if std::mem::take(&mut self.has_changed) {
                self.watches.global.iter().for_each(|&part| self.agenda.push(part as usize));
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn assign(&mut self, slot: usize, value: Value) -> Deduced {
        self.store.decide(Fact::is(slot, value))
    }

    fn exclude(&mut self, slot: usize, value: Value) -> Deduced {
        self.store.decide(!Fact::is(slot, value))
    }

    fn value(&self, slot: usize) -> Option<Value> {
        self.store.value(slot)
    }

    fn candidates(&self, slot: usize, out: &mut Vec<Value>) {
        out.extend(self.store.values(slot));
    }

    fn mark(&mut self) -> Mark {
        self.store.mark()
    }

    fn undo(&mut self, mark: Mark) {
        self.store.undo(mark);
        self.agenda.clear();
        self.has_changed = false;
    }

    fn changed(&self, mark: Mark, out: &mut Vec<usize>) {
        out.extend(self.store.changed_since(mark));
    }

    /// Slots are in reading order, so those that are near in the list are near on the board.
    fn nearby(&self, slot: usize, out: &mut Vec<usize>) {
        out.extend(slot.saturating_sub(2)..self.store.slots.len().min(slot + 3));
    }
}
