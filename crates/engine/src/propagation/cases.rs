//! Cases: where no trial ends in a contradiction, a supposition is split into cases until each of them does.
//!
//! The kernel's search goes through the cases. Of the suppositions with the most consequences, the one that it refutes soonest is
//! taken. The reason given is a small set of the file's sentences that leaves no case.

use std::cmp::Reverse;

use itertools::Itertools;
use pencilsat_puzzle::deduction::{Finding, Level, Rule};
use pencilsat_puzzle::generator::Guessing;
use pencilsat_puzzle::{Candidates, Fact, Schedule, Value, tuning, words};

use super::{Flow, Halt, Propagation};
use crate::draft::rules_against;
use crate::kernel_search::KernelSearch;

pub const CASES: Rule = Rule { name: "cases", level: Level::Trial };

/// More would not be read.
const MOST_SENTENCES: usize = 8;

#[derive(Default)]
pub struct Cases {
    pub refuted: u64,
    /// The answers that a supposition has led to. With two, there is no way round a guess.
    answers: Vec<Vec<Value>>,
}

struct Refuted {
    slot: usize,
    value: Value,
    dead_ends: u64,
    /// What is known, with the supposition.
    supposed: Candidates,
}

impl Propagation<'_> {
    /// A genre whose generator has the grade `guessing` keeps the puzzles of that grade as they are.
    pub(super) fn has_cases(&self) -> bool {
        let genre = self.puzzle.genre;
        self.has_chains
            && genre.as_stated().is_some()
            && genre.generator.is_none_or(|own| own.guessing == Guessing::Never)
    }

    /// Whether it has ruled a value out.
    pub(super) fn split_into_cases(&mut self) -> Flow<bool> {
        if !self.has_cases() || !self.guesses.is_empty() || self.cases.answers.len() > 1 {
            return Ok(false);
        }
        let Some(refuted) = self.easiest_to_refute()? else { return Ok(false) };
        let reason = self.listener.is_some().then(|| self.reason(&refuted));
        let before = self.deducer.mark();
        self.cases.refuted += 1;
        self.rule_out(refuted.slot, refuted.value, Vec::from_iter(reason), CASES)?;
        self.follow_chains(before)?;
        self.trials.sweep_again();
        Ok(true)
    }

    fn easiest_to_refute(&mut self) -> Flow<Option<Refuted>> {
        let known = Candidates::left_by(&*self.deducer, self.puzzle.slots());
        let (mut easiest, mut limit, mut tries) = (None, tuning::WORK_FOR_CASES, 0);
        for (slot, value) in self.by_consequences(&known)? {
            if tries == tuning::SUPPOSITIONS_TO_SPLIT || self.cases.answers.len() > 1 {
                break;
            }
            if self.cases.answers.iter().any(|answer| answer[slot] == value) {
                continue;
            }
            let mut supposed = known.clone();
            supposed.require(Fact::is(slot, value));
            let mut search =
                KernelSearch::new(self.puzzle, Some(&supposed), Schedule::USUAL, &self.deadline);
            let outcome = search.next_answer(limit);
            let (work, dead_ends) = (search.work(), search.conflicts() + 1);
            self.deducer.stats().work += work;
            tries += 1;
            match outcome {
                Ok(Some(answer)) => self.cases.answers.push(answer),
                Ok(None) if dead_ends <= 2 => {
                    return Ok(Some(Refuted { slot, value, dead_ends, supposed }));
                }
                Ok(None) if dead_ends <= tuning::MOST_CASES => {
                    (easiest, limit) = (Some(Refuted { slot, value, dead_ends, supposed }), work);
                }
                Err(Halt::OutOfTime) => return Err(Halt::OutOfTime),
                Ok(None) | Err(_) => {}
            }
        }
        Ok(easiest)
    }

    /// The open values, those that change the most slots first.
    fn by_consequences(&mut self, known: &Candidates) -> Flow<Vec<(usize, Value)>> {
        let mut ranked = Vec::new();
        for slot in self.first_open..self.puzzle.slots().len() {
            for value in known.values(slot).filter(|_| known.values(slot).nth(1).is_some()) {
                self.refute(slot, value, |solver| solver.propagate(solver.supposing_level()))?;
                ranked.push((Reverse(self.slots.len()), slot, value));
            }
        }
        Ok(ranked.into_iter().sorted().map(|(_, slot, value)| (slot, value)).collect())
    }

    fn reason(&self, Refuted { supposed, dead_ends, .. }: &Refuted) -> Finding {
        let sentences = rules_against(self.puzzle, supposed, &self.deadline);
        let cells = sentences.iter().flat_map(|own| words::cells_named(own)).unique();
        let cells = cells.filter(|&cell| self.puzzle.shape().has(cell)).collect();
        let broken = match sentences.len() {
            0 => "a rule".into(),
            1 => format!("the rule that {}", sentences[0]),
            2..=MOST_SENTENCES => format!("one of these rules: {}", sentences.join("; ")),
            all => format!("one of {all} rules, such as these: {}", sentences[..3].join("; ")),
        };
        let text = match dead_ends {
            ..=2 => format!("however it goes on, it breaks {broken}"),
            _ => format!("it goes on in {dead_ends} ways, and each breaks {broken}"),
        };
        Finding::new(CASES, (text, cells), None, None)
    }
}
