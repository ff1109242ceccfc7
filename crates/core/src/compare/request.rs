use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use pencilsat_cnf::{Format, Part};
use pencilsat_conformance::Auditor;
use pencilsat_engine::compare::Plan;
use pencilsat_engine::encoder::{Program, Selection};
use pencilsat_engine::{ErrorKind, Method, Settings};
use pencilsat_puzzle::Genre;
use pencilsat_sat::{EMBEDDED, ExternalSolver, Reads};

use crate::Error;

/// What [`Solver::compare`](crate::Solver::compare) is to put side by side.
#[derive(Clone, Default)]
pub struct CompareRequest {
    selection: Selection,
    pub(super) auditor: Arc<Auditor>,
    backends: Vec<(String, Method)>,
    sizes_only: bool,
    #[doc(hidden)]
    pub unsolved: Vec<String>,
    first: bool,
    run_limit: Option<Duration>,
    shuffles: u32,
    seed: Option<u64>,
}

impl CompareRequest {
    /// All of a genre's encodings, with the default backend.
    pub fn new() -> CompareRequest {
        CompareRequest::default()
    }

    /// Adds an encoding, which may have parts. Once any is named, a puzzle gets only the named ones that
    /// its genre has.
    #[must_use]
    pub fn encoding(mut self, name: &str) -> CompareRequest {
        self.selection.names.push(name.to_owned());
        self
    }

    /// Adds each choice for one of [`Puzzle::parts`](crate::Puzzle::parts) to `compact`, with the other parts
    /// unchanged, or does so for `all` of them. A genre that lacks the part gets nothing more.
    ///
    /// # Errors
    ///
    /// If no genre has such a part.
    pub fn vary(mut self, part: &str) -> Result<CompareRequest, Error> {
        match part {
            "all" => self.selection.varied.extend(Part::ALL),
            _ => self
                .selection
                .varied
                .push(Part::named(part).map_err(|cause| ErrorKind::Input.because(cause))?),
        }
        Ok(self)
    }

    /// Adds an encoder that is a program. It gets the puzzle's text on standard input, or in the file that
    /// `{puzzle}` stands for, and prints DIMACS with `c slot` comments.
    ///
    /// # Errors
    ///
    /// If the program is not installed.
    pub fn encoder(mut self, command: &str) -> Result<CompareRequest, Error> {
        self.selection.programs.push(Arc::new(Program::new(command)?));
        Ok(self)
    }

    /// Solves this many shuffles of each formula, and gives their median and spread. With 0, the default,
    /// each formula is solved once as it is.
    #[must_use]
    pub fn repeat(self, shuffles: u32) -> CompareRequest {
        CompareRequest { shuffles, ..self }
    }

    /// The seed of the shuffles, and of the partial answers on which propagation is measured. The default is 1.
    #[must_use]
    pub fn seed(self, seed: u64) -> CompareRequest {
        CompareRequest { seed: Some(seed), ..self }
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

    /// Adds a solver program, written as for [`Solver::external`](crate::Solver::external). One with `{puzzle}` in its
    /// command gets the puzzle's text, and prints an answer.
    ///
    /// # Errors
    ///
    /// If the program is not installed.
    pub fn external(mut self, command: &str) -> Result<CompareRequest, Error> {
        let solver = Arc::new(ExternalSolver::new(command)?.without_second_opinion());
        self.backends.push((format!("{command} (external)"), Method::External(solver)));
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

    pub(super) fn plan(&self, genre: &'static Genre, settings: &Settings) -> Result<Plan, Error> {
        let mut selection = self.selection.clone();
        if selection.names.is_empty() {
            selection
                .names
                .push(if selection.varied.is_empty() { "all" } else { "compact" }.into());
        }
        let mut backends = self.backends.clone();
        // A solver of another format brings its encoding.
        for (_, method) in backends.iter().filter(|_| self.selection.names.is_empty()) {
            if let Reads::Format(format @ (Format::Opb | Format::Knf | Format::MiniZinc)) =
                method.reads()
            {
                selection.names.push(format.name().into());
            }
        }
        if backends.iter().all(|(_, method)| {
            !matches!(method.reads(), Reads::Unsaid | Reads::AnyFormat | Reads::Format(Format::Cnf))
        }) {
            backends.push((EMBEDDED[0].name.to_owned(), Method::Embedded(EMBEDDED[0])));
        }
        // The propagation solver runs in any case, and takes no formula.
        backends.retain(|(_, method)| !matches!(method, Method::Propagation));
        Ok(Plan {
            encoders: selection.encoders(genre)?,
            backends,
            sizes_only: self.sizes_only,
            unsolved: self.unsolved.clone(),
            wanted: if self.first { 1 } else { 2 },
            run_limit: self.run_limit,
            shuffles: self.shuffles,
            seed: self.seed.unwrap_or(1),
            settings: settings.clone(),
        })
    }
}

impl fmt::Debug for CompareRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CompareRequest")
            .field("encodings", &self.selection.names)
            .finish_non_exhaustive()
    }
}
