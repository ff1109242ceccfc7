//! A program that solves the puzzle itself, and is given no formula.
//!
//! It prints an answer in any form that `check` reads, and may put a verdict on a line of its own. A second answer follows
//! such a line. A record of `pencilsat solve --json` is read too.

use std::fs;

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_puzzle::{Puzzle, Value};
use pencilsat_sat::process::Usage;
use pencilsat_sat::{ExternalSolver, Outcome};
use serde_json::Value as Json;

use crate::{Error, ErrorKind, Result, Verdict};

/// The verdicts that say that there is no further answer, and the others.
const FINAL: [&str; 3] = ["unique", "unsat", "unsatisfiable"];
const OPEN: [&str; 5] = ["multiple", "solved", "sat", "satisfiable", "unknown"];

/// What the program said. A [`fault`](Said::fault) is not yet an error, as a benchmark counts it.
pub struct Said {
    pub verdict: Verdict,
    pub fault: Option<String>,
    pub usage: Usage,
}

pub fn ask(solver: &ExternalSolver, puzzle: &Puzzle, deadline: &Deadline) -> Result<Said> {
    let folder = ExternalSolver::folder()?;
    let input = folder.path().join("puzzle.txt");
    fs::write(&input, puzzle.text())?;
    let run = solver.run(&input, &folder.path().join("proof"), deadline)?;
    let (words, mut grids) = split(&run.output);
    let says = |word: &str| words.iter().any(|own| own == word);
    // Programs have all kinds of exit status for "no answer", so that counts only if they say nothing.
    if run.status.is_none()
        || words.is_empty()
            && !run.status.is_some_and(|status| matches!(status.code(), Some(0 | 10)))
    {
        solver.judged(&run, Ok(Outcome::Unknown))?;
        grids.clear();
    } else if words.is_empty() && grids.is_empty() {
        return Err(solver.unusable(&run, "there is neither an answer nor a verdict").into());
    }
    let read = |grid: &String| -> Result<Vec<Value>> {
        let unusable = |cause: String| Error::from(solver.unusable(&run, cause));
        let filled =
            puzzle.read_answer(grid).map_err(|error| unusable(Error::from(error).to_string()))?;
        filled
            .into_iter()
            .collect::<Option<_>>()
            .ok_or_else(|| unusable("its answer is unfinished".into()))
    };
    let answers: Vec<Vec<Value>> = grids.iter().take(2).map(read).try_collect()?;
    let exhausted = run.status.is_some() && FINAL.into_iter().any(says);
    let fault = match answers.iter().flat_map(|answer| puzzle.check(answer)).next() {
        Some(broken) => Some(format!("its answer breaks a rule: {broken}")),
        None if !answers.iter().all_unique() => Some("it gives one answer twice".into()),
        None if exhausted && answers.len() != usize::from(says("unique")) => {
            Some("its verdict does not fit the answers that it gives".into())
        }
        None => None,
    };
    let gave_up = (answers.is_empty() && !exhausted).then(|| match run.status {
        None => Error::stopped(deadline),
        Some(_) => ErrorKind::GaveUp.because("the solver stopped without a verdict"),
    });
    Ok(Said {
        verdict: Verdict { answers, exhausted, gave_up, ..Verdict::default() },
        fault,
        usage: run.usage,
    })
}

/// The verdicts in some output, and the texts between them.
fn split(output: &str) -> (Vec<String>, Vec<String>) {
    if let Ok(record @ Json::Object(_)) = serde_json::from_str(output) {
        let grid =
            |key: &str| Some(record[key].as_array()?.iter().filter_map(Json::as_str).join("\n"));
        let status = record["status"].as_str().filter(|&status| status != "error");
        return (
            status.into_iter().map(Into::into).collect(),
            ["answer", "other"].into_iter().filter_map(grid).collect(),
        );
    }
    let verdict = |line: &str| {
        let word = line.trim().trim_start_matches("s ").to_lowercase();
        (FINAL.contains(&&*word) || OPEN.contains(&&*word)).then_some(word)
    };
    let lines = output.lines().collect_vec();
    let grids = lines.split(|line| verdict(line).is_some()).map(|rows| rows.join("\n"));
    (
        lines.iter().filter_map(|line| verdict(line)).collect(),
        grids.filter(|grid| !grid.trim().is_empty()).collect(),
    )
}
