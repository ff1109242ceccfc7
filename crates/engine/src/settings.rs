use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use pencilsat_cnf::Format;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::{Genre, Schedule};
use pencilsat_sat::{Backend, EMBEDDED, Embedded, ExternalSolver, Factory, Hosted, Reads};

use crate::encoder::Encoder;
use crate::{ErrorKind, Result};

/// Room for the largest `direct` formula of a published puzzle, 13.7 million clauses, which takes
/// a solver about 2 GB.
pub const DEFAULT_MAX_CLAUSES: u64 = 20_000_000;

/// What finds the answers.
#[derive(Clone)]
pub enum Method {
    Embedded(Embedded),
    External(Arc<ExternalSolver>),
    /// A SAT solver of the caller's own, with its name.
    Sat(String, Factory),
    /// Deduction and backtracking, with no SAT solver.
    Propagation,
}

impl Method {
    /// The names of this build's backends, the default first.
    pub fn names() -> impl Iterator<Item = &'static str> {
        EMBEDDED.iter().map(|backend| backend.name).chain(["propagation"])
    }

    pub fn name(&self) -> Cow<'static, str> {
        match self {
            Method::Embedded(solver) => solver.name.into(),
            Method::External(solver) => solver.command.clone().into(),
            Method::Sat(name, _) => name.clone().into(),
            Method::Propagation => "propagation".into(),
        }
    }

    pub fn reads(&self) -> Reads {
        match self {
            Method::External(solver) => solver.reads,
            Method::Propagation => Reads::AnyFormat,
            _ => Reads::Format(Format::Cnf),
        }
    }

    pub fn named(name: &str) -> Result<Method> {
        match EMBEDDED.iter().find(|backend| backend.name == name) {
            Some(&backend) => Ok(Method::Embedded(backend)),
            None if name == "propagation" => Ok(Method::Propagation),
            None if ["cadical", "kissat"].contains(&name) => Err(ErrorKind::Input.because(format!(
                "this build has no backend {name:?}: build it with the feature `{name}`, or give the program as a solver"
            ))),
            None => Err(ErrorKind::Input.because(format!(
                "this build has no backend {name:?}: it has {}",
                Method::names().join(", ")
            ))),
        }
    }
}

/// The options for solving and encoding a puzzle.
#[derive(Clone)]
pub struct Settings {
    /// The genre's default if there is none.
    pub encoding: Option<String>,
    /// Takes the place of `encoding`.
    pub encoder: Option<Encoder>,
    pub method: Method,
    pub max_clauses: u64,
    /// Whether an incremental backend gets connectivity as cuts, where no form was chosen for it.
    pub lazy: bool,
    /// The hardest rules that deduction may use.
    pub rules: Level,
    pub presolve: bool,
    /// The presolve's work, if it is not to follow from the board's size.
    pub presolve_budget: Option<u64>,
    /// Whether the SAT solver runs beside deduction on a second thread, rather than in turns with
    /// it. Which of several answers comes first can then vary from run to run.
    pub second_core: bool,
    pub schedule: Schedule,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            encoding: None,
            encoder: None,
            method: Method::Embedded(EMBEDDED[0]),
            max_clauses: DEFAULT_MAX_CLAUSES,
            lazy: true,
            rules: Level::Trial,
            presolve: true,
            presolve_budget: None,
            second_core: false,
            schedule: Schedule::USUAL,
        }
    }
}

impl Settings {
    /// A new instance of the chosen SAT solver, or of the default one if none was chosen.
    pub fn sat_solver(&self) -> Box<dyn Backend> {
        match &self.method {
            Method::Embedded(solver) => (solver.new)(),
            Method::External(solver) => solver.backend(),
            Method::Sat(_, new) => new(),
            Method::Propagation => (EMBEDDED[0].new)(),
        }
    }

    /// The name of what works on a puzzle first.
    pub(crate) fn first_engine(&self) -> Cow<'static, str> {
        match self.presolve && !matches!(self.method, Method::Propagation) {
            true => "presolve".into(),
            false => self.method.name(),
        }
    }

    pub(crate) fn is_embedded(&self) -> bool {
        !matches!(self.method, Method::Sat(..) | Method::External(_))
    }

    /// The same solver, for a formula of this many `clauses`.
    pub fn hosted_solver(&self, clauses: usize) -> Result<Hosted<Box<dyn Backend>>> {
        let settings = self.clone();
        Ok(Hosted::new(self.is_embedded(), clauses, move || settings.sat_solver())?)
    }

    pub fn encoder_for(&self, genre: &'static Genre) -> Result<Encoder> {
        let implied = match self.method.reads() {
            Reads::Format(format) if format != Format::Cnf => Some(format.name()),
            _ => None,
        };
        let name = self.encoding.as_deref().or(implied);
        self.encoder.clone().map_or_else(|| Encoder::named(genre, name), Ok)
    }

    /// Fails if the solver cannot read the formula that it would get.
    pub fn expect_format(&self, format: Format) -> Result<()> {
        if self.method.reads().takes(format, false) {
            return Ok(());
        }
        let (solver, title, name) = (self.method.name(), format.title(), format.name());
        Err(ErrorKind::Input.because(format!(
            "{solver} does not read {title}: name a solver that does, with {{{name}}} in its command"
        )))
    }

    /// Whether the solver can be given cuts.
    pub(crate) fn is_incremental(&self) -> bool {
        self.is_embedded() || self.sat_solver().is_incremental()
    }
}
