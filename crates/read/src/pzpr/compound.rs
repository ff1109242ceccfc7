//! Clues with several parts: a number with an arrow or a colour, and a list of numbers.

use itertools::Itertools;
use pencilsat_board::{Clue, Told};

use super::{Body, digit, numbers};
use crate::{Fault, Field, Words};

/// By puzz.link's numbers.
pub const ARROWS: [&str; 5] = ["", "n", "s", "w", "e"];

/// A digit for the arrow and one for the number. A longer number adds 5 to the first, or has `-` before it.
fn read_arrow<'a>(body: &mut Body<'a>, first: char) -> Result<(Told, &'static str), Fault<'a>> {
    let (arrow, number) = match first {
        '-' => (body.number(1, 5)?, Some(body.number(3, 16)?)),
        '5'..='9' => (body.value(first, 10)? - 5, Some(body.number(2, 16)?)),
        _ => {
            let (arrow, number) = (body.value(first, 5)?, body.take()?);
            (arrow, (number != '.').then(|| body.value(number, 16)).transpose()?)
        }
    };
    Ok((Told::new(number), ARROWS[arrow as usize]))
}

fn write_arrow(number: Option<u32>, arrow: &str) -> String {
    let arrow = ARROWS.iter().position(|own| *own == arrow).unwrap_or(0);
    match number {
        None => format!("{arrow}."),
        Some(number @ ..16) => format!("{arrow}{number:x}"),
        Some(number @ ..256) => format!("{}{number:x}", arrow + 5),
        Some(number) => format!("-{arrow}{:x}", number.min(0xfff)),
    }
}

fn number_and_tag(clue: Clue) -> (Option<u32>, &'static str) {
    match clue {
        Clue::Tagged(number, tag) => (number.get(), tag.word),
        Clue::Symbol(symbol) => (None, symbol.word),
        _ => (clue.number().map(|number| number as u32), ""),
    }
}

/// `+` is a black cell, and the letters are runs of empty ones.
pub fn read_arrows<'a>(body: &mut Body<'a>, count: usize) -> Result<Vec<Field<'a>>, Fault<'a>> {
    body.cells(count, |body, first| match first {
        'a'..='z' => Ok((".".into(), body.value(first, 36)? - 9)),
        '+' => Ok(("#".into(), 1)),
        _ => read_arrow(body, first).map(|(number, arrow)| (format!("{number}{arrow}"), 1)),
    })
}

pub fn write_arrows(clues: &[Clue]) -> String {
    let write = |&clue: &Clue| match (clue, number_and_tag(clue)) {
        (Clue::Empty, _) => None,
        (Clue::Symbol(_), _) => Some("+".into()),
        (_, (number, arrow)) => Some(write_arrow(number, arrow)),
    };
    Body::write_cells(clues.iter().map(write), 'a')
}

/// Our word: the number, the arrow if the genre has them, and the colour. A number that lacks its arrow says nothing, and a cell
/// with nothing to tell is `#`.
pub fn coloured(number: Option<u32>, arrow: Option<&str>, colour: u32, colours: &Words) -> String {
    let number = number.filter(|_| arrow != Some(""));
    let word =
        number.map(|number| format!("{number}{}", arrow.unwrap_or_default())).unwrap_or_default()
            + &colours.ours(&colour.to_string()).unwrap_or_default();
    if word.is_empty() { "#".into() } else { word }
}

/// The colour at the end of a tag, and what comes before it.
fn colour_of<'t>(tag: &'t str, colours: &Words) -> (u32, &'t str) {
    let ending =
        |colour: u32| Some((colour, tag.strip_suffix(&*colours.ours(&colour.to_string())?)?));
    (0..3).find_map(ending).unwrap_or((0, tag))
}

/// Twice the number, or 0 for none, plus the colour.
pub fn read_coloured_numbers<'a>(
    colours: &Words,
    body: &mut Body<'a>,
    count: usize,
) -> Result<Vec<Field<'a>>, Fault<'a>> {
    let split = |field: Field<'a>| match field.text().parse::<u32>() {
        Ok(both) => {
            Field::new(field.raw, coloured((both > 1).then_some(both / 2), None, both % 2, colours))
        }
        Err(_) => field,
    };
    Ok(numbers::read(body, count)?.into_iter().map(split).collect())
}

pub fn write_coloured_numbers(colours: &Words, clues: &[Clue]) -> String {
    let join = |&clue: &Clue| match number_and_tag(clue) {
        _ if clue.is_empty() => clue,
        (number, tag) => {
            Clue::Number(2 * u64::from(number.unwrap_or(0)) + u64::from(colour_of(tag, colours).0))
        }
    };
    numbers::write(&clues.iter().map(join).collect_vec())
}

/// A digit for the colour before each arrow.
pub fn read_coloured_arrows<'a>(
    colours: &Words,
    body: &mut Body<'a>,
    count: usize,
) -> Result<Vec<Field<'a>>, Fault<'a>> {
    body.cells(count, |body, first| {
        if first.is_ascii_lowercase() {
            return Ok((".".into(), body.value(first, 36)? - 9));
        }
        let (colour, next) = (body.value(first, 3)?, body.take()?);
        let (number, arrow) = read_arrow(body, next)?;
        Ok((coloured(number.get(), Some(arrow), colour, colours), 1))
    })
}

pub fn write_coloured_arrows(colours: &Words, clues: &[Clue]) -> String {
    let write = |&clue: &Clue| {
        let (number, tag) = number_and_tag(clue);
        let (colour, arrow) = colour_of(tag, colours);
        (!clue.is_empty()).then(|| format!("{colour}{}", write_arrow(number, arrow)))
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
