//! Results files: one JSON object a line. Every later release must go on reading them.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use pencilsat_engine::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};

use super::trial::CONTROL;
use super::{Machine, Program};
use crate::Instance;
use crate::manifest::read_versioned;

const FORMAT: &str = "pencilsat-result";
const VERSION: u64 = 1;

/// One solver's run on one instance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u64,
    pub instance: String,
    /// The formula's hash, which identifies the instance in any bundle.
    pub hash: String,
    /// Release 0.1.0 wrote neither of these.
    pub family: Option<String>,
    pub encoding: Option<String>,
    pub solver: String,
    /// The time limit, in seconds.
    pub limit: f64,
    pub status: Status,
    pub seconds: f64,
    /// If the solver told.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflicts: Option<u64>,
    /// Why the run was wrong or failed, or its proof is not verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The checker that accepted its proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified_by: Option<String>,
    /// Release 0.1 wrote none of the rest.
    pub cpu_seconds: Option<f64>,
    pub peak_bytes: Option<u64>,
    pub jobs: Option<usize>,
    pub program: Option<Program>,
    pub machine: Option<Machine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It gave a model, which passed the checks.
    Sat,
    Unsat,
    /// It ran out of time, or stopped without a verdict.
    Unknown,
    /// Its model or its verdict did not pass the checks.
    Wrong,
    /// It crashed, or its output made no sense.
    Error,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Sat => "sat",
            Status::Unsat => "unsat",
            Status::Unknown => "unknown",
            Status::Wrong => "wrong",
            Status::Error => "error",
        }
    }
}

impl Record {
    pub(super) fn new(instance: &Instance, solver: &str, limit: f64, status: Status) -> Record {
        Record {
            format: FORMAT.into(),
            version: VERSION,
            instance: instance.name.clone(),
            hash: instance.hash.clone(),
            family: Some(instance.family.clone()),
            encoding: Some(instance.encoding.clone()),
            solver: solver.into(),
            limit,
            status,
            seconds: 0.0,
            conflicts: None,
            reason: None,
            verified_by: None,
            cpu_seconds: None,
            peak_bytes: None,
            jobs: None,
            program: None,
            machine: None,
        }
    }

    /// The status that the run would have had under `limit`, if that follows from this record.
    pub fn status_within(&self, limit: f64) -> Option<Status> {
        match self.status {
            Status::Sat | Status::Unsat if self.seconds > limit => Some(Status::Unknown),
            Status::Unknown if self.limit < limit => None,
            status => Some(status),
        }
    }

    /// Of two records of one run, the one of more weight is kept. A wrong answer weighs most.
    fn weight(&self) -> (u8, f64) {
        match self.status {
            Status::Error => (0, 0.0),
            Status::Unknown => (1, self.limit),
            // The slower one, so that neither repeating a run nor the order of the files helps.
            Status::Sat | Status::Unsat => (2, self.seconds),
            Status::Wrong => (3, 0.0),
        }
    }
}

/// The records of any number of files, merged.
#[derive(Default)]
pub struct Results {
    /// By solver, and then by hash.
    records: BTreeMap<String, BTreeMap<String, Record>>,
}

impl Results {
    pub fn read(paths: &[PathBuf]) -> Result<Results> {
        let mut results = Results::default();
        for path in paths {
            let records = fs::read(path).map_err(Error::from).and_then(|bytes| parse(&bytes));
            let (records, _) = records
                .map_err(|error| error.within(format_args!("cannot read {}", path.display())))?;
            records.into_iter().for_each(|record| results.add(record));
        }
        Ok(results)
    }

    pub fn add(&mut self, record: Record) {
        let of_solver = self.records.entry(record.solver.clone()).or_default();
        if of_solver.get(&record.hash).is_none_or(|other| other.weight() <= record.weight()) {
            of_solver.insert(record.hash.clone(), record);
        }
    }

    pub fn get(&self, solver: &str, instance: &Instance) -> Option<&Record> {
        self.records.get(solver)?.get(&instance.hash)
    }

    pub fn of(&self, instance: &Instance) -> impl Iterator<Item = &Record> {
        self.records.values().filter_map(|of_solver| of_solver.get(&instance.hash))
    }

    pub fn by(&self, solver: &str) -> impl Iterator<Item = &Record> {
        self.records.get(solver).into_iter().flat_map(BTreeMap::values)
    }

    pub fn has_model_by(&self, solver: &str) -> bool {
        self.by(solver).any(|record| record.status == Status::Sat)
    }

    /// Its run on the instance that shows whether it can find a model, if it was wrong there.
    pub fn failed_control(&self, solver: &str) -> Option<&Record> {
        self.by(solver).find(|record| record.instance == CONTROL && record.status == Status::Wrong)
    }

    /// Whether a run need not be made. One that failed is made again, as the machine may have been
    /// at fault.
    pub fn has_run(&self, solver: &str, instance: &Instance, limit: f64) -> bool {
        let status = self.get(solver, instance).and_then(|record| record.status_within(limit));
        status.is_some_and(|status| status != Status::Error)
    }
}

/// The records in a file, and how many bytes they take. A last line that breaks off is left out:
/// its writer was killed, or is still at work.
fn parse(bytes: &[u8]) -> Result<(Vec<Record>, usize)> {
    let (mut records, mut whole) = (Vec::new(), 0);
    for (number, line) in (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
        match read_versioned(line.trim_ascii(), FORMAT, VERSION) {
            Ok(record) => records.push(record),
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(_) if is_torn(line) => break,
            Err(error) => return Err(error.within(format_args!("record {number}"))),
        }
        whole += line.len();
    }
    Ok((records, whole))
}

fn is_torn(line: &[u8]) -> bool {
    let opening = format!("{{\"format\":\"{FORMAT}\"");
    let starts_like_a_record = line.iter().zip(opening.as_bytes()).all(|(found, due)| found == due);
    let breaks_off = serde_json::from_slice::<serde_json::Value>(line).is_err();
    starts_like_a_record && breaks_off && !line.ends_with(b"\n")
}

/// A results file that this process alone appends to.
pub struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    pub fn open(path: &Path) -> Result<Journal> {
        let open = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            // Some network file systems have no locks, and must do without.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(ErrorKind::Input.because("another `bench` is writing to it"));
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let (_, whole) = parse(&bytes)?;
            file.set_len(whole as u64)?;
            if bytes[..whole].last().is_some_and(|&last| last != b'\n') {
                file.write_all(b"\n")?;
            }
            Ok(Journal { path: path.to_owned(), file })
        };
        open().map_err(|error| cannot_append(path, error))
    }

    /// The record is on the disk when this returns.
    pub fn append(&self, record: &Record) -> Result<()> {
        let line = serde_json::to_string(record).expect("records have only text keys") + "\n";
        let written = (&self.file).write_all(line.as_bytes()).and_then(|()| self.file.sync_data());
        written.map_err(|error| cannot_append(&self.path, error.into()))
    }
}

fn cannot_append(path: &Path, error: Error) -> Error {
    error.within(format_args!("cannot append to {}", path.display()))
}
