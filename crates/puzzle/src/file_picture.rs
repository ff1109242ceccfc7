//! How the puzzles of a rule file are drawn, which follows from the looks that it gives its layers.

use pencilsat_board::{Board, Cell, Clue, Domain, Glyph, Grid, Place, Site, Slot, Value};
use pencilsat_draw::{Fill, Label, PathStyle, Ruling, Scene, Side, Tile};
use pencilsat_rules::{ClueLayer, Compiled, Declared};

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
        regions(&mut scene, board, rooms.are_cages);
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
            (Site::Paths, _) => further.for_each(|(cells, _)| draw(&mut scene, look, cells)),
            (Site::Margins, _) => {}
        }
    }
    scene.fill_in(slots, values);
    compiled.drawn.iter().for_each(|(look, cells)| draw(&mut scene, look, cells));
    // A cell that is left out of an answer in cells is no part of the board.
    if slot_of.values().iter().any(Option::is_some) {
        slot_of
            .iter()
            .filter(|own| own.1.is_none())
            .for_each(|(cell, _)| scene.tiles[cell].fill = Fill::Blocked);
    }
    scene
}

fn regions(scene: &mut Scene, board: &Board, are_cages: bool) {
    for cell in board.shape().cells() {
        let (tile, is_within) = (&mut scene.tiles[cell], board.region_of(cell).is_some());
        (tile.caged, tile.is_tinted) = (are_cages && is_within, !are_cages && !is_within);
    }
    for (a, b) in board.shape().edges().filter(|_| are_cages) {
        let side = scene.side(a, b);
        side.cage = std::mem::take(&mut side.wall);
    }
}

/// Unless the file says otherwise, `#` is a black cell, and a clue that does not give its cell's entry is small print beside it.
fn in_cell(tile: &mut Tile, clue: Clue, layer: &ClueLayer, slot: Option<&Slot>) {
    if matches!(clue, Clue::Empty | Clue::Black { .. }) {
        return;
    }
    let (word, own) = (clue.to_string(), Tile::of(clue));
    let is_entry = |slot: &Slot| {
        slot.given
            .is_some_and(|given| word == "#" || [".", &word].contains(&&*slot.domain.word(given)))
    };
    let is_beside = slot.is_some_and(|slot| slot.domain != Domain::Shade && !is_entry(slot));
    if layer.look == "corner" || layer.look.is_empty() && is_beside {
        tile.note = Some(own.label.text());
        if layer.name.is_empty() {
            tile.label = Label::None;
        }
        return;
    }
    let is_plain_black = word == "#" && own.fill == Fill::Blank;
    tile.label = if is_plain_black { Label::Clue(String::new()) } else { own.label };
    tile.is_circled = layer.look == "circle";
    tile.fill = match layer.look {
        "black" => Fill::Shaded,
        "grey" => Fill::Blocked,
        _ if is_plain_black => Fill::Blocked,
        _ => own.fill,
    };
}

fn draw(scene: &mut Scene, look: &str, cells: &[Cell]) {
    match PathStyle::ALL.iter().find(|style| style.0 == look) {
        Some(&(_, style)) => scene.paths.push((style, cells.into())),
        None if look == "grey" => cells.iter().for_each(|&cell| scene.tiles[cell].is_tinted = true),
        None if look == "areas" => {
            // A blank puzzle has no walls, not even between its givens.
            let is_begun =
                scene.tiles.values().iter().any(|tile| matches!(tile.label, Label::Entry(_)));
            let texts =
                scene.tiles.map(|tile| if is_begun { tile.label.text() } else { String::new() });
            for (a, b) in cells
                .iter()
                .flat_map(|&cell| texts.shape().neighbours(cell).map(move |next| (cell, next)))
            {
                if texts[a] != texts[b] && [a, b].iter().all(|&own| !texts[own].is_empty()) {
                    *scene.side(a, b) = Side { wall: true, is_entry: true, ..Side::default() };
                }
            }
        }
        None => {
            let (shape, members): (_, std::collections::HashSet<_>) =
                (scene.tiles.shape(), cells.iter().collect());
            for &cell in cells {
                shape
                    .neighbours(cell)
                    .filter(|next| !members.contains(next))
                    .for_each(|next| scene.side(cell, next).wall = true);
            }
        }
    }
}
