//! A puzzle's answers, one after another: by deduction first, and from a SAT solver for the rest.

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::{Candidates, Puzzle, Value};

use crate::compile::Recipe;
use crate::propagation::{Halt, Propagation, knob};
use crate::sat_search::SatSearch;
use crate::settings::Method;
use crate::{Effort, Error, Result, Settings};

/// Each answer once, and each checked against the rules. It ends after an error.
pub struct Answers<'a> {
    puzzle: &'a Puzzle,
    settings: &'a Settings,
    deadline: &'a Deadline,
    deduction: Option<Propagation<'a>>,
    /// What deduction has found, which the SAT solver must not find again.
    deduced: Vec<Vec<Value>>,
    sat: Option<SatSearch<'a>>,
    ended: bool,
}

impl<'a> Answers<'a> {
    pub fn new(puzzle: &'a Puzzle, settings: &'a Settings, deadline: &'a Deadline) -> Result<Answers<'a>> {
        settings.encoding_for(puzzle.genre)?;
        if deadline.has_passed() {
            return Err(Error::out_of_time());
        }
        let deduction = match settings.method {
            Method::Propagation => Some(Propagation::new(puzzle, settings, settings.rules, deadline, None)?),
            Method::Sat(_) => presolver(puzzle, settings, deadline),
        };
        Ok(Answers { puzzle, settings, deadline, deduction, deduced: Vec::new(), sat: None, ended: false })
    }

    pub fn effort(&mut self) -> Effort {
        let is_backend = matches!(self.settings.method, Method::Propagation);
        Effort {
            propagation: self.deduction.as_mut().filter(|_| is_backend).map(Propagation::counters),
            loading_time: self.sat.as_ref().map(|sat| sat.loading_time),
            conflicts: self.sat.as_ref().and_then(SatSearch::conflicts),
        }
    }

    fn advance(&mut self) -> Result<Option<Vec<Value>>> {
        if let Some(sat) = &mut self.sat {
            return sat.next_answer();
        }
        let mut recipe;
        if let Some(deduction) = &mut self.deduction {
            match deduction.next_answer() {
                Ok(answer) => {
                    self.deduced.extend(answer.clone().filter(|_| deduction.budget < u64::MAX));
                    return Ok(answer);
                }
                Err(Halt::OutOfWork) => recipe = Recipe::within(self.puzzle, self.settings, deduction.known())?,
                Err(_) => return Err(Error::out_of_time()),
            }
            self.deduction = None;
        } else {
            recipe = Recipe::new(self.puzzle, self.settings)?;
        }
        recipe.excluded = std::mem::take(&mut self.deduced);
        self.sat.insert(SatSearch::new(self.puzzle, recipe, self.settings, self.deadline)?).next_answer()
    }
}

impl Iterator for Answers<'_> {
    type Item = Result<Vec<Value>>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = if self.ended { None } else { self.advance().transpose() };
        self.ended = !matches!(found, Some(Ok(_)));
        found
    }
}

/// The propagation solver on a budget, if the genre has rules of its own and they are wanted.
fn presolver<'a>(puzzle: &'a Puzzle, settings: &Settings, deadline: &Deadline) -> Option<Propagation<'a>> {
    let deducer = settings.presolve.then(|| puzzle.rules.deducer(false)).flatten()?;
    let mut presolver = Propagation::over(puzzle, deducer, settings.rules.min(Level::Trial), deadline);
    presolver.budget = settings.presolve_budget.unwrap_or(knob("BUDGET", 4000) * puzzle.rules.slots().len() as u64);
    Some(presolver)
}

/// The candidates that the presolve leaves without guessing. Every answer lies within them.
pub fn presolved(puzzle: &Puzzle, settings: &Settings, deadline: &Deadline) -> Result<Candidates> {
    let slots = puzzle.rules.slots();
    let Some(mut presolver) = presolver(puzzle, settings, deadline) else { return Ok(Candidates::all(slots)) };
    match presolver.deduce() {
        Err(Halt::OutOfTime) => Err(Error::out_of_time()),
        Err(Halt::Contradiction) => {
            let mut nothing = Candidates::all(slots);
            (0..slots.len()).for_each(|slot| nothing.retain(slot, |_| false));
            Ok(nothing)
        }
        Ok(()) | Err(Halt::OutOfWork) => Ok(presolver.known()),
    }
}
