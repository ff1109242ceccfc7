//! A board as the page needs it: where its cells and slots lie, and what to call them.

use itertools::Itertools;
use pencilsat_puzzle::svg::{Frame, Layout};
use pencilsat_puzzle::{Cell, Domain, Fill, Grid, Label, Place, Puzzle, Scene, Slot};
use serde_json::{Value as Json, json};

pub fn describe(puzzle: &Puzzle) -> Json {
    let (rules, scene) = (&puzzle.rules, puzzle.rules.scene());
    let (shape, layout) = (scene.tiles.shape(), Layout::new(&scene));
    let mut slot_of = Grid::filled(shape, None);
    for (index, slot) in rules.slots().iter().enumerate() {
        if !matches!(slot.place, Place::Between(..)) {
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
    let slot = |(index, &Slot { place, domain }): (usize, &Slot)| {
        let kind = match (place, domain) {
            (Place::Row { .. }, _) => "pick",
            (_, Domain::Number { .. }) => "number",
            (_, Domain::Shade) => "shade",
            (_, Domain::Line) => "line",
            (_, Domain::Wall) => "wall",
        };
        let cells = scene.cells_of(place).into_iter().map(|cell| shape.index(cell));
        json!({
            "name": place.to_string(), "kind": kind, "cells": cells.collect_vec(),
            "given": rules.given(index),
            "least": domain.values().start(), "most": domain.values().end(),
        })
    };
    json!({
        "genre": puzzle.genre.name, "rules": puzzle.genre.summary, "text": puzzle.text(),
        "warning": rules.caveat(), "rows": shape.rows, "cols": shape.cols,
        "width": layout.width, "height": layout.height, "is_brickwork": layout.is_brickwork,
        "cells": shape.cells().map(cell).collect_vec(),
        "slots": rules.slots().iter().enumerate().map(slot).collect_vec(),
    })
}

/// What is printed in and around a cell, for a screen reader.
fn clues_in_words(scene: &Scene, cell: Cell) -> String {
    let tile = &scene.tiles[cell];
    let mut words = match tile.label {
        Label::Clue(ref clue) => vec![format!("clue {clue}")],
        Label::Split { down, across } => [(down, "down"), (across, "across")]
            .into_iter()
            .filter_map(|(sum, way)| Some(format!("{} {way}", sum?)))
            .collect(),
        Label::Pearl { black } => vec![format!("{} pearl", if black { "black" } else { "white" })],
        _ if tile.fill == Fill::Blocked => vec!["black".into()],
        _ => Vec::new(),
    };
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
