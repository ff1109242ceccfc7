use std::fmt;

use itertools::Itertools;
use pencilsat_engine::explain::{self, Replay};
use pencilsat_puzzle::deduction::Change;
use pencilsat_puzzle::read::answer::Position;
use pencilsat_puzzle::{Cell, ParseError, Scene, Value, partial, words};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Step;
use crate::chances::{self, Sure};
use crate::json::pairs;
use crate::{Chances, Error, Puzzle, Solver};

/// What to do next with a partly filled answer. It displays as a sentence.
///
/// It serialises as `genre`, its kind as `hint`, `text` and `cells`, and with any `step` its
/// `preparation`. A Minesweeper with several answers also has the cells that are `sure`.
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
    sure: Option<Vec<Sure>>,
    /// What following it leaves in each slot. A wrong entry is left with no value.
    #[doc(hidden)]
    pub changes: Vec<Change>,
}

impl Solver {
    /// The next step from `notes`, or the mistake in them. They are answer text with `?` for each
    /// open cell, and lines such as `r1c2 1 3` or `r2c2|top x`. Without any, the board is blank.
    ///
    /// # Errors
    ///
    /// If the notes do not fit the board, with [`GaveUp`](crate::ErrorKind::GaveUp) if a limit is
    /// passed, and as for [`Solver::solve`].
    pub fn hint(&self, puzzle: &Puzzle, notes: Option<&str>) -> Result<Hint, Error> {
        let position = match notes.map(|notes| puzzle.0.read_position(notes)) {
            None => Position::from(&vec![None; puzzle.0.slots().len()][..]),
            Some(Err(ParseError { broken: Some(broken), .. })) => {
                let text = format!(
                    "There is a mistake at {}: {}.",
                    words::and(&broken.cells),
                    broken.message
                );
                return Ok(Hint::plain(puzzle, "mistake", text, broken.cells));
            }
            Some(position) => position?,
        };
        let (mut hint, filled) = (self.hint_from(puzzle, &position)?, position.filled);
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

    /// Whether some answer has what is `filled` in.
    #[doc(hidden)]
    pub fn outlook(
        &self,
        puzzle: &Puzzle,
        filled: &[Option<Value>],
    ) -> Result<explain::Outlook, Error> {
        explain::outlook(&puzzle.0, filled, &self.settings, &self.start())
    }

    /// The hint for a position that has been read.
    #[doc(hidden)]
    pub fn hint_from(&self, puzzle: &Puzzle, position: &Position) -> Result<Hint, Error> {
        let (deadline, filled) = (self.start(), &position.filled[..]);
        let found = explain::hint(&puzzle.0, position, &self.settings, &deadline)?;
        let (slots, changes) = (puzzle.0.slots(), found.changes());
        let cells = changes.iter().flat_map(|change| slots[change.slot].place.cells()).unique();
        let mut hint =
            Hint::plain(puzzle, found.kind(), found.sentence(&puzzle.0), cells.collect());
        if let explain::Hint::Step { step, preparation } = found {
            hint.step = Some(Step::new(puzzle, step, 0));
            hint.preparation =
                preparation.into_iter().map(|step| Step::new(puzzle, step, 0)).collect();
        }
        let mut hint = Hint { filled: Some(filled.to_vec()), changes, ..hint };
        if puzzle.0.genre.chances.is_some() && matches!(hint.kind, "step" | "guess") {
            match self.clone().deadline(deadline).chances_from(puzzle, filled) {
                Ok(chances) if chances.counts.answers > 1u8.into() => hint.weigh(&chances, filled),
                // What holds in one answer may be a mine.
                Err(error) if hint.kind == "guess" => return Err(error),
                _ => {}
            }
        }
        Ok(hint)
    }
}

impl Hint {
    fn plain(puzzle: &Puzzle, kind: &'static str, text: String, cells: Vec<Cell>) -> Hint {
        let (puzzle, preparation, changes) = (puzzle.clone(), Vec::new(), Vec::new());
        Hint {
            puzzle,
            filled: None,
            kind,
            text,
            cells,
            step: None,
            preparation,
            sure: None,
            changes,
        }
    }

    /// Adds what all answers share. Where no rule applies, that or the safest cell takes the place of a guess.
    fn weigh(&mut self, chances: &Chances, filled: &[Option<Value>]) {
        let (counts, slots) = (&chances.counts, self.puzzle.0.slots());
        let sure = chances::sure(
            &self.puzzle,
            filled
                .iter()
                .enumerate()
                .map(|(slot, value)| counts.sure(slot).filter(|_| value.is_none())),
        );
        if self.kind == "guess" {
            self.text = words::sentence(chances::in_words(&self.puzzle, &sure));
            self.changes = sure.iter().map(|sure| Change::to(sure.slot, sure.number)).collect();
            let open = (0..slots.len()).filter(|&slot| counts.sure(slot).is_none());
            if let Some(safest) =
                open.min_by_key(|&slot| &counts.marked[slot]).filter(|_| sure.is_empty())
            {
                let slot = slots[safest];
                self.text += &format!(
                    " The safest is {}, where the chance of {} is {}.",
                    slot.place,
                    slot.phrase(1),
                    chances.percentage(safest)
                );
                self.changes.push(Change::to(safest, 0));
            }
            self.cells =
                self.changes.iter().flat_map(|change| slots[change.slot].place.cells()).collect();
        }
        self.sure = Some(sure);
    }

    /// A sentence on all that the answers share, if the hint is only one step of that.
    #[doc(hidden)]
    pub fn outlook(&self) -> Option<String> {
        self.sure
            .as_ref()
            .filter(|_| self.step.is_some())
            .map(|sure| words::sentence(chances::in_words(&self.puzzle, sure)))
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
        (scene.is_draft, scene.has_rulers) = (true, true);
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
        self.sure.iter().try_for_each(|sure| record.serialize_entry("sure", sure))?;
        record.end()
    }
}
