//! Hour-Glass as text: the target after the genre's name, then the rows.

use itertools::Itertools;
use pencilsat_puzzle::{Document, ParseError, Slot, Token, Value, read_value};

use super::Hourglass;
use crate::shared::clue::number;

pub const MOST_COLUMNS: usize = 1024;

pub fn parse(document: &mut Document) -> Result<Hourglass, ParseError> {
    let target = target(document)?;
    let tokens = document.block()?;
    let top = tokens[0].len();
    for (index, row) in tokens.iter().enumerate() {
        let (found, wanted) = (row.len(), top.abs_diff(index + 1) + 1);
        if found > MOST_COLUMNS {
            let cause = format!("a row can have at most {MOST_COLUMNS} numbers");
            return Err(document.error(row[MOST_COLUMNS], cause));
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
    let rows = tokens.iter().map(|row| row.iter().map(read).collect()).try_collect()?;
    Ok(Hourglass::new(target, rows))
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

pub fn read_answer(
    slots: &[Slot],
    document: &mut Document,
) -> Result<Vec<Option<Value>>, ParseError> {
    let tokens = document.block()?.concat();
    if tokens.len() != slots.len() {
        let (found, rows) = (tokens.len(), slots.len());
        let cause = format!("expected a position for each of the {rows} rows, but found {found}");
        return Err(document.error(tokens[rows.min(found - 1)], cause));
    }
    slots.iter().zip(tokens).map(|(slot, token)| read_value(document, slot, token)).collect()
}
