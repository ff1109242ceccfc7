//! Nurikabe's cells as text: `.` empty, a number, or `?` for an island of any size.

use std::fmt;

use pencilsat_puzzle::pzpr::{self, Pzpr};
use pencilsat_puzzle::read::{Notation, Progress};
use pencilsat_puzzle::{Document, Grid, ParseError, Token};

use crate::board::Clue;

pub const NOTATION: Notation = Notation {
    names: &["islands in the stream", "cell structure", "ぬりかべ"],
    pzpr: Some(PZPR),
    ..Notation::PLAIN
};

/// A saved file has the clues and the answer in one grid: `#` is shaded and `+` unshaded.
const PZPR: Pzpr = Pzpr {
    names: &["nurikabe"],
    read_file: |saved| {
        let clues = saved.cells(|word| match word {
            "#" | "+" => Some("."),
            "-" => Some("?"),
            _ => Some(word),
        });
        Ok(vec![clues?])
    },
    answer_lines: |_| 0,
    read_answer: |saved, progress| {
        saved.cells(|word| match word {
            "#" => Some("#"),
            "." if progress == Progress::Partial => Some("?"),
            _ => Some("."),
        })
    },
    ..pzpr::NUMBERS
};

pub fn parse(document: &mut Document) -> Result<Grid<Clue>, ParseError> {
    let tokens = document.grid()?;
    document.read(&tokens, read_clue)
}

fn read_clue(token: Token) -> Result<Clue, String> {
    match token.text {
        "." => Ok(Clue::None),
        "?" => Ok(Clue::AnySize),
        text if text.bytes().all(|byte| byte.is_ascii_digit()) => match text.parse() {
            Ok(0) => Err("an island cannot have 0 cells: write `.` for an empty cell".into()),
            Ok(size) => Ok(Clue::Size(size)),
            Err(_) => Err(format!("the clue {token} is too large")),
        },
        _ => Err(format!("{token} is not a Nurikabe cell: expected `.`, a number or `?`")),
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Clue::None => f.write_str("."),
            Clue::AnySize => f.write_str("?"),
            Clue::Size(size) => size.fmt(f),
        }
    }
}
