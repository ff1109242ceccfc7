//! What the rule checkers share: plain searches of a finished board.

use itertools::Itertools;
use pencilsat_puzzle::{Cell, Grid, Lasts, SHADED, Shape, Value, Violation};

use super::clue::Clue;

/// The parts that the board falls into if neighbours are connected where they are `joined`, in
/// the reading order of their first cells.
pub fn parts(shape: Shape, joined: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let (mut seen, mut parts) = (Grid::filled(shape, false), Vec::new());
    for start in shape.cells() {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let (mut part, mut done) = (vec![start], 0);
        while let Some(&cell) = part.get(done) {
            done += 1;
            for next in shape.neighbours(cell) {
                if !seen[next] && joined(cell, next) {
                    seen[next] = true;
                    part.push(next);
                }
            }
        }
        parts.push(part);
    }
    parts
}

/// All parts but the largest.
pub fn strays(mut parts: Vec<Vec<Cell>>) -> impl Iterator<Item = Vec<Cell>> {
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    parts.into_iter().skip(1)
}

pub fn shaded(shape: Shape, answer: &[Value]) -> Grid<bool> {
    Grid::new(shape, answer.iter().map(|&value| value == SHADED).collect())
}

/// Shaded cells that share an edge, and unshaded cells that are cut off.
pub fn of_sparse_shading(shaded: &Grid<bool>) -> Vec<Violation> {
    let touching = shaded.shape().edges().filter(|&(a, b)| shaded[a] && shaded[b]);
    let mut broken = touching
        .map(|(a, b)| Violation::new("shaded-neighbours", "two shaded cells share an edge", [a, b]))
        .collect_vec();
    let mut areas = parts(shaded.shape(), |a, b| !shaded[a] && !shaded[b]);
    areas.retain(|area| !shaded[area[0]]);
    let message = "some unshaded cells are cut off from the rest";
    broken.extend(strays(areas).map(|area| Violation::new("split-unshaded", message, area)));
    // To shade a part that is cut off would be to shade a neighbour of what cuts it off.
    broken.into_iter().map(|fault| fault.lasting(Lasts::Upwards)).collect()
}

/// Each number that stands in more than one of the cells, which make up `group`.
pub fn repeats(group: &str, cells: impl IntoIterator<Item = (usize, Cell)>) -> Vec<Violation> {
    let sorted = cells.into_iter().sorted_unstable_by_key(|&(number, _)| number).collect_vec();
    let repeated = sorted.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1);
    let violation = |same: &[(usize, Cell)]| {
        let message = format!("{group} repeats the number {}", same[0].0);
        Violation::new("repeated-number", message, same.iter().map(|&(_, cell)| cell))
    };
    repeated.map(violation).collect()
}

/// The given numbers that an answer changes.
pub fn of_givens(cells: impl IntoIterator<Item = (Cell, Clue, Value)>) -> Vec<Violation> {
    let changed = cells.into_iter().filter(|&(_, given, value)| !given.allows(value.into()));
    let violation = |(cell, given, value)| {
        Violation::new("given-number", format!("the given number is {given}, not {value}"), [cell])
    };
    changed.map(violation).collect()
}

/// Changed givens and repeated numbers on a board that is to hold each number once.
pub fn of_permutation(cells: impl Iterator<Item = (Cell, Clue, Value)> + Clone) -> Vec<Violation> {
    let mut broken = of_givens(cells.clone());
    broken.extend(repeats("the board", cells.map(|(cell, _, value)| (value.into(), cell))));
    broken
}

/// Each cell of a grid with its clue and its value.
pub fn filled(
    clues: &Grid<Clue>,
    answer: &[Value],
) -> impl Iterator<Item = (Cell, Clue, Value)> + Clone {
    itertools::izip!(clues.shape().cells(), clues.values().iter().copied(), answer.iter().copied())
}

/// What to call a row or a column.
pub fn line_name(line: &[Cell]) -> &'static str {
    if line.iter().map(|cell| cell.row).all_equal() { "the row" } else { "the column" }
}
