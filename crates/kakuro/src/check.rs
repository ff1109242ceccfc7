//! The rule checker. It finds the runs for itself, so that a fault in the model's runs shows.

use pencilsat_puzzle::{Board, Cell, Clue, Monotonicity, Value, Violation};

pub fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    if is_right(board, answer) { Vec::new() } else { faults(board, answer) }
}

/// What is known of a run so far.
#[derive(Clone, Copy, Default)]
struct Tally {
    sum: Option<u32>,
    total: u32,
    seen: u32,
}

/// One pass, which does not stop to say what is wrong.
fn is_right(board: &Board, answer: &[Value]) -> bool {
    let (mut columns, mut digits) = (vec![Tally::default(); board.shape().cols], answer.iter());
    let is_met = |run: &Tally| run.sum.is_none_or(|sum| sum == run.total);
    let mut is_right = true;
    for squares in board.cells.rows() {
        let mut row = Tally::default();
        for (&square, column) in squares.iter().zip(&mut columns) {
            if let Clue::Black { down, across } = square {
                is_right &= is_met(&row) & is_met(column);
                (row, *column) = (
                    Tally { sum: across, ..Tally::default() },
                    Tally { sum: down, ..Tally::default() },
                );
            } else if let Some(&digit) = digits.next() {
                is_right &=
                    square.allows(digit.into()) & ((row.seen | column.seen) >> digit & 1 == 0);
                for run in [&mut row, column] {
                    (run.total, run.seen) = (run.total + u32::from(digit), run.seen | 1 << digit);
                }
            }
        }
        is_right &= is_met(&row);
    }
    is_right && columns.iter().all(is_met)
}

fn faults(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let (squares, mut values) = (&board.cells, answer.iter().copied());
    let digits = squares
        .map(|square| (!matches!(square, Clue::Black { .. })).then(|| values.next()).flatten());
    let (shape, mut broken) = (squares.shape(), Vec::new());
    for (cell, &square) in squares.iter() {
        let Some(digit) = digits[cell] else { continue };
        if let Some(given) = square.number().filter(|&given| given != digit.into()) {
            let message = format!("the given digit is {given}, not {digit}");
            broken.push(Violation::new("given-digit", message, [cell]));
        }
        for (way, rows, cols) in [("across", 0, 1), ("down", 1, 0)] {
            let sum = match shape.step(cell, -rows, -cols).map(|before| squares[before]) {
                Some(Clue::Black { down, across }) => {
                    if rows == 1 {
                        down
                    } else {
                        across
                    }
                }
                Some(_) => continue,
                None => None,
            };
            let line = std::iter::successors(Some(cell), |&cell| shape.step(cell, rows, cols));
            check_run(line.map_while(|cell| Some((cell, digits[cell]?))), way, sum, &mut broken);
        }
    }
    broken
}

fn check_run(
    run: impl Iterator<Item = (Cell, Value)> + Clone,
    way: &str,
    sum: Option<u32>,
    broken: &mut Vec<Violation>,
) {
    let (mut seen, mut seen_twice, mut total) = (0u16, 0, 0);
    for (_, digit) in run.clone() {
        (seen, seen_twice) = (seen | 1 << digit, seen_twice | seen & 1 << digit);
        total += u32::from(digit);
    }
    for repeated in
        (1..=9).take_while(|_| seen_twice != 0).filter(|digit| seen_twice & 1 << digit != 0)
    {
        let cells = run.clone().filter(|&(_, digit)| digit == repeated).map(|(cell, _)| cell);
        let message = format!("the run {way} repeats the digit {repeated}");
        broken.push(Violation::new("repeated-digit", message, cells));
    }
    if let Some(sum) = sum.filter(|&sum| sum != total) {
        let message = format!("the run {way} adds up to {total}, not {sum}");
        let cells = run.map(|(cell, _)| cell);
        broken.push(
            Violation::new("wrong-sum", message, cells).lasting(Monotonicity::of_total(total, sum)),
        );
    }
}
