//! A puzzle's answers from a SAT solver.
//!
//! What a presolve leaves often falls into parts that share no variable. Each part then has a
//! solver of its own, and the answers are the combinations of theirs.

mod background;
mod part;
mod split;

use std::time::{Duration, Instant};

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::{Candidates, Puzzle, Value};
use pencilsat_sat::{Backend, Outcome};

use crate::compile::{Loader, Recipe};
use crate::{Error, ErrorKind, Result, Settings};
pub use background::Background;
use part::Part;

/// What a search came to within its limit of work.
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
    parts: Vec<Part>,
    /// For each part, which of its answers is in the latest combination, if there has been one.
    chosen: Option<Vec<usize>>,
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
        let (start, backend, is_rest) = (Instant::now(), settings.sat_solver(), known.is_some());
        let known = known.unwrap_or_else(|| Candidates::all(puzzle.rules.slots()));
        let lazy = settings.lazy && backend.is_incremental();
        let (formula, compiled) =
            Recipe { lazy, ..Recipe::within(puzzle, settings, known)? }.build(deadline)?;
        let slots = puzzle.rules.slots().len();
        let parts = if is_rest && backend.is_incremental() {
            let mut parts = split::parts(&formula, &compiled, slots, settings, deadline)?;
            // Cuts save time only on easy puzzles, and this one has withstood deduction.
            parts.iter_mut().for_each(|part| part.patience = Some(1));
            parts
        } else {
            let mut part = Part::new(backend, compiled.variables, compiled.deferred);
            Loader(&mut *part.backend).load(&formula, deadline)?;
            (0..slots).for_each(|slot| part.add_slot(slot, compiled.lits.options(slot)));
            vec![part]
        };
        Ok(SatSearch { puzzle, deadline, parts, chosen: None, loading_time: start.elapsed() })
    }

    pub fn conflicts(&self) -> Option<u64> {
        self.parts.iter().map(Part::conflicts).sum()
    }

    /// The next answer, which has passed the rule checker. With `slice`, a backend that can do so
    /// pauses after about that much work on one question.
    pub fn next_answer(&mut self, slice: Option<u64>) -> Result<Found<Vec<Value>>> {
        let chosen = match self.next_combination(slice)? {
            Found::One(chosen) => chosen,
            Found::NoMore => return Ok(Found::NoMore),
            Found::Paused => return Ok(Found::Paused),
        };
        let mut answer = vec![0; self.puzzle.rules.slots().len()];
        self.parts.iter().zip(&chosen).for_each(|(part, &index)| part.fill_in(index, &mut answer));
        self.chosen = Some(chosen);
        match self.puzzle.rules.check(&answer).first() {
            Some(broken) => Err(wrong_model(&format!("breaks a rule: {broken}"))),
            None => Ok(Found::One(answer)),
        }
    }

    /// Counts like an odometer, whose wheels grow as they are turned.
    fn next_combination(&mut self, slice: Option<u64>) -> Result<Found<Vec<usize>>> {
        let Some(mut chosen) = self.chosen.clone() else {
            for part in &mut self.parts {
                match part.find(0, slice, self.deadline)? {
                    Found::One(()) => {}
                    Found::NoMore => return Ok(Found::NoMore),
                    Found::Paused => return Ok(Found::Paused),
                }
            }
            return Ok(Found::One(vec![0; self.parts.len()]));
        };
        for (wheel, part) in self.parts.iter_mut().enumerate() {
            chosen[wheel] += 1;
            match part.find(chosen[wheel], slice, self.deadline)? {
                Found::One(()) => return Ok(Found::One(chosen)),
                Found::NoMore => chosen[wheel] = 0,
                Found::Paused => return Ok(Found::Paused),
            }
        }
        Ok(Found::NoMore)
    }
}

fn wrong_model(how: &str) -> Error {
    ErrorKind::Solver.because(format!("the solver gave a wrong model: it {how}"))
}

/// A model's literals. Not knowing is a pause or an error, so that it is never taken for a verdict.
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
