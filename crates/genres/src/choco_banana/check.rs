//! The rule checker.

use itertools::Itertools;
use pencilsat_puzzle::{Board, Cell, Monotonicity, Value, Violation};

use crate::shared::faults;

pub fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let shaded = faults::shaded(board.shape(), answer);
    let mut broken = Vec::new();
    for area in faults::parts(board.shape(), |a, b| shaded[a] == shaded[b]) {
        let mut report =
            |rule, message: String| broken.push(Violation::new(rule, message, area.clone()));
        let span = |axis: fn(&Cell) -> usize| {
            area.iter().map(axis).minmax().into_option().map_or(0, |(min, max)| max + 1 - min)
        };
        match (shaded[area[0]], span(|cell| cell.row) * span(|cell| cell.col) == area.len()) {
            (true, false) => report("shaded-shape", "a shaded area is not a rectangle".into()),
            (false, true) => report("unshaded-shape", "an unshaded area is a rectangle".into()),
            _ => {}
        }
        if let Some(clue) =
            area.iter().map(|&cell| board[cell]).find(|clue| !clue.allows(area.len()))
        {
            let lasts = match (clue.number() < Some(area.len()), shaded[area[0]]) {
                (false, _) => Monotonicity::Unknown,
                (true, true) => Monotonicity::Upwards,
                (true, false) => Monotonicity::Downwards,
            };
            let message = format!("the area of the clue {clue} has size {}", area.len());
            broken.push(Violation::new("wrong-size", message, area).lasting(lasts));
        }
    }
    broken
}
