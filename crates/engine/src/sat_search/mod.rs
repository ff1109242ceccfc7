//! A puzzle's answers from a SAT solver.
//!
//! What a presolve leaves often falls into parts that share no variable. Each part then has a
//! solver of its own, and the answers are the combinations of theirs.

mod background;
mod combinations;
mod part;
mod split;

use std::time::Duration;

use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::{Candidates, Puzzle, Value};
use pencilsat_sat::{Backend, Hosted, Outcome};
use web_time::Instant;

use crate::compile::Recipe;
use crate::{Error, ErrorKind, Result, Settings};
pub use background::Background;
use combinations::Combinations;

/// The result of a search within its limit of work.
#[derive(Debug, PartialEq, Eq)]
pub enum Found<T> {
    One(T),
    NoMore,
    /// It can go on from here.
    Paused,
}

pub struct SatSearch<'a> {
    puzzle: &'a Puzzle,
    deadline: &'a Deadline,
    solvers: Hosted<Combinations>,
    /// How long it took to encode the puzzle and load the clauses.
    pub loading_time: Duration,
}

impl<'a> SatSearch<'a> {
    /// A search for all answers, or for those within what deduction has left `known`.
    pub fn new(
        puzzle: &'a Puzzle,
        known: Option<Candidates>,
        settings: &Settings,
        deadline: &'a Deadline,
    ) -> Result<Self> {
        let (start, is_rest, slots) = (Instant::now(), known.is_some(), puzzle.slots());
        let known = known.unwrap_or_else(|| Candidates::all(slots));
        let is_incremental = settings.is_embedded() || settings.sat_solver().is_incremental();
        let lazy = settings.lazy && is_incremental;
        let (formula, compiled) =
            Recipe { lazy, ..Recipe::within(puzzle, settings, known)? }.build(deadline)?;

        let (slots, settings, limit) = (slots.len(), settings.clone(), deadline.clone());
        let empty = move || Combinations::new(slots, limit);
        // Deferred connectivity is not in the formula, but costs in proportion to the board.
        let mut solvers = Hosted::new(settings.is_embedded(), formula.len().max(slots), empty)?;
        // Tuned rules leave only hard puzzles.
        let is_hard = puzzle.genre.has_tuned_rules();
        solvers.call(deadline, move |solvers| match is_rest && is_incremental {
            true => solvers.load_parts(&formula, &compiled, &settings).map(|()| {
                if is_hard {
                    solvers.expect_hard()
                }
            }),
            false => solvers.load_whole(&formula, compiled, &settings),
        })??;
        Ok(SatSearch { puzzle, deadline, solvers, loading_time: start.elapsed() })
    }

    pub fn conflicts(&mut self) -> Option<u64> {
        self.solvers.call(self.deadline, |solvers| solvers.conflicts()).ok()?
    }

    /// The next answer, which has passed the rule checker. With `slice`, a backend that can do so
    /// pauses after about that much work on one question.
    pub fn next_answer(&mut self, slice: Option<u64>) -> Result<Found<Vec<Value>>> {
        // Combining answers that are known already asks no solver, and so reads no clock.
        check_clock(self.deadline)?;
        let found =
            self.solvers.call(self.deadline, move |solvers| solvers.next_answer(slice))??;
        if let Found::One(answer) = &found
            && let Some(broken) = self.puzzle.check(answer).first()
        {
            return Err(wrong_model(&format!("breaks a rule: {broken}")));
        }
        Ok(found)
    }
}

fn wrong_model(how: &str) -> Error {
    ErrorKind::Solver.because(format!("the solver gave a wrong model: it {how}"))
}

/// A model's literals. An unknown outcome becomes a pause or an error, never a verdict.
pub fn decide(
    backend: &mut dyn Backend,
    slice: Option<u64>,
    deadline: &Deadline,
) -> Result<Found<Vec<i32>>> {
    if deadline.has_passed() {
        return Err(Error::out_of_time());
    }
    let may_pause = slice.is_some_and(|steps| backend.limit_work(steps));
    match backend.solve(&[], deadline)? {
        Outcome::Satisfiable(literals) => Ok(Found::One(literals)),
        Outcome::Unsatisfiable => Ok(Found::NoMore),
        _ if deadline.has_passed() => Err(Error::out_of_time()),
        _ if may_pause => Ok(Found::Paused),
        _ => Err(ErrorKind::GaveUp.because("the solver stopped without a verdict")),
    }
}
