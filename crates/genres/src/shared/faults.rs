//! What the rule checkers share: plain searches of a finished board.

use itertools::Itertools;
use pencilsat_puzzle::{
    Board, Cell, Clue, DRAWN, Grid, Joins, Monotonicity, SHADED, Shape, Value, Violation, words,
};

/// The parts that the board falls into if neighbours are connected where they are `joined`, in
/// the reading order of their first cells.
pub fn parts(shape: Shape, joined: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut parts = Vec::new();
    Joins::new(shape, |_, a, b| joined(a, b))
        .for_each_part(|_| true, |part| parts.push(part.cells()));
    parts
}

pub fn shaded(shape: Shape, answer: &[Value]) -> Grid<bool> {
    Grid::new(shape, answer.iter().map(|&value| value == SHADED).collect())
}

/// Shaded cells that share an edge, and unshaded cells that are cut off.
pub fn of_sparse_shading(shaded: &Grid<bool>) -> Vec<Violation> {
    let (shape, mut broken) = (shaded.shape(), Vec::new());
    let joins = Joins::new(shape, |_, a, b| {
        if shaded[a] & shaded[b] {
            broken.push(Violation::new(
                "shaded-neighbours",
                "two shaded cells share an edge",
                [a, b],
            ));
        }
        !shaded[a] & !shaded[b]
    });
    let message = "some unshaded cells are cut off from the rest";
    let areas = joins.strays(|index| !shaded.values()[index]);
    broken.extend(areas.into_iter().map(|area| Violation::new("split-unshaded", message, area)));
    // To shade a part that is cut off would be to shade a neighbour of what cuts it off.
    broken.into_iter().map(|fault| fault.lasting(Monotonicity::Upwards)).collect()
}

/// The lines of an answer that has a slot between each two neighbours.
pub fn lines(shape: Shape, answer: &[Value]) -> Joins {
    Joins::new(shape, |edge, _, _| answer[edge] == DRAWN)
}

/// All that keeps the lines from being one loop, and what `at` finds in each cell that is no loose end or branch.
pub fn of_loop(lines: &Joins, at: impl Fn(Cell) -> Option<Violation>) -> Vec<Violation> {
    let (shape, mut broken) = (lines.shape(), Vec::new());
    for cell in shape.cells() {
        let fault = match lines.degree(cell) {
            degree if degree & !2 == 0 => at(cell),
            1 => Some(Violation::new("loose-end", "the line ends", [cell])),
            _ => Some(
                Violation::new("branch", "the line branches or crosses itself", [cell])
                    .lasting(Monotonicity::Upwards),
            ),
        };
        if let Some(fault) = fault {
            broken.push(fault);
        }
    }
    let is_on_a_line = |index: usize| lines.has_any(index);
    if !(0..shape.area()).any(is_on_a_line) {
        broken.push(Violation::new("no-loop", "there is no loop", []));
    }
    let apart = |line| Violation::new("several-loops", "a line is apart from the rest", line);
    broken.extend(lines.strays(is_on_a_line).into_iter().map(apart));
    if broken.is_empty() {
        return broken;
    }
    // Once a loop is closed, any further line is one too many.
    lines.for_each_part(is_on_a_line, |line| {
        if line.cells().into_iter().all(|cell| lines.degree(cell) == 2) {
            broken.iter_mut().for_each(|fault| fault.lasts = Monotonicity::Upwards);
        }
    });
    broken
}

/// What cannot mend a `total` that a clue does not allow.
pub fn missed_by(clue: Clue, total: usize) -> Monotonicity {
    Monotonicity::of_total(total, clue.number().unwrap_or(total))
}

/// Adds each number that stands in more than one of the cells, which make up `group`.
#[inline]
pub fn repeats(
    group: &str,
    cells: impl Iterator<Item = (usize, Cell)> + Clone,
    broken: &mut Vec<Violation>,
) {
    // Numbers that differ in their last six bits differ, which spares nearly all sorting.
    let (_, twice) = cells.clone().fold((0u64, 0), |(once, twice), (number, _)| {
        (once | 1 << (number % 64), twice | once & 1 << (number % 64))
    });
    if twice == 0 {
        return;
    }
    let sorted = cells.sorted_by_key(|&(number, _)| number).collect_vec();
    for same in sorted.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() > 1) {
        let message = format!("{group} repeats the number {}", same[0].0);
        broken.push(Violation::new("repeated-number", message, same.iter().map(|&(_, cell)| cell)));
    }
}

/// The same for each row and each column.
#[inline]
pub fn repeats_in_lines(
    shape: Shape,
    number: impl Fn(Cell) -> Option<usize>,
    broken: &mut Vec<Violation>,
) {
    let numbered = |cell: Cell| Some((number(cell)?, cell));
    for row in 0..shape.rows {
        repeats(
            "the row",
            (0..shape.cols).map(|col| Cell { row, col }).filter_map(numbered),
            broken,
        );
    }
    for col in 0..shape.cols {
        repeats(
            "the column",
            (0..shape.rows).map(|row| Cell { row, col }).filter_map(numbered),
            broken,
        );
    }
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
    repeats("the board", cells.map(|(cell, _, value)| (value.into(), cell)), &mut broken);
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
