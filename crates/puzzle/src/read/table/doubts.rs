//! Tables that could be a board, but are more likely something else. A size lifts every doubt.

use itertools::Itertools;

use super::Table;
use super::layout::Layout;
use super::margins::counts_up;
use crate::Shape;
use crate::read::{Block, Fault, Field, Filling, Outline};

pub const COORDINATES: &str = "this looks like a list of coordinates, not a grid";

pub fn raise<'a>(
    table: &Table<'a>,
    layout: Layout,
    blocks: &[Block<'a>],
    has_asides: bool,
) -> Result<(), Fault<'a>> {
    let board = &blocks[0];
    let shape = Shape { rows: board.len(), cols: board[0].len() };
    if board
        .iter()
        .any(|row| row.len() != shape.cols || row.iter().any(|field| field.word.is_none()))
    {
        // The genre's parser has a better error for these.
        return Ok(());
    }
    let is_full = board.iter().flatten().all(|field| field.text() != ".");
    let labels_have_empties = blocks.iter().skip(1).flatten().flatten().any(Field::is_marked_empty);
    let (is_sparse, first_row) =
        (table.cells.filling == Filling::Few, board[0].iter().map(|field| field.raw));
    let doubt = match layout {
        Layout::Columns(1) if table.outline == Outline::Square => return Ok(()),
        Layout::Columns(width) if width > 1 || keeps_a_pitch(board) => {
            "empty cells are spaces here, and it is not plain how wide a cell is"
        }
        _ if shape.cols == 1 && table.cells.may_be_packed && looks_packed(board) => {
            "each row may be one cell or several"
        }
        _ if are_coordinates(table, board.iter()) => COORDINATES,
        _ if is_full && has_asides && !table.has_regions && shape.rows <= 2 && shape.cols <= 3 => {
            "these few numbers are all that looks like a grid, so this may be another format"
        }
        _ if is_full && labels_have_empties => {
            let cause = "the clues must come first, and the regions' labels second";
            return Err(Fault::at(board[0][0].raw, cause));
        }
        // A longer row of this kind has been taken for labels.
        Layout::Delimited(_)
            if is_sparse && shape.cols == 3 && shape.rows > 1 && counts_up(first_row) =>
        {
            "this row may be clues, or the numbers of the columns"
        }
        _ => return Ok(()),
    };
    let first = board.iter().flatten().find(|field| !field.is_blank()).unwrap_or(&board[0][0]);
    Err(Fault::at(first.raw, format!("{doubt}: --size settles it ({shape} as it stands)")))
}

/// Whether rows are mostly numbers, three to a row, in a genre that has few.
pub fn are_coordinates<'r, 'a: 'r>(
    table: &Table,
    mut rows: impl Iterator<Item = &'r Vec<Field<'a>>> + Clone,
) -> bool {
    let (count, filled) =
        (rows.clone().count(), rows.clone().flatten().filter(|field| field.text() != "."));
    let numbers = filled.filter(|field| field.text().starts_with(char::is_numeric)).count();
    table.cells.filling == Filling::Few
        && count > 2
        && numbers > 2 * count
        && rows.all(|row| row.len() == 3)
}

/// Whether every mark starts, or every mark ends, a multiple of some distance from the others.
fn keeps_a_pitch(board: &Block) -> bool {
    let edges = |step: isize| {
        let is_written =
            |row: &[Field], col: usize| row.get(col).is_some_and(|field| !field.is_blank());
        board.iter().flat_map(move |row| {
            (0..row.len()).filter(move |&col| {
                is_written(row, col) && !is_written(row, col.wrapping_add_signed(step))
            })
        })
    };
    (2..=4)
        .cartesian_product([-1, 1])
        .any(|(pitch, step)| edges(step).map(|col| col % pitch).all_equal())
}

fn looks_packed(column: &Block) -> bool {
    let lengths = || column.iter().map(|row| row[0].raw.chars().count());
    match &column[..] {
        [row] => row[0].raw != row[0].text() && row[0].raw.chars().count() > 1,
        _ => lengths().any(|length| length > 2) || lengths().all(|length| length == 2),
    }
}
