//! The text of a Minesweeper, whose total follows the genre's name, and the other ways in which it is written.

use itertools::Itertools;
use pencilsat_puzzle::limits::MAX_SIDE;
use pencilsat_puzzle::read::board_text::{self, ClueKinds};
use pencilsat_puzzle::read::{Fault, Field, Format, Notation, Sheet, Text, sets};
use pencilsat_puzzle::{Board, Clue, Document, ParseError, Shape};

use super::{MINE, covered, mines};
use crate::shared::marks;

pub const NOTATION: Notation = Notation {
    parse,
    extensions: &["mine"],
    has_total: true,
    clues: ClueKinds { numbers: Some((0, 8)), has_unknown: true, ..ClueKinds::NONE },
    cells: covered::CELLS,
    answer: marks::answer(&[MINE]),
    tatham: Some(mines::GAME),
    formats: &[POSITION],
    in_sets: Some(read_in_set),
    ..Notation::PLAIN
};

fn parse(document: &mut Document, genre: &Notation) -> Result<Board, ParseError> {
    let token = document.parameter();
    let total = |token| {
        board_text::number::<u32>(token, "the number of mines")
            .map_err(|cause| document.error(token, cause))
    };
    let parameter = token.map(total).transpose()?.map(u128::from);
    let start = document.peek().map(|line| line[0]);
    let board = Board { parameter, ..board_text::parse(document, genre)? };
    match start.filter(|_| has_nowhere_to_hide(&board)) {
        Some(start) => Err(document.error(
            start,
            "no cell is covered: write `.` for one, as `?` is a safe cell with no number",
        )),
        None => Ok(board),
    }
}

/// Whether a board of some size has mines and `?`, but no covered cell. Whoever wrote it meant those to be covered.
fn has_nowhere_to_hide(board: &Board) -> bool {
    let clues = board.cells.values();
    !clues.contains(&Clue::Empty)
        && clues.len() >= 9
        && clues.contains(&Clue::Unknown)
        && clues.iter().any(|clue| clue.number() > Some(0))
}

/// puzzlekit-dataset has the total after the size, which on a narrow board could pass for a row. Its `#` is our `?`.
fn read_in_set<'a>(text: &Text<'a, '_>) -> Option<Result<Sheet<'a>, Fault<'a>>> {
    Some(sets::read_with(text, |raw| (raw == "#").then_some("?")))
}

/// A position as David Hill's solvers save it: `COLSxROWSxMINES`, and a character for each cell. `H` is a covered one, `F` a
/// flag, and `?` a mine that was shown when the game was lost.
const POSITION: Format = Format {
    name: "a .mine file",
    has_signature: |lines| {
        let is_row = |line: &&str| line.trim().chars().all(|c| "012345678HF?".contains(c));
        position_size(lines[0]).is_some()
            && lines.get(1).is_some_and(|line| is_row(line) && line.trim().len() > 1)
    },
    read: read_position,
};

fn position_size(line: &str) -> Option<(Shape, &str)> {
    let (cols, rows, total) = line.trim().split('x').collect_tuple()?;
    total.parse::<u32>().ok()?;
    Some((Shape { rows: rows.parse().ok()?, cols: cols.parse().ok()? }, total))
}

fn read_position<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let cell =
        |raw: &'a str| Field::new(raw, if ["H", "F", "?"].contains(&raw) { "." } else { raw });
    let rows = lines[1..]
        .iter()
        .map(|line| line.trim())
        .take_while(|line| !line.is_empty() && !line.contains(char::is_lowercase));
    let rows = rows
        .take(MAX_SIDE + 1)
        .map(|row| row.matches(|_| true).take(MAX_SIDE + 1).map(cell).collect());
    let sheet = Sheet { blocks: vec![rows.collect()], used: vec![lines[0]], ..Sheet::default() };
    match position_size(lines[0]) {
        Some((shape, total)) if shape == sheet.shape() => {
            Ok(Sheet { parameter: Some(Field::verbatim(total)), ..sheet })
        }
        _ => {
            let Shape { rows, cols } = sheet.shape();
            Err(Fault::at(
                lines[0],
                format!(
                    "expected the columns, the rows and the mines, but {cols} columns and {rows} rows follow"
                ),
            ))
        }
    }
}
