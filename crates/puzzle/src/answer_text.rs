//! The text of an answer whose slots are cells: a number, `#` for shaded or `.` for unshaded, and
//! `#` where there is no slot.

use std::fmt::Write;

use crate::{
    Document, Domain, Grid, ParseError, Place, SHADED, Shape, Slot, Token, UNSHADED, Value,
};

fn slots_by_cell(shape: Shape, slots: &[Slot]) -> Grid<Option<usize>> {
    let mut grid = Grid::filled(shape, None);
    for (index, slot) in slots.iter().enumerate() {
        if let Place::Cell(cell) = slot.place {
            grid[cell] = Some(index);
        }
    }
    grid
}

pub fn write(shape: Shape, slots: &[Slot], answer: &[Value]) -> Vec<String> {
    let write_row = |row: &[Option<usize>]| {
        let mut line = String::with_capacity(2 * row.len());
        for slot in row {
            match slot.map(|slot| (slots[slot].domain, answer[slot])) {
                Some((Domain::Number { .. }, digit @ 0..=9)) => {
                    line.push(char::from(b'0' + digit as u8))
                }
                // Writing to a string cannot fail.
                Some((Domain::Number { .. }, number)) => drop(write!(line, "{number}")),
                Some((_, UNSHADED)) => line.push('.'),
                _ => line.push('#'),
            }
            line.push(' ');
        }
        line.pop();
        line
    };
    slots_by_cell(shape, slots).rows().map(write_row).collect()
}

/// A slot is left open by `?`, and a number's slot by `.` too.
pub fn read(
    shape: Shape,
    slots: &[Slot],
    document: &mut Document,
) -> Result<Vec<Option<Value>>, ParseError> {
    let tokens = document.grid()?;
    if tokens.shape() != shape {
        let Shape { rows, cols } = tokens.shape();
        let cause =
            format!("the answer is {rows}x{cols}, but the puzzle is {}x{}", shape.rows, shape.cols);
        return Err(document.error(tokens.values()[0], cause));
    }
    let mut answer = vec![None; slots.len()];
    for ((cell, &token), slot) in tokens.iter().zip(slots_by_cell(shape, slots).values()) {
        let fault = |expected| {
            document.error(token, format!("expected {expected} at {cell}, but found {token}"))
        };
        match *slot {
            Some(slot) => answer[slot] = read_value(slots[slot].domain, token).map_err(fault)?,
            None if token.text == "#" => {}
            None => return Err(fault("`#` for the black cell".into())),
        }
    }
    Ok(answer)
}

/// The error says what was expected.
fn read_value(domain: Domain, token: Token) -> Result<Option<Value>, String> {
    match (domain, token.text) {
        (_, "?") | (Domain::Number { .. }, ".") => Ok(None),
        (Domain::Number { min, max }, text) => match text.parse() {
            Ok(value) if (min..=max).contains(&value) => Ok(Some(value)),
            _ => Err(format!("a number from {min} to {max}")),
        },
        (_, "#") => Ok(Some(SHADED)),
        (_, ".") => Ok(Some(UNSHADED)),
        _ => Err("`#` for shaded or `.` for unshaded".into()),
    }
}
