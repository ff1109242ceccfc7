//! `solve --why`: the clues that conflict, or the cells that are open.

use itertools::Itertools;
use pencilsat_engine::draft::{self, Conflict, Openings};
use pencilsat_engine::{Error, Result, Settings};
use pencilsat_puzzle::{Place, Scene};
use serde::Serialize;

use super::report::{pairs, quantity};
use crate::{Answer, Deadline, Puzzle, Solution, Status, registry};

/// A sentence lists at most this many open places.
const MOST_LISTED: usize = 24;

/// What there is to say of a draft, for people and for programs.
pub struct Diagnosis {
    pub scene: Scene,
    pub lines: Vec<String>,
    pub findings: Findings,
    pub gave_up: Option<Error>,
}

/// Not a JSON value, which for the clues of a large board takes a second to build.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Findings {
    Conflict { conflict: Vec<Listed>, puzzle: String, complete: bool },
    Open { open: Vec<String>, cells: Vec<[usize; 2]>, complete: bool },
    Note { note: String },
}

#[derive(Serialize)]
pub struct Listed {
    cell: [usize; 2],
    clue: String,
}

impl Diagnosis {
    pub fn record(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Record<'a> {
            #[serde(flatten)]
            findings: &'a Findings,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
        }
        Record { findings: &self.findings, reason: self.gave_up.as_ref().map(Error::to_string) }
    }
}

/// There is none for a puzzle that is unique, or whose verdict is not known.
pub fn diagnose(
    solution: &Solution,
    settings: &Settings,
    deadline: &Deadline,
) -> Result<Option<Diagnosis>> {
    let puzzle = solution.puzzle();
    let diagnosis = match (solution.status(), solution.answer().zip(solution.other())) {
        (Status::Unsat, _) => match registry::eraser(puzzle.0.genre) {
            Some(eraser) => of_conflict(draft::conflict(&puzzle.0, eraser, settings, deadline)?),
            None => without_clues(puzzle),
        },
        (_, Some((answer, other))) => of_openings(
            answer,
            draft::openings(&puzzle.0, [&answer.values, &other.values], settings, deadline)?,
        ),
        _ => return Ok(None),
    };
    Ok(Some(diagnosis))
}

fn of_conflict(Conflict { clues, puzzle: reduced, gave_up }: Conflict) -> Diagnosis {
    let mut scene = reduced.rules.scene();
    scene.mark(clues.iter().map(|clue| clue.cell));
    let summary = match (clues.len(), &gave_up) {
        (0, _) => {
            "what the clues say is not at fault: the layout of the board allows no answer".into()
        }
        (1, None) => "this clue leaves no answer, whatever the others say:".into(),
        (count, None) => format!(
            "these {count} clues conflict whatever the others say, and each is needed for that:"
        ),
        (_, Some(reason)) => format!("these clues conflict, but fewer may do; gave up: {reason}"),
    };
    let named = clues.iter().map(|clue| format!("  {} at {}", clue.name, clue.cell));
    let lines = [summary].into_iter().chain(named).collect();
    let listed =
        clues.into_iter().map(|clue| Listed { cell: pairs(&[clue.cell])[0], clue: clue.name });
    let findings = Findings::Conflict {
        conflict: listed.collect(),
        puzzle: reduced.text(),
        complete: gave_up.is_none(),
    };
    Diagnosis { scene, lines, findings, gave_up }
}

fn without_clues(puzzle: &Puzzle) -> Diagnosis {
    let note = format!(
        "no conflict can be named: {} has no clues that can be left out one by one",
        puzzle.genre()
    );
    Diagnosis {
        scene: puzzle.0.scene([]),
        findings: Findings::Note { note: note.clone() },
        lines: vec![note],
        gave_up: None,
    }
}

fn of_openings(answer: &Answer, Openings { open, gave_up }: Openings) -> Diagnosis {
    let slots = answer.puzzle.0.rules.slots();
    let places = slots
        .iter()
        .zip(&open)
        .filter_map(|(slot, &open)| open.then_some(slot.place))
        .collect_vec();
    // Until the search is complete, no value is known to be shared.
    let shared = answer
        .values
        .iter()
        .zip(&open)
        .map(|(&value, &open)| (!open && gave_up.is_none()).then_some(value));
    let (mut scene, cells) = (
        answer.puzzle.0.scene(shared),
        places.iter().flat_map(|place| place.cells()).sorted().dedup().collect_vec(),
    );
    scene.mark(cells.iter().copied());
    // A letter has no cells of its own, but shows where two answers differ.
    let other = answer.values.iter().zip(&open).map(|(&value, &open)| value ^ u16::from(open));
    scene.mark_differences(slots, &answer.values, &other.collect_vec());

    let (one, many) = match places.first() {
        Some(Place::Between(..)) => ("edge", "edges"),
        Some(Place::Row { .. }) => ("row", "rows"),
        Some(Place::Letter(_)) => ("letter", "letters"),
        _ => ("cell", "cells"),
    };
    let (open, rest) = (quantity(places.len() as u64, one, many), slots.len() - places.len());
    let summary = match &gave_up {
        None if rest == 0 => format!("the answers differ in every {one}"),
        None => format!("the answers differ in {open}, and all share the other {rest}"),
        Some(reason) => format!(
            "the answers differ in at least {open}, and the other {rest} are not settled; gave up: {reason}"
        ),
    };
    let more = if places.len() > MOST_LISTED { " …" } else { "" };
    let lines =
        vec![summary, format!("open: {}{more}", places.iter().take(MOST_LISTED).format(" "))];
    let names = places.iter().map(Place::to_string).collect_vec();
    let findings =
        Findings::Open { open: names, cells: pairs(&cells), complete: gave_up.is_none() };
    Diagnosis { scene, lines, findings, gave_up }
}
