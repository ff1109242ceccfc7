//! One backend with its formula, the answers that it has been told to avoid, and the cuts that its connectivity has needed.

use itertools::Itertools;
use pencilsat_cnf::connectivity::Order;
use pencilsat_cnf::{Assignment, Cnf, Deadline, Formula, Lit, Stop};
use pencilsat_puzzle::{Value, tuning};
use pencilsat_sat::{Backend, load};

use super::{Failure, Found, Searched, decide};
use crate::Result;
use crate::compile::{Compiled, Loader};
use crate::seen::Seen;

pub struct Solver {
    pub backend: Box<dyn Backend>,
    compiled: Compiled,
    deadline: Deadline,
    /// The rounds of cuts that are left before connectivity is written out in full, until that is tried.
    rounds_left: Option<u64>,
    /// The latest answer, until the backend has been told to avoid it.
    latest: Option<Vec<Value>>,
    /// To catch a backend that repeats itself.
    seen: Seen,
}

impl Solver {
    pub fn new(
        backend: Box<dyn Backend>,
        compiled: Compiled,
        may_expand: bool,
        deadline: Deadline,
    ) -> Solver {
        let rounds_left = may_expand.then_some(tuning::ROUNDS_OF_CUTS);
        Solver { backend, compiled, deadline, rounds_left, latest: None, seen: Seen::default() }
    }

    pub fn load(&mut self, formula: &Formula, open: Option<usize>) -> Result<()> {
        if open.is_some() {
            // Cuts save time only on easy puzzles.
            self.rounds_left = self.rounds_left.min(Some(1));
        }
        if open >= Some(tuning::LARGE_BOARD) {
            self.backend.expect_models();
        }
        self.backend.reserve(self.compiled.variables);
        Ok(load(&mut *self.backend, formula, &self.deadline)?)
    }

    pub(super) fn next_answer(&mut self, slice: Option<u64>) -> Searched<Found<Vec<Value>>> {
        if let Some(answer) = self.latest.take() {
            // Only the answer's literals: with the others, one answer would come back many times.
            self.add(self.compiled.lits.other_than(&answer).collect())?;
        }
        let mut spent = 0;
        while slice.is_none_or(|slice| spent <= slice) {
            let model = match decide(&mut *self.backend, slice, &self.deadline)? {
                Found::One(literals) => {
                    Assignment::from_literals(self.compiled.variables, &literals)
                }
                Found::NoMore => return Ok(Found::NoMore),
                Found::Paused => break,
            };
            let cuts =
                self.compiled.deferred.iter().flat_map(|graph| graph.cuts(&model)).collect_vec();
            if cuts.is_empty() {
                return self.accept(&model).map(Found::One);
            }
            cuts.into_iter().try_for_each(|cut| self.add(cut))?;
            self.expand_if_due()?;
            spent += tuning::WORK_PER_VARIABLE_AND_ROUND * u64::from(self.compiled.variables);
        }
        Ok(Found::Paused)
    }

    /// Writes out connectivity in full, unless that takes too many clauses.
    fn expand_if_due(&mut self) -> Result<()> {
        self.rounds_left = self.rounds_left.map(|rounds| rounds - 1);
        let is_hard = self
            .backend
            .conflicts()
            .is_some_and(|conflicts| conflicts >= tuning::CONFLICTS_WITH_CUTS);
        if self.rounds_left.take_if(|rounds| *rounds == 0 || is_hard).is_none() {
            return Ok(());
        }
        let (mut formula, Compiled { variables, deferred, .. }) =
            (Formula::default(), &mut self.compiled);
        let mut cnf = Cnf::new(&mut formula, &self.deadline)
            .after(*variables)
            .limited(tuning::MOST_CLAUSES_TO_EXPAND);
        match deferred
            .iter()
            .try_for_each(|graph| graph.expand_by_elimination(&mut cnf, Order::LeastDegree))
        {
            Err(Stop::TooLarge) => return Ok(()),
            result => result?,
        }
        (*variables, *deferred) = (cnf.variables(), Vec::new());
        Ok(load(&mut *self.backend, &formula, &self.deadline)?)
    }

    fn accept(&mut self, model: &Assignment) -> Searched<Vec<Value>> {
        let answer = self
            .compiled
            .lits
            .decode(|lit| model.holds(lit))
            .map_err(|_| Failure::WrongModel("is not a whole answer"))?;
        if self.seen.contains(&answer) {
            return Err(Failure::WrongModel("repeats an answer that was ruled out"));
        }
        self.seen.insert(&answer);
        Ok(self.latest.insert(answer).clone())
    }

    fn add(&mut self, clause: Vec<Lit>) -> Result<()> {
        Ok(Cnf::new(&mut Loader(&mut *self.backend), &self.deadline).clause(clause)?)
    }
}
