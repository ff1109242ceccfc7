//! The rule checker: flood fills over the finished grid.

use pencilsat_puzzle::{Cell, Grid, SHADED, Value, Violation};

use crate::board::Clue;

pub fn check(clues: &Grid<Clue>, answer: &[Value]) -> Vec<Violation> {
    let shape = clues.shape();
    let shaded = Grid::new(shape, answer.iter().map(|&value| value == SHADED).collect());
    let mut broken = Vec::new();
    let mut report = |rule, message: String, cells: &[Cell]| {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        broken.push(Violation { rule, message, cells });
    };

    for (cell, clue) in clues.iter().filter(|&(cell, &clue)| clue != Clue::None && shaded[cell]) {
        report("shaded-clue", format!("the clue {clue} is shaded"), &[cell]);
    }
    for square in shape.squares().filter(|square| square.iter().all(|&cell| shaded[cell])) {
        report("pool", "the sea has a 2x2 block".into(), &square);
    }

    let (mut seen, mut area, mut seas) = (Grid::filled(shape, false), Vec::new(), Vec::new());
    for start in shape.cells() {
        if seen[start] {
            continue;
        }
        flood(&shaded, start, &mut seen, &mut area);
        if shaded[start] {
            seas.push(area.clone());
            continue;
        }
        let mut inside = area.iter().map(|&cell| clues[cell]).filter(|&clue| clue != Clue::None);
        match (inside.next(), inside.count()) {
            (None, _) => report("no-clue", "an island has no clue".into(), &area),
            (Some(Clue::Size(size)), 0) if size as usize != area.len() => {
                report(
                    "wrong-size",
                    format!("the island of the clue {size} has size {}", area.len()),
                    &area,
                );
            }
            (_, 0) => {}
            (_, more) => {
                report("several-clues", format!("an island has {} clues", more + 1), &area)
            }
        }
    }

    seas.sort_by_key(|sea| std::cmp::Reverse(sea.len()));
    for sea in seas.iter().skip(1) {
        report("split-sea", "a part of the sea is cut off from the rest".into(), sea);
    }
    broken
}

/// Collects in `area` the cells of one colour that are connected to `start`.
fn flood(shaded: &Grid<bool>, start: Cell, seen: &mut Grid<bool>, area: &mut Vec<Cell>) {
    area.clear();
    area.push(start);
    seen[start] = true;
    let mut done = 0;
    while let Some(&cell) = area.get(done) {
        done += 1;
        for next in shaded.shape().neighbours(cell) {
            if shaded[next] == shaded[start] && !std::mem::replace(&mut seen[next], true) {
                area.push(next);
            }
        }
    }
}
