//! Any solver, run as a program on temporary files.

mod backend;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Format};
use tempfile::TempDir;

use crate::process::{self, Usage};
use crate::solver_output::{self, OutputError};
use crate::{BackendError, Outcome};

/// What a solver reads, as the placeholder in its command says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reads {
    /// With no placeholder: DIMACS where that is on offer, and else whatever is.
    Unsaid,
    Format(Format),
    AnyFormat,
    Puzzle,
}

impl Reads {
    /// The placeholders for an input that a command has.
    pub fn in_command(command: &str) -> impl Iterator<Item = (String, Reads)> {
        let formats = Format::ALL.map(|format| (format.name(), Reads::Format(format)));
        let all =
            formats.into_iter().chain([("formula", Reads::AnyFormat), ("puzzle", Reads::Puzzle)]);
        all.map(|(name, reads)| (format!("{{{name}}}"), reads))
            .filter(|own| command.contains(&own.0))
    }

    pub fn takes(self, format: Format, is_cnf_on_offer: bool) -> bool {
        match self {
            Reads::Unsaid => format == Format::Cnf || !is_cnf_on_offer,
            Reads::Format(own) => own == format,
            Reads::AnyFormat | Reads::Puzzle => true,
        }
    }
}

/// A solver's command line, in which placeholders such as `{cnf}`, `{result}` and `{proof}` stand for files.
#[derive(Debug)]
pub struct ExternalSolver {
    pub command: String,
    pub words: Vec<String>,
    pub reads: Reads,
    /// What stands for its input.
    placeholder: String,
    /// Whether a result file must follow the formula, as with MiniSat, although the words omit it.
    wants_result_file: AtomicBool,
    second_opinion: bool,
}

/// What one run of the program left behind.
pub struct Run {
    /// There is none if it was stopped.
    pub status: Option<ExitStatus>,
    /// Its result file, or else what it printed.
    pub output: String,
    pub conflicts: Option<u64>,
    pub usage: Usage,
    last_words: String,
}

impl ExternalSolver {
    /// Splits `command` as a shell would, and makes sure that its program exists.
    pub fn new(command: &str) -> Result<ExternalSolver, BackendError> {
        let mut words = process::words(command, "solver")?;
        let used = Reads::in_command(command);
        let (placeholder, reads) =
            match used.at_most_one().map_err(|mut used| used.next().zip(used.next())) {
                Ok(found) => found.unwrap_or(("{formula}".into(), Reads::Unsaid)),
                Err(both) => {
                    let names = both.map(|(first, second)| format!("{} and {}", first.0, second.0));
                    let cause = format!(
                        "a solver has one input, but {command:?} has {}",
                        names.unwrap_or_default()
                    );
                    return Err(BackendError::new(cause));
                }
            };
        words.extend((reads == Reads::Unsaid).then(|| placeholder.clone()));
        let is_minisat = Path::new(&words[0]).file_stem().is_some_and(|name| name == "minisat");
        Ok(ExternalSolver {
            command: command.into(),
            words,
            reads,
            placeholder,
            wants_result_file: is_minisat.into(),
            second_opinion: true,
        })
    }

    /// For callers that time the program and check its verdicts themselves.
    #[must_use]
    pub fn without_second_opinion(mut self) -> ExternalSolver {
        self.second_opinion = false;
        self
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    pub fn fault(&self, what: impl std::fmt::Display) -> BackendError {
        BackendError::new(format!("the solver {:?} {what}", self.words[0]))
    }

    /// For the files of one run. It is removed even if this process is killed.
    pub fn folder() -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("pencilsat-").tempdir()
    }

    /// Runs it on the file `input` in a [`folder`](ExternalSolver::folder).
    pub fn run(
        &self,
        input: &Path,
        proof: &Path,
        deadline: &Deadline,
    ) -> Result<Run, BackendError> {
        let with_result_file = self.wants_result_file.load(Ordering::Relaxed);
        let attempt = |with_result_file| {
            let run = self.run_once(input, proof, with_result_file, deadline);
            run.map_err(|error| self.fault(format!("could not be run: {error}")))
        };
        let run = attempt(with_result_file)?;
        let may_want_one =
            !with_result_file && !self.mentions("{result}") && self.reads != Reads::Puzzle;
        if may_want_one && solver_output::parse(&run.output) == Err(OutputError::NoModel) {
            let again = attempt(true)?;
            // If it takes no such file, the error to report is that of the first attempt.
            if self.judged(&again, solver_output::parse(&again.output)).is_ok() {
                self.wants_result_file.store(again.status.is_some(), Ordering::Relaxed);
                return Ok(again);
            }
        }
        Ok(run)
    }

    fn run_once(
        &self,
        input: &Path,
        proof: &Path,
        with_result_file: bool,
        deadline: &Deadline,
    ) -> io::Result<Run> {
        let [result, stdout, stderr] =
            ["result", "stdout", "stderr"].map(|name| input.with_file_name(name));
        let files = [(&*self.placeholder, input), ("{result}", &result), ("{proof}", proof)];
        let fill = |word: &String| {
            files.iter().fold(word.clone(), |word, (name, path)| {
                word.replace(name, &path.to_string_lossy())
            })
        };
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(fill));
        if with_result_file && !self.mentions("{result}") {
            command.arg(&result);
        }
        // Files rather than pipes, which a talkative solver would fill and block on.
        command.stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let folder = input.parent().expect("it is in a folder");
        let (status, usage) = process::run(&mut command, folder, deadline)?;

        let (printed, written, complaints) = (read(&stdout), read(&result), read(&stderr));
        let last = printed.lines().chain(complaints.lines()).rfind(|line| !line.trim().is_empty());
        let last_words =
            last.map(|line| format!("; its last line was {line:.200?}")).unwrap_or_default();
        let conflicts = solver_output::conflicts(&printed);
        let output = if written.trim().is_empty() { printed } else { written };
        Ok(Run { status, output, conflicts, usage, last_words })
    }

    /// The `outcome` that was read from a run's output, if its exit status agrees.
    ///
    /// Beside the usual 10 and 20, clasp adds up 10 for a model, 20 for a finished search and 1 for
    /// an interruption, and has 33 for a full memory. CryptoMiniSat has 15 for its limits.
    pub fn judged(
        &self,
        run: &Run,
        outcome: Result<Outcome, OutputError>,
    ) -> Result<Outcome, BackendError> {
        let Some(status) = run.status else { return Ok(Outcome::Unknown) };
        match (outcome, status.code()) {
            (Ok(outcome @ Outcome::Satisfiable(_)), Some(0 | 10 | 11 | 30 | 31))
            | (Ok(outcome @ Outcome::Unsatisfiable), Some(0 | 20 | 21))
            | (Ok(outcome @ Outcome::Unknown), Some(0 | 1 | 15 | 33)) => Ok(outcome),
            _ if process::ran_out_of_time(status) => Ok(Outcome::Unknown),
            (Ok(_), Some(10 | 20 | 30)) => {
                Err(self.fault(format!("contradicts its own verdict with {status}")))
            }
            (Err(cause), Some(0 | 10 | 20 | 30)) => Err(self.unusable(run, cause)),
            _ => Err(self.fault(format!("failed with {status}{}", run.last_words))),
        }
    }

    pub fn unusable(&self, run: &Run, cause: impl std::fmt::Display) -> BackendError {
        self.fault(format!("gave unusable output: {cause}{}", run.last_words))
    }
}

/// What the program wrote to a file, up to a byte more than may be parsed.
fn read(path: &Path) -> String {
    let mut bytes = Vec::new();
    // A file that is missing or damaged shows in the parsing.
    let _ = File::open(path)
        .and_then(|file| file.take(solver_output::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}
