//! Magic square: the numbers 1 to n² once each, with one sum in all rows, columns and both
//! diagonals.
//!
//! The n rows together hold every number, so that sum is n(n² + 1)/2.

use pencilsat_puzzle::read::Notation;
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::{
    Board, Cell, Clue, Document, Domain, Encoding, Genre, Model, Monotonicity, Origin, ParseError,
    Slot, Token, Value, Violation,
};

use crate::shared::{faults, numbers};

pub static MAGIC_SQUARE: Genre = Genre::beside_file("magic-square", slots, model, check)
    .written_as(Notation { extensions: &["magic"], parse, ..numbers::SQUARE })
    .with_encodings(&[Encoding::compact("adds up each line")])
    .erased_as(Clue::Empty)
    .samples(&["4 . .\n. 5 .\n. 1 .", ". 9 .\n. 5 .\n. . .", ". .\n. 1", "."]);

/// The answer alone takes n⁴ variables.
const MAX_ROWS: usize = 32;

fn parse(document: &mut Document, _: &Notation) -> Result<Board, ParseError> {
    let tokens = numbers::square(document, MAX_ROWS)?;
    let kinds = ClueKinds::givens(1..=tokens.shape().area());
    let read = |token: Token| match kinds.read(token) {
        Err(cause) if token.text.parse::<i64>().is_ok() => {
            Err(format!("{cause}: a magic square of other numbers is not implemented"))
        }
        given => given,
    };
    document.read(&tokens, read).map(Board::new)
}

fn slots(board: &Board) -> Vec<Slot> {
    Slot::filling(board, Domain::Number { min: 1, max: board.shape().area() as Value })
}

fn model(board: &Board, model: &mut Model) {
    let n = board.shape().rows;
    model.all_different(Origin::new("no-repeat", "the square"), 0..n * n);
    let rows =
        (0..n).map(|row| (Origin::new("row-sum", "row {number}").number(row + 1), row * n, 1));
    let columns =
        (0..n).map(|col| (Origin::new("column-sum", "column {number}").number(col + 1), col, n));
    let diagonals = [
        (Origin::new("diagonal-sum", "the falling diagonal"), 0, n + 1),
        (Origin::new("diagonal-sum", "the rising diagonal"), n - 1, n - 1),
    ];
    for (line, first, stride) in rows.chain(columns).chain(diagonals) {
        model.sum(line, (0..n).map(|i| (first + i * stride, 1)), (n * (n * n + 1) / 2) as i64);
    }
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let shape = board.shape();
    let mut broken = faults::of_permutation(faults::filled(&board.cells, answer));
    let wanted = (1..=shape.area()).sum::<usize>() / shape.rows;
    let falling = shape.cells().filter(|cell| cell.row == cell.col).collect();
    let rising = shape.cells().filter(|cell| cell.row + cell.col + 1 == shape.rows).collect();
    let lines = shape.lines().map(|line| (faults::line_name(&line), line));
    for (name, line) in lines.chain([falling, rising].map(|line| ("the diagonal", line))) {
        let number = |&cell: &Cell| usize::from(answer[shape.index(cell)]);
        let total: usize = line.iter().map(number).sum();
        if total != wanted {
            let message = format!("{name} adds up to {total}, not {wanted}");
            let lasts = Monotonicity::of_total(total, wanted);
            broken.push(Violation::new("wrong-sum", message, line).lasting(lasts));
        }
    }
    broken
}
