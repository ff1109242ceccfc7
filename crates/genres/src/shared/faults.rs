//! What the rule checkers share: plain searches of a finished board.

use itertools::Itertools;
use pencilsat_puzzle::{
    Board, Cell, Clue, DRAWN, Grid, Monotonicity, SHADED, Shape, Value, Violation, words,
};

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
    broken.into_iter().map(|fault| fault.lasting(Monotonicity::Upwards)).collect()
}

/// The neighbours to which a line leads from a cell.
pub fn links(shape: Shape, answer: &[Value], cell: Cell) -> impl Iterator<Item = Cell> + Clone {
    shape.neighbours(cell).filter(move |&next| answer[shape.edge_index(cell, next)] == DRAWN)
}

/// All that keeps the lines from being one loop, and what `at` finds in each cell that is no loose end or branch.
pub fn of_loop(
    shape: Shape,
    answer: &[Value],
    at: impl Fn(Cell) -> Option<Violation>,
) -> Vec<Violation> {
    let degree = Grid::from_fn(shape, |cell| links(shape, answer, cell).count());
    let in_cell = |cell| match degree[cell] {
        1 => Some(Violation::new("loose-end", "the line ends", [cell])),
        3.. => Some(
            Violation::new("branch", "the line branches or crosses itself", [cell])
                .lasting(Monotonicity::Upwards),
        ),
        _ => at(cell),
    };
    let mut broken = shape.cells().filter_map(in_cell).collect_vec();
    let mut lines = parts(shape, |a, b| answer[shape.edge_index(a, b)] == DRAWN);
    lines.retain(|line| line.len() > 1);
    if lines.is_empty() {
        broken.push(Violation::new("no-loop", "there is no loop", []));
    }
    let is_closed = lines.iter().any(|line| line.iter().all(|&cell| degree[cell] == 2));
    broken.extend(
        strays(lines)
            .map(|line| Violation::new("several-loops", "a line is apart from the rest", line)),
    );
    // Once a loop is closed, any further line is one too many.
    if is_closed {
        broken.iter_mut().for_each(|fault| fault.lasts = Monotonicity::Upwards);
    }
    broken
}

/// What cannot mend a `total` that a clue does not allow.
pub fn missed_by(clue: Clue, total: usize) -> Monotonicity {
    Monotonicity::of_total(total, clue.number().unwrap_or(total))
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

/// A fault if `clue` is a number, and not that of the `cells` that are `marked`.
pub fn of_count(
    name: &str,
    clue: Clue,
    counted: &str,
    cells: impl Iterator<Item = Cell> + Clone,
    marked: &Grid<bool>,
) -> Option<Violation> {
    let found = cells.clone().filter(|&cell| marked[cell]).count();
    let violation = || {
        Violation::new(
            "wrong-count",
            format!(
                "{name} calls for {}, but has {found}",
                words::count(clue.number().unwrap_or(0), counted)
            ),
            cells,
        )
    };
    (!clue.allows(found)).then(|| violation().lasting(missed_by(clue, found)))
}

/// The same for each number in a cell and the cells `around` it, and any mark on a clue.
pub fn of_numbers<I: Iterator<Item = Cell> + Clone>(
    board: &Board,
    counted: &str,
    around: fn(Shape, Cell) -> I,
    marked: &Grid<bool>,
) -> Vec<Violation> {
    let fault = |(cell, clue): (Cell, Clue)| match marked[cell] {
        true => Some(
            Violation::new(
                "marked-clue",
                format!("{counted} cannot share a cell with a clue"),
                [cell],
            )
            .lasting(Monotonicity::Upwards),
        ),
        false => of_count(
            "a clue",
            clue,
            counted,
            [cell].into_iter().chain(around(board.shape(), cell)),
            marked,
        ),
    };
    board.clues().filter_map(fault).collect()
}
