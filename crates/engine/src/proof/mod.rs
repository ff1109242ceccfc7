//! Evidence that an outside checker can confirm: a formula, and a proof that it has no model.

mod format;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pencilsat_cnf::{Deadline, Format};
use pencilsat_puzzle::Puzzle;
use pencilsat_sat::load;

use crate::compile::{Loader, cuts_refused};
use crate::dimacs::Export;
use crate::files::AtomicFile;
use crate::sat_search::{Found, decide};
use crate::{ErrorKind, Result, Settings, Verdict, solve};
pub use format::ProofFormat;

/// Solves the puzzle. If it is unique, keeps the formula "there is a second answer" and its
/// refutation; if it has no answer, its plain formula and the refutation of that.
///
/// The verdict is `exhausted` exactly when the two files were written. The proof's format then
/// comes with it, and gives the extension under which the proof lies beside the `formula`.
pub fn prove(
    puzzle: &Puzzle,
    settings: &Settings,
    deadline: &Deadline,
    formula: &Path,
    in_lrat: bool,
) -> Result<(Verdict, Option<ProofFormat>)> {
    if settings.encoder_for(puzzle.genre)?.parts().has_cuts() {
        return Err(cuts_refused("a proof's formula"));
    }
    let verdict = solve(puzzle, settings, deadline, 2)?;
    if !verdict.exhausted {
        return Ok((verdict, None));
    }
    // The search's own refutation rests on cuts and deductions that are not in any file.
    let write = || {
        let plain = Settings { presolve: false, ..settings.clone() };
        let export =
            Arc::new(Export::new(puzzle, &plain, deadline, verdict.answers.first().cloned())?);
        let proof = AtomicFile::create(&formula.with_extension(ProofFormat::Drat.extension()))?;
        refute(
            Arc::clone(&export),
            proof.temporary_path().to_owned(),
            in_lrat,
            settings,
            deadline,
        )?;
        if proof.is_empty()? {
            return Err(ErrorKind::Solver.because("the solver wrote no proof"));
        }
        // What went into a pipe cannot be looked at.
        let written = Some(proof.temporary_path()).filter(|path| path.is_file());
        let format = written.map_or(Ok(ProofFormat::Drat), ProofFormat::of_file)?;
        export.save(formula)?;
        match format {
            ProofFormat::Drat => proof.commit()?,
            _ => proof.commit_as(formula.with_extension(format.extension()))?,
        }
        Ok(format)
    };
    match write() {
        Err(error) if error.kind() == ErrorKind::GaveUp => Ok((
            Verdict { exhausted: false, gave_up: Some(error.within("no proof")), ..verdict },
            None,
        )),
        result => result.map(|format| (verdict, Some(format))),
    }
}

fn refute(
    export: Arc<Export>,
    proof: PathBuf,
    in_lrat: bool,
    settings: &Settings,
    deadline: &Deadline,
) -> Result<()> {
    let (mut backend, limit) =
        (settings.hosted_solver(export.size().clauses as usize)?, deadline.clone());
    let found = backend.call(deadline, move |backend| {
        let mut run = || {
            match in_lrat {
                true => backend.write_lrat(&proof, export.size().clauses)?,
                false => backend.write_proof(&proof)?,
            }
            match export.encoder().format() {
                Format::Cnf => export.emit(&mut Loader(&mut **backend))?,
                _ => load(&mut **backend, &export.formula(&limit)?, &limit)?,
            }
            decide(&mut **backend, None, &limit)
        };
        // A solver that was left behind may have made the file again after its removal.
        run().inspect_err(|_| {
            if proof.is_file() {
                let _ = fs::remove_file(&proof);
            }
        })
    })??;
    match found {
        Found::NoMore => Ok(()),
        _ => Err(ErrorKind::Solver
            .because("the solver contradicts itself: it finds a model that it ruled out before")),
    }
}
