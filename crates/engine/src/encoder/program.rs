//! An encoder that is a program: it reads puzzle text, and writes DIMACS with `c slot` comments.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Deadline, Emitted, Formula, Lit, Paced};
use pencilsat_puzzle::{AnswerLits, Puzzle};
use pencilsat_sat::process;
use web_time::Instant;

use crate::dimacs::{self, read_foreign_slots};
use crate::{DEFAULT_MAX_CLAUSES, Error, ErrorKind, Result};

/// How much of its standard error is read for a message.
const MAX_COMPLAINT: u64 = 1 << 16;

pub struct Program {
    command: String,
    words: Vec<String>,
}

/// The formula that a program wrote for one puzzle.
pub struct Output {
    variables: u32,
    formula: Formula,
    lits: AnswerLits,
    pub time: Duration,
}

impl Program {
    /// Splits `command` as a shell would, and makes sure that its program exists.
    pub fn new(command: &str) -> Result<Program> {
        let words = process::words(command, "encoder")?;
        // It goes into a DIMACS comment, which is one line.
        Ok(Program { command: command.trim().replace(char::is_control, " "), words })
    }

    pub(super) fn name(&self) -> String {
        format!("{} (external)", self.command)
    }

    pub(super) fn file_name(&self) -> String {
        let ends = self.words.iter().filter_map(|word| Path::new(word).file_stem()?.to_str());
        let plain = ends.flat_map(|end| end.split(|c: char| !c.is_ascii_alphanumeric()));
        let name = format!("external-{}", plain.filter(|word| !word.is_empty()).join("-"));
        name[..name.len().min(48)].trim_end_matches('-').to_owned()
    }

    /// A failure of the program, or output that makes no sense, is an error of the kind `Input`.
    pub fn run(&self, puzzle: &Puzzle, max_clauses: u64, deadline: &Deadline) -> Result<Output> {
        self.output(puzzle, max_clauses, deadline)
            .map_err(|error| error.within(format_args!("the encoder {:?}", self.command)))
    }

    fn output(&self, puzzle: &Puzzle, max_clauses: u64, deadline: &Deadline) -> Result<Output> {
        let folder = tempfile::Builder::new().prefix("pencilsat-").tempdir()?;
        let [text, stdout, stderr] =
            ["puzzle.txt", "stdout", "stderr"].map(|name| folder.path().join(name));
        fs::write(&text, puzzle.text())?;
        let mut command = Command::new(&self.words[0]);
        command.args(
            self.words[1..].iter().map(|word| word.replace("{puzzle}", &text.to_string_lossy())),
        );
        command
            .stdin(File::open(&text)?)
            .stdout(File::create(&stdout)?)
            .stderr(File::create(&stderr)?);

        let start = Instant::now();
        let status = process::run(&mut command, folder.path(), deadline)?
            .0
            .ok_or_else(|| Error::stopped(deadline))?;
        let time = start.elapsed();
        if !status.success() {
            let mut said = Vec::new();
            File::open(&stderr)?.take(MAX_COMPLAINT).read_to_end(&mut said)?;
            let said = String::from_utf8_lossy(&said);
            let last = said.lines().rfind(|line| !line.trim().is_empty());
            let last =
                last.map(|line| format!("; its last line was {line:.200?}")).unwrap_or_default();
            return Err(ErrorKind::Input.because(format!("it failed with {status}{last}")));
        }

        let reader = dimacs::reader(BufReader::new(Paced(File::open(&stdout)?, deadline)))?;
        let (variables, most) = (reader.variables, max_clauses.max(DEFAULT_MAX_CLAUSES));
        if reader.clauses.max(variables.into()) > most {
            let cause = format!("its formula has more than {most} clauses or variables");
            return Err(ErrorKind::GaveUp.because(cause).with_setting("max-clauses"));
        }
        let (lits, mut formula) =
            (read_foreign_slots(&reader.comments, puzzle, variables)?, Formula::default());
        reader.for_each_clause(|clause, _| formula.push(clause))?;
        Ok(Output { variables, formula, lits, time })
    }
}

impl Output {
    /// Writes the clauses as the first of a formula.
    pub fn encode(&self, cnf: &mut Cnf) -> Emitted<AnswerLits> {
        cnf.group("external");
        cnf.variables_in_a_row(self.variables as usize, |index| format!("v{}", index + 1))?;
        for clause in self.formula.iter() {
            cnf.clause(clause.iter().copied().filter_map(Lit::from_dimacs))?;
        }
        Ok(self.lits.clone())
    }
}
