//! A board in play: its picture, the rules that it breaks, and whether it is finished.

use pencilsat_core::Puzzle;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::{Domain, Light, Slot, Value, partial, svg};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

/// What is written in a slot.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged)]
pub enum Entry {
    Value(Value),
    /// Pencil marks, or none.
    Open(Vec<Value>),
}

impl Entry {
    pub fn of_candidates(left: &[Value]) -> Entry {
        match *left {
            [value] => Entry::Value(value),
            _ => Entry::Open(left.to_vec()),
        }
    }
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
}

pub fn show(Position { puzzle: Puzzle(puzzle), filled, notes }: &Position) -> Json {
    let (shape, slots) = (puzzle.shape(), puzzle.slots());
    let finished = as_answer(slots, filled).is_some_and(|answer| puzzle.check(&answer).is_empty());
    let broken = if finished { Vec::new() } else { partial::broken(puzzle, filled) };

    // A clue needs no dot to say that it is unshaded.
    let entered =
        |(slot, value): (usize, Option<Value>)| value.filter(|_| slots[slot].given.is_none());
    let mut scene = puzzle.scene(filled.iter().copied().enumerate().map(entered));
    scene.is_draft = !finished;
    for (slot, entry) in slots.iter().zip(&notes.entries) {
        if let (Entry::Open(marks), false) = (entry, finished) {
            scene.pencil(slot, marks);
        }
    }
    scene.mark(broken.iter().flat_map(|fault| fault.cells.iter().copied()));
    for (cells, light) in [(&notes.evidence, Light::Evidence), (&notes.at_stake, Light::AtStake)] {
        cells.iter().for_each(|&cell| scene.tiles[shape.cell(cell)].light = light);
    }
    json!({ "svg": svg::draw(puzzle.genre.name, &[scene]), "faults": broken, "finished": finished })
}

/// As on paper, a cell that is left alone is unshaded, and a line that is not drawn is absent.
fn as_answer(slots: &[Slot], filled: &[Option<Value>]) -> Option<Vec<Value>> {
    let blank = |slot: &Slot| (!matches!(slot.domain, Domain::Number { .. })).then_some(0);
    slots.iter().zip(filled).map(|(slot, value)| value.or(blank(slot))).collect()
}
