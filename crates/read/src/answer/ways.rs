//! The text of a loop: each cell has the ways that the loop leaves it, out of `nesw`.

use std::borrow::Cow;

use itertools::Itertools;
use pencilsat_board::{Cell, DRAWN, Direction, Grid, Value, Violation};

use super::{AnswerText, Filled};
use crate::{Cells, Document, Filling, Progress, PuzzleData, Token, cells, write_rows};

/// For a board with a slot between each two neighbours.
pub const WAYS: AnswerText =
    AnswerText { cells: Some(Cells::new(spell_ways, Filling::Any).never_packed()), write, read };

fn compass() -> impl Iterator<Item = (char, Direction)> {
    "nesw".chars().zip(Direction::ALL)
}

fn spell_ways(field: &str) -> Option<Cow<'_, str>> {
    match field.to_ascii_lowercase() {
        _ if cells::is_empty_or_zero(field) => Some(".".into()),
        ways if ways == "?" || are_ways(&ways) => Some(ways.into()),
        _ => None,
    }
}

fn are_ways(text: &str) -> bool {
    text.chars().all(|way| "nesw".contains(way)) && text.chars().all_unique()
}

fn write(puzzle: &PuzzleData, answer: &[Value]) -> Vec<String> {
    let shape = puzzle.board.shape();
    write_rows(&Grid::from_fn(shape, |cell| {
        let is_linked = |direction| {
            shape
                .next(cell, direction)
                .is_some_and(|next| answer[shape.edge_index(cell, next)] == DRAWN)
        };
        let ways: String =
            compass().filter(|&(_, direction)| is_linked(direction)).map(|(way, _)| way).collect();
        if ways.is_empty() { ".".into() } else { ways }
    }))
}

/// `?` leaves all of a cell's links open, unless the answer is unfinished and a neighbour gives one.
fn read(puzzle: &PuzzleData, document: &mut Document, progress: Progress) -> Filled {
    let shape = puzzle.board.shape();
    let tokens = document.grid_like(shape, "the answer")?;
    let ways = document.read(&tokens, read_ways)?;
    let mut answer = vec![None; shape.edges().count()];
    for (cell, ways) in ways.iter().filter_map(|(cell, ways)| Some((cell, (*ways)?))) {
        let loose_end = |message: &str, cells: &[Cell]| {
            let broken = Violation::new("loose-end", message, cells.iter().copied());
            Err(document.violation(tokens[cell], broken))
        };
        for (way, direction) in compass() {
            let link = Value::from(ways.contains(way));
            match shape.next(cell, direction) {
                Some(next)
                    if answer[shape.edge_index(cell, next)].replace(link) == Some(1 - link) =>
                {
                    return loose_end(
                        "the line leaves one cell but does not enter the next",
                        &[cell, next],
                    );
                }
                None if link == DRAWN => return loose_end("the line leaves the board", &[cell]),
                _ => {}
            }
        }
    }
    let is_open = |(a, b): (Cell, Cell)| ways[a].is_none() || ways[b].is_none();
    Ok(shape
        .edges()
        .zip(answer)
        .map(|(edge, link)| link.filter(|_| progress == Progress::Partial || !is_open(edge)))
        .collect())
}

fn read_ways<'a>(token: Token<'a>) -> Result<Option<&'a str>, String> {
    match token.text {
        "?" => Ok(None),
        "." => Ok(Some("")),
        ways if are_ways(ways) => Ok(Some(ways)),
        _ => Err(format!("expected `.` or ways out of `nesw`, such as `ne`, but found {token}")),
    }
}
