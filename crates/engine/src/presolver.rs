//! What works on a puzzle before any formula is built: a model's own search, or else the propagation solver.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::{Deducer, Purpose};
use pencilsat_puzzle::search::{Search, Stop};
use pencilsat_puzzle::{Candidates, Puzzle, Value};

use crate::Settings;
use crate::propagation::{CHECK_PER_CELL, CLOCK_INTERVAL, Halt, Propagation};

pub enum Presolver<'a> {
    Rules(Box<Propagation<'a>>),
    Search {
        puzzle: &'a Puzzle,
        search: Box<dyn Search<'a> + 'a>,
        deadline: &'a Deadline,
        next_clock: u64,
    },
}

impl<'a> Presolver<'a> {
    pub fn new(puzzle: &'a Puzzle, settings: &Settings, deadline: &'a Deadline) -> Presolver<'a> {
        let deducer = match puzzle.genre.has_tuned_rules() {
            true => puzzle.deducer(Purpose::Search),
            false => match puzzle.model_deducer(Purpose::Search).into_search() {
                Ok(search) => {
                    return Presolver::Search {
                        puzzle,
                        search,
                        deadline,
                        next_clock: CLOCK_INTERVAL,
                    };
                }
                Err(deducer) => deducer,
            },
        };
        let mut rules = Propagation::over(puzzle, deducer, settings.rules, deadline);
        rules.repairs_from = puzzle.genre.has_tuned_rules().then_some(settings.wide_open);
        Presolver::Rules(Box::new(rules))
    }

    /// The next answer, which has passed the rule checker, or `None` if there is no other. It halts after so much `work`,
    /// and can then be called again.
    pub fn next_answer(&mut self, work: u64) -> Result<Option<Vec<Value>>, Halt> {
        let (puzzle, search, deadline, next_clock) = match self {
            Presolver::Rules(rules) => {
                rules.allow(work);
                return rules.next_answer();
            }
            Presolver::Search { puzzle, search, deadline, next_clock } => {
                (puzzle, search, deadline, next_clock)
            }
        };
        let budget = search.deducer().stats().work.saturating_add(work);
        loop {
            let done = search.deducer().stats().work;
            if done >= *next_clock {
                if deadline.has_passed() {
                    return Err(Halt::OutOfTime);
                }
                *next_clock = done + CLOCK_INTERVAL;
            }
            match search.advance(budget.min(*next_clock)) {
                Stop::Full => {
                    let answer = search.deducer().values();
                    search.deducer().stats().work += CHECK_PER_CELL * puzzle.shape().area() as u64;
                    if puzzle.check(&answer).is_empty() {
                        return Ok(Some(answer));
                    }
                }
                Stop::Exhausted => return Ok(None),
                Stop::Paused if search.deducer().stats().work >= budget => {
                    return Err(Halt::OutOfWork);
                }
                Stop::Paused => {}
            }
        }
    }

    pub fn open_slots(&mut self) -> usize {
        match self {
            Presolver::Rules(rules) => rules.open_slots(),
            Presolver::Search { puzzle, search, .. } => {
                puzzle.slots().len() - search.deducer().values().len()
            }
        }
    }

    /// The candidates that hold without a guess. Every answer not yet returned lies within them.
    ///
    /// The guesses are taken back, so the search may return an answer again.
    pub fn known(&mut self) -> Candidates {
        match self {
            Presolver::Rules(rules) => rules.known(),
            Presolver::Search { puzzle, search, .. } => {
                search.rewind();
                Candidates::left_by(search.deducer(), puzzle.slots())
            }
        }
    }
}
