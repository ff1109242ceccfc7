//! A solver that takes part.

use std::sync::{Arc, OnceLock};

use pencilsat_cnf::Format;
use pencilsat_engine::{Method, Result};
use pencilsat_sat::{Embedded, ExternalSolver, Reads};

use super::Program;

const EMBEDDED: &str = "embedded ";

pub struct Entrant {
    /// Under which its results are kept.
    pub name: String,
    pub method: Method,
    pub(super) writes_proofs: bool,
    program: OnceLock<Program>,
}

impl Entrant {
    pub fn embedded(solver: Embedded, writes_proofs: bool) -> Entrant {
        let name =
            format!("{EMBEDDED}{}{}", solver.name, if writes_proofs { " with proofs" } else { "" });
        Entrant { name, method: Method::Embedded(solver), writes_proofs, program: OnceLock::new() }
    }

    pub fn external(command: &str) -> Result<Entrant> {
        let solver = ExternalSolver::new(command)?;
        let (name, writes_proofs) = (command.trim().to_owned(), solver.mentions("{proof}"));
        Ok(Entrant {
            name,
            method: Method::External(Arc::new(solver)),
            writes_proofs,
            program: OnceLock::new(),
        })
    }

    /// What the entrant of this name reads. It need not be installed here.
    pub fn reads(name: &str) -> Reads {
        match Reads::in_command(name).next() {
            _ if name.starts_with(EMBEDDED) => Reads::Format(Format::Cnf),
            found => found.map_or(Reads::Unsaid, |(_, reads)| reads),
        }
    }

    pub fn program(&self) -> &Program {
        self.program.get_or_init(|| match &self.method {
            Method::External(solver) => Program::external(solver),
            &Method::Embedded(solver) => Program::embedded(solver),
            _ => Program::default(),
        })
    }
}
