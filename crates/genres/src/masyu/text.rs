//! Masyu as text. A puzzle's cell is `w`, `b` or `.`; an answer's has the ways that the loop leaves.

use std::fmt;

use itertools::Itertools;
use pencilsat_puzzle::{
    Cell, DRAWN, Document, Grid, ParseError, Shape, Token, Value, Violation, write_rows,
};

use super::Pearl;

const WAYS: [(char, isize, isize); 4] = [('n', -1, 0), ('e', 0, 1), ('s', 1, 0), ('w', 0, -1)];

pub fn read_pearl(token: Token) -> Result<Pearl, String> {
    match token.text {
        "." => Ok(Pearl::None),
        "w" | "W" => Ok(Pearl::White),
        "b" | "B" => Ok(Pearl::Black),
        _ => Err(format!(
            "expected `.`, `w` for a white pearl or `b` for a black one, but found {token}"
        )),
    }
}

impl fmt::Display for Pearl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Pearl::None => ".",
            Pearl::White => "w",
            Pearl::Black => "b",
        })
    }
}

pub fn write_answer(shape: Shape, answer: &[Value]) -> Vec<String> {
    write_rows(&Grid::from_fn(shape, |cell| {
        let is_linked = |&&(_, down, right): &&(char, isize, isize)| {
            shape
                .step(cell, down, right)
                .is_some_and(|next| answer[shape.edge_index(cell, next)] == DRAWN)
        };
        let ways: String = WAYS.iter().filter(is_linked).map(|&(way, ..)| way).collect();
        if ways.is_empty() { ".".into() } else { ways }
    }))
}

/// `?` leaves all of a cell's links open, unless `once_is_enough` and a neighbour gives one.
pub fn read_answer(
    shape: Shape,
    document: &mut Document,
    once_is_enough: bool,
) -> Result<Vec<Option<Value>>, ParseError> {
    let tokens = document.grid_like(shape, "the answer")?;
    let ways = document.read(&tokens, read_ways)?;
    let mut answer = vec![None; shape.edges().count()];
    for (cell, ways) in ways.iter().filter_map(|(cell, ways)| Some((cell, (*ways)?))) {
        let loose_end = |message: &str, cells: &[Cell]| {
            let broken = Violation::new("loose-end", message, cells.iter().copied());
            Err(document.violation(tokens[cell], broken))
        };
        for (way, down, right) in WAYS {
            let link = Value::from(ways.contains(way));
            match shape.step(cell, down, right) {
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
        .map(|(edge, link)| link.filter(|_| once_is_enough || !is_open(edge)))
        .collect())
}

fn read_ways<'a>(token: Token<'a>) -> Result<Option<&'a str>, String> {
    match token.text {
        "?" => Ok(None),
        "." => Ok(Some("")),
        ways if ways.chars().all(|way| "nesw".contains(way)) && ways.chars().all_unique() => {
            Ok(Some(ways))
        }
        _ => Err(format!("expected `.` or ways out of `nesw`, such as `ne`, but found {token}")),
    }
}
