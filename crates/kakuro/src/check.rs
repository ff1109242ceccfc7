//! The rule checker. It finds the runs for itself, so that a fault in the encoders' runs shows.

use pencilsat_puzzle::{Cell, Grid, Lasts, Value, Violation};

use crate::board::Square;

pub fn check(squares: &Grid<Square>, answer: &[Value]) -> Vec<Violation> {
    let mut values = answer.iter().copied();
    let digits = squares
        .map(|square| matches!(square, Square::White { .. }).then(|| values.next()).flatten());
    let (shape, mut broken, mut run) = (squares.shape(), Vec::new(), Vec::new());
    for (cell, &square) in squares.iter() {
        let (Square::White { given }, Some(digit)) = (square, digits[cell]) else { continue };
        if let Some(given) = given.filter(|&given| Value::from(given) != digit) {
            let message = format!("the given digit is {given}, not {digit}");
            broken.push(Violation::new("given-digit", message, [cell]));
        }
        for (way, rows, cols) in [("across", 0, 1), ("down", 1, 0)] {
            let sum = match shape.step(cell, -rows, -cols).map(|before| squares[before]) {
                Some(Square::White { .. }) => continue,
                Some(Square::Black { down, across }) => {
                    if rows == 1 {
                        down
                    } else {
                        across
                    }
                }
                None => None,
            };
            let line = std::iter::successors(Some(cell), |&cell| shape.step(cell, rows, cols));
            run.clear();
            run.extend(line.map_while(|cell| Some((cell, digits[cell]?))));
            check_run(&run, way, sum, &mut broken);
        }
    }
    broken
}

fn check_run(run: &[(Cell, Value)], way: &str, sum: Option<u32>, broken: &mut Vec<Violation>) {
    let (mut times, mut total) = ([0; 10], 0);
    for &(_, digit) in run {
        times[usize::from(digit)] += 1;
        total += u32::from(digit);
    }
    for (repeated, _) in (0..).zip(times).filter(|&(_, times)| times > 1) {
        let cells = run.iter().filter(|&&(_, digit)| digit == repeated).map(|&(cell, _)| cell);
        let message = format!("the run {way} repeats the digit {repeated}");
        broken.push(Violation::new("repeated-digit", message, cells));
    }
    if let Some(sum) = sum.filter(|&sum| sum != total) {
        let message = format!("the run {way} adds up to {total}, not {sum}");
        let cells = run.iter().map(|&(cell, _)| cell);
        broken
            .push(Violation::new("wrong-sum", message, cells).lasting(Lasts::of_total(total, sum)));
    }
}
