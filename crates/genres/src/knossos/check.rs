//! The rule checker.

use itertools::Itertools;
use pencilsat_puzzle::{Board, Cell, Clue, DRAWN, Grid, Monotonicity, Value, Violation};

use crate::shared::faults;

pub fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let shape = board.shape();
    let walled = |a: Cell, b: Cell| answer[shape.edge_index(a, b)] == DRAWN;
    let rooms = faults::parts(shape, |a, b| !walled(a, b));
    let mut room_of = Grid::filled(shape, 0);
    for (number, room) in rooms.iter().enumerate() {
        room.iter().for_each(|&cell| room_of[cell] = number);
    }

    let stray = shape.edges().filter(|&(a, b)| walled(a, b) && room_of[a] == room_of[b]);
    let message = "a wall lies inside a room";
    let mut broken =
        stray.map(|(a, b)| Violation::new("stray-wall", message, [a, b])).collect_vec();
    for (number, room) in rooms.iter().enumerate() {
        let mut report = |rule, message: String, lasts| {
            broken.push(Violation::new(rule, message, room.clone()).lasting(lasts))
        };
        let has = |cell, (down, right)| {
            shape.step(cell, down, right).is_some_and(|c| room_of[c] == number)
        };
        let count = |steps: &[(isize, isize)]| {
            room.iter().filter(|&&cell| steps.iter().all(|&step| has(cell, step))).count()
        };
        let (pairs, blocks) =
            (count(&[(0, 1)]) + count(&[(1, 0)]), count(&[(0, 1), (1, 0), (1, 1)]));
        let perimeter = 4 * room.len() - 2 * pairs;
        match room.iter().map(|&cell| board[cell]).filter(|&clue| clue != Clue::Empty).collect_vec()
            [..]
        {
            [] => report("no-clue", "a room has no clue".into(), Monotonicity::Upwards),
            [clue] if clue.allows(perimeter) => {}
            [clue] => report(
                "wrong-perimeter",
                format!("the room of the clue {clue} has perimeter {perimeter}"),
                // A further wall would be stray, or make a room with no clue.
                Monotonicity::Upwards,
            ),
            ref several => report(
                "several-clues",
                format!("a room has {} clues", several.len()),
                Monotonicity::Downwards,
            ),
        }
        // By Euler's formula, cells − pairs + blocks is 1 less the number of holes.
        if room.len() + blocks <= pairs {
            report("nested-room", "a room surrounds another".into(), Monotonicity::Unknown);
        }
    }
    broken
}
