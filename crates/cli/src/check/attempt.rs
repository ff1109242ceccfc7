//! One answer to a puzzle: the rules that it breaks and, if it is unfinished, whether it can be finished.

use pencilsat_core::{Puzzle, Solver, Violation};
use pencilsat_engine::explain::Outlook;
use pencilsat_engine::{Error, ErrorKind, Result};
use pencilsat_puzzle::{Fact, Scene, Value, words};
use serde_json::{Value as Json, json};

#[derive(Default)]
pub struct Attempt {
    values: Vec<Option<Value>>,
    pub broken: Vec<Violation>,
    /// There is none for a full answer, or if the time ran out.
    outlook: Option<Outlook>,
    /// Why it could not be read.
    pub error: Option<Error>,
}

impl Attempt {
    pub fn new(puzzle: &Puzzle, text: &str, solver: &Solver) -> Result<Attempt> {
        let (values, broken) = puzzle.judge(text)?;
        let outlook = match values.contains(&None).then(|| solver.outlook(puzzle, &values)) {
            Some(Err(error)) if error.kind() == ErrorKind::GaveUp => None,
            outlook => outlook.transpose()?,
        };
        Ok(Attempt { values, broken, outlook, error: None })
    }

    pub fn unreadable(error: Error) -> Attempt {
        Attempt { error: Some(error), ..Attempt::default() }
    }

    pub fn is_right(&self) -> bool {
        self.broken.is_empty() && self.error.is_none()
    }

    pub fn record(&self, puzzle: &Puzzle) -> Json {
        match (&self.error, self.outlook) {
            (Some(error), _) => json!({ "outcome": "unreadable", "error": error.to_string() }),
            _ if self.is_right() => json!({ "outcome": "right" }),
            _ if !self.values.contains(&None) => json!({ "outcome": "wrong" }),
            (_, Some(Outlook::WrongFrom(slot))) => {
                let place = puzzle.0.slots()[slot].place.to_string();
                json!({ "outcome": "unfinished", "can_be_finished": false, "first_wrong": place })
            }
            (_, outlook) => {
                json!({ "outcome": "unfinished", "can_be_finished": outlook.map(|own| own == Outlook::CanBeFinished) })
            }
        }
    }

    pub fn scene(&self, puzzle: &Puzzle) -> Option<Scene> {
        let mut scene =
            self.error.is_none().then(|| puzzle.0.scene(self.values.iter().copied()))?;
        scene.mark(self.broken.iter().flat_map(|broken| broken.cells.iter().copied()));
        Some(scene)
    }

    pub fn lines(&self, puzzle: &Puzzle) -> String {
        let outlook = self.values.contains(&None).then(|| match self.outlook {
            Some(Outlook::CanBeFinished) => "it can still be finished".into(),
            Some(Outlook::Unsolvable) => {
                "it cannot be finished, as the puzzle has no answer".into()
            }
            Some(Outlook::WrongFrom(slot)) => {
                let entry = words::facts(
                    puzzle.0.slots(),
                    self.values[slot].map(|own| Fact::is(slot, own)),
                );
                format!("it cannot be finished: its first wrong entry is that {entry}")
            }
            None => {
                "whether it can be finished is not known, as the time ran out; see --timeout".into()
            }
        });
        let lines = self
            .broken
            .iter()
            .map(ToString::to_string)
            .chain(self.error.iter().map(ToString::to_string));
        lines.chain(outlook).map(|line| format!("  {line}\n")).collect()
    }
}
