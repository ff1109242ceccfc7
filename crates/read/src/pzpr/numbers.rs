//! Numbers among empty cells, which is how most genres write their clues.
//!
//! A number below 16 is a hexadecimal digit, and a larger one has a sign before its digits. `.` is
//! a `?`, and the letters from `g` to `z` are 1 to 20 empty cells.

use pencilsat_board::Clue;

use super::{Body, Pzpr};
use crate::{Fault, Field, Sheet};

/// A genre with nothing but such numbers, and shading as its answer.
pub const NUMBERS: Pzpr = Pzpr {
    names: &[],
    variants: &[],
    border: 0,
    read_url: |body, shape| Ok(vec![Sheet::rows(read_numbers(body, shape.area())?, shape)]),
    write_url: |board| write_numbers(board.cells.values()),
    read_file: |saved| Ok(vec![saved.clues()?]),
    answer_lines: |shape| shape.rows,
    read_answer: |saved, progress| {
        saved.clues()?;
        saved.shading(progress)
    },
};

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

pub fn read_numbers<'a>(body: &mut Body<'a>, count: usize) -> Result<Vec<Field<'a>>, Fault<'a>> {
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

pub fn write_numbers(clues: &[Clue]) -> Result<String, String> {
    let write = |&clue: &Clue| match clue.number().map(|number| number as u32) {
        None => Ok((clue != Clue::Empty).then(|| ".".into())),
        Some(number) => match SIGNS.iter().rfind(|sign| number >= sign.least) {
            None => Ok(Some(format!("{number:x}"))),
            Some(&Sign { mark, digits, base, .. }) if number - base < 1 << (4 * digits) => {
                Ok(Some(format!("{mark}{:0digits$x}", number - base)))
            }
            Some(_) => Err(format!("a number as large as {number}")),
        },
    };
    let cells: Result<Vec<_>, String> = clues.iter().map(write).collect();
    Ok(Body::write_cells(cells?, 'g'))
}
