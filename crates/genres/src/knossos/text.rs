//! An answer as text: each cell has its room's number.

use std::borrow::Cow;
use std::collections::{HashSet, VecDeque};

use itertools::Itertools;
use pencilsat_puzzle::read::answer::{AnswerText, Filled};
use pencilsat_puzzle::read::{Cells, Filling, Progress, PuzzleData, board_text, cells};
use pencilsat_puzzle::{Cell, Clue, DRAWN, Document, Grid, Token, Value, Violation, write_rows};

use crate::shared::faults;

/// A room may be called by a number, or by a letter or two.
pub const ROOMS: AnswerText =
    AnswerText { cells: Some(Cells::new(spell_room, Filling::Any)), write, read };

/// How many cells the search for ways between the pieces of rooms may visit.
const SEARCH_BUDGET: usize = 2_000_000;

fn spell_room(field: &str) -> Option<Cow<'_, str>> {
    match field {
        _ if cells::is_empty(field) => Some(".".into()),
        _ if field == "?" || is_lettered(field) => Some(field.into()),
        _ => cells::number(field),
    }
}

fn is_lettered(label: &str) -> bool {
    label.len() <= 2 && label.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn write(puzzle: &PuzzleData, answer: &[Value]) -> Vec<String> {
    let shape = puzzle.board.shape();
    let mut numbers = Grid::filled(shape, 0);
    for (number, room) in
        (1..).zip(faults::parts(shape, |a, b| answer[shape.edge_index(a, b)] != DRAWN))
    {
        room.into_iter().for_each(|cell| numbers[cell] = number);
    }
    write_rows(&numbers)
}

/// Rooms may be numbered in any order. `?` and `.` leave a cell's walls open.
fn read(puzzle: &PuzzleData, document: &mut Document, _: Progress) -> Filled {
    let (clues, shape) = (&puzzle.board.cells, puzzle.board.shape());
    let tokens = document.grid_like(shape, "the answer")?;
    let rooms = document.read(&tokens, read_room)?;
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
    let wall = |(a, b): (Cell, Cell)| Some(Value::from(rooms[a]? != rooms[b]?));
    Ok(shape.edges().map(wall).collect())
}

fn read_room<'a>(token: Token<'a>) -> Result<Option<&'a str>, String> {
    match token.text {
        "?" | "." => Ok(None),
        label if is_lettered(label) => Ok(Some(label)),
        label => board_text::number::<u32>(token, "a room's number")
            .map(|_| Some(label.trim_start_matches('0'))),
    }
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
