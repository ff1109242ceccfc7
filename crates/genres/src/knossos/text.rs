//! An answer as text: each cell has its room's number.

use std::collections::{HashSet, VecDeque};

use itertools::Itertools;
use pencilsat_puzzle::read::answer::{AnswerText, Filled, rooms};
use pencilsat_puzzle::read::{Progress, PuzzleData};
use pencilsat_puzzle::{Cell, Clue, Document, Grid, Violation};

use crate::shared::faults;

pub const ROOMS: AnswerText = AnswerText { read, ..rooms::ROOMS };

/// How many cells the search for ways between the pieces of rooms may visit.
const SEARCH_BUDGET: usize = 2_000_000;

/// Rooms may be numbered in any order. `?` and `.` leave a cell's walls open.
fn read(puzzle: &PuzzleData, document: &mut Document, _: Progress) -> Filled {
    let (clues, shape) = (&puzzle.board.cells, puzzle.board.shape());
    let tokens = document.grid_like(shape, "the answer")?;
    let rooms = document.read(&tokens, rooms::label)?;
    // Walls alone would turn a room in two pieces into two rooms.
    let pieces = faults::parts(shape, |a, b| rooms[a] == rooms[b]);
    let by_room = pieces
        .iter()
        .filter(|piece| rooms[piece[0]].is_some())
        .into_group_map_by(|piece| rooms[piece[0]]);
    let mut budget = SEARCH_BUDGET;
    for pieces in by_room.into_values().filter(|pieces| pieces.len() > 1).sorted() {
        let (token, cells) =
            (tokens[pieces[0][0]], pieces.into_iter().flatten().copied().collect_vec());
        if !may_join(&cells, &rooms, clues, &mut budget) {
            let message = format!(
                "the room {token} is in several pieces that cannot be joined around one clue"
            );
            return Err(document.violation(token, Violation::new("split-room", message, cells)));
        }
    }
    Ok(rooms::walls(&rooms))
}

/// Whether open cells lead from the first of a room's cells to each other one, on a way that
/// leaves the room no more than one clue and a perimeter that is not too long for it. Once the budget
/// is spent, the room has the benefit of the doubt.
fn may_join(
    cells: &[Cell],
    rooms: &Grid<Option<&str>>,
    clues: &Grid<Clue>,
    budget: &mut usize,
) -> bool {
    let has_clue = |cell: Cell| clues[cell] != Clue::Empty;
    let Ok(own) = cells.iter().filter(|&&cell| has_clue(cell)).at_most_one() else { return false };
    let extent = |along: fn(&Cell) -> usize| {
        cells.iter().map(along).minmax().into_option().map_or(0, |(low, high)| high - low + 1)
    };
    let least_perimeter = 2 * (extent(|cell| cell.row) + extent(|cell| cell.col));
    let is_long_enough =
        |cell: Cell| clues[cell].number().is_none_or(|perimeter| perimeter >= least_perimeter);

    // With each cell goes the room's number of clues on the way to it. Ways that add none go first.
    let mut reached = HashSet::new();
    let mut queue = VecDeque::from([(cells[0], usize::from(own.is_some()))]);
    while let Some((cell, count)) = queue.pop_front().filter(|_| *budget > 0) {
        if count > 1 || !is_long_enough(cell) || !reached.insert(cell) {
            continue;
        }
        *budget -= 1;
        for next in rooms.shape().neighbours(cell) {
            match rooms[next] {
                None if has_clue(next) => queue.push_back((next, count + 1)),
                room if room.is_none() || room == rooms[cells[0]] => {
                    queue.push_front((next, count))
                }
                _ => {}
            }
        }
    }
    *budget == 0 || cells.iter().all(|cell| reached.contains(cell))
}
