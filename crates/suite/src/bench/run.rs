//! One solver on one instance. Its result is checked, and the checks do not count towards its time.

use std::fs::{self, File};
use std::io::{BufRead, BufWriter};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;
use pencilsat_cnf::{Assignment, Deadline, Format, Stop, formats, memory};
use pencilsat_engine::puzzle_solver::{self, Said};
use pencilsat_engine::{Error, ErrorKind, Method, Result, Settings, dimacs, files};
use pencilsat_puzzle::Genre;
use pencilsat_sat::process::{self, Usage};
use pencilsat_sat::{BackendError, ExternalSolver, Outcome, Reads, load, solver_output};

use super::proof::{self, Checked};
use super::{Entrant, Machine, Record, Status};
use crate::formula_file::{self, FormulaFile};
use crate::{Expected, Instance};

/// A checker has this many times the solver's limit, and at least so long.
const CHECKING_FACTOR: u32 = 10;
const LEAST_CHECKING_TIME: Duration = Duration::from_secs(60);

pub struct Referee<'a> {
    pub folder: &'a Path,
    pub genres: &'a [&'static Genre],
    pub limit: Duration,
    /// How many runs there are at once.
    pub jobs: usize,
    /// Of proofs, in place of those that are known.
    pub checker: Option<&'a str>,
    /// Ends a run without a record.
    pub cancelled: Deadline,
}

/// What a solver said, after the checks that need no verdict from the manifest.
struct Played {
    status: Status,
    reason: Option<String>,
    usage: Usage,
    conflicts: Option<u64>,
}

impl Played {
    fn of(
        usage: Usage,
        conflicts: Option<u64>,
        (status, reason): (Status, Option<String>),
    ) -> Played {
        Played { status, reason, usage, conflicts }
    }
}

fn failed(error: impl ToString) -> (Status, Option<String>) {
    (Status::Error, Some(error.to_string()))
}

fn unless(fault: Option<String>, status: Status) -> (Status, Option<String>) {
    (if fault.is_some() { Status::Wrong } else { status }, fault)
}

impl Referee<'_> {
    /// Fails only for a damaged bundle or a cancellation. A failure of the solver is in the record.
    pub fn run(&self, entrant: &Entrant, instance: &Instance) -> Result<Record> {
        let (program, folder) = (entrant.program().clone(), ExternalSolver::folder()?);
        let input = folder.path().join("formula").with_extension(instance.format().name());
        let proof = folder.path().join("proof");
        let file = self
            .unpack(instance, &input)
            .map_err(|error| error.within(self.folder.join(&instance.file).display()))?;
        let played = match (&entrant.method, file) {
            (Method::External(solver), _) if solver.reads == Reads::Puzzle => {
                self.ask(solver, instance)?
            }
            (Method::External(solver), file) => {
                self.external(solver, (&input, &proof), file, instance)?
            }
            (_, Some(file)) => self.embedded(entrant, &proof, Arc::new(file), instance)?,
            (_, None) => unreachable!("an embedded solver is only given DIMACS"),
        };
        let Played { mut status, mut reason, usage, conflicts } = played;
        let mut verified_by = None;
        match (status, instance.expected) {
            (Status::Sat, Expected::Unsat) => {
                reason =
                    Some("its model is right, so the manifest is wrong to expect unsat".into());
                status = Status::Wrong;
            }
            (Status::Unsat, Expected::Sat) => {
                (status, reason) =
                    (Status::Wrong, Some("it says unsat, but the manifest expects sat".into()));
            }
            (Status::Unsat, _) if entrant.writes_proofs => {
                let limit = self.limit.saturating_mul(CHECKING_FACTOR).max(LEAST_CHECKING_TIME);
                match proof::check(
                    &input,
                    &proof,
                    self.checker,
                    &self.cancelled.clone().within(limit),
                )? {
                    Checked::Verified(checker) => verified_by = Some(checker),
                    Checked::Rejected(why) => (status, reason) = (Status::Wrong, Some(why)),
                    Checked::Unverified(why) => reason = Some(format!("not verified: {why}")),
                }
            }
            _ => {}
        }
        if self.cancelled.has_passed() {
            return Err(Stop::OutOfTime.into());
        }
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        let mut record = Record::new(instance, &entrant.name, self.limit.as_secs_f64(), status);
        (record.seconds, record.cpu_seconds) =
            (seconds(usage.wall_time), usage.cpu_time.map(seconds));
        (record.conflicts, record.peak_bytes, record.jobs) =
            (conflicts, usage.peak_bytes, Some(self.jobs));
        (record.reason, record.verified_by) = (reason, verified_by);
        (record.program, record.machine) = (Some(program), Some(Machine::this()));
        Ok(record)
    }

    fn start(&self) -> Deadline {
        self.cancelled.clone().within(self.limit).within_memory(None)
    }

    fn open(&self, instance: &Instance) -> Result<Box<dyn BufRead + Send>> {
        File::open(self.folder.join(&instance.file)).and_then(files::unpacked).map_err(Error::from)
    }

    /// Writes the formula to `path`, if it has the manifest's hash. DIMACS is also returned, and loses its comments, as some
    /// solvers would then print only the shown variables.
    fn unpack(&self, instance: &Instance, path: &Path) -> Result<Option<FormulaFile>> {
        let (hash, file) = if instance.format() == Format::Cnf {
            let file = FormulaFile::read(self.open(instance)?)?;
            formats::write(
                &mut BufWriter::new(File::create(path)?),
                &[],
                file.variables,
                &file.formula,
            )?;
            (file.hash(&self.cancelled)?, Some(file))
        } else {
            let text = std::io::read_to_string(self.open(instance)?)?;
            fs::write(path, &text)?;
            (formula_file::hash_of_text(&text, instance.format()), None)
        };
        if hash != instance.hash {
            return Err(ErrorKind::Input
                .because(format!("its hash is {hash}, not the manifest's {}", instance.hash)));
        }
        Ok(file)
    }

    fn embedded(
        &self,
        entrant: &Entrant,
        proof: &Path,
        file: Arc<FormulaFile>,
        instance: &Instance,
    ) -> Result<Played> {
        // The solver shares this process, so its memory and its CPU time are known only if it runs alone.
        let has_peak = self.jobs == 1 && memory::reset_peak();
        let cpu_before = process::cpu_time().filter(|_| self.jobs == 1);
        let (start, deadline, shared) = (Instant::now(), self.start(), Arc::clone(&file));
        let settings = Settings { method: entrant.method.clone(), ..Settings::default() };
        let (mut solver, limit) = (settings.hosted_solver(file.formula.len())?, deadline.clone());
        let proof = entrant.writes_proofs.then(|| proof.to_owned());
        let called = solver.call(&deadline, move |solver| {
            let outcome =
                proof.iter().try_for_each(|path| solver.write_proof(path)).and_then(|()| {
                    solver.reserve(shared.variables);
                    load(&mut **solver, &shared.formula, &limit)
                        .map_or(Ok(Outcome::Unknown), |()| solver.solve(&[], &limit))
                });
            (outcome, solver.conflicts())
        });
        let (outcome, conflicts) = called.unwrap_or((Ok(Outcome::Unknown), None));
        let cpu_time = cpu_before.zip(process::cpu_time()).map(|(before, now)| now - before);
        let usage = Usage {
            wall_time: start.elapsed(),
            cpu_time,
            peak_bytes: memory::peak("self").filter(|_| has_peak),
        };
        Ok(Played::of(usage, conflicts, self.judge(outcome, &file, instance)?))
    }

    fn external(
        &self,
        solver: &ExternalSolver,
        (input, proof): (&Path, &Path),
        file: Option<FormulaFile>,
        instance: &Instance,
    ) -> Result<Played> {
        let run = match solver.run(input, proof, &self.start()) {
            Ok(run) => run,
            Err(error) => return Ok(Played::of(Usage::default(), None, failed(error))),
        };
        if let Some(file) = file {
            let outcome = solver.judged(&run, solver_output::parse(&run.output));
            return Ok(Played::of(run.usage, run.conflicts, self.judge(outcome, &file, instance)?));
        }
        let mut said = None;
        let decoded =
            dimacs::decode_run(self.open(instance)?, &run.output, self.genres, |outcome| {
                // Only a model is decoded, as the manifest has the verdict.
                Ok(match said.insert(solver.judged(&run, outcome)) {
                    Ok(model @ Outcome::Satisfiable(_)) => model.clone(),
                    _ => Outcome::Unknown,
                })
            });
        let judgement = match said {
            None => return Err(decoded.expect_err("the file was not read")),
            Some(Err(error)) => failed(error),
            Some(Ok(Outcome::Satisfiable(_))) => {
                unless(decoded.err().map(|own| own.to_string()), Status::Sat)
            }
            Some(Ok(Outcome::Unsatisfiable)) => (Status::Unsat, None),
            Some(Ok(_)) => (Status::Unknown, None),
        };
        Ok(Played::of(run.usage, run.conflicts, judgement))
    }

    /// Where the formula asks for a second answer, a solver of puzzles must call the first one unique, or give another.
    fn ask(&self, solver: &ExternalSolver, instance: &Instance) -> Result<Played> {
        let (puzzle, excluded) = dimacs::question(self.open(instance)?, self.genres)?;
        let Said { verdict, fault, usage } =
            match puzzle_solver::ask(solver, &puzzle, &self.start()) {
                Ok(said) => said,
                Err(error) => return Ok(Played::of(Usage::default(), None, failed(error))),
            };
        let status = match verdict.answers.iter().any(|answer| Some(answer) != excluded.as_ref()) {
            true => Status::Sat,
            false if verdict.exhausted => Status::Unsat,
            false => Status::Unknown,
        };
        let denies_answer = excluded.is_some() && verdict.exhausted && verdict.answers.is_empty();
        let fault = fault.or(denies_answer.then(|| "it says that the puzzle has no answer".into()));
        Ok(Played::of(usage, None, unless(fault, status)))
    }

    /// A model must satisfy every clause, and give a grid that passes the rule checker.
    fn judge(
        &self,
        outcome: std::result::Result<Outcome, BackendError>,
        file: &FormulaFile,
        instance: &Instance,
    ) -> Result<(Status, Option<String>)> {
        let literals = match outcome {
            Ok(Outcome::Satisfiable(literals)) => literals,
            Ok(Outcome::Unsatisfiable) => return Ok((Status::Unsat, None)),
            Ok(_) => return Ok((Status::Unknown, None)),
            Err(error) => return Ok(failed(error)),
        };
        if let Some(number) =
            file.formula.first_broken(&Assignment::from_literals(file.variables, &literals))
        {
            return Ok((Status::Wrong, Some(format!("its model breaks clause {number}"))));
        }
        let result = format!("s SATISFIABLE\nv {} 0\n", literals.iter().format(" "));
        let decoded = dimacs::decode(self.open(instance)?, &result, self.genres);
        Ok(unless(decoded.err().map(|error| error.to_string()), Status::Sat))
    }
}
