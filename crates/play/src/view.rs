//! A board in play: its picture, the rules that it breaks, and whether it is finished.

use pencilsat_core::Puzzle;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::{Domain, Light, Place, Slot, Value, partial, svg};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

/// What is written in a slot.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Entry {
    Value(Value),
    /// Pencil marks, or none.
    Open(Vec<Value>),
}

/// What the page sends with a request about its board.
#[derive(Deserialize)]
pub struct Notes {
    entries: Vec<Entry>,
    /// Cells to light up, by their numbers in reading order.
    #[serde(default)]
    at_stake: Vec<usize>,
    #[serde(default)]
    evidence: Vec<usize>,
    /// Whether the entries are to be judged as an answer, with nothing in the slots that are open.
    #[serde(default)]
    is_complete: bool,
}

/// A puzzle, and notes that fit it.
pub struct Position {
    pub puzzle: Puzzle,
    /// The value of each slot that has one.
    pub filled: Vec<Option<Value>>,
    notes: Notes,
}

impl Position {
    pub fn read(notes: Notes, puzzle: Puzzle) -> Result<Position> {
        let (slots, area) = (puzzle.0.slots(), puzzle.0.shape().area());
        let fits = |(slot, entry): (&Slot, &Entry)| match entry {
            Entry::Value(value) => slot.domain.values().contains(value),
            Entry::Open(marks) => marks.iter().all(|mark| slot.domain.values().contains(mark)),
        };
        if notes.entries.len() != slots.len()
            || !slots.iter().zip(&notes.entries).all(fits)
            || notes.at_stake.iter().chain(&notes.evidence).any(|&cell| cell >= area)
        {
            return Err(ErrorKind::Input.because("the entries do not fit the puzzle"));
        }
        let value =
            |entry: &Entry| if let &Entry::Value(value) = entry { Some(value) } else { None };
        Ok(Position { puzzle, filled: notes.entries.iter().map(value).collect(), notes })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.notes.entries
    }
}

pub fn show(Position { puzzle: Puzzle(puzzle), filled, notes }: &Position) -> Json {
    let (shape, slots) = (puzzle.shape(), puzzle.slots());
    let as_it_stands = as_answer(slots, filled).map(|answer| puzzle.check(&answer));
    let finished = as_it_stands.as_ref().is_some_and(Vec::is_empty);
    let certain = if finished { Vec::new() } else { partial::broken(puzzle, filled) };
    let (broken, are_certain) = match as_it_stands {
        Some(broken) if notes.is_complete && certain.is_empty() => (broken, false),
        _ => (certain, true),
    };

    // A clue needs no dot to say that it is unshaded.
    let entered =
        |(slot, value): (usize, Option<Value>)| value.filter(|_| slots[slot].given.is_none());
    let mut scene = puzzle.scene(filled.iter().copied().enumerate().map(entered));
    scene.is_draft = !finished;
    scene.light_bulbs();
    for (slot, entry) in slots.iter().zip(&notes.entries) {
        if let (Entry::Open(marks), false) = (entry, finished) {
            scene.pencil(slot, marks);
        }
    }
    scene.mark(broken.iter().flat_map(|fault| fault.cells.iter().copied()));
    for (cells, light) in [(&notes.evidence, Light::Evidence), (&notes.at_stake, Light::AtStake)] {
        cells.iter().for_each(|&cell| scene.tiles[shape.cell(cell)].light = light);
    }
    json!({ "svg": svg::draw(puzzle.genre.name, &[scene]), "faults": broken, "are_certain": are_certain, "finished": finished })
}

/// As on paper, a cell that is left alone is unshaded, and a line that is not drawn is absent.
fn as_answer(slots: &[Slot], filled: &[Option<Value>]) -> Option<Vec<Value>> {
    slots.iter().zip(filled).map(|(slot, value)| value.or(has_blank(slot).then_some(0))).collect()
}

/// Whether its first value stands for nothing at all.
pub fn has_blank(slot: &Slot) -> bool {
    match slot.domain {
        Domain::Number { min, .. } => min == 0 && matches!(slot.place, Place::Between(..)),
        Domain::Symbols(symbols) => symbols[0].word == ".",
        _ => true,
    }
}
