//! Clues with several parts: a number with an arrow, and a list of numbers.

use itertools::Itertools;
use pencilsat_board::{Clue, Told};

use super::{Body, digit};
use crate::{Fault, Field};

/// By puzz.link's numbers.
pub const ARROWS: [&str; 5] = ["", "n", "s", "w", "e"];

/// A digit for the arrow and one for the number. A longer number adds 5 to the first, or has `-` before it. `+` is a black cell, and
/// the letters are runs of empty ones.
pub fn read_arrows<'a>(body: &mut Body<'a>, count: usize) -> Result<Vec<Field<'a>>, Fault<'a>> {
    body.cells(count, |body, first| {
        let (arrow, number) = match first {
            'a'..='z' => return Ok((".".into(), body.value(first, 36)? - 9)),
            '+' => return Ok(("#".into(), 1)),
            '-' => (body.number(1, 5)?, Some(body.number(3, 16)?)),
            '5'..='9' => (body.value(first, 10)? - 5, Some(body.number(2, 16)?)),
            _ => {
                let (arrow, number) = (body.value(first, 5)?, body.take()?);
                (arrow, (number != '.').then(|| body.value(number, 16)).transpose()?)
            }
        };
        Ok((format!("{}{}", Told::new(number), ARROWS[arrow as usize]), 1))
    })
}

pub fn write_arrows(clues: &[Clue]) -> String {
    let write = |&clue: &Clue| {
        let (number, arrow) = match clue {
            Clue::Empty => return None,
            Clue::Symbol(_) => return Some("+".into()),
            Clue::Tagged(number, tag) => {
                (number.get(), ARROWS.iter().position(|own| *own == tag.word).unwrap_or(0))
            }
            _ => (clue.number().map(|number| number as u32), 0),
        };
        Some(match number {
            None => format!("{arrow}."),
            Some(number @ ..16) => format!("{arrow}{number:x}"),
            Some(number @ ..256) => format!("{}{number:x}", arrow + 5),
            Some(number) => format!("-{arrow}{:x}", number.min(0xfff)),
        })
    };
    Body::write_cells(clues.iter().map(write), 'a')
}

/// For lists of 2, 3 and 4 numbers: the value of the first, and the radix in which the numbers are its digits. 0 is a `?`.
const LISTS: [(u32, u32); 3] = [(360, 6), (396, 4), (460, 2)];

/// One number is its digit, and `9` is four ones. Other lists are two characters in base 36.
pub fn read_lists<'a>(body: &mut Body<'a>, count: usize) -> Result<Vec<Field<'a>>, Fault<'a>> {
    body.cells(count, |body, first| match first {
        '.' => Ok(("?".into(), 1)),
        '9' => Ok(("1:1:1:1".into(), 1)),
        '0'..='8' => Ok((first.into(), 1)),
        'g'..='z' => Ok((".".into(), body.value(first, 36)? - 15)),
        _ => {
            let value = 36 * body.value(first, 16)? + body.number(1, 36)?;
            let fits = |&(len, (start, radix)): &(u32, (u32, u32))| {
                (start..start + radix.pow(len)).contains(&value)
            };
            let (len, (start, radix)) =
                (2..).zip(LISTS).find(fits).ok_or_else(|| body.unknown())?;
            let number = |place| {
                Told::new(Some((value - start) / radix.pow(place) % radix).filter(|&own| own > 0))
            };
            Ok(((0..len).rev().map(number).join(":"), 1))
        }
    })
}

pub fn write_lists(clues: &[Clue]) -> String {
    let write = |&clue: &Clue| match clue {
        Clue::Empty => None,
        Clue::Number(number @ ..9) => Some(number.to_string()),
        Clue::List(_) if clue.to_string() == "1:1:1:1" => Some("9".into()),
        Clue::List(list) => {
            let (start, radix) = *LISTS.get(list.iter().count() - 2)?;
            let value = start
                + list.iter().fold(0, |value, own| value * radix + own.get().unwrap_or(0) % radix);
            Some(String::from_iter([digit(value / 36), digit(value % 36)]))
        }
        _ => Some(".".into()),
    };
    Body::write_cells(clues.iter().map(write), 'g')
}
