use std::fmt;
use std::time::Duration;

use pencilsat_engine::compare::Plan;
use pencilsat_engine::{Method, Settings};
use pencilsat_sat::{EMBEDDED, ExternalSolver};

use crate::Error;

/// What [`Solver::compare`](crate::Solver::compare) is to put side by side.
#[derive(Clone, Default)]
pub struct CompareRequest {
    encodings: Vec<String>,
    backends: Vec<(String, Method)>,
    sizes_only: bool,
    first: bool,
    run_limit: Option<Duration>,
}

impl CompareRequest {
    /// All of a genre's encodings, with the default backend.
    pub fn new() -> CompareRequest {
        CompareRequest::default()
    }

    /// Adds an encoding. Once any is named, a puzzle gets only the named ones that its genre has.
    #[must_use]
    pub fn encoding(mut self, name: &str) -> CompareRequest {
        self.encodings.push(name.to_owned());
        self
    }

    /// Adds one of [`Solver::backends`](crate::Solver::backends), in place of the default one.
    ///
    /// # Errors
    ///
    /// If this build has no such backend.
    pub fn backend(mut self, name: &str) -> Result<CompareRequest, Error> {
        self.backends.push((name.to_owned(), Method::named(name)?));
        Ok(self)
    }

    /// Adds a solver program, written as for [`Solver::external`](crate::Solver::external).
    ///
    /// # Errors
    ///
    /// If the program is not installed.
    pub fn external(mut self, command: &str) -> Result<CompareRequest, Error> {
        let factory = ExternalSolver::new(command)?.without_second_opinion().into_factory();
        self.backends.push((format!("{command} (external)"), Method::Sat(factory)));
        Ok(self)
    }

    /// Whether to measure the formulas and solve nothing.
    #[must_use]
    pub fn sizes_only(self, sizes_only: bool) -> CompareRequest {
        CompareRequest { sizes_only, ..self }
    }

    /// Whether each run stops at its first answer.
    #[must_use]
    pub fn first(self, first: bool) -> CompareRequest {
        CompareRequest { first, ..self }
    }

    /// Limits the time of each run, but not that of measuring a formula.
    #[must_use]
    pub fn run_limit(self, limit: Duration) -> CompareRequest {
        CompareRequest { run_limit: Some(limit), ..self }
    }

    pub(super) fn plan(&self, settings: &Settings) -> Plan {
        let mut backends = self.backends.clone();
        if backends.is_empty() {
            backends.push((EMBEDDED[0].name.to_owned(), Method::Embedded(EMBEDDED[0])));
        }
        // The propagation solver runs in any case, and takes no formula.
        backends.retain(|(_, method)| !matches!(method, Method::Propagation));
        Plan {
            encodings: self.encodings.clone(),
            backends,
            sizes_only: self.sizes_only,
            wanted: if self.first { 1 } else { 2 },
            run_limit: self.run_limit,
            settings: settings.clone(),
        }
    }
}

impl fmt::Debug for CompareRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompareRequest").field("encodings", &self.encodings).finish_non_exhaustive()
    }
}
