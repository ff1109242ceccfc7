//! The other ways in which a Tents is written.

use itertools::Itertools;
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::tatham::{self, Game, GameId};
use pencilsat_puzzle::read::{
    Cells, Fault, Field, FieldRows, Notation, Outline, Sheet, cells, sets,
};

use super::{TENT, TREE, margins};
use crate::shared::marks;

pub const NOTATION: Notation = Notation {
    accepts: |board| match (0..board.shape().rows + board.shape().cols)
        .all(|index| board.line_clues(index).len() < 2)
    {
        true => Ok(()),
        false => Err("a row or a column has only one count".into()),
    },
    clues: ClueKinds { symbols: &[TREE], ..ClueKinds::NONE },
    margins: Some(ClueKinds { has_unknown: false, ..ClueKinds::from(0) }),
    outline: Outline::Bordered,
    cells: CELLS,
    answer: marks::answer(&[TENT, TREE]),
    tatham: Some(TENTS),
    loose_form: Some(margins::read),
    in_sets: Some(|text| Some(sets::read(text))),
    ..Notation::PLAIN
};

pub const CELLS: Cells = Cells { symbols: &[TREE], has_margins: true, settle, ..cells::LITERAL };

/// In a spreadsheet the corner is left blank.
fn settle<'a>(block: &mut FieldRows<'a>) -> Result<(), Fault<'a>> {
    let has_counts = block[0].iter().any(|field| cells::number(field.raw).is_some());
    if has_counts && block[0][0].text() == "." {
        block[0][0].word = Some("+".into());
    }
    Ok(())
}

/// The standard form's grid, from the counts of the columns and then of the rows.
pub fn framed<'a>(counts: Vec<Field<'a>>, cells: Vec<Field<'a>>, shape: Shape) -> FieldRows<'a> {
    let (above, beside) = counts.split_at(shape.cols);
    sets::framed(vec![above.into(), beside.into()], Sheet::rows(cells, shape))
}

/// Simon Tatham's Tents has `COLSxROWS:`, the cells, and the counts after commas. `_` and `a` to `y` are 0 to 25 empty cells
/// and a tree, `z` is 25 with none, and the last tree lies just past the board. Tracks has an `S` among its counts.
const TENTS: Game = Game {
    title: "Tents",
    flags: &["de", "dt"],
    is_own: |id| match id.parts().as_deref() {
        Ok([cells, counts @ ..]) if !counts.is_empty() => {
            !cells.contains(char::is_numeric)
                && counts.iter().all(|count| cells::number(count).is_some())
        }
        _ => false,
    },
    read: read_tents_id,
};

fn read_tents_id<'a>(id: &GameId<'a>) -> Result<Sheet<'a>, Fault<'a>> {
    let (shape, parts, mut cells) = (id.shape()?, id.parts()?, Vec::new());
    for raw in parts[0].matches(|_| true).take(shape.area() + 2) {
        let run = "_abcdefghijklmnopqrstuvwxyz".find(raw).ok_or_else(|| tatham::unknown(raw))?;
        cells.extend(
            std::iter::repeat_n(Field::new(raw, "."), run.min(25))
                .chain((raw != "z").then(|| Field::new(raw, TREE.word))),
        );
    }
    cells.pop();
    let (cells, counts) = (
        tatham::counted(parts[0], cells, shape.area())?,
        parts[1..].iter().copied().map(Field::verbatim).collect_vec(),
    );
    if counts.len() != shape.cols + shape.rows {
        return Err(Fault::after(
            parts[counts.len()],
            format!("expected {} counts, but found {}", shape.cols + shape.rows, counts.len()),
        ));
    }
    Ok(Sheet { blocks: vec![framed(counts, cells, shape)], ..id.sheet(shape, []) })
}
