use std::time::Duration;

use pencilsat::{CompareRequest, Error, GenerateRequest};
use pencilsat_puzzle::svg;
use pyo3::prelude::*;
use serde_json::json;

use crate::error::{InputError, raised};
use crate::formula::Formula;
use crate::puzzle::Puzzle;
use crate::rule_file::RuleFile;
use crate::{interruptible, to_json};

#[pyclass(frozen)]
pub struct Solver(pencilsat::Solver);

/// The arguments of `pencilsat.compare`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Experiment {
    encodings: Vec<String>,
    vary: Vec<String>,
    backends: Vec<String>,
    solvers: Vec<String>,
    sizes_only: bool,
    first: bool,
    repeat: u32,
    seed: u64,
    timeout: f64,
}

impl Experiment {
    fn request(&self) -> Result<CompareRequest, Error> {
        let mut request = CompareRequest::new().sizes_only(self.sizes_only).first(self.first);
        request = request.repeat(self.repeat).seed(self.seed);
        request = self.encodings.iter().fold(request, |request, name| request.encoding(name));
        request = self.vary.iter().try_fold(request, |request, part| request.vary(part))?;
        request = self.backends.iter().try_fold(request, |request, name| request.backend(name))?;
        self.solvers.iter().try_fold(request, |request, command| request.external(command))
    }
}

fn duration(seconds: f64) -> PyResult<Duration> {
    match seconds >= 0.0 {
        true => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        false => {
            Err(InputError::new_err(format!("a timeout of {seconds} seconds is not possible")))
        }
    }
}

impl Solver {
    fn run<T: Send>(
        &self,
        python: Python<'_>,
        work: impl FnOnce(pencilsat::Solver) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        // All the calls that `work` makes share one time limit.
        interruptible::run(python, |deadline| {
            let solver = self.0.clone().deadline(deadline);
            work(solver.clone().deadline(solver.start()))
        })
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (*, timeout=None, encoding=None, backend=None, solver=None, presolve=None, rules=None, max_clauses=None, max_memory=None))]
    #[expect(clippy::too_many_arguments, reason = "they are the keywords of Python")]
    fn new(
        timeout: Option<f64>,
        encoding: Option<&str>,
        backend: Option<&str>,
        solver: Option<&str>,
        presolve: Option<bool>,
        rules: Option<&str>,
        max_clauses: Option<u64>,
        max_memory: Option<u64>,
    ) -> PyResult<Solver> {
        use pencilsat::Solver as Inner;
        if backend.is_some() && solver.is_some() {
            return Err(InputError::new_err("give a backend or a solver, but not both"));
        }
        let mut made =
            timeout.map(duration).transpose()?.into_iter().fold(Inner::new(), Inner::timeout);
        made = encoding.into_iter().fold(made, Inner::encoding);
        made = presolve.into_iter().fold(made, Inner::presolve);
        made = max_clauses.into_iter().fold(made, Inner::max_clauses);
        made = max_memory.into_iter().fold(made, Inner::max_memory);
        made = backend.into_iter().try_fold(made, Inner::backend).map_err(raised)?;
        made = solver.into_iter().try_fold(made, Inner::external).map_err(raised)?;
        rules.into_iter().try_fold(made, Inner::rules).map(Solver).map_err(raised)
    }

    fn solve(&self, python: Python<'_>, puzzle: &Puzzle, first: bool) -> PyResult<String> {
        let solve = if first { pencilsat::Solver::solve_first } else { pencilsat::Solver::solve };
        self.run(python, |solver| Ok(to_json(&solve(&solver, &puzzle.0)?)))
    }

    fn count(&self, python: Python<'_>, puzzle: &Puzzle, limit: Option<u64>) -> PyResult<String> {
        self.run(python, |solver| {
            Ok(to_json(&match limit {
                Some(limit) => solver.count(&puzzle.0, limit)?,
                None => solver.count_all(&puzzle.0)?,
            }))
        })
    }

    fn answers(
        &self,
        python: Python<'_>,
        puzzle: &Puzzle,
        limit: u64,
    ) -> PyResult<Vec<Vec<String>>> {
        self.run(python, |solver| {
            let mut answers = Vec::new();
            let count =
                solver.for_each_answer(&puzzle.0, limit, |answer| answers.push(answer.rows()))?;
            count.gave_up().cloned().map_or(Ok(answers), Err)
        })
    }

    /// The diagnosis as JSON, as text and as a picture.
    fn why(
        &self,
        python: Python<'_>,
        puzzle: &Puzzle,
    ) -> PyResult<Option<(String, String, String)>> {
        self.run(python, |solver| {
            let solution = solver.solve(&puzzle.0)?;
            solution.gave_up().cloned().map_or(Ok(()), Err)?;
            Ok(solver.why(&solution)?.map(|found| {
                let record = json!({ "cells": found.cells(), "reason": found.gave_up().map(Error::to_string) });
                (record.to_string(), found.to_string(), svg::draw(puzzle.0.genre(), &[found.scene()]))
            }))
        })
    }

    /// The explanation, and its steps.
    fn explain(
        &self,
        python: Python<'_>,
        puzzle: &Puzzle,
        first: bool,
        max_steps: usize,
    ) -> PyResult<(String, Vec<String>)> {
        self.run(python, |solver| {
            let (solver, mut steps) = (solver.max_steps(max_steps), Vec::new());
            let keep = |step| steps.push(to_json(&step));
            let explanation = match first {
                true => solver.explain_first(&puzzle.0, keep)?,
                false => solver.explain(&puzzle.0, keep)?,
            };
            Ok((to_json(&explanation), steps))
        })
    }

    fn grade(&self, python: Python<'_>, puzzle: &Puzzle) -> PyResult<&'static str> {
        self.run(python, |solver| solver.grade(&puzzle.0))
    }

    fn difficulty(&self, python: Python<'_>, puzzle: &Puzzle) -> PyResult<f64> {
        self.run(python, |solver| solver.difficulty(&puzzle.0))
    }

    fn hint(&self, python: Python<'_>, puzzle: &Puzzle, notes: Option<&str>) -> PyResult<String> {
        self.run(python, |solver| Ok(to_json(&solver.hint(&puzzle.0, notes)?)))
    }

    fn encode(&self, python: Python<'_>, puzzle: &Puzzle) -> PyResult<Formula> {
        self.run(python, |solver| Formula::written(&solver.encode(&puzzle.0)?))
    }

    fn variable_map(&self, python: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
        self.run(python, |solver| Ok(to_json(&solver.encode(&puzzle.0)?.variable_map()?)))
    }

    fn compare(
        &self,
        python: Python<'_>,
        puzzle: &Puzzle,
        experiment: Experiment,
    ) -> PyResult<String> {
        let request =
            experiment.request().map_err(raised)?.run_limit(duration(experiment.timeout)?);
        self.run(python, |solver| Ok(to_json(&solver.compare(&puzzle.0, &request)?)))
    }

    fn generate(
        &self,
        python: Python<'_>,
        genre: &Bound<'_, PyAny>,
        size: Option<(usize, usize)>,
        wishes: (Option<String>, Option<String>),
        seed: u64,
        number: u64,
    ) -> PyResult<Puzzle> {
        let request = match genre.cast::<RuleFile>() {
            Ok(file) => GenerateRequest::for_rule_file(file.get().0),
            Err(_) => GenerateRequest::new(genre.extract()?),
        };
        let (request, (difficulty, symmetry)) = (request.map_err(raised)?, wishes);
        self.run(python, |solver| {
            let mut request = request.clone().seed(seed).number(number);
            request = size
                .into_iter()
                .fold(request, |request, (rows, columns)| request.size(rows, columns));
            request =
                difficulty.as_deref().into_iter().try_fold(request, GenerateRequest::difficulty)?;
            request =
                symmetry.as_deref().into_iter().try_fold(request, GenerateRequest::symmetry)?;
            Ok(Puzzle(solver.generate(&request)?.puzzle().clone()))
        })
    }
}
