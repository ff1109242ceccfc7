//! A solution as several commands print it.

use std::time::Duration;

use pencilsat_puzzle::Scene;
use serde::Serialize;

use super::counters;
use super::report::{Exit, Look, Report, duration, printable, seconds};
use super::why::Diagnosis;
use crate::{Answer, Solution, Status};

/// A larger board is not drawn blank after giving up, as that would only add to the time limit.
const MAX_BLANK_CELLS: usize = 50_000;

pub struct Shown<'a> {
    pub id: &'a str,
    pub solution: Solution,
    pub time: Duration,
    pub files: Files,
}

/// The paths of what was written for it.
#[derive(Default)]
pub struct Files {
    pub formula: Option<String>,
    pub proof: Option<String>,
    pub svg: Option<String>,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    genre: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    svg: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    propagation: Option<serde_json::Value>,
    seconds: f64,
}

impl Shown<'_> {
    pub fn report(&self, look: Look, with_grids: bool, in_batch: bool) -> Report {
        let Shown { id, solution, time, files } = self;
        let (status, reason) = (solution.status(), solution.gave_up().map(ToString::to_string));
        let exit = exit(solution);
        if look.json {
            return Report::json(status.name(), exit, &self.record());
        }

        let meaning = match (status, reason) {
            (Status::Solved, Some(reason)) => format!(", but uniqueness is not settled: {reason}"),
            (_, Some(reason)) => format!(", gave up: {reason}"),
            (Status::Multiple, _) if with_grids => {
                " answers; two are shown, differing at [ ]".into()
            }
            (Status::Multiple, _) => " answers".into(),
            (Status::Unsat, _) => ", there is no answer".into(),
            _ => String::new(),
        };
        let cells = solution.puzzle().0.rules.shape().area();
        let with_grids = with_grids && (status != Status::Unknown || cells <= MAX_BLANK_CELLS);
        let scenes = if with_grids { scenes(solution) } else { Vec::new() };
        let mut text: String = scenes.iter().map(|scene| look.draw(scene)).collect();
        text +=
            &look.headline(id, exit, status.name(), &format!("{meaning} ({})", duration(*time)));
        if let Some(counters) = &solution.counters {
            text += &format!("  {}\n", counters::summary(counters));
        }
        for (name, path) in
            [("formula:", &files.formula), ("proof:", &files.proof), ("picture:", &files.svg)]
        {
            text.extend(path.iter().map(|path| format!("  {name:8} {}\n", printable(path))));
        }
        if with_grids && in_batch {
            text.push('\n');
        }
        Report::text(status.name(), exit, text)
    }

    /// The same with a diagnosis, whose picture takes the place of the grids.
    pub fn report_with(
        &self,
        diagnosis: Diagnosis,
        look: Look,
        with_grid: bool,
        in_batch: bool,
    ) -> Report {
        let Report { outcome, exit, stdout: verdict, .. } = self.report(look, false, in_batch);
        let exit = if diagnosis.gave_up.is_some() { Exit::GaveUp } else { exit };
        if look.json {
            return Report::text(outcome, exit, verdict).with_key("why", &diagnosis.record());
        }
        let mut text = if with_grid { look.draw(&diagnosis.scene) + &verdict } else { verdict };
        text.extend(diagnosis.lines.iter().flat_map(|line| ["  ", line, "\n"]));
        if with_grid && in_batch {
            text.push('\n');
        }
        Report::text(outcome, exit, text)
    }

    pub fn record(&self) -> impl Serialize {
        let Shown { id, solution, time, files } = self;
        Record {
            id,
            genre: solution.puzzle().genre(),
            status: solution.status().name(),
            answer: solution.answer().map(Answer::rows),
            other: solution.other().map(Answer::rows),
            reason: solution.gave_up().map(ToString::to_string),
            formula: files.formula.as_deref(),
            proof: files.proof.as_deref(),
            svg: files.svg.as_deref(),
            propagation: solution.counters.as_ref().map(counters::record),
            seconds: seconds(*time),
        }
    }
}

pub fn exit(solution: &Solution) -> Exit {
    match solution.status() {
        _ if solution.gave_up().is_some() => Exit::GaveUp,
        Status::Unsat => Exit::Negative,
        _ => Exit::Done,
    }
}

/// The answer, or two with their differences marked, or the blank board.
pub fn scenes(solution: &Solution) -> Vec<Scene> {
    let marked = |answer: &Answer, other: &Answer| {
        let mut scene = answer.scene();
        scene.mark_differences(answer.puzzle.0.rules.slots(), &answer.values, &other.values);
        scene
    };
    match (solution.answer(), solution.other()) {
        (Some(answer), Some(other)) => vec![marked(answer, other), marked(other, answer)],
        (Some(answer), None) => vec![answer.scene()],
        (None, _) => vec![solution.puzzle().0.scene([])],
    }
}
