//! A board as the page needs it: where its cells and slots lie, and what to call them.

use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::figure::{Frame, Layout};
use pencilsat_puzzle::{Cell, Domain, Fill, Grid, Label, Margins, Place, Puzzle, Scene, Slot};
use serde_json::{Value as Json, json};

/// What the page calls each [`Direction`](pencilsat_puzzle::Direction).
const WAYS: [&str; 4] = ["up", "right", "down", "left"];

/// How each slot is played.
pub fn kinds(puzzle: &Puzzle) -> Result<Vec<&'static str>> {
    let kinds: Option<Vec<&str>> = puzzle.slots().iter().map(kind).collect();
    kinds.filter(|kinds| kinds.iter().all_equal()).ok_or_else(|| {
        let name = puzzle.genre.name;
        ErrorKind::Input.because(format!("the page cannot play {name}: it plays numbers, shading, one kind of mark, a loop or inner walls, and only one of them"))})
}

pub fn describe(puzzle: &Puzzle) -> Result<Json> {
    let kinds = kinds(puzzle)?;
    let scene = puzzle.scene([]);
    let (shape, layout) = (scene.tiles.shape(), Layout::new(&scene));
    let mut slot_of = Grid::filled(shape, None);
    for (index, slot) in puzzle.slots().iter().enumerate() {
        if !matches!(slot.place, Place::Between(..) | Place::Border(..)) {
            scene.cells_of(slot.place).into_iter().for_each(|cell| slot_of[cell] = Some(index));
        }
    }
    let cell = |cell: Cell| {
        let Frame { x, y, width, height } = layout.tile(cell);
        json!({
            "row": cell.row, "col": cell.col, "x": x, "y": y, "width": width, "height": height,
            "slot": slot_of[cell], "clues": clues_in_words(&scene, cell),
            "is_outside": scene.tiles[cell].fill == Fill::Outside,
        })
    };
    let slot = |(index, &Slot { place, domain, given, .. }): (usize, &Slot)| {
        let cells = scene.cells_of(place).into_iter().map(|cell| shape.index(cell));
        let border =
            if let Place::Border(_, side) = place { Some(WAYS[side as usize]) } else { None };
        json!({
            "name": place.to_string(), "kind": kinds[index], "cells": cells.collect_vec(),
            "given": given, "border": border,
            "least": domain.values().start(), "most": domain.values().end(),
        })
    };
    Ok(json!({
        "genre": puzzle.genre.name, "rules": puzzle.genre.summary(), "text": puzzle.text(),
        "rows": shape.rows, "cols": shape.cols,
        "width": layout.width, "height": layout.height, "is_brickwork": layout.is_brickwork,
        "marks": puzzle.slots().first().and_then(marks), "cells": shape.cells().map(cell).collect_vec(),
        "slots": puzzle.slots().iter().enumerate().map(slot).collect_vec(),
    }))
}

/// How the page lets a player fill a slot, if it can.
fn kind(slot: &Slot) -> Option<&'static str> {
    match (slot.place, slot.domain) {
        (Place::Row { .. }, _) => Some("pick"),
        (Place::Cell(_) | Place::Letter(_), Domain::Number { .. }) => Some("number"),
        (Place::Cell(_), Domain::Shade) => Some("shade"),
        (Place::Cell(_), Domain::Symbols([blank, _])) if blank.word == "." => Some("shade"),
        (_, Domain::Fence) => Some("fence"),
        (Place::Between(..), Domain::Line) => Some("line"),
        (Place::Between(..), Domain::Wall) => Some("wall"),
        _ => None,
    }
}

/// The names of a slot's two values, if they are symbols.
fn marks(slot: &Slot) -> Option<Vec<&'static str>> {
    let Domain::Symbols(symbols) = slot.domain else { return None };
    Some(symbols.iter().map(|symbol| symbol.noun()).collect())
}

/// What is printed in and around a cell, for a screen reader.
fn clues_in_words(scene: &Scene, cell: Cell) -> String {
    let tile = &scene.tiles[cell];
    let mut words = match tile.label {
        Label::Clue(ref clue) if clue.is_empty() => vec!["black".into()],
        Label::Clue(ref clue) => vec![format!("clue {clue}")],
        Label::Split { down, across } => [(down, "down"), (across, "across")]
            .into_iter()
            .filter_map(|(sum, way)| Some(format!("{} {way}", sum?)))
            .collect(),
        Label::Symbol { symbol, .. } => vec![symbol.noun().into()],
        Label::Arrow(..) | Label::List(_) => vec![format!("clue {}", tile.label.text())],
        _ if tile.fill == Fill::Blocked => vec!["black".into()],
        _ => Vec::new(),
    };
    if let Some(Margins { rows, columns, .. }) = &scene.margins {
        let lines = [("row", &rows[cell.row]), ("column", &columns[cell.col])]
            .into_iter()
            .filter(|(_, clues)| !clues.is_empty());
        words
            .extend(lines.map(|(line, clues)| format!("{line} clue {}", clues.iter().format(" "))));
    }
    let noted = if tile.caged { "cage sum" } else { "letter" };
    words.extend(tile.note.iter().map(|note| format!("{noted} {note}")));
    for (way, down, right) in [("above", -1, 0), ("right", 0, 1), ("below", 1, 0), ("left", 0, -1)]
    {
        let Some(next) = scene.tiles.shape().step(cell, down, right) else { continue };
        let side = scene.between(cell, next);
        words.extend(side.wall.then(|| format!("border {way}")));
        words.extend(side.cage.then(|| format!("cage ends {way}")));
    }
    words.join(", ")
}
