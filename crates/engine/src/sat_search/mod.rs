//! A puzzle's answers from a SAT solver.

mod background;
mod solver;

use std::sync::Arc;
use std::time::Duration;

use pencilsat_cnf::{Deadline, Formula};
use pencilsat_puzzle::{Candidates, Puzzle, Value};
use pencilsat_sat::{Backend, Hosted, Outcome};
use web_time::Instant;

use crate::compile::{Compiled, Recipe};
use crate::{Error, ErrorKind, Result, Settings};
pub use background::Background;
use solver::Solver;

/// What a solver sets aside for each variable, all at once.
const BYTES_PER_VARIABLE: u64 = 200;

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
    solver: Hosted<Solver>,
    /// Whether a user wrote the encoder, which is then likelier to be wrong than the solver.
    is_foreign: bool,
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
        let (start, is_incremental) = (Instant::now(), settings.is_incremental());
        let open = known.as_ref().map(|known| {
            (0..puzzle.slots().len()).filter(|&slot| known.values(slot).nth(1).is_some()).count()
        });
        let known = known.unwrap_or_else(|| Candidates::all(puzzle.slots()));
        let lazy = settings.lazy && is_incremental;
        let (formula, compiled) =
            Recipe { lazy, ..Recipe::within(puzzle, settings, known, deadline)? }
                .build(deadline)?;
        let search =
            SatSearch::load(puzzle, Arc::new(formula), compiled, open, settings, deadline)?;
        Ok(SatSearch { loading_time: start.elapsed(), ..search })
    }

    /// A search in a formula that is at hand. If other searches have failed on it, they have left so many slots `open`.
    pub fn load(
        puzzle: &'a Puzzle,
        formula: Arc<Formula>,
        compiled: Compiled,
        open: Option<usize>,
        settings: &Settings,
        deadline: &'a Deadline,
    ) -> Result<Self> {
        let (start, encoder) = (Instant::now(), settings.encoder_for(puzzle.genre)?);
        deadline.expect_memory(BYTES_PER_VARIABLE * u64::from(compiled.variables))?;
        let (own, may_expand, limit) =
            (settings.clone(), !encoder.parts().has_cuts(), deadline.clone());
        // Deferred connectivity is not in the formula, but costs in proportion to the board.
        let size = formula.len().max(puzzle.slots().len());
        let new = move || Solver::new(own.sat_solver(), compiled, may_expand, limit);
        let mut solver = Hosted::new(settings.is_embedded(), size, new)?;
        solver.call(deadline, move |solver| solver.load(&formula, open))??;
        Ok(SatSearch {
            puzzle,
            deadline,
            solver,
            is_foreign: encoder.is_foreign(),
            loading_time: start.elapsed(),
        })
    }

    pub fn conflicts(&mut self) -> Option<u64> {
        self.solver.call(self.deadline, |solver| solver.backend.conflicts()).ok()?
    }

    /// The next answer, which has passed the rule checker. With `slice`, a backend that can do so
    /// pauses after about that much work on one question.
    pub fn next_answer(&mut self, slice: Option<u64>) -> Result<Found<Vec<Value>>> {
        let fault =
            match self.solver.call(self.deadline, move |solver| solver.next_answer(slice))? {
                Ok(Found::One(answer)) => match self.puzzle.check(&answer).first() {
                    Some(broken) => format!("breaks a rule: {broken}"),
                    None => return Ok(Found::One(answer)),
                },
                Ok(found) => return Ok(found),
                Err(Failure::Other(error)) => return Err(error),
                Err(Failure::WrongModel(fault)) => fault.to_owned(),
            };
        Err(ErrorKind::Solver.because(match self.is_foreign {
            true => format!("the formula has a model that {fault}"),
            false => format!("the solver gave a wrong model: it {fault}"),
        }))
    }
}

/// Why a search cannot go on.
enum Failure {
    /// What the model does that it must not.
    WrongModel(&'static str),
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Other(error)
    }
}

type Searched<T> = std::result::Result<T, Failure>;

/// A model's literals. An unknown outcome becomes a pause or an error, never a verdict.
pub fn decide(
    backend: &mut dyn Backend,
    slice: Option<u64>,
    deadline: &Deadline,
) -> Result<Found<Vec<i32>>> {
    if deadline.has_passed() {
        return Err(Error::stopped(deadline));
    }
    let may_pause = slice.is_some_and(|steps| backend.limit_work(steps));
    match backend.solve(&[], deadline)? {
        Outcome::Satisfiable(literals) => Ok(Found::One(literals)),
        Outcome::Unsatisfiable => Ok(Found::NoMore),
        _ if deadline.has_passed() => Err(Error::stopped(deadline)),
        _ if may_pause => Ok(Found::Paused),
        _ => Err(ErrorKind::GaveUp.because("the solver stopped without a verdict")),
    }
}
