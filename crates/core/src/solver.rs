use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use pencilsat_engine::dimacs::Export;
use pencilsat_engine::{self as engine, Method, ProofFormat, Settings};
use pencilsat_puzzle::Value;
use pencilsat_puzzle::deduction::Level;
use pencilsat_sat::{ExternalSolver, Reads};

use crate::{Answer, Backend, Count, Deadline, Dimacs, Error, ErrorKind, Puzzle, Solution};

/// Options, and what can be done to a puzzle under them. One solver serves any number of puzzles
/// and threads.
///
/// By default a presolve settles most puzzles before any formula is built. Naming an encoding or a backend turns
/// that off, so that what is named does the work; [`Solver::presolve`] has the last word.
///
/// Running out of time or memory, or over [`Solver::max_clauses`], is no error in solving and counting: the
/// result says what is known so far, and why it is not more.
#[derive(Clone, Default)]
pub struct Solver {
    #[doc(hidden)]
    pub settings: Settings,
    pub(crate) max_steps: Option<usize>,
    /// What was asked for, if anything was.
    presolve: Option<bool>,
    names_backend: bool,
    max_memory: Option<u64>,
    timeout: Option<Duration>,
    deadline: Deadline,
}

impl Solver {
    /// The `compact` encoding, the default backend, and no time limit.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// The names of this build's backends, the default first.
    pub fn backends() -> impl Iterator<Item = &'static str> {
        Method::names()
    }

    /// Chooses one of [`Puzzle::encodings`]. Choices for its [parts](Puzzle::parts) may follow `compact`,
    /// as in `compact+amo=ladder+connectivity=winding`. A puzzle whose genre lacks either gives an error.
    ///
    /// Every genre also has `opb`, `knf` and `mzn`, which are those formats in place of DIMACS. Only an
    /// [external](Solver::external) solver can solve them.
    #[must_use]
    pub fn encoding(mut self, name: &str) -> Solver {
        self.settings.encoding = Some(name.to_owned());
        self.settings.presolve = self.presolve.unwrap_or(false);
        self
    }

    /// Chooses one of [`Solver::backends`].
    ///
    /// # Errors
    ///
    /// If this build has no such backend.
    pub fn backend(self, name: &str) -> Result<Solver, Error> {
        Ok(self.method(Method::named(name)?))
    }

    /// Uses a DIMACS solver program. In `command`, `{cnf}` stands for the formula's file, which
    /// otherwise comes last; `{result}` for a file with the result; `{proof}` for a DRAT proof.
    /// With `{opb}`, `{knf}` or `{mzn}` in place of `{cnf}`, it gets that format.
    ///
    /// # Errors
    ///
    /// If the program is not installed.
    pub fn external(self, command: &str) -> Result<Solver, Error> {
        let solver = ExternalSolver::new(command)?;
        if solver.reads == Reads::Puzzle {
            return Err(ErrorKind::Input
                .because("a solver of `{puzzle}` can only be compared or benchmarked"));
        }
        Ok(self.method(Method::External(Arc::new(solver))))
    }

    /// Uses a SAT solver of your own. `new` is called for each formula, on the thread that needs it.
    #[must_use]
    pub fn custom<B: Backend + 'static>(
        self,
        new: impl Fn() -> B + Send + Sync + 'static,
    ) -> Solver {
        self.method(Method::Sat("custom".into(), Arc::new(move || Box::new(new()))))
    }

    fn method(mut self, method: Method) -> Solver {
        (self.settings.method, self.names_backend) = (method, true);
        self.settings.presolve = self.presolve.unwrap_or(false);
        self
    }

    /// Limits the time of each call, encoding included.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Solver {
        self.timeout = Some(limit);
        self
    }

    /// Ends all calls at `deadline`. With [`Deadline::or_when`], another thread can cancel them.
    #[must_use]
    pub fn deadline(mut self, deadline: Deadline) -> Solver {
        self.deadline = deadline;
        self
    }

    /// Gives up on a formula of more clauses than this, rather than fill the memory or the disk.
    /// The default is 20 million.
    #[must_use]
    pub fn max_clauses(mut self, clauses: u64) -> Solver {
        self.settings.max_clauses = clauses;
        self
    }

    /// Gives up once the whole process holds more than this many bytes. By default a call may take two thirds of the memory
    /// that was free when it began, within any limits of the process and its control groups. Only Linux has either limit.
    #[must_use]
    pub fn max_memory(mut self, bytes: u64) -> Solver {
        self.max_memory = Some(bytes);
        self
    }

    /// Whether deduction on the puzzle itself comes first, so that only what it leaves is compiled.
    /// Unless this is called, encoding has no presolve, and solving and counting have one unless an encoding or a
    /// backend is named.
    #[must_use]
    pub fn presolve(mut self, presolve: bool) -> Solver {
        (self.settings.presolve, self.presolve) = (presolve, Some(presolve));
        self
    }

    /// The hardest level of rules that deduction may use, such as `basic`. The default is `trial`,
    /// the hardest of all.
    ///
    /// # Errors
    ///
    /// If there is no such level.
    pub fn rules(mut self, level: &str) -> Result<Solver, Error> {
        let found = Level::ALL.into_iter().find(|known| known.name() == level);
        self.settings.rules = found.ok_or_else(|| {
            let names = Level::ALL.iter().join(", ");
            ErrorKind::Input.because(format!("there is no level {level:?}: the levels are {names}"))
        })?;
        Ok(self)
    }

    /// Gives up on an explanation of more steps than this. Unless it is called, there is no limit.
    #[must_use]
    pub fn max_steps(mut self, steps: usize) -> Solver {
        self.max_steps = Some(steps);
        self
    }

    /// Finds an answer and settles whether it is the only one.
    ///
    /// # Errors
    ///
    /// If the genre lacks the encoding, or the backend fails.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Solution, Error> {
        Ok(Solution::new(puzzle, engine::solve(&puzzle.0, &self.settings, &self.start(), 2)?))
    }

    /// Finds an answer and stops.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn solve_first(&self, puzzle: &Puzzle) -> Result<Solution, Error> {
        Ok(Solution::new(puzzle, engine::solve(&puzzle.0, &self.settings, &self.start(), 1)?))
    }

    /// Solves, and for a verdict of unique or unsat writes the file `formula` and a proof beside it.
    #[doc(hidden)]
    pub fn prove(
        &self,
        puzzle: &Puzzle,
        formula: &Path,
        in_lrat: bool,
    ) -> Result<(Solution, Option<ProofFormat>), Error> {
        let (verdict, format) =
            engine::prove(&puzzle.0, &self.settings, &self.start(), formula, in_lrat)?;
        Ok((Solution::new(puzzle, verdict), format))
    }

    /// Counts answers up to `limit`.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<Count, Error> {
        self.for_each_answer(puzzle, limit, drop)
    }

    /// Counts answers up to `limit`, and hands each to `each` as it is found.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn for_each_answer(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        mut each: impl FnMut(Answer),
    ) -> Result<Count, Error> {
        let each = |values| each(Answer { puzzle: puzzle.clone(), values });
        let tally = engine::count(&puzzle.0, &self.settings, &self.start(), limit, each)?;
        Ok(Count { genre: puzzle.genre(), total: tally.count.into(), tally })
    }

    /// Counts all answers. Where they are many, it multiplies the counts of independent parts and lists only a few.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn count_all(&self, puzzle: &Puzzle) -> Result<Count, Error> {
        let (total, tally) = engine::count_all(&puzzle.0, &self.settings, &self.start())?;
        Ok(Count { genre: puzzle.genre(), total, tally })
    }

    /// The formula whose models are the puzzle's answers.
    ///
    /// # Errors
    ///
    /// If the genre lacks the encoding, or with [`GaveUp`](crate::ErrorKind::GaveUp) if a limit is passed.
    pub fn encode(&self, puzzle: &Puzzle) -> Result<Dimacs, Error> {
        self.export(puzzle, &self.start(), None)
    }

    /// Finds an answer, and gives the formula of all the others: it has no model exactly when the
    /// puzzle is unique. There is no such formula for a puzzle with no answer.
    ///
    /// # Errors
    ///
    /// As for [`Solver::encode`], and if the backend fails.
    pub fn encode_uniqueness(&self, puzzle: &Puzzle) -> Result<Option<Dimacs>, Error> {
        let deadline = self.start();
        self.settings.encoder_for(puzzle.0.genre)?;
        // The default encoding finds the answer soonest, whichever is to be written.
        let presolve = self.presolve.unwrap_or(!self.names_backend);
        let finder = Settings { encoding: None, presolve, ..self.settings.clone() };
        let mut verdict = engine::solve(&puzzle.0, &finder, &deadline, 1)?;
        match (verdict.answers.pop(), verdict.gave_up) {
            (Some(answer), _) => self.export(puzzle, &deadline, Some(answer)).map(Some),
            (None, Some(reason)) => Err(reason),
            (None, None) => Ok(None),
        }
    }

    fn export(
        &self,
        puzzle: &Puzzle,
        deadline: &Deadline,
        excluded: Option<Vec<Value>>,
    ) -> Result<Dimacs, Error> {
        let settings = Settings { presolve: self.presolve == Some(true), ..self.settings.clone() };
        Ok(Dimacs(Export::new(&puzzle.0, &settings, deadline, excluded)?))
    }

    /// This solver, with `spent` taken off its time limit.
    #[doc(hidden)]
    pub fn after(&self, spent: Duration) -> Cow<'_, Solver> {
        match self.timeout {
            Some(limit) => Cow::Owned(self.clone().timeout(limit.saturating_sub(spent))),
            None => Cow::Borrowed(self),
        }
    }

    /// A deadline for showing the result of a call that starts now, even one that runs out of time.
    #[doc(hidden)]
    pub fn start_with_grace(&self) -> Deadline {
        const GRACE: Duration = Duration::from_millis(150);
        let limit = self.timeout.map(|limit| limit.saturating_add(GRACE));
        limit.into_iter().fold(self.deadline.clone(), Deadline::within)
    }

    /// The deadline of a call that starts now.
    #[doc(hidden)]
    pub fn start(&self) -> Deadline {
        let deadline = self.deadline.clone().within_memory(self.max_memory);
        self.timeout.into_iter().fold(deadline, Deadline::within)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut solver = f.debug_struct("Solver");
        solver
            .field("encoding", &self.settings.encoding)
            .field("timeout", &self.timeout)
            .finish_non_exhaustive()
    }
}
