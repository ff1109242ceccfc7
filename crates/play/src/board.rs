//! A board as the page needs it: where its cells and slots lie, and what to call them.

use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::figure::{Frame, Layout};
use pencilsat_puzzle::{Cell, Domain, Fill, Glyph, Grid, Place, Puzzle, Slot, Symbol};
use serde_json::{Value as Json, json};

use crate::{placing, spoken, view};

/// What the page calls each [`Direction`](pencilsat_puzzle::Direction).
const WAYS: [&str; 4] = ["up", "right", "down", "left"];

/// `source` is the text of the user's own rule file, if the puzzle is read under one.
pub fn describe(puzzle: &Puzzle, source: Option<&str>) -> Result<Json> {
    let (slots, scene) = (puzzle.slots(), puzzle.scene([]));
    let kinds: Vec<_> = slots.iter().map(kind).collect::<Option<_>>().ok_or_else(|| {
        ErrorKind::Input.because(format!(
            "the page cannot play {}: it has no control for one of its slots",
            puzzle.genre.name
        ))
    })?;
    let (shape, layout) = (scene.tiles.shape(), Layout::new(&scene));
    let mut slot_of = Grid::filled(shape, None);
    for (index, slot) in slots.iter().enumerate().filter(|own| !is_edge(own.1)) {
        scene.cells_of(slot.place).into_iter().for_each(|cell| slot_of[cell] = Some(index));
    }
    let clues = spoken::clues(&scene);
    let cell = |cell: Cell| {
        let Frame { x, y, width, height } = layout.tile(cell);
        json!({
            "row": cell.row, "col": cell.col, "x": x, "y": y, "width": width, "height": height,
            "slot": slot_of[cell], "clues": clues[cell],
            "is_outside": scene.tiles[cell].fill == Fill::Outside,
        })
    };
    let slot = |(index, slot @ &Slot { place, domain, given, .. }): (usize, &Slot)| {
        let cells = scene.cells_of(place).into_iter().map(|cell| shape.index(cell));
        let border =
            if let Place::Border(_, side) = place { Some(WAYS[side as usize]) } else { None };
        json!({
            "name": place.to_string(), "kind": kinds[index], "cells": cells.collect_vec(),
            "given": given, "border": border, "has_blank": view::has_blank(slot),
            "least": domain.values().start(), "most": domain.values().end(),
        })
    };
    let symbols = slots.iter().find(|slot| !is_edge(slot)).and_then(|slot| match slot.domain {
        Domain::Symbols(symbols) => Some(symbols.iter().map(|own| symbol(own)).collect_vec()),
        _ => None,
    });
    Ok(json!({
        "genre": puzzle.genre.name, "rules": puzzle.genre.summary(), "text": puzzle.text(), "source": source,
        "rows": shape.rows, "cols": shape.cols, "caption": scene.caption, "has_margins": scene.margins.is_some(),
        "width": layout.width, "height": layout.height, "is_brickwork": layout.is_brickwork,
        "symbols": symbols, "cells": shape.cells().map(cell).collect_vec(),
        "slots": slots.iter().enumerate().map(slot).collect_vec(),
        "layers": source.map_or(Vec::new(), |_| placing::layers(puzzle)),
    }))
}

fn is_edge(slot: &Slot) -> bool {
    matches!(slot.place, Place::Between(..) | Place::Border(..))
}

/// How the page lets a player fill a slot, if it can. What is written is a number, and what is drawn is a symbol.
fn kind(slot: &Slot) -> Option<&'static str> {
    let is_written = |own: &&Symbol| own.glyph == Glyph::Word;
    Some(match (slot.place, slot.domain) {
        (Place::Row { .. }, _) => "pick",
        (Place::Cell(_) | Place::Letter(_), Domain::Number { .. }) => "number",
        (Place::Cell(_), Domain::Shade) => "shade",
        (Place::Cell(_), Domain::Symbols([blank, _])) if blank.word == "." => "shade",
        (Place::Cell(_), Domain::Symbols([_, rest @ ..])) if rest.iter().all(is_written) => {
            "number"
        }
        (Place::Cell(_), Domain::Symbols(_)) => "symbol",
        (_, Domain::Fence) => "fence",
        (Place::Between(..), Domain::Line) => "line",
        (Place::Between(..), Domain::Number { .. }) => "bridge",
        (Place::Between(..), _) => "wall",
        _ => return None,
    })
}

fn symbol(symbol: &Symbol) -> Json {
    let picture = match symbol.glyph {
        _ if symbol.word == "." => "•".into(),
        _ => symbol.printed(),
    };
    let name = if symbol.noun() == "." { "empty" } else { symbol.noun() };
    json!({ "word": symbol.word, "name": name, "picture": picture })
}
