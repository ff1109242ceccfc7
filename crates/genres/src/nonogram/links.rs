//! A Nonogram in Simon Tatham's Pattern, which has the columns before the rows.

use itertools::Itertools;
use pencilsat_puzzle::read::tatham::{Game, GameId};
use pencilsat_puzzle::read::{Fault, Field, Sheet};

/// Pattern has `COLSxROWS:`, a `/` between two lines and a `.` between two lengths.
pub const PATTERN: Game = Game {
    title: "Pattern",
    flags: &[],
    is_own: |id| id.description().contains('/'),
    read: read_pattern_id,
};

fn read_pattern_id<'a>(id: &GameId<'a>) -> Result<Sheet<'a>, Fault<'a>> {
    let (shape, parts) = (id.shape()?, id.parts()?);
    if let Some(given) = parts.get(1) {
        return Err(Fault::at(
            given,
            "this Pattern has cells that are filled in already, which is not implemented",
        ));
    }
    let length = |raw: &'a str| Field::new(raw, if raw.is_empty() { "0" } else { raw });
    let mut columns =
        parts[0].split('/').map(|line| line.split('.').map(length).collect_vec()).collect_vec();
    if columns.len() != shape.cols + shape.rows {
        return Err(Fault::after(
            parts[0],
            format!(
                "expected {} lines of clues, but found {}",
                shape.cols + shape.rows,
                columns.len()
            ),
        ));
    }
    Ok(Sheet { blocks: vec![columns.split_off(shape.cols), columns], ..id.sheet(shape, []) })
}
