//! Letters in the place of numbers, so that each cell of a large board is one character.

use std::borrow::Cow;

use crate::{Cells, Fault, Field, FieldRows, Filling, Quoted, cells};

/// A square's digits as `1`-`9` and then `A`, as `0`-`9` and then `A`, or as letters from `A`.
pub const ENTRIES: Cells = Cells {
    has_letters: true,
    settle: settle_entries,
    ..Cells::new(|field| letter(field).or_else(|| (cells::ENTRIES.spell)(field)), Filling::Any)
};

/// A number in every cell, with `a` for 10 and so on up to the board's longer side.
pub const NUMBERS: Cells = Cells {
    has_letters: true,
    settle: settle_numbers,
    ..Cells::new(|field| letter(field).or_else(|| (cells::NUMBERS.spell)(field)), Filling::All)
};

/// A letter stays as it is until the board has shown what it stands for.
fn letter(field: &str) -> Option<Cow<'_, str>> {
    matches!(field.as_bytes(), [byte] if byte.is_ascii_alphabetic()).then(|| field.into())
}

/// A digit in base 36.
fn value(field: &Field) -> Option<usize> {
    let [byte] = *field.raw.as_bytes() else { return None };
    char::from(byte).to_digit(36).map(|value| value as usize)
}

fn is_letter(field: &Field) -> bool {
    value(field).is_some_and(|value| value >= 10)
}

/// Gives each digit and letter its value plus `shift`, which must be at most `max`.
fn spell<'a>(block: &mut FieldRows<'a>, shift: isize, max: usize) -> Result<(), Fault<'a>> {
    for field in block.iter_mut().flatten().filter(|field| field.text() != ".") {
        let number = match value(field) {
            Some(value) => value.saturating_add_signed(shift),
            None if cells::number(field.raw).is_none() => continue,
            None => {
                let cause = format!("{} stands among numbers that are letters", Quoted(field.raw));
                return Err(Fault::at(field.raw, cause));
            }
        };
        if number > max {
            let cause = format!(
                "{} would be the number {number}, but this board's numbers end at {max}",
                Quoted(field.raw)
            );
            return Err(Fault::at(field.raw, cause));
        }
        field.word = Some(number.to_string().into());
    }
    Ok(())
}

fn settle_numbers<'a>(block: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    let side = block.len().max(block[0].len());
    if block.iter().flatten().any(is_letter) { spell(block, 0, side) } else { Ok(()) }
}

fn settle_entries<'a>(block: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    let side = block.len();
    if block.iter().any(|row| row.len() != side) {
        // The genre's parser has a better error.
        return Ok(());
    }
    // A number stands in each row at most once, so `x` or `0` in greater number is an empty cell.
    let count =
        |mark: &str| block.iter().flatten().filter(|f| f.raw.eq_ignore_ascii_case(mark)).count();
    let (x_is_empty, zeros) = (count("x") > side, count("0"));
    for field in
        block.iter_mut().flatten().filter(|f| x_is_empty && f.raw.eq_ignore_ascii_case("x"))
    {
        field.word = Some(".".into());
    }
    let fields = || block.iter().flatten();
    let written = || fields().filter(|field| field.text() != ".");
    if !written().any(is_letter) {
        return cells::refuse_stray_zero(block);
    }
    let has_other_empties = fields().any(|field| field.text() == "." && field.raw != "0");
    let counts_from_zero = zeros > 0 && (has_other_empties || zeros == side);
    if written().all(is_letter) && !counts_from_zero {
        return spell(block, -9, side);
    }
    for zero in block.iter_mut().flatten().filter(|field| counts_from_zero && field.raw == "0") {
        zero.word = Some("0".into());
    }
    spell(block, isize::from(counts_from_zero), side)
}
