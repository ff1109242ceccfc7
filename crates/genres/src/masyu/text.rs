//! Masyu as text. A puzzle's cell is `w`, `b`, `?` or `.`; an answer's has the ways that the loop leaves.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;
use pencilsat_puzzle::read::{Block, Cells, Fault, Field, Filling, Notation, cells};
use pencilsat_puzzle::{
    Cell, DRAWN, Document, Grid, ParseError, Shape, Token, Value, Violation, write_rows,
};

use super::{Pearl, pearl, pzpr};

pub const WAYS: [(char, isize, isize); 4] = [('n', -1, 0), ('e', 0, 1), ('s', 1, 0), ('w', 0, -1)];

pub const NOTATION: Notation = Notation {
    names: &["pearls", "shiroshinju kuroshinju", "ましゅ"],
    is_unmistakable: |line| {
        // A lone `b` is 11 in some packed numbers, but `w` would be 32.
        line.contains(['w', 'W', '○', '●']) && line.chars().all(|c| "wbWB○● \t,;|.-_0".contains(c))
    },
    cells: Cells { settle, ..Cells::new(spell_pearl, Filling::Few) },
    answer_cells: Cells::new(spell_ways, Filling::Any).never_packed(),
    pzpr: Some(pzpr::PZPR),
    is_whole: pearl::is_id,
    formats: &[pearl::FORMAT],
    ..Notation::PLAIN
};

fn spell_pearl(field: &str) -> Option<Cow<'_, str>> {
    let is_any = |names: [&str; 6]| names.iter().any(|name| name.eq_ignore_ascii_case(field));
    match field {
        _ if cells::is_empty_or_zero(field) => Some(".".into()),
        "?" => Some("?".into()),
        _ if is_any(["w", "white", "o", "○", "◯", "⚪"]) => Some("w".into()),
        _ if is_any(["b", "black", "*", "●", "⬤", "⚫"]) => Some("b".into()),
        _ => None,
    }
}

/// `o`, `*` and `?` are pearls in some files and empty cells in others.
fn settle<'a>(board: &mut Block<'a>) -> Result<(), Fault<'a>> {
    let fields = || board.iter().flatten();
    let has_empties = fields().any(|field| field.text() == ".");
    let is_doubtful = |mark: &&Field| {
        let is_other_spelling =
            |other: &Field| other.word == mark.word && !other.raw.eq_ignore_ascii_case(mark.raw);
        !has_empties || fields().any(is_other_spelling)
    };
    let mut firsts = ["o", "O", "*", "?"]
        .into_iter()
        .filter_map(|mark| fields().find(|field| field.raw == mark));
    if let Some(mark) = firsts.find(is_doubtful) {
        let cause =
            format!("`{}` may be a pearl or an empty cell here: write `w`, `b` and `.`", mark.raw);
        return Err(Fault::at(mark.raw, cause));
    }
    let cause = "pearls that are written as numbers could have either colour: write `w` and `b`";
    cells::refuse_stray_zero(board).map_err(|zero| Fault::at(zero.place, cause))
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

pub fn read_pearl(token: Token) -> Result<Pearl, String> {
    match token.text {
        "." => Ok(Pearl::None),
        "w" | "W" => Ok(Pearl::White),
        "b" | "B" => Ok(Pearl::Black),
        "?" => Ok(Pearl::Unknown),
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
            Pearl::Unknown => "?",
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
        ways if are_ways(ways) => Ok(Some(ways)),
        _ => Err(format!("expected `.` or ways out of `nesw`, such as `ne`, but found {token}")),
    }
}
