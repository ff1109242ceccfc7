//! Cells that may hold a number.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use pencilsat_puzzle::{Document, Grid, Lasts, ParseError, Ruling, Scene, Tile, Token, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    None,
    /// `?`, a number that is not told.
    Any,
    Number(u32),
}

impl Clue {
    pub fn number(self) -> Option<usize> {
        match self {
            Clue::Number(number) => Some(number as usize),
            Clue::None | Clue::Any => None,
        }
    }

    pub fn allows(self, value: usize) -> bool {
        self.number().is_none_or(|number| number == value)
    }

    /// The number, if it was read by [`Clue::read_given`].
    pub fn given(self) -> Option<Value> {
        self.number().map(|number| number as Value)
    }

    /// What cannot mend a `total` that this clue does not allow.
    pub fn missed_by(self, total: usize) -> Lasts {
        Lasts::of_total(total, self.number().unwrap_or(total))
    }

    pub fn tile(&self) -> Tile {
        Tile::clue((*self != Clue::None).then_some(self))
    }

    /// Reads `.`, `?` or a number from `least` up.
    pub fn read(token: Token, least: u32) -> Result<Clue, String> {
        match token.text {
            "." => Ok(Clue::None),
            "?" => Ok(Clue::Any),
            _ => match number(token, "`.`, a number or `?`")? {
                number if number < least => {
                    Err(format!("a clue cannot be {number}: write `.` for an empty cell"))
                }
                number => Ok(Clue::Number(number)),
            },
        }
    }

    /// Reads `.` or a number that is already filled in.
    pub fn read_given(token: Token, range: RangeInclusive<usize>) -> Result<Clue, String> {
        let expected = || format!("`.` or a number from {} to {}", range.start(), range.end());
        match number::<u32>(token, "") {
            _ if token.text == "." => Ok(Clue::None),
            Ok(given) if range.contains(&(given as usize)) => Ok(Clue::Number(given)),
            _ => Err(format!("expected {}, but found {token}", expected())),
        }
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Clue::None => f.write_str("."),
            Clue::Any => f.write_str("?"),
            Clue::Number(number) => number.fmt(f),
        }
    }
}

/// Reads digits with no sign.
pub fn number<T: FromStr>(token: Token, expected: &str) -> Result<T, String> {
    if !token.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("expected {expected}, but found {token}"));
    }
    token.text.parse().map_err(|_| format!("the number {token} is too large"))
}

/// Takes a grid of clues from `least` up.
pub fn grid(document: &mut Document, least: u32) -> Result<Grid<Clue>, ParseError> {
    let tokens = document.grid()?;
    document.read(&tokens, |token| Clue::read(token, least))
}

pub fn scene(clues: &Grid<Clue>, ruling: Ruling) -> Scene {
    Scene::new(clues.map(Clue::tile), ruling)
}
