//! What is printed in and around each cell, for a screen reader.

use itertools::Itertools;
use pencilsat_puzzle::{Cell, Direction, Fill, Grid, Label, Ring, Scene};

const BESIDE: [&str; 4] = ["above", "right", "below", "left"];

pub fn clues(scene: &Scene) -> Grid<String> {
    let shape = scene.tiles.shape();
    let mut words = Grid::from_fn(shape, |cell| in_cell(scene, cell));
    for (&point, label) in &scene.points {
        for cell in shape.cells_at(point) {
            let (level, side) =
                (["top", "bottom"][point.row - cell.row], ["left", "right"][point.col - cell.col]);
            words[cell].push(format!("{} at the {level} {side}", named(label)));
        }
    }
    for (&(a, b), label) in &scene.edges {
        let (ahead, behind) = if a.row == b.row { ("right", "left") } else { ("below", "above") };
        words[a].push(format!("{} {ahead}", named(label)));
        words[b].push(format!("{} {behind}", named(label)));
    }
    for (number, (style, cells)) in (1..).zip(&scene.paths) {
        for (place, &cell) in (1..).zip(cells) {
            words[cell].push(format!("cell {place} of {} {number}", style.name()));
        }
    }
    words.map(|own| own.join(", "))
}

fn named(label: &Label) -> String {
    match label {
        Label::Symbol { symbol, .. } => symbol.noun().into(),
        _ => format!("clue {}", label.text()),
    }
}

fn in_cell(scene: &Scene, cell: Cell) -> Vec<String> {
    let tile = &scene.tiles[cell];
    let mut words = match (&tile.label, tile.fill) {
        (Label::Clue(clue), _) if clue.is_empty() => {
            Vec::from_iter((tile.ring == Ring::None).then(|| "black".into()))
        }
        (&Label::Split { down, across }, _) => [(down, "down"), (across, "across")]
            .into_iter()
            .filter_map(|(sum, way)| Some(format!("{} {way}", sum?)))
            .collect(),
        (Label::Clue(_) | Label::Symbol { .. } | Label::Arrow(..) | Label::List(_), _) => {
            vec![named(&tile.label)]
        }
        (_, Fill::Blocked | Fill::Shaded) => vec!["black".into()],
        (_, Fill::Hole) => vec!["no part of the board".into()],
        _ => Vec::new(),
    };
    let ring =
        [None, Some("white circle"), Some("grey circle"), Some("black circle")][tile.ring as usize];
    words.extend(ring.into_iter().chain(tile.is_tinted.then_some("grey")).map(String::from));
    for (side, name) in [
        (Direction::Left, "row clue"),
        (Direction::Up, "column clue"),
        (Direction::Right, "clue on the right"),
        (Direction::Down, "clue at the bottom"),
    ] {
        let line = if (side as usize).is_multiple_of(2) { cell.col } else { cell.row };
        let clues = scene.margins.as_ref().and_then(|own| own.side(side).get(line));
        words.extend(
            clues
                .filter(|own| !own.is_empty())
                .map(|own| format!("{name} {}", own.iter().format(" "))),
        );
    }
    words.extend(tile.note.iter().map(|note| match tile.caged {
        true => format!("cage sum {note}"),
        false if note.starts_with(char::is_alphabetic) => format!("letter {note}"),
        false => format!("clue {note}"),
    }));
    for (way, name) in Direction::ALL.into_iter().zip(BESIDE) {
        let Some(next) = scene.tiles.shape().next(cell, way) else { continue };
        let side = scene.between(cell, next);
        words.extend(side.wall.then(|| format!("border {name}")));
        words.extend(side.cage.then(|| format!("cage ends {name}")));
    }
    words
}
