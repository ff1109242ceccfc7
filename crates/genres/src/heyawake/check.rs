//! The rule checker.

use itertools::Itertools;
use pencilsat_puzzle::{Lasts, Rules, Value, Violation};

use super::Heyawake;
use crate::shared::faults;

pub fn check(puzzle: &Heyawake, answer: &[Value]) -> Vec<Violation> {
    let shaded = faults::shaded(puzzle.shape(), answer);
    let mut broken = faults::of_sparse_shading(&shaded);
    for room in &puzzle.rooms.cells {
        let count = room.iter().filter(|&&cell| shaded[cell]).count();
        if let Some(clue) = room.iter().map(|&cell| puzzle.clues[cell]).find(|c| !c.allows(count)) {
            let message = format!("the room of the clue {clue} has {count} shaded");
            let fault = Violation::new("wrong-count", message, room.iter().copied());
            broken.push(fault.lasting(clue.missed_by(count)));
        }
    }
    for line in puzzle.shape().lines() {
        for run in line.split(|&cell| shaded[cell]) {
            let rooms = run.iter().map(|&cell| puzzle.rooms.of[cell]).dedup().count();
            if rooms > 2 {
                let message = format!("a straight unshaded run crosses {} borders", rooms - 1);
                let fault = Violation::new("long-run", message, run.iter().copied());
                broken.push(fault.lasting(Lasts::Downwards));
            }
        }
    }
    broken
}
