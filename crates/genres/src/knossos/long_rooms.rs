//! Boards with a few rooms whose walls are about as long as they can be.
//!
//! A room of n cells has a perimeter of at most 2n + 2, and just that if its cells form a tree.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::generator::{
    Built, Construction, Failure, Parameter, Random, Truth, branch, scattered,
};
use pencilsat_puzzle::{Board, Cell, Clue, Grid, Shape, Value};
use rand::prelude::*;

use super::{KNOSSOS, check};

const ROOMS: &[Parameter] =
    &[Parameter { name: "rooms", meaning: "the number of clues", range: 2..=50, usual: 3 }];
/// How often rooms are grown before the board counts as unfit for them.
const ATTEMPTS: usize = 200;

pub static LONG_ROOMS: Construction = Construction {
    name: "knossos-long-rooms",
    genre: &KNOSSOS,
    description: "A few rooms grow from their clues until they fill the board, and stay as thin as they can. Few other \
        ways to divide the board have walls so long.",
    usual_size: Shape { rows: 6, cols: 6 },
    parameters: ROOMS,
    build: |shape, values, random, deadline| {
        let (board, answer) = planted(shape, values[0], random, deadline)?;
        Ok(Built { board, truth: Truth::Answer(answer) })
    },
};

pub static TOO_LONG: Construction = Construction {
    name: "knossos-too-long",
    genre: &KNOSSOS,
    description: "The perimeters of a few rooms add up to 2 more than any rooms that fill the board can have. That is a \
        line of arithmetic, but clause learning has to go through the rooms' shapes.",
    usual_size: Shape { rows: 5, cols: 5 },
    parameters: ROOMS,
    build: |shape, values, random, deadline| {
        let ((mut board, _), rooms) = (planted(shape, values[0], random, deadline)?, values[0]);
        let (clues, most) = (board.clues().collect_vec(), 2 * (shape.area() + rooms));
        let total: usize = clues.iter().filter_map(|(_, clue)| clue.number()).sum();
        for &(cell, _) in clues.iter().cycle().take((most - total) / 2 + 1) {
            board.cells[cell] = (board[cell].number().unwrap_or(0) + 2).into();
        }
        let argument = format!(
            "A room of n cells has a perimeter of at most 2n + 2. So {rooms} rooms on {} cells have at most {most} in all, but the \
             clues add up to {}.",
            shape.area(),
            most + 2
        );
        Ok(Built { board, truth: Truth::NoAnswer(argument) })
    },
};

fn planted(
    shape: Shape,
    rooms: usize,
    random: &mut Random,
    deadline: &Deadline,
) -> Result<(Board, Vec<Value>), Failure> {
    branch(random, shape, [rooms]);
    for _ in 0..ATTEMPTS {
        check_clock(deadline)?;
        let Some(clues) = scattered(shape, rooms, random) else { continue };
        let room_of = grow(shape, &clues, random, deadline)?;
        let mut perimeters = vec![0usize; rooms];
        for (cell, &room) in room_of.iter() {
            perimeters[room] +=
                4 - shape.neighbours(cell).filter(|&next| room_of[next] == room).count();
        }
        let mut board = Board::new(Grid::filled(shape, Clue::Empty));
        clues
            .into_iter()
            .zip(perimeters)
            .for_each(|(cell, perimeter)| board.cells[cell] = perimeter.into());
        let answer =
            shape.edges().map(|(a, b)| Value::from(room_of[a] != room_of[b])).collect_vec();
        // One room may have come to surround another.
        if check::check(&board, &answer).is_empty() {
            return Ok((board, answer));
        }
    }
    Err(Failure::Unmet("the board is too small for so many rooms".into()))
}

/// Each cell's room. A room takes a cell that touches it in several places only when no room can do better.
fn grow(
    shape: Shape,
    clues: &[Cell],
    random: &mut Random,
    deadline: &Deadline,
) -> Result<Grid<usize>, Failure> {
    const FREE: usize = usize::MAX;
    let mut room_of = Grid::filled(shape, FREE);
    // The offers of a cell to a room that would keep it thin, and the others.
    let (mut thin, mut thick) = (Vec::new(), Vec::new());
    for (room, &clue) in clues.iter().enumerate() {
        room_of[clue] = room;
        thin.extend(shape.neighbours(clue).map(|next| (next, room)));
    }
    while !thin.is_empty() || !thick.is_empty() {
        check_clock(deadline)?;
        let is_thin = !thin.is_empty();
        let offers = if is_thin { &mut thin } else { &mut thick };
        let (cell, room) = offers.swap_remove(random.random_range(0..offers.len()));
        match shape.neighbours(cell).filter(|&next| room_of[next] == room).count() {
            _ if room_of[cell] != FREE => {}
            2.. if is_thin => thick.push((cell, room)),
            _ => {
                room_of[cell] = room;
                thin.extend(shape.neighbours(cell).map(|next| (next, room)));
            }
        }
    }
    Ok(room_of)
}
