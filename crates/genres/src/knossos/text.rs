//! An answer as text: each cell has its room's number.

use std::collections::HashMap;

use pencilsat_puzzle::{
    Cell, DRAWN, Document, Grid, ParseError, Shape, Value, Violation, write_rows,
};

use crate::shared::{clue, faults};

pub fn write_answer(shape: Shape, answer: &[Value]) -> Vec<String> {
    let mut numbers = Grid::filled(shape, 0);
    for (number, room) in
        (1..).zip(faults::parts(shape, |a, b| answer[shape.edge_index(a, b)] != DRAWN))
    {
        room.into_iter().for_each(|cell| numbers[cell] = number);
    }
    write_rows(&numbers)
}

/// Rooms may be numbered in any order. `?` and `.` leave a cell's walls open.
pub fn read_answer(
    shape: Shape,
    document: &mut Document,
) -> Result<Vec<Option<Value>>, ParseError> {
    let tokens = document.grid_like(shape, "the answer")?;
    let rooms = document.read(&tokens, |token| match token.text {
        "?" | "." => Ok(None),
        _ => clue::number::<u32>(token, "a room's number").map(Some),
    })?;
    // Walls alone would turn a room in two pieces into two rooms.
    if rooms.values().iter().all(Option::is_some) {
        let mut seen = HashMap::new();
        for piece in faults::parts(shape, |a, b| rooms[a] == rooms[b]) {
            let token = tokens[piece[0]];
            if let Some(other) = seen.insert(rooms[piece[0]], piece.clone()) {
                let message = format!("the room {token} is in several pieces");
                let broken = Violation::new("split-room", message, [piece, other].concat());
                return Err(document.violation(token, broken));
            }
        }
    }
    let wall = |(a, b): (Cell, Cell)| Some(Value::from(rooms[a]? != rooms[b]?));
    Ok(shape.edges().map(wall).collect())
}
