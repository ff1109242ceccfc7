//! The text of an answer that is made of walls: each cell has its room's number.

use std::borrow::Cow;

use pencilsat_board::{Cell, DRAWN, Grid, Joins, Value};

use super::{AnswerText, Filled};
use crate::{Cells, Document, Filling, Progress, PuzzleData, Token, board_text, cells, write_rows};

/// A room may be called by a number, or by a letter or two. Rooms that share no edge may have the same label.
pub const ROOMS: AnswerText =
    AnswerText { cells: Some(Cells::new(spell, Filling::Any)), write, read };

fn spell(field: &str) -> Option<Cow<'_, str>> {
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
    let rooms = Joins::new(shape, |edge, _, _| answer[edge] != DRAWN).numbers();
    write_rows(&rooms.map(|room| room + 1))
}

fn read(puzzle: &PuzzleData, document: &mut Document, _: Progress) -> Filled {
    let tokens = document.grid_like(puzzle.board.shape(), "the answer")?;
    Ok(walls(&document.read(&tokens, label)?))
}

/// `?` and `.` leave a cell's walls open.
pub fn label<'a>(token: Token<'a>) -> Result<Option<&'a str>, String> {
    match token.text {
        "?" | "." => Ok(None),
        label if is_lettered(label) => Ok(Some(label)),
        label => board_text::number::<u32>(token, "a room's number")
            .map(|_| Some(label.trim_start_matches('0'))),
    }
}

pub fn walls(labels: &Grid<Option<&str>>) -> Vec<Option<Value>> {
    let wall = |(a, b): (Cell, Cell)| Some(Value::from(labels[a]? != labels[b]?));
    labels.shape().edges().map(wall).collect()
}
