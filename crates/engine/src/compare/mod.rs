//! One puzzle in each encoding, on each backend, and by deduction alone.

mod run;
mod size;
mod strength;

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Format, Stop};
use pencilsat_puzzle::{Candidates, Estimate, Puzzle, Value};
use pencilsat_sat::{ExternalSolver, Reads};
use web_time::Instant;

use crate::compile::Recipe;
use crate::dimacs::Export;
use crate::encoder::Encoder;
use crate::puzzle_solver::{self, Said};
use crate::{Error, ErrorKind, Method, Result, Settings, solve, with_commas};
use run::Built;
pub use run::{Attempt, Run};
pub use size::{Measured, Precision};
pub use strength::{REVEALED, Strength};

/// What to compare.
pub struct Plan {
    pub encoders: Vec<Encoder>,
    pub backends: Vec<(String, Method)>,
    /// Measure the formulas, and solve nothing.
    pub sizes_only: bool,
    /// The encodings that are only measured in any case.
    pub unsolved: Vec<String>,
    /// How many answers each run looks for.
    pub wanted: usize,
    /// A further limit on each run, which does not apply to measuring.
    pub run_limit: Option<Duration>,
    /// How many shuffles of each formula are solved. With none, it is solved as it is.
    pub shuffles: u32,
    /// Of the shuffles and the partial answers.
    pub seed: u64,
    pub settings: Settings,
}

pub struct Comparison {
    pub encodings: Vec<Encoded>,
    pub propagation: Option<Run>,
    /// Of the model that it works on.
    pub constraints: usize,
    /// The programs that take the puzzle itself.
    pub puzzle_solvers: Vec<Run>,
}

pub struct Encoded {
    pub encoder: Encoder,
    pub name: String,
    pub size: Measured,
    /// Whether it is over the limit for solving.
    pub too_large: bool,
    pub estimate: Option<Estimate>,
    /// Unless the formula is too large to hold.
    pub strength: Option<Strength>,
    /// One for each backend that can take the formula.
    pub runs: Vec<Run>,
}

/// `start` gives each measurement its own deadline.
pub fn compare(puzzle: &Puzzle, plan: &Plan, start: &dyn Fn() -> Deadline) -> Result<Comparison> {
    let mut trial = Trial { puzzle, plan, start, answer: None };
    let propagation = (!plan.sizes_only).then(|| trial.deduce()).transpose()?;
    let encodings = plan.encoders.iter().map(|encoder| trial.encode(encoder)).try_collect()?;
    let puzzle_solvers = plan.backends.iter().filter_map(|(name, method)| match method {
        Method::External(solver) if solver.reads == Reads::Puzzle => Some(trial.ask(name, solver)),
        _ => None,
    });
    let (puzzle_solvers, constraints) = (puzzle_solvers.try_collect()?, puzzle.model().size());
    let comparison = Comparison { encodings, propagation, constraints, puzzle_solvers };
    comparison.disagreement().map_or(Ok(comparison), Err)
}

struct Trial<'a> {
    puzzle: &'a Puzzle,
    plan: &'a Plan,
    start: &'a dyn Fn() -> Deadline,
    /// What the partial answers are taken from.
    answer: Option<Vec<Value>>,
}

impl Trial<'_> {
    fn start_run(&self) -> Deadline {
        self.plan.run_limit.into_iter().fold((self.start)(), Deadline::within)
    }

    /// The run of the propagation solver. It also finds the answer.
    fn deduce(&mut self) -> Result<Run> {
        let settings =
            Settings { method: Method::Propagation, encoding: None, ..self.plan.settings.clone() };
        let began = Instant::now();
        let verdict = solve(self.puzzle, &settings, &self.start_run(), self.plan.wanted)?;
        let time = began.elapsed();
        self.answer = match (verdict.answers.first(), &verdict.gave_up) {
            (None, Some(_)) => {
                solve(self.puzzle, &Settings::default(), &self.start_run(), 1)?.answers.pop()
            }
            (answer, _) => answer.cloned(),
        };
        Ok(Run {
            backend: "propagation".into(),
            attempts: vec![Attempt { verdict, time, solver_time: Some(time) }],
        })
    }

    fn ask(&self, name: &str, solver: &ExternalSolver) -> Result<Run> {
        let Said { verdict, fault, usage } =
            puzzle_solver::ask(solver, self.puzzle, &self.start_run())?;
        fault.map_or(Ok(()), |fault| Err(solver.fault(format!("is wrong: {fault}"))))?;
        let attempt =
            Attempt { verdict, time: usage.wall_time, solver_time: Some(usage.wall_time) };
        Ok(Run { backend: name.into(), attempts: vec![attempt] })
    }

    fn encode(&self, encoder: &Encoder) -> Result<Encoded> {
        let Trial { puzzle, plan, .. } = *self;
        let settings = Settings { encoder: Some(encoder.clone()), ..plan.settings.clone() };
        let (known, deadline) = (Candidates::all(puzzle.slots()), (self.start)());
        let recipe = Recipe::within(puzzle, &settings, known, &deadline)?.for_a_file();
        let began = Instant::now();
        let (size, export) = size::measure(&recipe, &deadline)?;
        let too_large =
            size.clauses > settings.max_clauses.into() || matches!(export, Err(Stop::TooLarge));
        let mut encoded = Encoded {
            encoder: encoder.clone(),
            name: encoder.name(),
            too_large,
            estimate: recipe.estimate(),
            size,
            strength: None,
            runs: Vec::new(),
        };
        let built = match export {
            Err(stop @ (Stop::OutOfTime | Stop::OutOfMemory(_))) if plan.sizes_only => {
                return Err(stop.into());
            }
            _ if plan.sizes_only => return Ok(encoded),
            _ if plan.unsolved.contains(&encoded.name) => {
                Err(ErrorKind::GaveUp.because("it was not run, as it gave up on smaller boards"))
            }
            _ if too_large => {
                let more =
                    if encoded.size.precision == Precision::LowerBound { "more than " } else { "" };
                Err(recipe.too_large(format!("{more}{}", with_commas(encoded.size.clauses))))
            }
            Ok(export) => self.build(export, recipe.program_time()),
            Err(stop) => Err(stop.into()),
        };
        let built = built.map_err(|error| (error, began.elapsed()));
        encoded.strength =
            built.as_ref().ok().filter(|_| encoder.format() == Format::Cnf).and_then(
                |Built { formula, compiled, .. }| {
                    strength::measure(
                        puzzle,
                        (formula, compiled),
                        self.answer.as_deref(),
                        plan.seed,
                        &(self.start)(),
                    )
                    .ok()
                },
            );
        encoded.runs = self.run_all(&built, &settings, encoder)?;
        Ok(encoded)
    }

    fn build(&self, export: Export, program_time: Duration) -> Result<Built> {
        let began = Instant::now();
        let formula = Arc::new(export.formula(&self.start_run())?);
        Ok(Built { formula, compiled: export.compiled, time: program_time + began.elapsed() })
    }

    fn run_all(
        &self,
        built: &std::result::Result<Built, (Error, Duration)>,
        settings: &Settings,
        encoder: &Encoder,
    ) -> Result<Vec<Run>> {
        let Trial { puzzle, plan, .. } = *self;
        let backends = plan.backends.iter().map(|(name, method)| {
            let run = Run { backend: name.clone(), attempts: Vec::new() };
            (run, Settings { method: method.clone(), ..settings.clone() })
        });
        let has_cnf = plan.encoders.iter().any(|encoder| encoder.format() == Format::Cnf);
        let takes = |reads: Reads| reads != Reads::Puzzle && reads.takes(encoder.format(), has_cnf);
        let mut runs = backends
            .filter(|(_, settings)| takes(settings.method.reads()))
            .filter(|(_, settings)| !encoder.parts().has_cuts() || settings.is_incremental())
            .collect_vec();
        for number in 0..plan.shuffles.max(1) {
            let began = Instant::now();
            let formula = built.clone().and_then(|built| match plan.shuffles {
                0 => Ok(built),
                _ => built
                    .shuffled(plan.seed, number.into(), &self.start_run())
                    .map_err(|error| (error, began.elapsed())),
            });
            for (run, settings) in &mut runs {
                run.attempts.push(match &formula {
                    Ok(formula) => formula
                        .solve(puzzle, settings, plan.wanted, &self.start_run())
                        .map_err(|error| {
                            error.within(format_args!("{} on {}", run.backend, encoder.name()))
                        })?,
                    Err((reason, time)) => Attempt::given_up(reason.clone(), *time),
                });
            }
        }
        Ok(runs.into_iter().map(|(run, _)| run).collect())
    }
}

impl Comparison {
    /// Each run with its encoding, if it has one.
    pub fn runs(&self) -> impl Iterator<Item = (Option<&Encoded>, &Run)> + Clone {
        let compiled = self
            .encodings
            .iter()
            .flat_map(|encoded| encoded.runs.iter().map(move |run| (Some(encoded), run)));
        compiled.chain(self.propagation.iter().chain(&self.puzzle_solvers).map(|run| (None, run)))
    }

    /// A run that claims to have all answers is wrong if any other found one that it lacks.
    fn disagreement(&self) -> Option<Error> {
        let verdicts = self.runs().flat_map(|(encoded, run)| {
            let name = match encoded {
                Some(encoded) => format!("{} on {}", run.backend, encoded.name),
                None => run.backend.clone(),
            };
            run.attempts.iter().map(move |attempt| (name.clone(), &attempt.verdict))
        });
        let verdicts =
            verdicts.unique_by(|(_, verdict)| (&verdict.answers, verdict.exhausted)).collect_vec();
        let ((all, _), (other, _)) =
            verdicts.iter().cartesian_product(&verdicts).find(|((_, all), (_, other))| {
                all.exhausted && other.answers.iter().any(|answer| !all.answers.contains(answer))
            })?;
        Some(ErrorKind::Solver.because(format!(
            "the verdicts disagree: {all} rules out an answer that {other} finds"
        )))
    }
}
