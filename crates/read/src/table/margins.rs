//! What lines up with a board's cells but is not part of it: labels of rows, and blank margins.

use itertools::Itertools;
use pencilsat_board::Shape;

use super::Table;
use super::layout::Layout;
use super::rows::Row;
use crate::limits::MAX_FRAMED_SIDE;
use crate::{Cells, Field, Filling, Outline};

/// Whether labels run `0 1 2`, `1 2 3` or `a b c`.
pub fn counts_up<'a>(labels: impl IntoIterator<Item = &'a str>) -> bool {
    let value = |label: &str| match label.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => label.parse().ok(),
    };
    let mut values = labels.into_iter().map(value);
    let Some(Some(first @ (0 | 1))) = values.next() else { return false };
    (first + 1..).zip(values).all(|(expected, value)| value == Some(expected))
}

/// Takes off a first column that numbers the rows.
pub fn drop_row_labels(table: &Table, rows: &mut [Row], column_labels: Option<usize>) {
    let is_surplus = column_labels.is_some_and(|count| rows[0].fields.len() == count + 1);
    let is_unlikely =
        table.notation.cells.filling == Filling::Few && rows.len() > 3 && table.size.is_none();
    let is_wide = rows.iter().all(|row| row.fields.len() > 1);
    if (is_surplus || is_unlikely) && is_wide && counts_up(rows.iter().map(|row| row.fields[0].raw))
    {
        rows.iter_mut().for_each(|row| drop(row.fields.remove(0)));
    }
}

/// Keeps one line of each where a ruled table's cells are several lines tall.
pub fn drop_tall_cells(table: &Table, layout: Layout, rows: &mut Vec<Row>) {
    let bands = || rows.chunk_by(|a, b| a.band == b.band);
    let Ok(height @ 2..) = bands().map(<[Row]>::len).all_equal_value() else { return };
    let written =
        bands().flat_map(|band| band.iter().positions(|row| !row.is_blank())).all_equal_value();
    let has_bands = matches!(layout, Layout::Ruled { .. }) && rows.len() > height;
    let fits_as_it_is = table.size.is_some_and(|size| size.shape.rows == rows.len());
    if let (true, Ok(line)) = (has_bands && !fits_as_it_is, written) {
        *rows = rows.drain(..).skip(line).step_by(height).collect();
        rows.iter_mut().for_each(|row| row.gap = row.gap.saturating_sub(1));
    }
}

/// Takes off the blank rows and columns at the edges, unless blanks are what empty cells look like.
pub fn trim(table: &Table, rows: &mut Vec<Row>) {
    let Some(top) = rows.iter().position(|row| !row.is_blank()) else { return };
    let bottom = rows.iter().rposition(|row| !row.is_blank()).map_or(0, |last| last + 1);
    let written =
        || rows.iter().flat_map(|row| row.fields.iter().positions(|field| !field.is_blank()));
    let (left, right) = (written().min().unwrap_or(0), written().max().map_or(0, |last| last + 1));

    let inner = || {
        rows.iter()
            .filter(|row| !row.is_blank())
            .map(|row| &row.fields[left..right.min(row.fields.len())])
    };
    let marks_empties = table.notation.cells.filling == Filling::All
        || inner().flatten().any(Field::is_marked_empty);
    let is_usual =
        |rows: usize, cols: usize| rows == cols && table.notation.usual_sides.contains(&rows);
    let is_usual_square =
        is_usual(bottom - top, right - left) && !is_usual(rows.len(), rows[top].fields.len());
    let first_row = inner().take(1).flatten();
    let mut heads =
        rows[top..bottom].iter().filter_map(|row| row.fields.get(left)).chain(first_row);
    let lacks_clues =
        table.notation.cells.has_margins && !marks_empties && heads.any(Field::is_blank);
    let (bottom, right) = match table.notation.outline {
        // A border has a mark at the head of every row and column, unless its own cells are blank.
        Outline::Bordered if rows[top].fields[left].is_blank() => (rows.len(), usize::MAX),
        Outline::Bordered if lacks_clues => (rows.len(), usize::MAX),
        Outline::Bordered => (bottom, right),
        _ if is_usual_square => (bottom, right),
        _ if marks_empties && !inner().flatten().any(Field::is_blank) => (bottom, right),
        _ => return,
    };
    rows.truncate(bottom);
    rows.drain(..top);
    for row in rows {
        row.fields.truncate(right);
        row.fields.drain(..left.min(row.fields.len()));
    }
}

/// Takes off the blank columns on the left that a sheet has more than `width`, if only they can be.
pub fn trim_left(rows: &mut [Row], width: usize) {
    let surplus = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0).saturating_sub(width);
    let written =
        rows.iter().flat_map(|row| row.fields.iter().positions(|field| !field.is_blank()));
    let Some((first, last)) = written.minmax().into_option() else { return };
    if last >= width && first.min(surplus) == last + 1 - width {
        rows.iter_mut()
            .for_each(|row| drop(row.fields.drain(..row.fields.len().min(last + 1 - width))));
    }
}

/// Fills a board up to its size with the blank rows and columns that a workbook does not store.
pub fn restore_blank_edges(rows: &mut Vec<Row>, shape: Shape, cells: &Cells) {
    let marks_empties = rows.iter().flat_map(|row| &row.fields).any(Field::is_marked_empty);
    let Some(last) = rows.last().filter(|_| !marks_empties && cells.filling != Filling::All) else {
        return;
    };
    let text = &last.text[last.text.len()..];
    let blank_row = || Row { text, fields: Vec::new(), gap: 0, follows_comment: false, band: 0 };
    rows.resize_with(rows.len().max(shape.rows.min(MAX_FRAMED_SIDE)), blank_row);
    for row in rows.iter_mut().filter(|row| row.fields.len() < shape.cols) {
        let raw = &row.text[row.text.len()..];
        row.fields.resize(shape.cols.min(MAX_FRAMED_SIDE), Field { raw, word: cells.word(raw) });
    }
}
