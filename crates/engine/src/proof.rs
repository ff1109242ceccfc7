//! Evidence that an outside checker can confirm: a formula, and a DRAT proof that it has no model.

use std::path::Path;

use pencilsat_cnf::Deadline;
use pencilsat_puzzle::Puzzle;

use crate::compile::Loader;
use crate::dimacs::Export;
use crate::files::AtomicFile;
use crate::sat_search::{Found, decide};
use crate::{ErrorKind, Result, Settings, Verdict, solve};

/// Solves the puzzle. If it is unique, keeps the formula "there is a second answer" and its
/// refutation; if it has no answer, its plain formula and the refutation of that.
///
/// The verdict is `exhausted` exactly when the two files were written.
pub fn prove(
    puzzle: &Puzzle,
    settings: &Settings,
    deadline: &Deadline,
    formula: &Path,
    proof: &Path,
) -> Result<Verdict> {
    let verdict = solve(puzzle, settings, deadline, 2)?;
    if !verdict.exhausted {
        return Ok(verdict);
    }
    // The search's own refutation rests on cuts and deductions that are not in any file.
    let refute = || {
        let plain = Settings { presolve: false, ..settings.clone() };
        let export = Export::new(puzzle, &plain, deadline, verdict.answers.first().cloned())?;
        let proof = AtomicFile::create(proof)?;
        let mut backend = settings.sat_solver();
        backend.write_proof(proof.temporary_path())?;
        export.emit(&mut Loader(&mut *backend))?;
        if decide(&mut *backend, None, deadline)? != Found::NoMore {
            return Err(ErrorKind::Solver.because(
                "the solver contradicts itself: it finds a model that it ruled out before",
            ));
        }
        drop(backend);
        if proof.is_empty()? {
            return Err(ErrorKind::Solver.because("the solver wrote no proof"));
        }
        export.save(formula)?;
        proof.commit()
    };
    match refute() {
        Err(error) if error.kind() == ErrorKind::GaveUp => {
            Ok(Verdict { exhausted: false, gave_up: Some(error.within("no proof")), ..verdict })
        }
        result => result.map(|()| verdict),
    }
}
