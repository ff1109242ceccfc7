//! How the puzzles of a rule file are drawn, which follows from the looks that it gives its layers.

use std::collections::HashSet;

use pencilsat_board::{
    Board, Cell, Clue, Direction, Domain, Glyph, Grid, Place, Site, Slot, Symbol, Value,
};
use pencilsat_draw::{Fill, Label, PathStyle, Ring, Ruling, Scene, Side, Tile};
use pencilsat_rules::{ClueLayer, Compiled, Declared, Drawn};

pub fn scene(
    board: &Board,
    slots: &[Slot],
    declared: &Declared,
    compiled: &Compiled,
    values: impl IntoIterator<Item = Option<Value>>,
) -> Scene {
    let mut scene = Scene::new(board, slots);
    let mut slot_of = Grid::filled(board.shape(), None);
    for slot in slots {
        if let Place::Cell(cell) = slot.place {
            slot_of[cell] = Some(slot);
        }
        // Triangles and diagonals need no heavy grid.
        if matches!(slot.domain, Domain::Symbols(symbols) if symbols.iter().any(|own| matches!(own.glyph, Glyph::Triangle(_) | Glyph::Slash)))
        {
            scene.ruling = Ruling::Optional;
        }
    }
    if let Some(rooms) = declared.regions {
        regions(&mut scene, board, rooms.are_cages, |cell| slot_of[cell].is_none());
    }
    for layer @ &ClueLayer { name, site, look, .. } in &declared.layers {
        let further = board.layers.iter().filter(|own| own.name == name).flat_map(|own| &own.clues);
        match (site, if name.is_empty() { Some(&board.cells) } else { board.givens.as_ref() }) {
            (Site::Cells, Some(grid)) if name.is_empty() || further.clone().next().is_none() => {
                grid.iter().for_each(|(cell, &clue)| {
                    in_cell(&mut scene.tiles[cell], clue, layer, slot_of[cell])
                })
            }
            (Site::Cells, _) => further.for_each(|(at, clue)| {
                in_cell(&mut scene.tiles[at[0]], *clue, layer, slot_of[at[0]])
            }),
            (Site::Points, _) => {
                scene.points.extend(further.map(|(at, clue)| (at[0], Tile::of(*clue).label)))
            }
            (Site::Edges, _) => scene
                .edges
                .extend(further.map(|(at, clue)| ((at[0], at[1]), Tile::of(*clue).label))),
            (Site::Paths, _) => further.for_each(|(cells, _)| draw(&mut scene, look, cells, "")),
            (Site::Margins, _) => {}
        }
    }
    scene.fill_in(slots, values);
    for Drawn { look, cells, text } in &compiled.drawn {
        draw(&mut scene, look, cells, text);
    }
    let has_cells = slot_of.values().iter().any(Option::is_some);
    // Shading may have a picture of its own.
    let shade = declared.symbols.iter().find(|own| own.word == "#" && own.glyph == Glyph::Disc);
    for (cell, slot) in slot_of.iter() {
        let tile = &mut scene.tiles[cell];
        match (slot, tile.fill, shade) {
            // A cell that is left out of an answer in cells is no part of the board.
            (None, Fill::Blank, _) if has_cells => {
                tile.fill = if tile.label == Label::None { Fill::Hole } else { Fill::Blocked }
            }
            (Some(_), Fill::Shaded, Some(symbol)) => {
                (tile.fill, tile.label) = (Fill::Blank, Label::Symbol { symbol, is_entry: true })
            }
            _ => {}
        }
    }
    for (a, b) in board.shape().edges() {
        if scene.tiles[a].fill == Fill::Hole && scene.tiles[b].fill == Fill::Hole {
            *scene.side(a, b) = Side::default();
        }
    }
    scene
}

fn regions(scene: &mut Scene, board: &Board, are_cages: bool, has_no_slot: impl Fn(Cell) -> bool) {
    for cell in board.shape().cells() {
        let (tile, is_within) = (&mut scene.tiles[cell], board.region_of(cell).is_some());
        tile.caged = are_cages && is_within;
        if !are_cages && !is_within && has_no_slot(cell) {
            (tile.fill, tile.label) = (Fill::Hole, Label::None);
        }
        tile.is_tinted = !are_cages && !is_within && !has_no_slot(cell);
    }
    for (a, b) in board.shape().edges().filter(|_| are_cages) {
        let side = scene.side(a, b);
        *side = Side { cage: side.wall, ..Side::default() };
    }
}

/// Unless the file says otherwise, `#` is a black cell, and a clue that does not give its cell's entry is small print beside it.
fn in_cell(tile: &mut Tile, clue: Clue, layer: &ClueLayer, slot: Option<&Slot>) {
    if matches!(clue, Clue::Empty | Clue::Black { .. }) {
        return;
    }
    if layer.look == "hidden" {
        (tile.fill, tile.label) =
            (Fill::Blank, if layer.name.is_empty() { Label::None } else { tile.label.clone() });
        return;
    }
    let (word, own) = (clue.to_string(), Tile::of(clue));
    let is_entry = |slot: &Slot| {
        slot.given
            .is_some_and(|given| word == "#" || [".", &word].contains(&&*slot.domain.word(given)))
    };
    let is_beside = slot.is_some_and(|slot| {
        slot.domain != Domain::Shade && own.fill == Fill::Blank && !is_entry(slot)
    });
    if layer.look == "corner" || layer.look.is_empty() && is_beside {
        tile.note = Some(own.label.text());
        if layer.name.is_empty() {
            tile.label = Label::None;
        }
        return;
    }
    let is_plain_black = word == "#" && own.fill == Fill::Blank;
    let glyph = if let Clue::Symbol(symbol) = clue { symbol.glyph } else { Glyph::Word };
    tile.ring = match (layer.look, glyph) {
        ("circle", Glyph::Disc) => Ring::Black,
        ("circle", Glyph::Circle | Glyph::Word | Glyph::Sign(_)) if own.ring == Ring::None => {
            Ring::White
        }
        _ => own.ring,
    };
    let is_ring = layer.look == "circle" && matches!(glyph, Glyph::Circle | Glyph::Disc);
    tile.label = if is_plain_black || is_ring { Label::Clue(String::new()) } else { own.label };
    tile.fill = match layer.look {
        "black" => Fill::Shaded,
        "grey" => Fill::Blocked,
        _ if is_plain_black => Fill::Blocked,
        _ => own.fill,
    };
}

fn draw(scene: &mut Scene, look: &str, cells: &[Cell], text: &str) {
    if let Some(&(_, style)) = PathStyle::ALL.iter().find(|style| style.0 == look) {
        return scene.paths.push((style, cells.into()));
    }
    match look {
        "caption" => scene.caption = Some(text.into()),
        "areas" => areas(scene, cells),
        "dot" | "black dot" => dot(scene, cells, if look == "dot" { &RINGLET } else { &DOT }),
        "wall" => cells
            .windows(2)
            .for_each(|ends| wall(scene, ends[0].min(ends[1]), ends[0].max(ends[1]))),
        "outline" => {
            let (shape, members): (_, HashSet<_>) = (scene.tiles.shape(), cells.iter().collect());
            for &cell in cells {
                for next in shape.neighbours(cell).filter(|next| !members.contains(next)) {
                    let side = scene.side(cell, next);
                    (side.wall, side.is_printed) = (true, true);
                }
            }
        }
        _ => cells.iter().for_each(|&cell| in_tile(&mut scene.tiles[cell], look, text)),
    }
}

/// An arrow at the end of the text is drawn beside the rest.
fn in_tile(tile: &mut Tile, look: &str, text: &str) {
    match look {
        "grey" => tile.is_tinted = true,
        "black" => tile.fill = Fill::Shaded,
        "blank" => (tile.fill, tile.label) = (Fill::Hole, Label::None),
        "circle" => tile.ring = Ring::White,
        "grey circle" => tile.ring = Ring::Grey,
        _ => {}
    }
    let pointing =
        |way| Some(Label::Arrow(text.strip_suffix(Glyph::Arrow(way).character()?)?.into(), way));
    if !text.is_empty() {
        tile.label =
            Direction::ALL.into_iter().find_map(pointing).unwrap_or(Label::Clue(text.into()));
    }
}

static RINGLET: Symbol = Symbol { glyph: Glyph::Ringlet, ..Symbol::new("o", "a dot") };
static DOT: Symbol = Symbol { glyph: Glyph::Dot, ..Symbol::new("*", "a dot") };

/// In the middle of a cell, of two neighbours, or of a block of four.
fn dot(scene: &mut Scene, cells: &[Cell], symbol: &'static Symbol) {
    let Some((&first, &last)) = cells.iter().min().zip(cells.iter().max()) else { return };
    let label = Label::Symbol { symbol, is_entry: false };
    match (last.row - first.row, last.col.wrapping_sub(first.col)) {
        (0, 0) => scene.tiles[first].label = label,
        (0, 1) | (1, 0) => drop(scene.edges.insert((first, last), label)),
        _ => drop(scene.points.insert(last, label)),
    }
}

/// Between two points that are neighbours.
fn wall(scene: &mut Scene, from: Cell, to: Cell) {
    let shape = scene.tiles.shape();
    let cells: Vec<_> =
        shape.cells_at(from).filter(|cell| shape.cells_at(to).any(|own| own == *cell)).collect();
    let near = if from.row == to.row { Direction::Up } else { Direction::Left };
    match cells[..] {
        _ if from.row != to.row && from.col != to.col => {}
        [a, b] => *scene.side(a, b) = Side::WALL,
        [only] if !scene.border.is_empty() => {
            scene
                .border
                .insert((only, if only == from { near } else { near.opposite() }), Side::WALL);
        }
        _ => {}
    }
}

/// Walls between different entries. A blank puzzle has none, not even between its givens.
fn areas(scene: &mut Scene, cells: &[Cell]) {
    let is_begun = scene.tiles.values().iter().any(|tile| matches!(tile.label, Label::Entry(_)));
    let texts = scene.tiles.map(|tile| if is_begun { tile.label.text() } else { String::new() });
    for (a, b) in
        cells.iter().flat_map(|&cell| texts.shape().neighbours(cell).map(move |next| (cell, next)))
    {
        if texts[a] != texts[b] && [a, b].iter().all(|&own| !texts[own].is_empty()) {
            *scene.side(a, b) = Side { wall: true, is_entry: true, ..Side::default() };
        }
    }
}
