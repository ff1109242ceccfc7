//! CaDiCaL, through `cadical-sys`.

mod proof;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use cadical_sys::{CaDiCal, State, Status, Terminator};
use pencilsat_cnf::Deadline;

use crate::{Backend, BackendError, Outcome};
use proof::Proof;

/// CaDiCaL reads `CADICAL_<OPTION>` variables from the environment. These options are set after
/// that, so the environment can tune the search but cannot break the calls made here.
const OPTIONS: &[(&str, i32)] = &[
    // Trying trivial assignments first makes each further solve three times as slow.
    ("lucky", 0),
    // Puzzle formulas are solved too soon to gain from simplification between restarts.
    ("inprocessing", 0),
    // These three abort the process on clauses that bring new or unfrozen variables.
    ("factor", 0),
    ("factorcheck", 0),
    ("checkfrozen", 0),
];

/// Restarts are rare, as each decides the whole board again. Learnt clauses are not polished, as few
/// are of use once the search has moved on.
const FOR_MANY_MODELS: &[(&str, i32)] = &[("stabilizeonly", 1), ("shrink", 0), ("eagersubsume", 0)];

/// CaDiCaL counts its work in ticks, which are about one cache line each.
const STEPS_PER_TICK: u64 = 10;

pub struct Cadical {
    solver: CaDiCal,
    proof: Option<Rc<RefCell<Proof>>>,
}

impl Cadical {
    pub fn new() -> Cadical {
        let mut solver = CaDiCal::new();
        // Options must be set before the first clause.
        for &(name, value) in OPTIONS {
            solver.set(name, value);
        }
        Cadical { solver, proof: None }
    }

    fn trace(&mut self, path: &Path, lrat_after: Option<u64>) -> Result<(), BackendError> {
        let proof = Proof::create(path, lrat_after).map_err(BackendError::proof)?;
        let proof = self.proof.insert(Rc::new(RefCell::new(proof)));
        self.solver.connect_proof_tracer1(Rc::clone(proof), lrat_after.is_some(), false);
        Ok(())
    }
}

impl Backend for Cadical {
    fn expect_models(&mut self) {
        // Options can be set only before the first variable.
        if self.solver.state() == State::CONFIGURING {
            for &(name, value) in FOR_MANY_MODELS {
                self.solver.set(name, value);
            }
        }
    }

    fn reserve(&mut self, variables: u32) {
        self.solver.resize(variables.try_into().unwrap_or(i32::MAX));
    }

    fn add_clause(&mut self, literals: &[i32]) {
        if literals.is_empty() { self.solver.add(0) } else { self.solver.clause6(literals) }
    }

    fn solve(&mut self, assumptions: &[i32], deadline: &Deadline) -> Result<Outcome, BackendError> {
        for &literal in assumptions {
            self.solver.assume(literal);
        }
        self.solver.connect_terminator(Clock(deadline.clone()));
        Ok(match self.solver.solve() {
            // The values are gone once a clause is added, so all are read now.
            Status::SATISFIABLE => {
                Outcome::Satisfiable((1..=self.solver.vars()).map(|v| self.solver.val(v)).collect())
            }
            Status::UNSATISFIABLE => {
                if let Some(proof) = &self.proof {
                    proof.borrow_mut().finish().map_err(BackendError::proof)?;
                }
                Outcome::Unsatisfiable
            }
            Status::UNKNOWN => Outcome::Unknown,
        })
    }

    fn is_incremental(&self) -> bool {
        true
    }

    fn limit_work(&mut self, steps: u64) -> bool {
        self.solver.limit("ticks", (steps / STEPS_PER_TICK + 1).try_into().unwrap_or(i32::MAX))
    }

    fn conflicts(&self) -> Option<u64> {
        self.solver.get_statistic_value("conflicts").try_into().ok()
    }

    fn write_proof(&mut self, path: &Path) -> Result<(), BackendError> {
        self.trace(path, None)
    }

    fn write_lrat(&mut self, path: &Path, clauses: u64) -> Result<(), BackendError> {
        self.trace(path, Some(clauses))
    }
}

struct Clock(Deadline);

impl Terminator for Clock {
    fn terminated(&mut self) -> bool {
        self.0.has_passed()
    }
}
