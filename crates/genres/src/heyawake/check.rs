//! The rule checker.

use itertools::Itertools;
use pencilsat_puzzle::{Board, Monotonicity, Value, Violation};

use crate::shared::faults;

pub fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let shaded = faults::shaded(board.shape(), answer);
    let mut broken = faults::of_sparse_shading(&shaded);
    for room in board.regions() {
        let count = room.iter().filter(|&&cell| shaded[cell]).count();
        if let Some(clue) = room.iter().map(|&cell| board[cell]).find(|c| !c.allows(count)) {
            let message = format!("the room of the clue {clue} has {count} shaded");
            let fault = Violation::new("wrong-count", message, room.iter().copied());
            broken.push(fault.lasting(faults::missed_by(clue, count)));
        }
    }
    for line in (0..board.shape().rows + board.shape().cols).map(|index| board.shape().line(index))
    {
        let (mut before, mut borders, mut most) = (None, 0, 0);
        for cell in line.clone() {
            let room = Some(board.region_of(cell)).filter(|_| !shaded[cell]);
            borders = (borders + usize::from(room != before))
                * usize::from(room.is_some() & before.is_some());
            (before, most) = (room, most.max(borders));
        }
        if most < 2 {
            continue;
        }
        for run in line.collect_vec().split(|&cell| shaded[cell]) {
            let rooms = run.iter().map(|&cell| board.region_of(cell)).dedup().count();
            if rooms > 2 {
                let message = format!("a straight unshaded run crosses {} borders", rooms - 1);
                let fault = Violation::new("long-run", message, run.iter().copied());
                broken.push(fault.lasting(Monotonicity::Downwards));
            }
        }
    }
    broken
}
