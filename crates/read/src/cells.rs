//! The kinds of cell that several genres share.

use std::borrow::Cow;

use itertools::Itertools;
use pencilsat_board::Symbol;

use crate::board_text::ClueKinds;
use crate::{Cells, Fault, Field, FieldRows, Filling};

/// Numbers from 1 up, so that 0 is free to mean an empty cell, and `?`.
pub const CLUES: Cells = Cells { settle: settle_empties, ..Cells::new(clue, Filling::Few) };

/// Numbers from 0 up, and `?`.
pub const COUNTS: Cells = Cells { settle: settle_zeros, ..Cells::new(count, Filling::Few) };

/// A number in every cell.
pub const NUMBERS: Cells = Cells::new(count, Filling::All);

/// Numbers from 1 up that are filled in, in a puzzle or in its answer.
pub const ENTRIES: Cells = Cells { settle: refuse_stray_zero, ..Cells::new(entry, Filling::Any) };

/// An answer's shaded and unshaded cells, among which clues may be left standing.
pub const SHADING: Cells = Cells::new(shade, Filling::Any);

/// Numbers from 0 up, `?` and `#`, none of which stands in for another.
pub const LITERAL: Cells =
    Cells::new(|field| if field == "#" { Some(field.into()) } else { count(field) }, Filling::Any);

/// The spellings that are usual for these kinds of clue.
pub const fn usual(clues: &ClueKinds, margins: Option<&ClueKinds>) -> Cells {
    let usual = match (clues.numbers, clues.symbols) {
        (Some((1.., _)) | None, []) if margins.is_none() => CLUES,
        (_, []) => COUNTS,
        _ => LITERAL,
    };
    // So many symbols are an alphabet, in which nearly any word could be a row.
    let has_letters = clues.symbols.len() > 20;
    Cells { symbols: clues.symbols, has_margins: margins.is_some(), has_letters, ..usual }
}

/// A few symbols, and `?`.
pub const fn symbols(symbols: &'static [&'static Symbol]) -> Cells {
    let spell: fn(&str) -> Option<Cow<'_, str>> = |field| match field {
        "?" => Some(field.into()),
        _ => is_empty_or_zero(field).then(|| ".".into()),
    };
    Cells { symbols, settle: settle_symbols, ..Cells::new(spell, Filling::Few) }
}

/// Marks that mean an empty cell only where no other mark does.
const STAND_INS: [&str; 6] = ["?", "*", "x", "X", "o", "O"];

/// Whether a field is blank, or a mark such as `.`, `-` or `___`.
pub fn is_empty(field: &str) -> bool {
    field.chars().all_equal() && field.chars().next().is_none_or(|c| ".-_□".contains(c))
}

/// A whole number without the padding and the decimal point that programs give it.
pub fn number(field: &str) -> Option<Cow<'_, str>> {
    let digits = field.strip_suffix(".0").or(field.strip_suffix(".00")).unwrap_or(field);
    match digits.as_bytes() {
        // More likely a row of packed cells.
        [] | [b'0', b'0'..=b'9', _, ..] => None,
        bytes if bytes.iter().all(u8::is_ascii_digit) => {
            Some(digits.strip_prefix('0').filter(|rest| !rest.is_empty()).unwrap_or(digits).into())
        }
        [b'0'..=b'9', ..] if field.contains(['e', 'E']) => {
            let is_whole = |value: &f64| value.fract() == 0.0 && *value < 1e6;
            field.parse().ok().filter(is_whole).map(|value| value.to_string().into())
        }
        _ => None,
    }
}

/// Whether a field is an empty cell in a genre that has no use for the number 0.
pub fn is_empty_or_zero(field: &str) -> bool {
    is_empty(field) || is_zero(field)
}

/// Whether a field is what a player puts on a mine.
pub fn is_flag(field: &str) -> bool {
    ["F", "f", "⚑", "⚐", "🚩"].contains(&field)
}

fn is_zero(field: &str) -> bool {
    field.starts_with('0') && number(field).is_some_and(|number| number == "0")
}

fn count(field: &str) -> Option<Cow<'_, str>> {
    match field {
        _ if is_empty(field) => Some(".".into()),
        _ if STAND_INS.contains(&field) => Some(field.into()),
        _ => number(field),
    }
}

fn clue(field: &str) -> Option<Cow<'_, str>> {
    if is_zero(field) { Some(".".into()) } else { count(field) }
}

fn entry(field: &str) -> Option<Cow<'_, str>> {
    if ["?", "*", "x", "X"].contains(&field) { Some(".".into()) } else { clue(field) }
}

fn shade(field: &str) -> Option<Cow<'_, str>> {
    match field.chars().all_equal_value() {
        Ok('#' | 'x' | 'X' | 'b' | 'B' | '*' | '■' | '█' | '▓' | '⬛') => Some("#".into()),
        Ok('o' | 'O' | 'w' | 'W' | '+' | '⬜') => Some(".".into()),
        _ => count(field),
    }
}

fn fields<'b, 'a>(block: &'b FieldRows<'a>) -> impl Iterator<Item = &'b Field<'a>> {
    block.iter().flatten()
}

/// The mark that fills most of a board on which nothing else is empty.
fn stand_in<'a>(block: &FieldRows<'a>, marks: &[&str]) -> Option<&'a str> {
    if fields(block).any(|field| field.text() == ".") {
        return None;
    }
    let cells = fields(block).count();
    let fills_most =
        |mark: &&&str| 2 * fields(block).filter(|field| field.raw == **mark).count() > cells.max(4);
    let mark = marks.iter().find(fills_most)?;
    fields(block).map(|field| field.raw).find(|raw| raw == mark)
}

fn empty_the_stand_in(block: &mut FieldRows) {
    if let Some(mark) = stand_in(block, &STAND_INS) {
        let marked = block.iter_mut().flatten().filter(|field| field.raw == mark);
        marked.for_each(|field| field.word = Some(".".into()));
    }
}

fn settle_empties<'a>(block: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    empty_the_stand_in(block);
    refuse_stray_zero(block)
}

fn settle_zeros<'a>(block: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    empty_the_stand_in(block);
    let cause = "0 is a clue in this genre, but here it seems to mean an empty cell: write `.`, or give 0 as the mark of one";
    stand_in(block, &["0"]).map_or(Ok(()), |zero| Err(Fault::at(zero, cause).settled_by("empty")))
}

/// `o`, `*` and `?` are clues in some files and empty cells in others.
fn settle_symbols<'a>(block: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    let has_empties = fields(block).any(|field| field.text() == ".");
    let is_ambiguous = |mark: &&Field| {
        let is_other_spelling =
            |other: &Field| other.word == mark.word && !other.raw.eq_ignore_ascii_case(mark.raw);
        !has_empties || fields(block).any(is_other_spelling)
    };
    let mut firsts = ["o", "O", "*", "?"]
        .into_iter()
        .filter_map(|mark| fields(block).find(|field| field.raw == mark));
    if let Some(mark) = firsts.find(is_ambiguous) {
        let cause = format!(
            "`{}` may be a clue or an empty cell here: write `.` for an empty cell, and each clue in one way",
            mark.raw
        );
        return Err(Fault::at(mark.raw, cause).settled_by("empty"));
    }
    let cause = "clues that are written as numbers could be of either kind: write their letters";
    refuse_stray_zero(block).map_err(|zero| Fault::at(zero.place, cause))
}

/// Where empty cells have another mark, a 0 was meant as something else.
pub fn refuse_stray_zero<'a>(block: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    let zero = fields(block).find(|field| is_zero(field.raw));
    let other = fields(block).find(|field| field.is_marked_empty() && !is_zero(field.raw));
    match zero.zip(other) {
        Some((zero, other)) => Err(Fault::at(
            zero.raw,
            format!("a clue cannot be 0, and empty cells are written `{:.8}` here", other.raw),
        )),
        None => Ok(()),
    }
}
