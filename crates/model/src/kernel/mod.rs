//! The kernel: one trail of changes and one queue of propagators, under deduction, search and counting alike.
//!
//! For a grade or an explanation, the easiest technique always goes first. An inference that is harder than the
//! present rank is not made, and the call that found it is queued again at its own.

mod clauses;
mod queue;
pub mod search;
mod store;
mod technique;
mod watches;

use std::collections::VecDeque;

use pencilsat_board::Board;

use clauses::{Clause, Lit, WatchedClauses};
use queue::{Call, Queue};
pub use search::Inference;
pub use store::{Memory, Probe, Store};
use technique::{RANKS, ranks_within};
pub use technique::{Reason, Technique};
pub use watches::Watches;
use watches::{Part, Wake};

use crate::deduction::{Deduced, Deducer, Level, Mark, Purpose, RuleStats};
use crate::model::{Addition, Entry};
use crate::{Candidates, Fact, Model, Value, tuning};

/// Taking a change or a call from its queue, in steps of work.
const STEP: u64 = 4;

pub struct Kernel<'a> {
    pub(crate) constraints: Vec<Entry>,
    pub(crate) store: Store<'a>,
    /// The plain clauses that are not loaded yet, and those that are.
    unloaded: Vec<Fact>,
    clauses: WatchedClauses,
    board: Option<&'a Board>,
    later: VecDeque<Addition>,
    /// The first constraint that has not subscribed yet.
    subscribed: usize,
    watches: Watches,
    queue: Queue,
    /// Whether a part may miss a contradiction among its own changes, as the rule checker is to follow.
    is_checked: bool,
    /// The latest part that need not be woken for its own changes, and where those end on the trail.
    spared: (u32, usize),
    /// Whether a slot has changed since the parts that watch the whole board were queued.
    has_changed: bool,
    sweeps: Sweeps,
}

/// When the parts that draw on more than they watch are examined again.
#[derive(Default)]
struct Sweeps {
    /// Whether a slot has changed since the last sweep, other than in a trial.
    is_wanted: bool,
    /// Whether a value has been tried or guessed. From then on, a sweep must be paid for by other work.
    is_rationed: bool,
    due: u64,
}

#[derive(Clone, Copy)]
enum Source {
    Decision,
    /// The decisions before it, as when a later one has failed.
    Decisions,
    /// A learned clause of one slot.
    Unit,
    Clause(Clause),
    Call(Call),
}

impl<'a> Kernel<'a> {
    pub fn new(model: Model<'a>, purpose: Purpose) -> Kernel<'a> {
        let Model { slots, constraints, pooled, board, later, .. } = model;
        Kernel {
            constraints,
            store: Store::new(slots, purpose),
            unloaded: pooled.unwrap_or_default(),
            board,
            later,
            clauses: WatchedClauses::default(),
            subscribed: 0,
            watches: Watches::for_slots(slots.len()),
            queue: Queue::default(),
            is_checked: false,
            spared: (u32::MAX, 0),
            has_changed: false,
            sweeps: Sweeps::default(),
        }
    }

    /// The values of the answer's slots that have one.
    pub fn values(&self) -> Vec<Value> {
        let mut values = Vec::with_capacity(self.store.slots.len());
        values.extend((0..self.store.slots.len()).filter_map(|slot| self.store.value(slot)));
        values
    }

    /// Leaves out the answers that are not within what is `known`. Nothing may have been propagated yet.
    pub fn keep_within(&mut self, known: &Candidates) {
        for slot in 0..self.store.slots.len() {
            for value in
                self.store.slots[slot].domain.values().filter(|&value| !known.allows(slot, value))
            {
                if self.exclude(slot, value).is_err() {
                    self.unloaded.push(Fact::FALSE);
                }
            }
        }
    }

    /// Lets the new constraints say what they watch. On a large board that too must count as work.
    #[inline(never)]
    fn subscribe(&mut self, until: u64) -> Deduced {
        let known_parts = self.watches.listed_parts();
        while let Some(entry) = self.constraints.get_mut(self.subscribed) {
            if self.store.stats.work >= until {
                return Ok(());
            }
            let before = self.watches.begin(self.subscribed);
            if entry.is_propagated {
                entry.constraint.subscribe(&mut self.watches, &mut self.store);
            }
            self.store.spend(STEP as usize * (self.watches.count() - before));
            self.subscribed += 1;
        }
        self.watches.list_by_slot(self.store.words() / self.store.stride());
        self.queue.make_room(self.watches.parts.len());
        for (part, Part { rank, .. }) in (0..).zip(&self.watches.parts).skip(known_parts) {
            self.queue.push(*rank, Call::Examine { part });
        }
        match std::mem::take(&mut self.unloaded) {
            facts if facts.is_empty() => Ok(()),
            facts => self.clauses.load(&facts, &mut self.store),
        }
    }

    /// Adds the next of the constraints that wait until they are needed. Returns whether there were any.
    #[cold]
    fn add_more(&mut self) -> Deduced<bool> {
        let is_open = (0..self.store.slots.len()).any(|slot| self.store.value(slot).is_none());
        let Some((board, Addition { add, .. })) =
            self.board.zip(self.later.pop_front()).filter(|_| is_open)
        else {
            self.later.clear();
            return Ok(false);
        };
        let mut model = Model::for_search(self.store.slots, board);
        add(board, &mut model);
        self.constraints.append(&mut model.constraints);
        self.unloaded.extend(model.pooled.into_iter().flatten());
        self.subscribe(u64::MAX).map(|()| true)
    }

    /// Tells the clauses and the constraints on a slot that one of its words has changed.
    #[inline(always)]
    fn wake(&mut self, change: (usize, u64)) -> Deduced {
        let Kernel { constraints, store, clauses, watches, queue, .. } = self;
        let spared = if store.reported() <= self.spared.1 { self.spared.0 } else { u32::MAX };
        clauses.propagate(change, store)?;
        let (slot, is_grading) = (store.slot_of(change.0), store.is_grading());
        self.has_changed = true;
        self.sweeps.is_wanted |= is_grading && store.stats.counting;
        store.spend(watches.of(slot).len());
        for &wake in watches.of(slot) {
            match wake {
                Wake::Later { part, .. } if part == spared => {}
                Wake::Later { part, rank } => queue.push(rank as usize, Call::Examine { part }),
                Wake::Settled { .. } if store.value(slot).is_none() => {}
                Wake::Now { constraint, tag } | Wake::Settled { constraint, tag } if is_grading => {
                    queue.push(0, Call::Notice { constraint, tag })
                }
                Wake::Now { constraint, tag } | Wake::Settled { constraint, tag } => {
                    let before = store.mark();
                    let outcome =
                        constraints[constraint as usize].constraint.notice(tag as usize, store);
                    store.account(
                        before,
                        Source::Call(Call::Notice { constraint, tag }),
                        outcome,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// The constraint that a call goes to, and its tag or the number of its part.
    #[inline(always)]
    fn callee(&self, call: Call) -> (usize, usize) {
        let (constraint, own) = match call {
            Call::Notice { constraint, tag } => (constraint, tag),
            Call::Examine { part } => {
                let Part { constraint, own, .. } = self.watches.parts[part as usize];
                (constraint, own)
            }
        };
        (constraint as usize, own as usize)
    }

    #[inline(always)]
    fn run(&mut self, call: Call) -> Deduced {
        let (constraint, own) = self.callee(call);
        let constraint = &mut self.constraints[constraint].constraint;
        match call {
            Call::Notice { .. } => constraint.notice(own, &mut self.store),
            Call::Examine { .. } => constraint.propagate(own, &mut self.store),
        }
    }

    #[inline(never)]
    fn run_at_rank(&mut self, rank: usize, call: Call) -> Deduced {
        let ((constraint, _), before) = (self.callee(call), self.store.mark());
        self.store.enter(&self.constraints[constraint], rank);
        self.run(call)?;
        // A technique stops at its first finding, and may have another.
        let has_found = self.store.mark().changes > before.changes;
        let again = (has_found && matches!(call, Call::Examine { .. })).then_some(rank);
        again
            .into_iter()
            .chain(self.store.waiting.take())
            .for_each(|rank| self.queue.push(rank, call));
        for (rank, tag) in self.store.reminders.drain(..) {
            self.queue.push(rank, Call::Notice { constraint: constraint as u32, tag: tag as u32 });
        }
        Ok(())
    }

    /// Queues the parts that watch the whole board, or else those to be swept, if that is due.
    fn look_again(&mut self) -> bool {
        let (Sweeps { is_wanted, is_rationed, due }, stats) = (&mut self.sweeps, &self.store.stats);
        let parts = if std::mem::take(&mut self.has_changed) {
            &self.watches.global
        } else if *is_wanted && stats.counting && (!*is_rationed || stats.work >= *due) {
            *is_wanted = false;
            *due = stats.work + tuning::WORK_PER_SWEPT_PART * self.watches.swept.len() as u64;
            &self.watches.swept
        } else {
            return false;
        };
        for &part in parts {
            self.queue.push(self.watches.parts[part as usize].rank, Call::Examine { part });
        }
        true
    }
}

impl Deducer for Kernel<'_> {
    fn stats(&mut self) -> &mut RuleStats {
        &mut self.store.stats
    }

    fn propagate(&mut self, level: Level, until: u64) -> Deduced<bool> {
        if self.subscribed < self.constraints.len() || !self.watches.is_listed() {
            self.subscribe(until)?;
        }
        let limit = if self.store.is_grading() { ranks_within(level) } else { RANKS };
        while self.store.stats.work < until {
            self.store.stats.work += STEP;
            if let Some(change) = self.store.next_change() {
                self.wake(change)?;
            } else if let Some((rank, call)) = self.queue.pop(limit) {
                if self.store.is_grading() {
                    self.run_at_rank(rank, call)?;
                    continue;
                }
                let (before, outcome) = (self.store.mark(), self.run(call));
                self.store.account(before, Source::Call(call), outcome)?;
                if let Call::Examine { part } = call
                    && self.is_checked & self.watches.parts[part as usize].is_thorough
                {
                    self.spared = (part, self.store.mark().changes);
                }
            } else if !self.look_again() && (self.later.is_empty() || !self.add_more()?) {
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
        self.sweeps.is_rationed = true;
        self.store.mark()
    }

    fn undo(&mut self, mark: Mark) {
        self.store.undo(mark);
        self.queue.clear();
        (self.has_changed, self.spared) = (false, (u32::MAX, 0));
    }

    fn changed(&self, mark: Mark, out: &mut Vec<usize>) {
        out.extend(self.store.changed_since(mark));
    }

    /// Slots are in reading order, so those that are near in the list are near on the board.
    fn nearby(&self, slot: usize, out: &mut Vec<usize>) {
        out.extend(slot.saturating_sub(2)..self.store.slots.len().min(slot + 3));
    }
}
