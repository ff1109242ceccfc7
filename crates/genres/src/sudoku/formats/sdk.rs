//! SadMan Sudoku's `.sdk`: nine rows below `[Puzzle]`, and the player's work in other sections.

use itertools::Itertools;
use pencilsat_puzzle::read::{Fault, Field, FieldRows, Format, Sheet, cells};

pub const FORMAT: Format = Format {
    name: "an `.sdk` file",
    has_signature: |lines| match lines {
        [heading, row, ..] if is_heading(heading, "[Puzzle]") => is_row(row),
        [heading, rest @ ..] if is_heading(heading, "[Properties]") => {
            rest.iter().any(|line| is_heading(line, "[Puzzle]"))
        }
        _ => false,
    },
    read,
};

const WORK: [&str; 6] =
    ["[Properties]", "[State]", "[PencilMarks]", "[Colours]", "[Colors]", "[Solution]"];

fn is_heading(line: &str, heading: &str) -> bool {
    line.trim().eq_ignore_ascii_case(heading)
}

fn is_row(line: &str) -> bool {
    line.trim().len() == 9 && line.trim().chars().all(|c| c.is_ascii_digit() || ".-_".contains(c))
}

fn read<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let mut sheet = Sheet::default();
    for section in lines.chunk_by(|_, next| !next.trim_start().starts_with('[')) {
        let (heading, body) = (section[0], &section[1..]);
        let rows = body.iter().map(|line| line.trim()).filter(|line| is_row(line)).collect_vec();
        if is_heading(heading, "[Puzzle]") && sheet.blocks.is_empty() {
            sheet.used.push(heading);
            sheet.blocks.push(board(&rows)?);
        } else if !WORK.iter().any(|known| is_heading(heading, known)) {
            return Err(Fault::at(
                heading.trim(),
                "this section may change the puzzle, and is not read",
            ));
        } else if let Some(extra) = rows.get(9) {
            return Err(Fault::at(extra, "more rows follow this section's nine"));
        } else {
            sheet.set_aside.extend(section);
        }
    }
    match sheet.blocks.first().is_some_and(|rows| !rows.is_empty()) {
        true => Ok(sheet),
        false => Err(Fault::at(lines[0], "expected nine rows of nine cells below `[Puzzle]`")),
    }
}

fn board<'a>(rows: &[&'a str]) -> Result<FieldRows<'a>, Fault<'a>> {
    let cell = |raw| Field { raw, word: (cells::ENTRIES.spell)(raw) };
    let mut board = rows.iter().map(|row| row.matches(|_| true).map(cell).collect()).collect();
    (cells::ENTRIES.settle)(&mut board)?;
    Ok(board)
}
