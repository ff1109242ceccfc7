//! varisat.
//!
//! It has no way to be interrupted, but it stops when writing its proof fails. So it always writes
//! one, to a writer that fails at the deadline. A solver stopped in this way panics if it is used
//! again, so the clauses are kept to rebuild it from.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use pencilsat_cnf::{Deadline, Formula, paced};
use varisat::{ExtendFormula, Lit, ProofFormat, Solver};

use crate::{Backend, BackendError, Outcome};

/// Only varisat's own proof format takes assumptions and clauses after a search, and writing it
/// overflows on 32-bit targets such as WebAssembly. There each search has a new solver and DRAT.
const REUSES_SOLVER: bool = usize::BITS >= 64;

#[derive(Default)]
pub struct Varisat {
    formula: Formula,
    loaded: Option<Loaded>,
    tripwire: Tripwire,
}

impl Backend for Varisat {
    fn add_clause(&mut self, literals: &[i32]) {
        self.formula.push(literals);
        if let Some(loaded) = &mut self.loaded {
            loaded.add_clause(literals);
        }
    }

    fn solve(&mut self, assumptions: &[i32], deadline: &Deadline) -> Result<Outcome, BackendError> {
        let Some(mut loaded) = self.loaded.take().or_else(|| self.load(deadline)) else {
            return Ok(Outcome::Unknown);
        };
        // Assumptions stay until they are replaced, so even none must be passed on. But with a
        // DRAT proof there never are any, and the call itself panics.
        let proving = self.tripwire.0.borrow().proof.is_some();
        if !REUSES_SOLVER {
            assumptions.iter().for_each(|&literal| loaded.add_clause(&[literal]));
        } else if !proving {
            let assumptions = loaded.convert(assumptions);
            loaded.solver.assume(&assumptions);
        }
        self.tripwire.0.borrow_mut().deadline = deadline.clone();
        let result = loaded.solver.solve();
        self.tripwire.0.borrow_mut().deadline = Deadline::never();
        let outcome = match result {
            Ok(true) => {
                let model = loaded.solver.model().unwrap_or_default();
                Outcome::Satisfiable(model.iter().map(|lit| lit.to_dimacs() as i32).collect())
            }
            Ok(false) if proving => {
                loaded.solver.close_proof().map_err(BackendError::proof)?;
                // It writes nothing if the clauses conflict as they are loaded.
                self.tripwire.write_all(b"0\n").map_err(BackendError::proof)?;
                return Ok(Outcome::Unsatisfiable);
            }
            Ok(false) => Outcome::Unsatisfiable,
            Err(_) if deadline.has_passed() => return Ok(Outcome::Unknown),
            Err(error) => return Err(BackendError::new(format!("varisat failed: {error}"))),
        };
        self.loaded = REUSES_SOLVER.then_some(loaded);
        Ok(outcome)
    }

    fn is_incremental(&self) -> bool {
        true
    }

    fn write_proof(&mut self, path: &Path) -> Result<(), BackendError> {
        self.tripwire.0.borrow_mut().proof = Some(File::create(path).map_err(BackendError::proof)?);
        Ok(())
    }
}

impl Varisat {
    /// A solver that holds the formula, unless the deadline passes first.
    fn load(&self, deadline: &Deadline) -> Option<Loaded> {
        let wanted = self.tripwire.0.borrow().proof.is_some();
        let mut solver = Solver::new();
        let format =
            if wanted || !REUSES_SOLVER { ProofFormat::Drat } else { ProofFormat::Varisat };
        solver.write_proof(self.tripwire.clone(), format);
        let mut loaded = Loaded { solver, variables: 0 };
        for clause in paced(self.formula.iter(), deadline) {
            loaded.add_clause(clause.ok()?);
        }
        Some(loaded)
    }
}

struct Loaded {
    solver: Solver<'static>,
    variables: u32,
}

impl Loaded {
    fn add_clause(&mut self, literals: &[i32]) {
        let clause = self.convert(literals);
        self.solver.add_clause(&clause);
    }

    /// Declares variables in order as well: otherwise models come out short, and the proof
    /// numbers variables differently from the formula.
    fn convert(&mut self, literals: &[i32]) -> Vec<Lit> {
        let highest = literals.iter().map(|literal| literal.unsigned_abs()).max().unwrap_or(0);
        while self.variables < highest {
            self.solver.new_var();
            self.variables += 1;
        }
        literals.iter().map(|&literal| Lit::from_dimacs(literal as isize)).collect()
    }
}

/// The writer of the proof, which keeps it only if it was asked for.
#[derive(Clone, Default)]
struct Tripwire(Rc<RefCell<Wire>>);

#[derive(Default)]
struct Wire {
    deadline: Deadline,
    proof: Option<File>,
}

impl Write for Tripwire {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let wire = &mut *self.0.borrow_mut();
        match &mut wire.proof {
            _ if wire.deadline.has_passed() => Err(io::ErrorKind::TimedOut.into()),
            Some(file) => file.write(bytes),
            None => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
