//! The search: decide, propagate, and at a conflict learn a clause and jump back.
//!
//! It is lazy clause generation. The constraints stay whole, and a propagator gives the clause behind an inference only when
//! a conflict rests on it. Where such clauses name nearly every slot, it takes turns with plain backtracking.

mod analysis;
mod backtrack;
mod beliefs;
mod decide;
mod decompose;
mod graph;
mod inference;
mod order;
mod refute;
mod restart;
#[cfg(test)]
mod tests;
mod tightest;

use std::collections::VecDeque;

pub use inference::Inference;
use pencilsat_cnf::Deadline;

use super::{Kernel, Lit};
use crate::constraints::Strategy;
use crate::deduction::{Contradiction, Deducer, Level as Rules};
use crate::model::Addition;
use crate::{Schedule, tuning};
use analysis::Analysis;
use graph::Graph;
use order::Order;
use refute::Ration;
use tightest::Tightest;

/// Where a search has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Every slot has a value, and no propagator objects. The rule checker still may.
    Full,
    Exhausted,
    /// It can go on from here.
    Paused,
}

/// A decision and its consequences.
#[derive(Clone, Copy)]
struct Level {
    /// Its place among the kernel's causes.
    cause: usize,
    /// The values that it takes away.
    refused: Lit,
    /// What [`Tightest::open`] was.
    open: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Policy {
    Unchosen,
    Backtracking,
    Learning,
}

pub struct Search<'a> {
    pub kernel: Kernel<'a>,
    pub conflicts: u64,
    pub decisions: u64,
    /// For each slot of the answer, the value to try first, if it is not to choose.
    pub wishes: Vec<crate::Value>,
    schedule: Schedule,
    deadline: Deadline,
    stop: Stop,
    answers: u64,
    levels: Vec<Level>,
    /// Up to this level, reversed decisions are all that keeps the answers which were found from coming again.
    floor: usize,

    /// Slots to decide before any other, the last first. Most were undone only to get at earlier ones.
    redo: Vec<u32>,
    policy: Policy,
    /// The policies' turns that are over, and the work at which this one is.
    turns: u32,
    turn_end: u64,
    /// The work at which some constraints give way to their clauses, unless they have or never do.
    decomposition: Option<u64>,
    /// What is added at this work, or after a second full board.
    postponed: Option<(u64, VecDeque<Addition>)>,
    restarts: u64,
    fruitless_restarts: u64,
    next_restart: u64,
    /// The levels at the latest sign of progress.
    deepest: usize,
    /// How many learned clauses are kept.
    room: usize,
    order: Order,
    /// The constraint that suggests values.
    adviser: Option<usize>,
    tightest: Tightest,
    graph: Graph,
    analysis: Analysis,
    /// For each slot, the odds that belief propagation gives its being 1.
    odds: Vec<f64>,
    refutation: Ration,
    relaxations: u64,
    next_relaxation: u64,
}

impl<'a> Search<'a> {
    /// The kernel must be for [`Purpose::Search`](crate::deduction::Purpose). Only a decomposition reads the `deadline`.
    pub fn new(mut kernel: Kernel<'a>, schedule: Schedule, deadline: &Deadline) -> Search<'a> {
        kernel.is_checked = true;
        let slots = kernel.store.slots.len() as u64;
        let decomposition = kernel.constraints.iter_mut().filter_map(|entry| {
            let Strategy::Decompose { after } = entry.constraint.strategy() else { return None };
            entry.is_propagated = after > 0;
            Some(schedule.most_patience.min(after) * slots)
        });
        let decomposition = decomposition.min();
        let first = kernel.later.iter().position(|addition| addition.waits_for_slowness);
        let due = schedule.most_patience.min(tuning::PATIENCE_WITH_ADDITIONS) * slots;
        Search {
            decomposition,
            postponed: first.map(|first| (due, kernel.later.split_off(first))),
            kernel,
            conflicts: 0,
            decisions: 0,
            wishes: Vec::new(),
            schedule,
            deadline: deadline.clone(),
            stop: Stop::Paused,
            answers: 0,
            levels: Vec::new(),
            floor: 0,
            redo: Vec::new(),
            policy: Policy::Unchosen,
            turns: 0,
            turn_end: 0,
            restarts: 0,
            fruitless_restarts: 0,
            next_restart: schedule.restart_interval,
            deepest: 0,
            room: schedule.first_room,
            order: Order::default(),
            adviser: None,
            tightest: Tightest::default(),
            graph: Graph::default(),
            analysis: Analysis::default(),
            odds: Vec::new(),
            refutation: Ration {
                due: tuning::WORK_BEFORE_REFUTING * slots,
                price: 1,
                conflicts: 0,
            },
            relaxations: 0,
            next_relaxation: schedule.work_before_relaxing,
        }
    }

    /// Goes on to the next full board, or until its work reaches `until`.
    pub fn advance(&mut self, until: u64) -> Stop {
        let mut state = match self.stop {
            Stop::Full => self.leave_answer(),
            Stop::Exhausted => Err(Contradiction),
            Stop::Paused => Ok(()),
        };
        self.stop = loop {
            if state.is_err() {
                break Stop::Exhausted;
            }
            state = match self.kernel.propagate(Rules::Advanced, until) {
                Ok(false) => break Stop::Paused,
                Err(Contradiction) => self.resolve(),
                Ok(true) if self.work() >= self.turn_end && self.floor == 0 => {
                    self.begin_turn();
                    Ok(())
                }
                Ok(true) if self.conflicts >= self.next_restart => self.restart(),
                Ok(true) if self.refute() => self.learn(),
                Ok(true) if self.decide_next() => Ok(()),
                Ok(true) => break Stop::Full,
            };
        };
        self.stop
    }

    /// Takes back every decision. An answer that was found may then be found again.
    pub fn rewind(&mut self) {
        if !self.levels.is_empty() {
            self.take_back(0, |_, _| false);
            (self.floor, self.stop) = (0, Stop::Paused);
        }
    }

    /// Whether it would work on clauses from the start.
    pub fn decomposes_at_once(&self) -> bool {
        self.decomposition == Some(0)
    }

    fn work(&self) -> u64 {
        self.kernel.store.stats.work
    }

    /// Chooses the policy anew, from what holds without a decision.
    #[inline(never)]
    fn begin_turn(&mut self) {
        if !self.levels.is_empty() {
            return self.backtrack(0);
        }
        let (store, work) = (&self.kernel.store, self.work());
        if let Some((_, additions)) =
            self.postponed.take_if(|(due, _)| work >= *due || self.answers > 1)
        {
            self.kernel.later = additions;
            return;
        }
        let open_slots = store.open_slots();
        let open = open_slots.len();
        if self.decomposition.take_if(|due| work >= *due && open > 0).is_some() {
            return self.decompose();
        }
        let is_wanted = open > 0
            && self
                .kernel
                .constraints
                .iter()
                .any(|entry| entry.constraint.strategy() == Strategy::Backtrack);
        let may_backtrack = is_wanted
            && open <= tuning::MOST_SLOTS_TO_BACKTRACK
            && store.words() == (store.slots.len() + 1) * store.stride();
        let mut turn = self.schedule.first_turn << (self.turns / 2).min(30);
        if open == 0 {
            (self.policy, self.tightest) = (Policy::Backtracking, Tightest::default());
        } else if may_backtrack && self.turns.is_multiple_of(2) {
            (self.policy, self.tightest) = (Policy::Backtracking, Tightest::new(&self.kernel));
        } else {
            self.order.cover(&open_slots, store, &self.kernel.clauses, &self.wishes);
            self.adviser = self
                .kernel
                .constraints
                .iter()
                .position(|entry| entry.constraint.suggest(open_slots[0], store).is_some());
            (self.policy, turn) =
                (Policy::Learning, turn.div_ceil(tuning::BACKTRACKING_PER_LEARNING));
        }
        self.turns += 1;
        self.turn_end = self
            .decomposition
            .into_iter()
            .chain(self.postponed.as_ref().map(|(due, _)| *due))
            .chain(may_backtrack.then_some(work + turn))
            .min()
            .filter(|_| open > 0)
            .unwrap_or(u64::MAX);
    }
}
