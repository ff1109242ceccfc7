use std::fmt;

use itertools::Itertools;
use pencilsat_engine::explain::{self, Replay};
use pencilsat_puzzle::deduction::Change;
use pencilsat_puzzle::{Cell, ParseError, Scene, Value, partial, words};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Step;
use crate::json::pairs;
use crate::{Error, Puzzle, Solver};

/// What to do next with a partly filled answer. It displays as a sentence.
///
/// It serialises as `genre`, its kind as `hint`, `text` and `cells`, and with any `step` its
/// `preparation`.
#[derive(Clone, Debug)]
pub struct Hint {
    puzzle: Puzzle,
    /// There are none if the notes break a rule in a way that slots cannot hold.
    filled: Option<Vec<Option<Value>>>,
    kind: &'static str,
    text: String,
    cells: Vec<Cell>,
    step: Option<Step>,
    preparation: Vec<Step>,
    /// What following it leaves in each slot. A wrong entry is left with no value.
    #[doc(hidden)]
    pub changes: Vec<Change>,
}

impl Solver {
    /// The next step from `notes`, or the mistake in them. They are answer text with `?` for each
    /// open cell. Without any, the board is blank.
    ///
    /// # Errors
    ///
    /// If the notes do not fit the board, with [`GaveUp`](crate::ErrorKind::GaveUp) if a limit is
    /// passed, and as for [`Solver::solve`].
    pub fn hint(&self, puzzle: &Puzzle, notes: Option<&str>) -> Result<Hint, Error> {
        let filled = match notes.map(|notes| puzzle.0.read_notes(notes)) {
            None => vec![None; puzzle.0.slots().len()],
            Some(Err(ParseError { broken: Some(broken), .. })) => {
                let text = format!(
                    "There is a mistake at {}: {}.",
                    words::and(&broken.cells),
                    broken.message
                );
                return Ok(Hint::plain(puzzle, "mistake", text, broken.cells));
            }
            Some(filled) => filled?,
        };
        let mut hint = self.hint_from(puzzle, &filled)?;
        if let Some(broken) =
            partial::broken(&puzzle.0, &filled).first().filter(|_| hint.kind == "mistake")
        {
            hint.text += &format!(" As it stands, {}.", broken.message);
        }
        if hint.kind == "mistake" && !filled.contains(&None) {
            hint.text += " (Write ? for a cell that is still open.)";
        }
        Ok(hint)
    }

    /// The same from each slot's value.
    #[doc(hidden)]
    pub fn hint_from(&self, puzzle: &Puzzle, filled: &[Option<Value>]) -> Result<Hint, Error> {
        let found = explain::hint(&puzzle.0, filled, &self.settings, &self.start())?;
        let (slots, changes) = (puzzle.0.slots(), found.changes());
        let cells = changes.iter().flat_map(|change| slots[change.slot].place.cells()).unique();
        let mut hint =
            Hint::plain(puzzle, found.kind(), found.sentence(&puzzle.0), cells.collect());
        if let explain::Hint::Step { step, preparation } = found {
            hint.step = Some(Step::new(puzzle, step, 0));
            hint.preparation =
                preparation.into_iter().map(|step| Step::new(puzzle, step, 0)).collect();
        }
        Ok(Hint { filled: Some(filled.to_vec()), changes, ..hint })
    }
}

impl Hint {
    fn plain(puzzle: &Puzzle, kind: &'static str, text: String, cells: Vec<Cell>) -> Hint {
        let (puzzle, preparation, changes) = (puzzle.clone(), Vec::new(), Vec::new());
        Hint { puzzle, filled: None, kind, text, cells, step: None, preparation, changes }
    }

    /// `step`; `guess` if no rule applies, so that it reveals a value; `mistake`; `finished`; or
    /// `unsat` if the puzzle has no answer.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The cells that it is about, as (row, column) counted from 1.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        pairs(&self.cells)
    }

    /// The next step that fills a cell, if that is the hint.
    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    /// The earlier steps that remove the candidates which that step needs gone.
    pub fn preparation(&self) -> &[Step] {
        &self.preparation
    }

    /// The board after the step, with the hint's cells marked.
    #[doc(hidden)]
    pub fn scene(&self) -> Option<Scene> {
        let mut replay = Replay::new(self.filled.as_ref()?);
        if let Some(step) = &self.step {
            replay.follow(&step.inner);
        }
        let mut scene = self.puzzle.0.scene(replay.values());
        scene.mark(self.cells.iter().copied());
        Some(scene)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Serialize for Hint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("genre", self.puzzle.genre())?;
        record.serialize_entry("hint", self.kind)?;
        record.serialize_entry("text", &self.text)?;
        record.serialize_entry("cells", &self.cells())?;
        if let Some(step) = &self.step {
            record.serialize_entry("step", step)?;
            record.serialize_entry("preparation", &self.preparation)?;
        }
        record.end()
    }
}
