//! CaDiCaL, through `cadical-sys`.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;
use std::rc::Rc;

use cadical_sys::{CaDiCal, ProofTracer, State, Status, Terminator};
use pencilsat_cnf::{Deadline, dimacs};

use crate::{Backend, BackendError, Outcome};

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
    proof: Option<Rc<RefCell<Drat>>>,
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
        let file = File::create(path).map_err(BackendError::proof)?;
        let out = dimacs::Writer::new(BufWriter::new(file));
        let proof = Rc::new(RefCell::new(Drat { out, failure: None, refuted: false }));
        self.solver.connect_proof_tracer1(Rc::clone(&proof), false, false);
        self.proof = Some(proof);
        Ok(())
    }
}

struct Clock(Deadline);

impl Terminator for Clock {
    fn terminated(&mut self) -> bool {
        self.0.has_passed()
    }
}

/// Writes the proof from Rust, because CaDiCaL's own writer says nothing of a full disk.
///
/// A panic in a callback would abort the process, so a failure is kept for `finish`.
struct Drat {
    out: dimacs::Writer<BufWriter<File>>,
    failure: Option<io::Error>,
    refuted: bool,
}

impl Drat {
    fn step(&mut self, prefix: &str, clause: &[i32]) {
        if self.failure.is_none() && !self.refuted {
            self.failure = self.out.line(prefix, clause).err();
            self.refuted = clause.is_empty() && prefix.is_empty();
        }
    }

    fn finish(&mut self) -> io::Result<()> {
        self.step("", &[]);
        self.failure.take().map_or_else(|| self.out.flush(), Err)
    }
}

impl ProofTracer for Drat {
    fn add_derived_clause(&mut self, _: i64, _: bool, _: i32, clause: &[i32], _: &[i64]) {
        self.step("", clause);
    }

    fn delete_clause(&mut self, _: i64, _: bool, clause: &[i32]) {
        self.step("d ", clause);
    }

    fn add_original_clause(&mut self, _: i64, _: bool, _: &[i32], _: bool) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}
