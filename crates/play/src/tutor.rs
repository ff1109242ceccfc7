//! The solver's part: a hint, its steps from the player's entries on, and an answer.

use itertools::Itertools;
use pencilsat_engine::explain::{self, Hint, Replay};
use pencilsat_engine::propagation::Step;
use pencilsat_engine::{ErrorKind, Result, solve};
use pencilsat_puzzle::{Cell, Puzzle, Scene, Value};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::view::Entry;
use crate::workers::Terms;

/// Nobody watches more, and each is sent in advance.
const MOST_STEPS: usize = 10_000;
const MOST_DETAILS: usize = 12;

/// Something that the solver says, with the cells that it points at.
#[derive(Default, Serialize)]
struct Remark {
    label: &'static str,
    text: String,
    details: Vec<String>,
    at_stake: Vec<usize>,
    evidence: Vec<usize>,
}

struct Speaker<'a> {
    puzzle: &'a Puzzle,
    scene: Scene,
}

impl Speaker<'_> {
    fn new(puzzle: &Puzzle) -> Speaker<'_> {
        Speaker { puzzle, scene: puzzle.rules.scene() }
    }

    fn numbers(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
        cells.into_iter().map(|cell| self.scene.tiles.shape().index(cell)).unique().collect()
    }

    fn cells(&self, slots: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let places = slots.into_iter().map(|slot| self.puzzle.rules.slots()[slot].place);
        self.numbers(places.flat_map(|place| self.scene.cells_of(place)))
    }

    /// The last few sentences of the steps that lead up to something.
    fn details(&self, steps: &[Step]) -> Vec<String> {
        let skipped = steps.len().saturating_sub(MOST_DETAILS);
        let gap = (skipped > 0).then(|| format!("… {skipped} more before these"));
        gap.into_iter().chain(steps[skipped..].iter().map(|s| s.sentence(self.puzzle))).collect()
    }

    fn of_step(&self, step: &Step) -> Remark {
        Remark {
            label: step.label(),
            text: step.sentence(self.puzzle),
            details: self.details(&step.consequences()),
            at_stake: self.cells(step.changes().iter().map(|change| change.slot)),
            evidence: self.numbers(step.evidence()),
        }
    }

    fn of_hint(&self, hint: &Hint) -> Remark {
        match hint {
            Hint::Step { step, preparation } if preparation.is_empty() => self.of_step(step),
            Hint::Step { step, preparation } => {
                Remark { details: self.details(preparation), ..self.of_step(step) }
            }
            _ => Remark {
                label: hint.kind(),
                text: hint.sentence(self.puzzle),
                at_stake: self.cells(hint.slots()),
                ..Remark::default()
            },
        }
    }
}

/// The hint, the pencil `marks` that it rests on, and the `changes` of following it.
pub fn hint(puzzle: &Puzzle, filled: &[Option<Value>], terms: &Terms) -> Result<Json> {
    let hint = explain::hint(puzzle, filled, &terms.settings, &terms.deadline)?;
    let entries = |step: &Step| {
        step.changes().into_iter().map(|change| (change.slot, Entry::of_candidates(&change.left)))
    };
    let (marks, changes) = match &hint {
        Hint::Step { step, preparation } => {
            (preparation.iter().flat_map(entries).collect(), entries(step).collect())
        }
        &Hint::Reveal { slot, value } => (Vec::new(), vec![(slot, Entry::Value(value))]),
        Hint::Mistake(wrong) => {
            (Vec::new(), wrong.iter().map(|&(slot, _)| (slot, Entry::Open(Vec::new()))).collect())
        }
        Hint::Finished | Hint::Unsolvable => (Vec::new(), Vec::new()),
    };
    Ok(json!({ "remark": Speaker::new(puzzle).of_hint(&hint), "marks": marks, "changes": changes }))
}

/// The propagation solver's steps to the first answer, and the `ending` that follows them.
pub fn trace(puzzle: &Puzzle, filled: &[Option<Value>], terms: &Terms) -> Result<Json> {
    let (speaker, Terms { settings, deadline, .. }) = (Speaker::new(puzzle), terms);
    // From a wrong entry the solver would only work its way to a dead end.
    if filled.iter().enumerate().any(|(slot, &value)| value != puzzle.rules.given(slot))
        && let hint @ (Hint::Mistake(_) | Hint::Finished | Hint::Unsolvable) =
            explain::hint(puzzle, filled, settings, deadline)?
    {
        let is_settled = !matches!(hint, Hint::Mistake(_));
        return Ok(
            json!({ "steps": [], "ending": speaker.of_hint(&hint), "is_settled": is_settled }),
        );
    }
    let (steps, verdict) = explain::explain(puzzle, filled, settings, deadline, 1, MOST_STEPS)?;
    let ending = match (&verdict.gave_up, verdict.answers.is_empty()) {
        (Some(_), _) => Remark {
            label: "gave-up",
            text: format!(
                "The steps end here, after {}. Solve hands the rest to the SAT solver.",
                steps.len()
            ),
            ..Remark::default()
        },
        (None, true) => speaker.of_hint(&Hint::Unsolvable),
        (None, false) => speaker.of_hint(&Hint::Finished),
    };
    let mut replay = Replay::new(filled);
    let told = steps.iter().map(|step| {
        let touched = replay.follow(step).slots;
        let changes = touched.iter().map(|&slot| (slot, Entry::of_candidates(replay.left(slot))));
        let counts = [replay.deductions, replay.guesses, replay.backtracks];
        json!({ "remark": speaker.of_step(step), "changes": changes.collect_vec(), "counts": counts })
    });
    Ok(
        json!({ "steps": told.collect_vec(), "ending": ending, "is_settled": verdict.gave_up.is_none() }),
    )
}

/// An answer by all means, for when the steps do not reach one.
pub fn answer(puzzle: &Puzzle, terms: &Terms) -> Result<Json> {
    let verdict = solve(puzzle, &terms.settings, &terms.deadline, 1)?;
    let none =
        || verdict.gave_up.clone().unwrap_or(ErrorKind::Input.because("the puzzle has no answer"));
    Ok(json!(verdict.answers.first().ok_or_else(none)?))
}
