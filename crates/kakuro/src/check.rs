//! The rule checker. It finds the runs for itself, so that a fault in the model's runs shows.

use pencilsat_puzzle::{Board, Cell, Clue, Monotonicity, Value, Violation};

pub fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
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
