//! Slitherlink: draw one loop along the grid's lines. It is not empty, and never touches itself. A number counts the sides
//! of its cell that are on the loop.
//!
//! ```text
//! Σ drawn(s) = n      over the four sides s of each number n
//! ```
//!
//! The rest is a [`SingleLoop`] through the cells' corners.

mod generate;
mod notation;
mod surroundings;
mod techniques;

use pencilsat_puzzle::constraints::{SingleLoop, Tabled};
use pencilsat_puzzle::{
    Board, Cell, Clue, DRAWN, Encoding, Fact, Genre, Model, Origin, Shape, Slot, Value, Violation,
    words,
};

use crate::shared::faults;

pub static SLITHERLINK: Genre =
    Genre::beside_file("slitherlink", |board| Slot::along_lines(board.shape()), model, check)
        .written_as(notation::NOTATION)
        .with_encodings(&[Encoding::compact("has one variable for each side of a cell")])
        .with_techniques(techniques::add)
        .with_generator(&generate::GENERATOR)
        .erased_as(Clue::Empty)
        .samples(&["3 .\n. 2", "3 3 .", ". 1\n? .", "3 3\n. .", "0 0", "."]);

/// The corners of a cell, clockwise from the top left.
fn corners(Cell { row, col }: Cell) -> [Cell; 4] {
    [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, right)| Cell { row: row + down, col: col + right })
}

/// Its sides, clockwise from the top.
fn sides(shape: Shape, cell: Cell) -> [Fact; 4] {
    let corners = corners(cell);
    std::array::from_fn(|side| Fact::drawn(shape.corners(), corners[side], corners[(side + 1) % 4]))
}

fn numbers(board: &Board) -> impl Iterator<Item = (Cell, usize)> {
    board.clues().filter_map(|(cell, clue)| Some((cell, clue.number()?)))
}

fn model(board: &Board, model: &mut Model) {
    let shape = board.shape();
    if model.is_for_search() {
        let groups = numbers(board)
            .map(|(cell, number)| (surroundings::links(shape, cell), surroundings::table(number)));
        model.add(Origin::new("number", "a number"), Tabled::new(groups.collect()));
        // These patterns save the search many conflicts.
        model.clauses(
            Origin::new("", ""),
            "",
            techniques::threes(board).flat_map(|(_, facts, _)| facts).map(|fact| [fact]),
        );
    } else {
        for (cell, number) in numbers(board) {
            let name = Origin::new("number", "the {number} at {cell}").number(number).at(cell);
            model.count(name, "lines", sides(shape, cell), number..=number);
        }
    }
    model.add(Origin::new("one-loop", "the loop"), SingleLoop::along_lines(shape));
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let (shape, points) = (board.shape(), board.shape().corners());
    let at_cells = |fault: Violation| {
        let cells = fault.cells.iter().flat_map(|&point| shape.cells_at(point));
        Violation::new(fault.rule, fault.message.clone(), cells).lasting(fault.lasts)
    };
    let mut broken: Vec<_> = faults::of_loop(&faults::lines(points, answer), |_| None)
        .into_iter()
        .map(at_cells)
        .collect();
    for (cell, number) in numbers(board) {
        let [a, b, c, d] = corners(cell);
        let drawn = [(a, b), (d, c), (a, d), (b, c)]
            .iter()
            .filter(|&&(from, to)| answer[points.edge_index(from, to)] == DRAWN)
            .count();
        if drawn != number {
            let message =
                format!("a clue calls for {}, but has {drawn}", words::count(number, "lines"));
            broken.push(
                Violation::new("wrong-count", message, [cell])
                    .lasting(faults::missed_by(board[cell], drawn)),
            );
        }
    }
    broken
}
