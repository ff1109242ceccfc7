//! All the cells on one line. An id, a rating, a count, a comment or the solution may stand beside them.

use itertools::Itertools;
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::read::{Fault, Field, FieldRows, Format, Sheet, letters};

pub const FORMAT: Format = Format {
    name: "a Sudoku on one line",
    has_signature: |lines| boards(lines[0]).next().is_some(),
    read: |lines| read(lines[0]),
};

fn parts(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', '\r', ',', ';', ':', '#', '|', '=', '"', '\'', '[', ']'])
}

/// The parts of a line that have a character for each cell of a 9x9, 16x16 or 25x25 board.
fn boards(line: &str) -> impl Iterator<Item = &str> {
    let is_board = |part: &&str| match part.len() {
        81 => part.chars().all(|c| c.is_ascii_digit() || ".-_*xX?".contains(c)) && !is_rule(part),
        256 | 625 => {
            part.chars().all(|c| c.is_ascii_alphanumeric() || ".-_*".contains(c)) && !is_rule(part)
        }
        _ => false,
    };
    parts(line).filter(is_board)
}

fn is_rule(part: &str) -> bool {
    part.chars().all(|c| "-_*".contains(c))
}

/// A row of a wide board of another genre may have 81 cells too. It does not have the 17 givens that
/// a unique Sudoku needs, with none repeated in a ninth of it.
pub fn is_proper(line: &str) -> bool {
    boards(line).next().and_then(|board| cells(board).ok()).is_some_and(|rows| {
        let givens = rows.iter().flatten().filter(|cell| cell.text() != ".");
        givens.count() >= 17 && has_no_repeats(&rows)
    })
}

fn has_no_repeats(rows: &FieldRows) -> bool {
    rows.iter().all(|row| row.iter().map(Field::text).filter(|&cell| cell != ".").all_unique())
}

/// The rows of a square board of ASCII characters.
pub fn cells(board: &str) -> Result<FieldRows<'_>, Fault<'_>> {
    let side = board.len().isqrt();
    let cell =
        |at: usize| Field { raw: &board[at..=at], word: (letters::ENTRIES.spell)(&board[at..=at]) };
    let mut rows = Sheet::rows((0..board.len()).map(cell), Shape { rows: side, cols: side });
    (letters::ENTRIES.settle)(&mut rows)?;
    Ok(rows)
}

fn read(line: &str) -> Result<Sheet<'_>, Fault<'_>> {
    let mut boards: Vec<FieldRows> = boards(line).map(cells).try_collect()?;
    boards.sort_by_key(|rows| rows.iter().flatten().filter(|cell| cell.text() != ".").count());
    let puzzle = boards.remove(0);
    // A spreadsheet takes the cells for a number, and rounds it or drops its first zeros.
    let is_damaged = |part: &&str| {
        let is_rounded = part.contains('+') && part.parse::<f64>().is_ok();
        let is_cut = part.len() > 64 && part.chars().all(|c| c.is_ascii_digit() || c == '.');
        is_rounded || is_cut && ![81, 256, 625].contains(&part.len())
    };
    if let Some(part) = parts(line).find(is_damaged) {
        return Err(Fault::at(
            part,
            "this looks like a board that has lost cells, or that a spreadsheet has made a number",
        ));
    }
    let is_solution = |other: &FieldRows| {
        let mut pairs = puzzle.iter().flatten().zip(other.iter().flatten());
        other.len() == puzzle.len()
            && has_no_repeats(other)
            && pairs.all(|(given, cell)| given.text() == "." || given.text() == cell.text())
    };
    match boards.iter().find(|other| !is_solution(other)) {
        Some(other) => Err(Fault::at(
            other[0][0].raw,
            "this second board is not the solution of the other: jigsaw regions are not implemented, and each puzzle needs a line of its own",
        )),
        None => Ok(Sheet { blocks: vec![puzzle], ..Sheet::default() }),
    }
}
