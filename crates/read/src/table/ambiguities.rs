//! Tables that could be a board, but are more likely something else.
//!
//! With a size, the grid's extent is no longer ambiguous, so none of this is asked.

use itertools::Itertools;
use pencilsat_board::Shape;

use super::Table;
use super::layout::Layout;
use super::line::Line;
use super::margins::counts_up;
use crate::{Fault, Field, FieldRows, Filling, Notation, Outline, Quoted, prose};

pub const COORDINATES: &str = "this looks like a list of coordinates, not a grid";

pub fn refuse<'a>(
    table: &Table<'a>,
    layout: Layout,
    blocks: &[FieldRows<'a>],
    neighbours: &[Line<'a>],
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
    let fields = || board.iter().flatten();
    let marks_empties =
        table.notation.cells.filling == Filling::All || fields().any(Field::is_marked_empty);
    let Notation { outline, has_regions, usual_sides, .. } = table.notation;
    // A square, or a second grid, shows how many rows there are.
    let may_be_taller = outline != Outline::Square && !has_regions;
    if let Some(line) = neighbours
        .iter()
        .find(|line| may_be_taller && may_be_row(line, layout, shape, marks_empties))
    {
        let place =
            line.written().find(|field| field.word.is_none()).map_or(line.text, |field| field.raw);
        let cause = format!(
            "{} is no cell, but it stands in a line as wide as the board: if that is a title, start it with `#`, or give the size {shape}",
            Quoted(place)
        );
        return Err(Fault::at(place, cause).settled_by("size"));
    }
    let is_blank_row = |row: usize| board[row].iter().all(Field::is_blank);
    let is_blank_column = |col: usize| board.iter().all(|row| row[col].is_blank());
    let has_blank_line = (0..shape.rows).any(is_blank_row) || (0..shape.cols).any(is_blank_column);
    let is_usual = usual_sides.contains(&shape.rows);
    let is_full = board.iter().flatten().all(|field| field.text() != ".");
    let labels_have_empties = blocks.iter().skip(1).flatten().flatten().any(Field::is_marked_empty);
    let (is_sparse, first_row) =
        (table.notation.cells.filling == Filling::Few, board[0].iter().map(|field| field.raw));
    let mut heads = board[0][1..].iter().chain(board[1..].iter().map(|row| &row[0]));
    let lacks_clues = table.notation.cells.has_margins && heads.any(Field::is_blank);
    let ambiguity = match layout {
        Layout::Columns(1) if table.notation.outline == Outline::Square => return Ok(()),
        Layout::Columns(width) if width > 1 || keeps_a_pitch(board) => {
            "empty cells are spaces here, and it is not plain how wide a cell is"
        }
        _ if table.is_worksheet
            && !marks_empties
            && !has_regions
            && (outline != Outline::Bordered || lacks_clues)
            && !is_usual =>
        {
            "a workbook does not store blank rows and columns at the end, so the board may be larger"
        }
        Layout::Packed if table.is_worksheet && may_be_taller && may_lack_zeros(board) => {
            "a spreadsheet drops the zeros at the start of a number, so these rows may be wider"
        }
        _ if outline == Outline::Square
            && !has_regions
            && !is_usual
            && is_blank_row(0)
            && is_blank_column(0) =>
        {
            "the first row and column are blank, so they may be a margin"
        }
        Layout::Spaced if may_be_taller && has_gutter(table.text, board) => {
            "a wide gap runs down the rows, so these may be two grids side by side"
        }
        _ if shape.cols == 1 && table.notation.cells.may_be_packed && looks_packed(board) => {
            "each row may be one cell or several"
        }
        _ if are_coordinates(table, board.iter()) => COORDINATES,
        _ if is_full
            && has_asides
            && !table.notation.has_regions
            && shape.rows <= 2
            && shape.cols <= 3 =>
        {
            "these few numbers are all that looks like a grid, so this may be another format"
        }
        _ if is_full && labels_have_empties => {
            let cause = "the clues must come first, and the regions' labels second";
            return Err(Fault::at(board[0][0].raw, cause));
        }
        // A longer row of this kind has been taken for labels.
        Layout::Cells | Layout::Delimited(_)
            if is_sparse && shape.cols == 3 && shape.rows > 1 && counts_up(first_row.clone()) =>
        {
            "this row may be clues, or the numbers of the columns"
        }
        _ if may_be_taller && marks_empties && has_blank_line => {
            "a blank row or column may part two grids, as empty cells are not blank here"
        }
        _ => return Ok(()),
    };
    let first = board.iter().flatten().find(|field| !field.is_blank()).unwrap_or(&board[0][0]);
    Err(Fault::at(first.raw, format!("{ambiguity}: give the size, which is {shape} as it stands"))
        .settled_by("size"))
}

/// Refuses a word that stands in a board's columns, right above or below it, unless it is a caption.
pub fn refuse_stray_word<'a>(neighbours: &[Line<'a>], board: Shape) -> Result<(), Fault<'a>> {
    let mut firsts = neighbours
        .iter()
        .filter_map(|line| line.fields.iter().take(board.cols).find(|field| !field.is_blank()));
    let Some(word) =
        firsts.find(|field| !prose::is_caption(field.raw) && !prose::is_comment(field.raw))
    else {
        return Ok(());
    };
    let cause = format!(
        "{} is no cell, but its row may be the board's: if it is a title, start it with `#`",
        Quoted(word.raw)
    );
    Err(Fault::at(word.raw, cause))
}

/// Whether a title could as well be a row with slips in it.
fn may_be_row(line: &Line, layout: Layout, board: Shape, marks_empties: bool) -> bool {
    let has_blanks = !marks_empties && !matches!(layout, Layout::Spaced | Layout::Packed);
    let length = line.fields.len();
    let is_cut_short =
        has_blanks && layout == Layout::Delimited('\t') && (2..board.cols).contains(&length);
    let is_caption = line.fields.first().is_some_and(|first| prose::is_caption(first.raw));
    let is_one_run = !line.text.trim().contains(' ');
    match layout {
        // A word in a packed row makes it longer by any number of cells.
        Layout::Packed if is_one_run && line.cells() + 1 >= board.cols.max(3) => {
            !prose::is_caption(line.text)
        }
        _ if length != board.cols && !is_cut_short && !line.is_pushed(board.cols) => false,
        Layout::Packed | Layout::Columns(_) => line.cells() > 0 && !prose::is_caption(line.text),
        // A heading for each column is no row.
        _ if has_blanks => !is_caption && (line.cells() > 0 || line.written().count() < length),
        _ => {
            line.cells() > 0
                && (line.written().any(Field::is_marked_empty) || !prose::is_caption(line.text))
        }
    }
}

/// Whether one gap between columns is, in every row, wider than aligning the cells would make it.
fn has_gutter(text: &str, board: &FieldRows) -> bool {
    let widest = board.iter().flatten().map(|field| field.raw.len()).max().unwrap_or(0);
    let gap = |col: usize| {
        let gap = |row: &Vec<Field>| {
            let gap =
                prose::span(text, row[col - 1].raw).end..prose::span(text, row[col].raw).start;
            text.get(gap).map_or(0, |gap| gap.len() + 4 * gap.matches('\t').count())
        };
        board.iter().map(gap).min().unwrap_or(0)
    };
    let gaps = (1..board[0].len()).map(gap).sorted().collect_vec();
    matches!(gaps[..], [.., next, most] if most > next + widest)
}

/// Whether rows are mostly numbers, three to a row, in a genre that has few.
pub fn are_coordinates<'r, 'a: 'r>(
    table: &Table,
    mut rows: impl Iterator<Item = &'r Vec<Field<'a>>> + Clone,
) -> bool {
    let (count, filled) =
        (rows.clone().count(), rows.clone().flatten().filter(|field| field.text() != "."));
    let numbers = filled.filter(|field| field.text().starts_with(char::is_numeric)).count();
    table.notation.cells.filling == Filling::Few
        && count > 2
        && numbers > 2 * count
        && rows.all(|row| row.len() == 3)
}

/// Whether every mark starts, or every mark ends, a multiple of some distance from the others.
fn keeps_a_pitch(board: &FieldRows) -> bool {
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

/// Whether 0 is the empty cell, and no row starts with it.
fn may_lack_zeros(board: &FieldRows) -> bool {
    board.iter().flatten().all(|field| field.raw.starts_with(char::is_numeric))
        && board.iter().flatten().any(Field::is_marked_empty)
        && board.iter().all(|row| row[0].raw != "0")
}

fn looks_packed(column: &FieldRows) -> bool {
    let lengths = || column.iter().map(|row| row[0].raw.chars().count());
    match &column[..] {
        [row] => row[0].raw != row[0].text() && row[0].raw.chars().count() > 1,
        _ => lengths().any(|length| length > 2) || lengths().all(|length| length == 2),
    }
}
