//! Runs a solver's command, and takes its CPU time and memory from the operating system.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use wait4::{ResUse, Wait4};

use crate::Result;

#[derive(Clone, Deserialize, Serialize)]
pub struct Case {
    pub id: String,
    pub puzzle: String,
}

pub struct Run {
    pub seconds: f64,
    pub finished: bool,
    pub status: Option<String>,
}

#[derive(Default)]
pub struct Measured {
    pub runs: Vec<Run>,
    /// Of whole processes, in seconds.
    pub cpu: f64,
    pub peak_bytes: u64,
}

#[derive(Deserialize)]
struct Record {
    id: String,
    status: String,
    seconds: Option<f64>,
}

impl Record {
    fn is_settled(&self) -> bool {
        ["unique", "multiple", "unsat"].contains(&self.status.as_str())
    }
}

pub struct Solver {
    words: Vec<String>,
    timeout: f64,
}

impl Solver {
    pub fn new(command: &str, timeout: f64) -> Result<Solver> {
        let words = shlex::split(command)
            .filter(|_| command.contains("{puzzle}") != command.contains("{collection}"));
        Ok(Solver {
            words: words.ok_or("a command needs either {puzzle} or {collection}")?,
            timeout,
        })
    }

    pub fn takes_a_collection(&self) -> bool {
        self.words.iter().any(|word| word.contains("{collection}"))
    }

    pub fn run(&self, cases: &[Case]) -> Result<Measured> {
        let (folder, mut measured) = (tempfile::tempdir()?, Measured::default());
        if self.takes_a_collection() {
            let lines = cases.iter().map(|case| Ok(serde_json::to_string(case)? + "\n"));
            let input = folder.path().join("collection.jsonl");
            fs::write(&input, lines.collect::<Result<String>>()?)?;
            let (_, records) =
                self.execute(&input, self.timeout * (cases.len() + 1) as f64, &mut measured)?;
            let by_id: std::collections::HashMap<_, _> =
                records.iter().map(|record| (&record.id, record)).collect();
            for record in
                cases.iter().map(|case| by_id.get(&case.id).filter(|record| record.is_settled()))
            {
                let seconds = record.and_then(|record| record.seconds).unwrap_or(self.timeout);
                measured.runs.push(Run {
                    seconds,
                    finished: record.is_some(),
                    status: record.map(|record| record.status.clone()),
                });
            }
            return Ok(measured);
        }
        for case in cases {
            let input = folder.path().join("puzzle.txt");
            fs::write(&input, &case.puzzle)?;
            let (used, mut records) = self.execute(&input, self.timeout, &mut measured)?;
            // A peer that prints no record is judged by its exit status.
            let record = records.pop();
            let finished = record
                .as_ref()
                .map_or(matches!(used.status.code(), Some(0 | 10 | 20)), Record::is_settled);
            let seconds = if finished { cpu(&used) } else { self.timeout };
            measured.runs.push(Run {
                seconds,
                finished,
                status: record.map(|record| record.status),
            });
        }
        Ok(measured)
    }

    fn execute(
        &self,
        input: &Path,
        limit: f64,
        measured: &mut Measured,
    ) -> Result<(ResUse, Vec<Record>)> {
        let (output, path) = (input.with_file_name("output"), input.to_string_lossy());
        let fill = |word: &String| {
            word.replace("{puzzle}", &path)
                .replace("{collection}", &path)
                .replace("{timeout}", &self.timeout.to_string())
        };
        let mut command = Command::new(&self.words[0]);
        command
            .args(self.words[1..].iter().map(fill))
            .stdin(Stdio::null())
            .stdout(File::create(&output)?);
        let mut child =
            command.spawn().map_err(|error| format!("cannot run {}: {error}", self.words[0]))?;
        let start = Instant::now();
        let used = loop {
            match child.try_wait4()? {
                Some(used) => break used,
                None if start.elapsed().as_secs_f64() > limit => {
                    child.kill()?;
                    break child.wait4()?;
                }
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        };
        measured.cpu += cpu(&used);
        measured.peak_bytes = measured.peak_bytes.max(used.rusage.maxrss);
        let printed = String::from_utf8_lossy(&fs::read(output)?).into_owned();
        Ok((used, printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()))
    }
}

pub fn cpu(used: &ResUse) -> f64 {
    (used.rusage.utime + used.rusage.stime).as_secs_f64()
}
