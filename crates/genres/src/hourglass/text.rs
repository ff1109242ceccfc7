//! Hour-Glass as text: the target after the genre's name, then the rows.

use itertools::Itertools;
use pencilsat_puzzle::read::answer::{AnswerText, Filled, read_value};
use pencilsat_puzzle::read::board_text::number;
use pencilsat_puzzle::read::{Notation, Outline, Progress, PuzzleData, cells};
use pencilsat_puzzle::{Board, Document, ParseError, Token};

pub const NOTATION: Notation = Notation {
    outline: Outline::Ragged,
    cells: cells::NUMBERS.never_packed(),
    parse,
    answer: Some(AnswerText {
        cells: Some(cells::ENTRIES.never_packed()),
        write: |_, answer| vec![answer.iter().join(" ")],
        read: read_answer,
    }),
    ..Notation::PLAIN
};

pub const MAX_COLUMNS: usize = 1024;

fn parse(document: &mut Document, _: &Notation) -> Result<Board, ParseError> {
    let target = target(document)?;
    let tokens = document.block()?;
    let top = tokens[0].len();
    for (index, row) in tokens.iter().enumerate() {
        let (found, wanted) = (row.len(), top.abs_diff(index + 1) + 1);
        if found > MAX_COLUMNS {
            let cause = format!("a row can have at most {MAX_COLUMNS} numbers");
            return Err(document.error(row[MAX_COLUMNS], cause));
        }
        if found != wanted {
            let cause = format!(
                "this row's length is {found}, not {wanted}: rows shrink by one to a single number, and then grow by one"
            );
            return Err(document.error(row[wanted.min(found - 1)], cause));
        }
    }
    if let Some(last) = tokens.last().filter(|_| tokens.len() < top) {
        return Err(document.error(last[0], "the rows end before they have shrunk to one number"));
    }
    let read =
        |&token: &Token| number(token, "a number").map_err(|cause| document.error(token, cause));
    let rows: Vec<_> = tokens.iter().map(|row| row.iter().map(read).collect()).try_collect()?;
    Ok(super::board(target, &rows))
}

/// The target follows the genre's name, or else has the next line to itself.
fn target(document: &mut Document) -> Result<u128, ParseError> {
    let missing = "expected the target first, as in `hourglass 16`";
    let token = match (document.parameter(), document.peek()) {
        (Some(token), _) => token,
        (None, Some(&[token])) => {
            document.skip_line();
            token
        }
        (None, Some(row)) => return Err(document.error(row[0], missing)),
        (None, None) => return Err(document.error_at_end(missing)),
    };
    number(token, "a number as the target").map_err(|cause| document.error(token, cause))
}

fn read_answer(
    PuzzleData { slots, .. }: &PuzzleData,
    document: &mut Document,
    _: Progress,
) -> Filled {
    let tokens = document.block()?.concat();
    if tokens.len() != slots.len() {
        let (found, rows) = (tokens.len(), slots.len());
        let cause = format!("expected a position for each of the {rows} rows, but found {found}");
        return Err(document.error(tokens[rows.min(found - 1)], cause));
    }
    slots.iter().zip(tokens).map(|(slot, token)| read_value(document, slot, token)).collect()
}
