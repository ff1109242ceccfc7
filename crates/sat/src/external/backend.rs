//! A solver of formulas as a [`Backend`].
//!
//! Nothing that it says is taken on trust. Its models are checked against every constraint, and a claim
//! that there is none is put to the default embedded solver for a moment.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pencilsat_cnf::{Assignment, Deadline, Format, Formula, Paced, formats};

use super::ExternalSolver;
use crate::{Backend, BackendError, EMBEDDED, Hosted, Outcome, load, solver_output};

/// How long the embedded solver may look for a model that the program says does not exist.
const SECOND_OPINION: Duration = Duration::from_secs(1);

struct External {
    solver: Arc<ExternalSolver>,
    /// Shared with the second opinion, which may outlast its call.
    formula: Arc<Formula>,
    proof: Option<PathBuf>,
    /// Of all runs, if each has told its own.
    conflicts: Option<u64>,
}

impl ExternalSolver {
    pub fn backend(self: &Arc<Self>) -> Box<dyn Backend> {
        let (solver, formula) = (Arc::clone(self), Arc::default());
        Box::new(External { solver, formula, proof: None, conflicts: Some(0) })
    }
}

impl Backend for External {
    fn add_clause(&mut self, literals: &[i32]) {
        Arc::make_mut(&mut self.formula).push(literals);
    }

    fn take_whole(&mut self, formula: &Formula) -> bool {
        self.formula = Arc::new(formula.clone());
        true
    }

    fn solve(&mut self, assumptions: &[i32], deadline: &Deadline) -> Result<Outcome, BackendError> {
        let (before, solver, mut formula) =
            (self.conflicts.take(), &self.solver, Arc::clone(&self.formula));
        assumptions.chunks(1).for_each(|unit| Arc::make_mut(&mut formula).push(unit));
        let failed = |error| solver.fault(format!("could not be run: {error}"));
        let folder = ExternalSolver::folder().map_err(failed)?;
        let input = folder.path().join("formula").with_extension(formula.format.name());
        let file = Paced(File::create(&input).map_err(failed)?, deadline);
        match formats::write(
            &mut BufWriter::with_capacity(1 << 16, file),
            &[],
            formula.variables(),
            &formula,
        ) {
            _ if deadline.has_passed() => return Ok(Outcome::Unknown),
            written => written.map_err(failed)?,
        }
        let run = solver.run(
            &input,
            self.proof.as_ref().unwrap_or(&folder.path().join("proof")),
            deadline,
        )?;
        self.conflicts = before.zip(run.conflicts).map(|(before, new)| before.saturating_add(new));
        // MiniZinc tells only the answer, so that is left to the rule checker.
        if formula.format == Format::MiniZinc {
            return solver
                .judged(&run, solver_output::parse_minizinc(&run.output, formula.integers()));
        }
        let outcome = solver.judged(&run, solver_output::parse(&run.output))?;
        let fault = match &outcome {
            Outcome::Satisfiable(literals) => {
                let broken =
                    formula.first_broken(&Assignment::from_literals(formula.variables(), literals));
                let kind = if formula.format == Format::Cnf { "clause" } else { "constraint" };
                broken.map(|number| format!("gave a wrong model: it breaks {kind} {number}"))
            }
            Outcome::Unsatisfiable if solver.second_opinion && formula.format == Format::Cnf => {
                has_model(formula, deadline)?.then(|| {
                    "gave a wrong verdict: it calls a satisfiable formula unsatisfiable".into()
                })
            }
            _ => None,
        };
        fault.map_or(Ok(outcome), |fault| Err(solver.fault(fault)))
    }

    fn conflicts(&self) -> Option<u64> {
        self.conflicts
    }

    fn write_proof(&mut self, path: &Path) -> Result<(), BackendError> {
        if !self.solver.mentions("{proof}") {
            let advice =
                "needs `{proof}` in its command to write a proof, as in 'cadical {cnf} {proof}'";
            return Err(self.solver.fault(advice));
        }
        self.proof = Some(path.to_owned());
        Ok(())
    }

    /// Its command decides on the format.
    fn write_lrat(&mut self, path: &Path, _: u64) -> Result<(), BackendError> {
        self.write_proof(path)
    }
}

fn has_model(formula: Arc<Formula>, deadline: &Deadline) -> Result<bool, BackendError> {
    let moment = deadline.clone().within(SECOND_OPINION);
    let limit = moment.clone();
    let opinion = Hosted::new(true, formula.len(), EMBEDDED[0].new).and_then(|mut embedded| {
        embedded.call(&moment, move |embedded| {
            load(&mut **embedded, &formula, &limit).map(|()| embedded.solve(&[], &limit))
        })?
    });
    Ok(matches!(opinion.ok().transpose()?, Some(Outcome::Satisfiable(_))))
}
