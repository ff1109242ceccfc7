//! A board in play: its picture, the rules that it breaks, and whether it is finished.

use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::{Cell, Domain, Light, Puzzle, Slot, Value, partial, svg};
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

/// What the page sends with a question about its board.
#[derive(Deserialize)]
pub struct Position {
    pub puzzle: String,
    entries: Vec<Entry>,
    /// Cells to light up, by their numbers in reading order.
    #[serde(default)]
    at_stake: Vec<usize>,
    #[serde(default)]
    evidence: Vec<usize>,
}

impl Position {
    /// The value of each slot that has one.
    pub fn filled(&self, puzzle: &Puzzle) -> Result<Vec<Option<Value>>> {
        let (slots, area) = (puzzle.rules.slots(), puzzle.rules.shape().area());
        let fits = |(slot, entry): (&Slot, &Entry)| match entry {
            Entry::Value(value) => slot.domain.values().contains(value),
            Entry::Open(marks) => marks.iter().all(|mark| slot.domain.values().contains(mark)),
        };
        if self.entries.len() != slots.len()
            || !slots.iter().zip(&self.entries).all(fits)
            || self.at_stake.iter().chain(&self.evidence).any(|&cell| cell >= area)
        {
            return Err(ErrorKind::Input.because("the entries do not fit the puzzle"));
        }
        let value =
            |entry: &Entry| if let &Entry::Value(value) = entry { Some(value) } else { None };
        Ok(self.entries.iter().map(value).collect())
    }
}

pub fn show(puzzle: &Puzzle, position: &Position) -> Result<Json> {
    let (rules, filled) = (&*puzzle.rules, position.filled(puzzle)?);
    let (shape, slots) = (rules.shape(), rules.slots());
    let finished = as_answer(slots, &filled).is_some_and(|answer| rules.check(&answer).is_empty());
    let broken = if finished { Vec::new() } else { partial::broken(rules, &filled) };

    // A clue needs no dot to say that it is unshaded.
    let entered =
        |(slot, value): (usize, Option<Value>)| value.filter(|_| rules.given(slot).is_none());
    let mut scene = puzzle.scene(filled.into_iter().enumerate().map(entered));
    scene.is_draft = !finished;
    for (slot, entry) in slots.iter().zip(&position.entries) {
        if let (Entry::Open(marks), false) = (entry, finished) {
            scene.pencil(slot, marks);
        }
    }
    scene.mark(broken.iter().flat_map(|fault| fault.cells.iter().copied()));
    for (cells, light) in
        [(&position.evidence, Light::Evidence), (&position.at_stake, Light::AtStake)]
    {
        cells.iter().for_each(|&cell| scene.tiles[shape.cell(cell)].light = light);
    }
    let numbers = |cells: &[Cell]| cells.iter().map(|&cell| shape.index(cell)).collect_vec();
    let faults =
        broken.iter().map(|fault| json!({ "text": fault.message, "cells": numbers(&fault.cells) }));
    Ok(
        json!({ "svg": svg::draw(puzzle.genre.name, &[scene]), "faults": faults.collect_vec(), "finished": finished }),
    )
}

/// As on paper, a cell that is left alone is unshaded, and a line that is not drawn is absent.
fn as_answer(slots: &[Slot], filled: &[Option<Value>]) -> Option<Vec<Value>> {
    let blank = |slot: &Slot| (!matches!(slot.domain, Domain::Number { .. })).then_some(0);
    slots.iter().zip(filled).map(|(slot, value)| value.or(blank(slot))).collect()
}
