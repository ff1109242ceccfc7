//! Numbers among empty cells, which is how most genres write their clues.
//!
//! A number below 16 is a hexadecimal digit, and a larger one has a sign before its digits. `.` is
//! a `?`, and the letters from `g` to `z` are 1 to 20 empty cells.

use pencilsat_board::Clue;

use super::{Body, digit};
use crate::{Fault, Field};

/// Each sign, with the number of digits after it and what is added to them. A number is written
/// with the last sign whose least number it reaches.
const SIGNS: [Sign; 6] = [
    Sign { mark: '-', digits: 2, base: 0, least: 16 },
    Sign { mark: '+', digits: 3, base: 0, least: 256 },
    Sign { mark: '=', digits: 3, base: 4096, least: 4096 },
    Sign { mark: '@', digits: 3, base: 8192, least: 8192 },
    Sign { mark: '*', digits: 4, base: 12240, least: 12240 },
    Sign { mark: '$', digits: 5, base: 77776, least: 77776 },
];

struct Sign {
    mark: char,
    digits: usize,
    base: u32,
    least: u32,
}

pub fn read<'a>(body: &mut Body<'a>, count: usize) -> Result<Vec<Field<'a>>, Fault<'a>> {
    body.cells(count, |body, first| {
        // Old URLs have `%` for `@`.
        let sign = SIGNS.iter().find(|sign| sign.mark == if first == '%' { '@' } else { first });
        Ok(match (first, sign) {
            ('.', _) => ("?".into(), 1),
            ('g'..='z', _) => (".".into(), body.value(first, 36)? - 15),
            (_, Some(sign)) => ((sign.base + body.number(sign.digits, 16)?).to_string(), 1),
            (_, None) => (body.value(first, 16)?.to_string(), 1),
        })
    })
}

pub fn write(clues: &[Clue]) -> String {
    let write = |&clue: &Clue| match clue.number().map(|number| number as u32) {
        None => (!clue.is_empty()).then(|| ".".into()),
        Some(number) => match SIGNS.iter().rfind(|sign| number >= sign.least) {
            None => Some(format!("{number:x}")),
            Some(&Sign { mark, digits, base, .. }) => (number - base < 1 << (4 * digits))
                .then(|| format!("{mark}{:0digits$x}", number - base)),
        },
    };
    Body::write_cells(clues.iter().map(write), 'g')
}

/// A digit in base 36 for each cell, or `-` and two of them.
pub fn read_base36<'a>(body: &mut Body<'a>, count: usize) -> Result<Vec<Field<'a>>, Fault<'a>> {
    body.cells(count, |body, first| {
        let word = match first {
            '.' => ".".into(),
            '@' | '%' => "?".into(),
            '-' => body.number(2, 36)?.to_string(),
            _ => body.value(first, 36)?.to_string(),
        };
        Ok((word, 1))
    })
}

pub fn write_base36(clues: &[Clue]) -> String {
    let write = |&clue: &Clue| match clue.number().map(|number| number as u32) {
        Some(number @ 0..36) => digit(number).to_string(),
        Some(number @ 36..1296) => String::from_iter(['-', digit(number / 36), digit(number % 36)]),
        _ => if clue == Clue::Unknown { "@" } else { "." }.into(),
    };
    clues.iter().map(write).collect()
}
