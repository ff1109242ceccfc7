//! Kissat. It solves only once, so each search has a new solver, with the assumptions as unit clauses.

use pencilsat_cnf::{Deadline, Formula, paced};
use pencilsat_kissat::Solver;

use crate::{Backend, BackendError, Outcome};

#[derive(Default)]
pub struct Kissat(Formula);

impl Backend for Kissat {
    fn add_clause(&mut self, literals: &[i32]) {
        self.0.push(literals);
    }

    fn solve(&mut self, assumptions: &[i32], deadline: &Deadline) -> Result<Outcome, BackendError> {
        let mut solver = Solver::default();
        for clause in paced(self.0.iter().chain(assumptions.chunks(1)), deadline) {
            let Ok(clause) = clause else { return Ok(Outcome::Unknown) };
            solver.add_clause(clause).map_err(BackendError::new)?;
        }
        Ok(match solver.solve(|| deadline.has_passed()) {
            Some(Some(model)) => Outcome::Satisfiable(model),
            Some(None) => Outcome::Unsatisfiable,
            None => Outcome::Unknown,
        })
    }
}
