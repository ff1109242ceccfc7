//! Kakuro by deduction: each cell's candidates, narrowed run by run.
//!
//! A change to a cell queues its two runs once for each rule. The queue of the simplest rule is
//! always emptied first, so a hard rule is credited only with what the easier ones cannot find.

mod orders;
mod rules;
mod sweep;

use std::collections::VecDeque;

use pencilsat_puzzle::constraints::digit_sets::Digits;
use pencilsat_puzzle::deduction::{
    Agenda, Change, Contradiction, Deduced, Deducer, Finding, Level, Mark, Purpose, Rule,
    RuleStats, Why,
};
use pencilsat_puzzle::{Fact, Value};

use crate::blocks::Joint;
use crate::board::Kakuro;
use crate::totals::Totals;

const NO_REPEAT: usize = 0;
const DIGIT_SETS: usize = 1;
const CANDIDATE_SETS: usize = 2;
const REQUIRED_DIGIT: usize = 3;
const RUN_CONSISTENCY: usize = 4;
const BLOCK_SUM: usize = 5;
const BLOCK_TOTAL: usize = 6;

const RULES: &[Rule] = &[
    Rule { name: "no-repeat", level: Level::Basic },
    Rule { name: "digit-sets", level: Level::Basic },
    Rule { name: "candidate-sets", level: Level::Intermediate },
    Rule { name: "required-digit", level: Level::Intermediate },
    Rule { name: "run-consistency", level: Level::Advanced },
    Rule { name: "block-sum", level: Level::Advanced },
    Rule { name: "block-total", level: Level::Advanced },
];

/// A board with its pencil marks. With `TRACE` off, no code for explanations is compiled in.
pub struct KakuroDeducer<'a, const TRACE: bool> {
    puzzle: &'a Kakuro,
    digits: Vec<Digits>,
    /// Each change's cell, and the digits that it had before.
    trail: Vec<(u32, Digits)>,
    /// Cells whose digit has not yet left the rest of their runs.
    placed: VecDeque<u32>,
    /// Runs to look at, for the rules from `DIGIT_SETS` to `RUN_CONSISTENCY`.
    stale: [Agenda; 4],
    /// Whether nobody asks which rule did what. The first four are then applied as one.
    is_searching: bool,
    blocks: Blocks,
    /// While the rule for the totals is at work.
    totals: Option<Totals<'a>>,
    stats: RuleStats,
}

/// The sums that blocks hand to parts of runs. They are found before any guess, so they last.
#[derive(Default)]
struct Blocks {
    joints: Vec<Joint>,
    /// While tracing, each joint's sum in words.
    arguments: Vec<String>,
    of_cell: Vec<Vec<usize>>,
    stale: Agenda,
    /// The trail's length at the last search for them.
    searched_at: Option<usize>,
    has_totalled: bool,
    /// The earliest mark. Below it nothing is ever undone.
    floor: Option<usize>,
}

impl<'a, const TRACE: bool> KakuroDeducer<'a, TRACE> {
    pub fn new(puzzle: &'a Kakuro, purpose: Purpose) -> Self {
        let (givens, runs) = (puzzle.givens.iter(), puzzle.runs.len());
        let given =
            || givens.clone().map(|given| given.map_or(Digits::ALL, Digits::only)).collect();
        let swept = (purpose == Purpose::Search).then(|| sweep::sweep(puzzle, given())).flatten();
        let (digits, first) = swept.unwrap_or_else(|| (given(), Agenda::full(runs)));
        let later =
            || if purpose == Purpose::Search { Agenda::default() } else { Agenda::full(runs) };
        KakuroDeducer {
            puzzle,
            digits,
            trail: Vec::new(),
            placed: (0..).zip(givens).filter_map(|(cell, given)| given.map(|_| cell)).collect(),
            stale: [first, later(), later(), Agenda::full(runs)],
            is_searching: purpose == Purpose::Search,
            blocks: Blocks::default(),
            totals: None,
            stats: RuleStats::new(RULES, TRACE),
        }
    }

    /// Keeps only `allowed` in `cell`, on the authority of `rule`.
    #[inline]
    fn narrow(
        &mut self,
        cell: usize,
        allowed: Digits,
        rule: usize,
        why: impl FnOnce() -> Why,
    ) -> Deduced {
        let left = self.digits[cell] & allowed;
        if left == self.digits[cell] {
            return Ok(());
        }
        if left.is_empty() {
            let puzzle = self.puzzle;
            return self.refute(rule, || {
                let (reason, mut evidence) = why();
                evidence.extend(Some(puzzle.cell(cell)).filter(|cell| !evidence.contains(cell)));
                (format!("{reason}, which leaves {} no digit", puzzle.cell(cell)), evidence)
            });
        }
        self.stats.count(rule);
        if TRACE && self.stats.tracing {
            let values = |digits: Digits| digits.iter().map(Value::from).collect();
            let lost = if allowed.single().is_some() {
                Digits::NONE
            } else {
                self.digits[cell] & !allowed
            };
            let change = Change { slot: cell, left: values(left), lost: values(lost) };
            self.record(rule, why(), Some(change));
        }
        self.set(cell, left);
        Ok(())
    }

    fn refute<T>(&mut self, rule: usize, why: impl FnOnce() -> Why) -> Deduced<T> {
        if TRACE && self.stats.tracing {
            self.record(rule, why(), None);
        }
        Err(Contradiction)
    }

    /// A finding rests on what is known of its evidence. A block's sum also rests on digits that were placed before any trial.
    fn record(&mut self, rule: usize, why: Why, change: Option<Change>) {
        let known = |slot: usize| match self.digits[slot].single() {
            Some(digit) => vec![Fact::is(slot, digit.into())],
            None if rule <= DIGIT_SETS && change.is_some() => Vec::new(),
            None => {
                (!self.digits[slot]).iter().map(|digit| !Fact::is(slot, digit.into())).collect()
            }
        };
        let slots = why.1.iter().filter_map(|cell| self.puzzle.places.binary_search(cell).ok());
        let premises =
            (rule < BLOCK_SUM || !self.stats.counting).then(|| slots.flat_map(known).collect());
        self.stats.record(Finding::new(RULES[rule], why, premises, change));
    }

    #[inline(always)]
    fn set(&mut self, cell: usize, left: Digits) {
        self.trail.push((cell as u32, std::mem::replace(&mut self.digits[cell], left)));
        self.stats.work += 4;
        let runs = self.puzzle.runs_of[cell];
        if self.is_searching {
            runs.into_iter().for_each(|run| self.stale[0].push(run));
            if !self.stale[3].is_full() {
                runs.into_iter().for_each(|run| self.stale[3].push(run));
            }
        } else {
            self.placed.extend(left.single().map(|_| cell as u32));
            // The basic rule looks only at the digits that are placed.
            for agenda in &mut self.stale[usize::from(left.single().is_none())..] {
                runs.into_iter().for_each(|run| agenda.push(run));
            }
        }
        for &joint in self.blocks.of_cell.get(cell).into_iter().flatten() {
            self.blocks.stale.push(joint);
        }
    }

    /// Applies the simplest rule that has something queued. Returns false if none has.
    fn step(&mut self, level: Level) -> Deduced<bool> {
        if let Some(cell) = self.placed.pop_front() {
            self.no_repeat(cell as usize)?;
        } else if let Some(run) = self.stale[0].first().filter(|_| self.is_searching) {
            // It stays queued meanwhile, as its own changes hardly ever give it more to say.
            self.narrow_at_once(run)?;
            self.stale[0].pop();
        } else if let Some(run) = self.stale[0].pop() {
            self.digit_sets(run)?;
        } else if level < Level::Intermediate {
            return Ok(false);
        } else if let Some(run) = self.stale[1].pop() {
            self.candidate_sets(run)?;
        } else if let Some(run) = self.stale[2].pop() {
            self.required_digit(run)?;
        } else if level < Level::Advanced {
            return Ok(false);
        } else if self.is_searching
            && self.blocks.floor.is_none()
            && self.stale[3].is_full()
            && self.is_full()
        {
            self.stale[3].clear();
        } else if let Some(run) = self.stale[3].pop() {
            self.run_consistency(run)?;
        } else if let Some(joint) = self.blocks.stale.pop() {
            self.block_sum(joint)?;
        } else if !self.find_blocks()? {
            return self.block_total();
        }
        Ok(true)
    }
}

impl<const TRACE: bool> Deducer for KakuroDeducer<'_, TRACE> {
    fn stats(&mut self) -> &mut RuleStats {
        &mut self.stats
    }

    fn propagate(&mut self, level: Level, until: u64) -> Deduced<bool> {
        while self.stats.work < until {
            if !self.step(level)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn assign(&mut self, slot: usize, value: Value) -> Deduced {
        self.set(slot, Digits::only(value as u8));
        Ok(())
    }

    fn exclude(&mut self, slot: usize, value: Value) -> Deduced {
        self.set(slot, self.digits[slot] & !Digits::only(value as u8));
        Ok(())
    }

    fn value(&self, slot: usize) -> Option<Value> {
        self.digits[slot].single().map(Value::from)
    }

    fn candidates(&self, slot: usize, out: &mut Vec<Value>) {
        out.extend(self.digits[slot].iter().map(Value::from));
    }

    fn mark(&mut self) -> Mark {
        self.blocks.floor.get_or_insert(self.trail.len());
        Mark { changes: self.trail.len(), memory: 0 }
    }

    fn undo(&mut self, Mark { changes: length, .. }: Mark) {
        for (cell, before) in self.trail.drain(length..).rev() {
            self.digits[cell as usize] = before;
        }
        self.placed.clear();
        self.stale.iter_mut().for_each(Agenda::clear);
        self.blocks.stale.clear();
    }

    fn changed(&self, Mark { changes: length, .. }: Mark, out: &mut Vec<usize>) {
        out.extend(self.trail[length..].iter().map(|&(cell, _)| cell as usize));
    }

    fn nearby(&self, slot: usize, out: &mut Vec<usize>) {
        for run in self.puzzle.runs_of[slot] {
            out.extend(self.puzzle.cells(&self.puzzle.runs[run]));
        }
    }
}
