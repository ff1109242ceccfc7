//! The text of an answer whose slots are cells: a number, a symbol, `#` for shaded or `.` for unshaded, and
//! `#` where there is no slot.

use std::fmt::Write;

use itertools::Itertools;
use pencilsat_board::{Cell, Clue, Domain, Grid, Place, SHADED, Shape, Slot, UNSHADED, Value};

use super::{AnswerText, Filled};
use crate::{Document, ParseError, PuzzleData, Token, cells};

pub const GRID: AnswerText = AnswerText {
    cells: Some(cells::SHADING),
    write,
    read: |puzzle, document, _| read(puzzle, document, |_| None),
};

/// Shading in which an unshaded cell may also show its number.
pub const NUMBERED_SHADING: AnswerText = AnswerText {
    read: |puzzle, document, _| read(puzzle, document, |cell| puzzle.board[cell].number()),
    ..GRID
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

/// The rows, if each cell takes one character, as most do. That is several times as fast.
fn write_narrow(shape: Shape, slots: &[Slot], answer: &[Value]) -> Option<Vec<String>> {
    let mut text = b"# ".repeat(shape.area());
    for (slot, &value) in slots.iter().zip(answer) {
        let Place::Cell(cell) = slot.place else { continue };
        text[2 * shape.index(cell)] = match slot.domain {
            Domain::Number { .. } if value <= 9 => b'0' + value as u8,
            Domain::Shade => b".#"[usize::from(value != UNSHADED)],
            _ => return None,
        };
    }
    let text = str::from_utf8(&text).ok()?;
    let width = 2 * shape.cols;
    Some((0..shape.rows).map(|row| text[row * width..][..width - 1].to_owned()).collect())
}

fn write(PuzzleData { board, slots, .. }: &PuzzleData, answer: &[Value]) -> Vec<String> {
    if let Some(rows) = write_narrow(board.shape(), slots, answer) {
        return rows;
    }
    let write_row = |row: &[Option<usize>]| {
        let mut line = String::with_capacity(2 * row.len());
        for slot in row {
            match slot.map(|slot| (slots[slot].domain, answer[slot])) {
                // Writing to a string cannot fail.
                Some((Domain::Number { .. }, number)) => drop(write!(line, "{number}")),
                Some((Domain::Symbols(symbols), value)) => line += symbols[usize::from(value)].word,
                Some((_, UNSHADED)) => line.push('.'),
                _ => line.push('#'),
            }
            line.push(' ');
        }
        line.pop();
        line
    };
    slots_by_cell(board.shape(), slots).rows().map(write_row).collect()
}

/// A slot is left open by `?`, and a number's slot by `.` too.
fn read(
    PuzzleData { genre, board, slots, .. }: &PuzzleData,
    document: &mut Document,
    unshaded_clue: impl Fn(Cell) -> Option<usize>,
) -> Filled {
    let shape = board.shape();
    let tokens = document.grid_like(shape, "the answer")?;
    let has_black_cells = genre.clues.symbols.iter().any(|symbol| symbol.word == "#");
    let spelt = genre.answer.and_then(|own| own.cells).map_or(&[][..], |cells| cells.symbols);
    let is_shading =
        |word| word != "#" && spelt.iter().any(|own| own.word == "#" && own.is_written(word));
    let mut answer = vec![None; slots.len()];
    for ((cell, &token), slot) in tokens.iter().zip(slots_by_cell(shape, slots).values()) {
        let is_clue = |slot: &Slot| match board[cell] {
            // That is also the word for a shaded cell.
            _ if token.text == "#" && slot.given != Some(UNSHADED) => false,
            Clue::Symbol(symbol) => token.text == symbol.word,
            _ => unshaded_clue(cell).is_some_and(|clue| token.text.parse() == Ok(clue)),
        };
        match *slot {
            Some(slot) if slots[slot].domain == Domain::Shade && is_clue(&slots[slot]) => {
                answer[slot] = Some(Value::from(is_shading(token.text)))
            }
            // A clue may be left standing in its cell, and where cells are black, so is one with a number.
            Some(slot)
                if matches!(slots[slot].domain, Domain::Symbols(_))
                    && slots[slot].given.is_some()
                    && (token.text == board[cell].to_string()
                        || token.text == "#" && has_black_cells) =>
            {
                answer[slot] = slots[slot].given
            }
            Some(slot) => answer[slot] = read_value(document, &slots[slot], token)?,
            None if ["#", ".", "?", &board[cell].to_string()].contains(&token.text) => {}
            None => {
                let cause = format!("expected `#` for the black cell at {cell}, but found {token}");
                return Err(document.error(token, cause));
            }
        }
    }
    Ok(answer)
}

/// One slot's value, or `None` if it is left open.
pub fn read_value(
    document: &Document,
    slot: &Slot,
    token: Token,
) -> Result<Option<Value>, ParseError> {
    let expected = match (slot.domain, token.text) {
        (_, "?") | (Domain::Number { .. }, ".") => return Ok(None),
        (Domain::Number { min, max }, text) => match text.parse() {
            Ok(value) if (min..=max).contains(&value) => return Ok(Some(value)),
            _ => format!("a number from {min} to {max}"),
        },
        (Domain::Symbols(symbols), text) => {
            match symbols.iter().position(|symbol| symbol.word == text) {
                // A range of numbers may have a word for its 0.
                None if text == "0" && symbols.get(1).is_some_and(|own| own.word == "1") => {
                    return Ok(Some(0));
                }
                None if text != "." => {
                    symbols.iter().map(|symbol| format!("`{}`", symbol.word)).join(" or ")
                }
                value => return Ok(value.map(|value| value as Value)),
            }
        }
        (_, "#") => return Ok(Some(SHADED)),
        (_, ".") => return Ok(Some(UNSHADED)),
        _ => "`#` for shaded or `.` for unshaded".into(),
    };
    Err(document.error(token, format!("expected {expected} at {}, but found {token}", slot.place)))
}
