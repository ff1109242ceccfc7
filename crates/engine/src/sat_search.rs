//! A puzzle's answers from a SAT solver.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Deadline, Formula, Lit, Model, Stop};
use pencilsat_puzzle::{Puzzle, Value};
use pencilsat_sat::{Backend, Outcome};

use crate::compile::{Compiled, Loader, Recipe};
use crate::{Error, ErrorKind, Result, Settings};

/// Cuts are cheapest when a few rounds suffice. When they do not, the full clauses are: their extra
/// variables let the solver learn about all the ways round a wall at once.
const ROUNDS_OF_CUTS: u64 = 64;

/// A formula larger than this costs more to load than further cuts do.
const MOST_CLAUSES_TO_EXPAND: u64 = 2_000_000;

pub struct SatSearch<'a> {
    puzzle: &'a Puzzle,
    deadline: &'a Deadline,
    backend: Box<dyn Backend>,
    compiled: Compiled,
    /// The answers so far, to catch a solver that repeats itself.
    found: HashSet<Vec<Value>>,
    /// The latest, until it has been ruled out.
    last: Option<Vec<Value>>,
    rounds: u64,
    /// How long it took to encode the puzzle and load the clauses.
    pub loading_time: Duration,
}

impl<'a> SatSearch<'a> {
    pub fn new(puzzle: &'a Puzzle, mut recipe: Recipe, settings: &Settings, deadline: &'a Deadline) -> Result<Self> {
        let (start, mut backend) = (Instant::now(), settings.sat_solver());
        recipe.lazy = settings.lazy && backend.is_incremental() && crate::propagation::knob("EAGER", 0) == 0;
        let compiled = recipe.load(&mut *backend, deadline)?;
        let (found, loading_time) = (recipe.excluded.into_iter().collect(), start.elapsed());
        Ok(SatSearch { puzzle, deadline, backend, compiled, found, last: None, rounds: 0, loading_time })
    }

    pub fn conflicts(&self) -> Option<u64> {
        self.backend.conflicts()
    }

    /// The next answer, which has passed the rule checker, or `None` if there is no other.
    pub fn next_answer(&mut self) -> Result<Option<Vec<Value>>> {
        if let Some(last) = self.last.take() {
            // Only the answer's literals: with the others, one answer would come back many times.
            self.add(self.compiled.lits.other_than(&last).collect())?;
        }
        loop {
            let Some(literals) = decide(&mut *self.backend, self.deadline)? else { return Ok(None) };
            let model = Model::from_literals(self.compiled.variables, &literals);
            let cuts = self.compiled.deferred.iter().flat_map(|graph| graph.cuts(&model)).collect_vec();
            if cuts.is_empty() {
                return self.accept(&model).map(Some);
            }
            cuts.into_iter().try_for_each(|cut| self.add(cut))?;
            self.rounds += 1;
            if self.rounds == crate::propagation::knob("ROUNDS", ROUNDS_OF_CUTS) {
                self.expand()?;
            }
        }
    }

    fn expand(&mut self) -> Result<()> {
        let mut formula = Formula::default();
        let mut cnf = Cnf::new(&mut formula, self.deadline).after(self.compiled.variables).limited(MOST_CLAUSES_TO_EXPAND);
        match self.compiled.deferred.iter().try_for_each(|graph| cnf.connected(graph.clone())) {
            Err(Stop::TooLarge) => return Ok(()),
            result => result?,
        }
        self.compiled.deferred.clear();
        Loader(&mut *self.backend).load(&formula, self.deadline)
    }

    fn accept(&mut self, model: &Model) -> Result<Vec<Value>> {
        let wrong = |how: &str| ErrorKind::Solver.because(format!("the solver gave a wrong model: it {how}"));
        let answer = self.compiled.lits.decode(|lit| model.holds(lit)).map_err(|_| wrong("is not a whole answer"))?;
        if let Some(broken) = self.puzzle.rules.check(&answer).first() {
            return Err(wrong(&format!("breaks a rule: {broken}")));
        }
        if !self.found.insert(answer.clone()) {
            return Err(wrong("repeats an answer that was ruled out"));
        }
        self.last = Some(answer.clone());
        Ok(answer)
    }

    fn add(&mut self, clause: Vec<Lit>) -> Result<()> {
        Ok(Cnf::new(&mut Loader(&mut *self.backend), self.deadline).clause(clause)?)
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
