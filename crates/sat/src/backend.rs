use std::fmt;
use std::path::Path;

use pencilsat_cnf::{Deadline, Emitted, Format, Formula, paced};

/// A SAT solver, as `pencilsat` needs it. One instance works on one growing formula.
///
/// Literals are DIMACS numbers: variable `v` is `v`, its negation `-v`, and 0 never occurs.
///
/// A backend is trusted when it says [`Outcome::Unsatisfiable`]. A model is not trusted: the grid
/// that it gives must pass the rule checker.
pub trait Backend {
    /// A hint, before all else, that the formula is large and likely to have many models.
    fn expect_models(&mut self) {}

    /// Says, before the first clause, that the formula has this many variables. More may follow.
    fn reserve(&mut self, variables: u32) {
        let _ = variables;
    }

    /// Adds a clause for good. It may be empty, and it may come after a call of `solve`.
    fn add_clause(&mut self, literals: &[i32]);

    /// Looks for a model of all clauses so far in which `assumptions` hold too. They count for
    /// this call only.
    ///
    /// Returns [`Outcome::Unknown`] soon after `deadline` has passed, and can then be used again.
    ///
    /// # Errors
    ///
    /// If the solver itself failed.
    fn solve(&mut self, assumptions: &[i32], deadline: &Deadline) -> Result<Outcome, BackendError>;

    /// Whether solving again after a few more clauses is cheap. If so, connectivity is left out of
    /// the formula and enforced by further clauses as models break it.
    fn is_incremental(&self) -> bool {
        false
    }

    /// Asks the next `solve` to return [`Outcome::Unknown`] after about `steps` steps of two
    /// nanoseconds or so, counted in a way that repeats. Returns whether it will. If so, deduction
    /// takes turns with this solver; if not, the solver runs to its end.
    fn limit_work(&mut self, steps: u64) -> bool {
        let _ = steps;
        false
    }

    /// The number of conflicts so far, if the solver tells.
    fn conflicts(&self) -> Option<u64> {
        None
    }

    /// Asks for a DRAT proof in the file `path`, complete when `solve` first finds the formula
    /// unsatisfiable. It is called before any clause is added, and `solve` is then called once,
    /// without assumptions.
    ///
    /// # Errors
    ///
    /// If the solver cannot write proofs, which is the default, or cannot write this file.
    fn write_proof(&mut self, path: &Path) -> Result<(), BackendError> {
        let _ = path;
        Err(BackendError::new("this backend cannot write proofs"))
    }

    /// The same in LRAT, for a formula of so many `clauses`.
    #[doc(hidden)]
    fn write_lrat(&mut self, path: &Path, clauses: u64) -> Result<(), BackendError> {
        let _ = (path, clauses);
        Err(BackendError::new("this backend cannot write LRAT: cadical can"))
    }

    /// Takes a formula of another format than DIMACS in place of its clauses, if it can.
    #[doc(hidden)]
    fn take_whole(&mut self, formula: &Formula) -> bool {
        let _ = formula;
        false
    }
}

/// Adds the clauses of `formula`, unless the deadline passes first.
pub fn load(backend: &mut dyn Backend, formula: &Formula, deadline: &Deadline) -> Emitted {
    if formula.format != Format::Cnf {
        assert!(backend.take_whole(formula), "the caller has seen that it reads this format");
        return Ok(());
    }
    paced(formula.iter(), deadline)
        .try_for_each(|clause| clause.map(|clause| backend.add_clause(clause)))
}

/// What a [`Backend`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The literals of a model, in any order. A variable that is left out counts as false.
    Satisfiable(Vec<i32>),
    /// There is no model.
    Unsatisfiable,
    /// The solver stopped before it knew.
    Unknown,
}

/// A failure of a [`Backend`], in words for the user.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct BackendError {
    message: String,
}

impl BackendError {
    /// An error that reads as `message`.
    pub fn new(message: impl fmt::Display) -> BackendError {
        BackendError { message: message.to_string() }
    }

    pub(crate) fn proof(cause: impl fmt::Display) -> BackendError {
        BackendError::new(format!("cannot write the proof: {cause}"))
    }
}
