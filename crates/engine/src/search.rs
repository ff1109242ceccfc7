//! A puzzle's answers, one after another, from a SAT solver.

use std::collections::HashSet;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Deadline, Formula, Lit, Model, Stop};
use pencilsat_puzzle::{Puzzle, Value};
use pencilsat_sat::{Backend, Outcome};

use crate::compile::{Compiled, Loader, Recipe};
use crate::{Error, ErrorKind, Result, Settings};

/// Cuts are cheapest when a few suffice. When they do not, the full clauses are: their extra
/// variables let the solver learn about all the ways round a wall at once.
const PATIENCE: u32 = 64;

/// A formula larger than this costs more to load than further cuts do.
const MOST_CLAUSES_TO_EXPAND: u64 = 2_000_000;

/// Each answer once, and each checked against the rules. It ends after an error.
pub struct Answers {
    puzzle: Puzzle,
    deadline: Deadline,
    search: Option<Search>,
}

impl Answers {
    pub fn new(puzzle: &Puzzle, settings: &Settings, deadline: &Deadline) -> Result<Answers> {
        let mut backend = (settings.backend)();
        let lazy = settings.lazy && backend.is_incremental();
        let compiled =
            Recipe { lazy, ..Recipe::new(puzzle, settings)? }.load(&mut *backend, deadline)?;
        let search = Some(Search {
            backend,
            compiled,
            found: HashSet::new(),
            last: None,
            patience: PATIENCE,
        });
        Ok(Answers { puzzle: puzzle.clone(), deadline: deadline.clone(), search })
    }
}

impl Iterator for Answers {
    type Item = Result<Vec<Value>>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = self.search.as_mut()?.next(&self.deadline).transpose();
        let checked = found.map(|answer| checked(&self.puzzle, answer?));
        if !matches!(checked, Some(Ok(_))) {
            self.search = None;
        }
        checked
    }
}

fn checked(puzzle: &Puzzle, answer: Vec<Value>) -> Result<Vec<Value>> {
    match puzzle.rules.check(&answer).first() {
        Some(broken) => {
            Err(ErrorKind::Solver.because(format!("the solver's answer breaks a rule: {broken}")))
        }
        None => Ok(answer),
    }
}

struct Search {
    backend: Box<dyn Backend>,
    compiled: Compiled,
    /// The answers so far, to catch a solver that repeats itself.
    found: HashSet<Vec<Value>>,
    last: Option<Vec<Value>>,
    /// The rounds of cuts that are left before connectivity is written out in full.
    patience: u32,
}

impl Search {
    fn next(&mut self, deadline: &Deadline) -> Result<Option<Vec<Value>>> {
        if let Some(last) = self.last.take() {
            // Only the answer's literals: with the others, one answer would come back many times.
            let clause = self.compiled.lits.other_than(&last).collect_vec();
            self.add(clause)?;
        }
        loop {
            let Some(literals) = decide(&mut *self.backend, deadline)? else { return Ok(None) };
            let model = Model::from_literals(self.compiled.variables, &literals);
            let cuts =
                self.compiled.deferred.iter().flat_map(|graph| graph.cuts(&model)).collect_vec();
            if cuts.is_empty() {
                return self.accept(&model).map(Some);
            }
            cuts.into_iter().try_for_each(|cut| self.add(cut))?;
            self.patience = self.patience.wrapping_sub(1);
            if self.patience == 0 {
                self.expand(deadline)?;
            }
        }
    }

    fn expand(&mut self, deadline: &Deadline) -> Result<()> {
        let mut formula = Formula::default();
        let mut cnf = Cnf::new(&mut formula, deadline)
            .after(self.compiled.variables)
            .limited(MOST_CLAUSES_TO_EXPAND);
        match self.compiled.deferred.iter().try_for_each(|graph| cnf.connected(graph.clone())) {
            Err(Stop::TooLarge) => return Ok(()),
            result => result?,
        }
        self.compiled.deferred.clear();
        Loader(&mut *self.backend).load(&formula, deadline)
    }

    fn accept(&mut self, model: &Model) -> Result<Vec<Value>> {
        let wrong =
            |how| ErrorKind::Solver.because(format!("the solver gave a wrong model: {how}"));
        let answer = self
            .compiled
            .lits
            .decode(|lit| model.holds(lit))
            .map_err(|_| wrong("it is not a whole answer"))?;
        if !self.found.insert(answer.clone()) {
            return Err(wrong("it repeats an answer that was ruled out"));
        }
        self.last = Some(answer.clone());
        Ok(answer)
    }

    fn add(&mut self, clause: Vec<Lit>) -> Result<()> {
        Ok(Cnf::new(&mut Loader(&mut *self.backend), &Deadline::never()).clause(clause)?)
    }
}

/// A model's literals, or `None` if there is no model. Not knowing is an error, so that it can
/// never be taken for either.
pub fn decide(backend: &mut dyn Backend, deadline: &Deadline) -> Result<Option<Vec<i32>>> {
    if deadline.has_passed() {
        return Err(Error::out_of_time());
    }
    match backend.solve(&[], deadline)? {
        Outcome::Satisfiable(literals) => Ok(Some(literals)),
        Outcome::Unsatisfiable => Ok(None),
        _ if deadline.has_passed() => Err(Error::out_of_time()),
        _ => Err(ErrorKind::GaveUp.because("the solver stopped without a verdict")),
    }
}
