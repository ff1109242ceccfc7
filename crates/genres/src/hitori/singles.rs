//! The game IDs of Simon Tatham's Singles: `COLSxROWS:` and a character for each cell, which is a digit,
//! a small letter from 10 up, or a capital from 36 up.

use itertools::Itertools;
use pencilsat_puzzle::read::tatham::{self, GameId};
use pencilsat_puzzle::read::{Fault, Field, Format, Sheet};

pub const FORMAT: Format = tatham::format(|lines| is_id(lines[0]), read);

pub fn is_id(line: &str) -> bool {
    GameId::of(line, "singles").is_some_and(|id| {
        // Other games have runs of empty cells, or more cells than their size says.
        let area = id.numbers.0.saturating_mul(id.numbers.1);
        let is_own = |parts: Vec<&str>| {
            parts[0].contains(char::is_numeric) && parts[0].len().abs_diff(area) <= area / 4
        };
        id.is_named() || id.has_only_difficulty() && id.parts().is_ok_and(is_own)
    })
}

fn read<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let id = GameId::expect(lines[0], "singles")?;
    let (shape, description) = id.board()?;
    let cell = |raw: &'a str| {
        let capitals = if raw.starts_with(char::is_uppercase) { 26 } else { 0 };
        let number = usize::from_str_radix(raw, 36).ok().map(|number| number + capitals);
        let number = number.filter(|number| (1..=shape.rows.max(shape.cols)).contains(number));
        number.map(|number| Field::new(raw, number.to_string())).ok_or_else(|| tatham::unknown(raw))
    };
    let cells = description.matches(|_| true).take(shape.area() + 1).map(cell).try_collect()?;
    Ok(id.sheet(shape, [tatham::counted(description, cells, shape.area())?]))
}
