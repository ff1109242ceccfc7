//! From the rows that were found to the board's grids, each of the size that it should have.

use itertools::Itertools;
use pencilsat_board::Shape;

use super::layout::Layout;
use super::rows::Row;
use super::size::Source;
use super::{Size, Table, ambiguities, margins};
use crate::limits::{self, MAX_SIDE};
use crate::{Fault, Field, FieldRows, Filling, Outline, cells, prose};

/// There is at least one block. Rows of a wrong length are left for the genre's parser to report.
pub fn arrange<'a>(
    table: &Table<'a>,
    layout: Layout,
    mut rows: Vec<Row<'a>>,
    size: Option<Size<'a>>,
    column_labels: Option<usize>,
) -> Result<Vec<FieldRows<'a>>, Fault<'a>> {
    if table.notation.outline == Outline::Ragged {
        let block = ragged(table, rows);
        return match block.iter().flatten().find(|field| table.is_worksheet && field.is_blank()) {
            Some(blank) => Err(Fault::at(
                blank.raw,
                "a workbook does not store blank cells at the end of a row: write `.` for an empty cell",
            )),
            None => Ok(vec![block]),
        };
    }
    if let Some(row) =
        rows.iter().find(|row| row.fields.len() > 4 * MAX_SIDE).or(rows.get(4 * MAX_SIDE))
    {
        return Err(Fault::at(row.text, limits::too_large()));
    }
    refuse_shifted_row(layout, &rows)?;
    margins::drop_row_labels(table, &mut rows, column_labels);
    margins::drop_tall_cells(table, layout, &mut rows);
    let is_sure =
        |size: &Size| size.source == Source::Puzzle || table.notation.outline == Outline::Square;
    if !size.filter(is_sure).is_some_and(|size| size.shape == shape_of(&rows)) {
        margins::trim(table, &mut rows);
    }
    if let (Some(Size { shape, source: Source::Option }), Layout::Cells | Layout::Delimited(_)) =
        (size, layout)
    {
        margins::trim_left(&mut rows, shape.cols);
    }
    if let Some(size) = size.filter(|_| layout == Layout::Cells && !table.notation.has_regions) {
        margins::restore_blank_edges(&mut rows, size.shape, &table.notation.cells);
    }
    let frame = Frame { table, layout, size };
    let grids = if table.notation.has_regions { frame.halves(rows) } else { vec![rows] };
    // The labels have no margins, so the parser holds them to the first grid.
    let labels = Frame { size: size.filter(|_| table.notation.margins.is_none()), ..frame };
    let frames = [&frame, &labels, &labels];
    let mut blocks: Vec<FieldRows> =
        grids.into_iter().zip(frames).map(|(rows, frame)| frame.fit(rows)).try_collect()?;
    for label in blocks.iter_mut().skip(1).flatten().flatten() {
        *label = Field::new(
            label.raw,
            if !label.is_blank() && cells::is_empty(label.raw) { "." } else { label.raw },
        );
    }
    Ok(blocks)
}

/// A stray cell in one row must not pass for blanks that the others lack, or that it has to spare.
fn refuse_shifted_row<'a>(layout: Layout, rows: &[Row<'a>]) -> Result<(), Fault<'a>> {
    let Ok(width) =
        rows.iter().map(|row| row.fields.len()).sorted().rev().skip(1).all_equal_value()
    else {
        return Ok(());
    };
    let (long, others): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| row.fields.len() > width);
    let has_blanks = others.iter().flat_map(|row| &row.fields).any(Field::is_blank);
    let is_shifted = |row: &Row| match has_blanks {
        true => row.fields[width].is_blank(),
        false => width > 2 && !row.fields[width].is_blank(),
    };
    match long[..] {
        [row] if is_shifted(row) && others.len() > 2 && !matches!(layout, Layout::Columns(_)) => {
            let cause =
                format!("this row has {} cells, but the others have {width}", row.fields.len());
            Err(Fault::at(row.text, cause))
        }
        _ => Ok(()),
    }
}

/// A spreadsheet pads short rows with blanks. Those stay only if they may be cells.
fn ragged<'a>(table: &Table, mut rows: Vec<Row<'a>>) -> FieldRows<'a> {
    let marks_empties = rows.iter().flat_map(|row| &row.fields).any(Field::is_marked_empty);
    if marks_empties || table.notation.cells.filling == Filling::All {
        rows.iter_mut().for_each(|row| row.fields.retain(|field| !field.is_blank()));
    }
    rows.into_iter().map(|row| row.fields).filter(|fields| !fields.is_empty()).collect()
}

fn shape_of(rows: &[Row]) -> Shape {
    Shape { rows: rows.len(), cols: rows.iter().map(|row| row.fields.len()).max().unwrap_or(0) }
}

struct Frame<'t, 'a> {
    table: &'t Table<'a>,
    layout: Layout,
    size: Option<Size<'a>>,
}

impl<'a> Frame<'_, 'a> {
    /// The clues and the labels of the regions, if it is plain where the one grid ends.
    fn halves(&self, mut rows: Vec<Row<'a>>) -> Vec<Vec<Row<'a>>> {
        let middle = rows.len() / 2;
        let gaps = rows.iter().positions(|row| row.gap > 0).collect_vec();
        let is_stated = self.size.is_some_and(|size| {
            size.meanings(self.table.notation.outline).iter().any(|shape| shape.rows == middle)
        });
        let has_empties = |rows: &[Row]| {
            rows.iter().flat_map(|row| &row.fields).any(|field| cells::is_empty(field.raw))
        };
        let looks_halved = has_empties(&rows[..middle]) && !has_empties(&rows[middle..]);
        // Other gaps are the rules between boxes, which come at even steps.
        let are_even = gaps
            .iter()
            .all(|gap| gap.is_multiple_of(gaps[0].max(1)) && middle.is_multiple_of(gaps[0].max(1)));
        let is_blank_above = self.table.notation.has_only_regions()
            && rows[..middle]
                .iter()
                .flat_map(|row| &row.fields)
                .all(|field| cells::is_empty(field.raw));
        let is_halved =
            is_stated || is_blank_above || are_even && (looks_halved || gaps.contains(&middle));
        let notation = self.table.notation;
        let margins = notation.margins.map_or(0, |_| 1 + usize::from(notation.margin_sides == 4));
        let below_frame = (rows.len() + margins) / 2;
        let start = match gaps[..] {
            _ if middle > 0 && margins == 0 && rows.len() % 2 == 1 && rows[middle].is_blank() => {
                rows.remove(middle);
                middle
            }
            _ if margins > 0 && below_frame + 1 < rows.len() && rows[below_frame].is_blank() => {
                rows.remove(below_frame);
                // A spreadsheet pads the labels to the frame's width.
                rows[below_frame..]
                    .iter_mut()
                    .for_each(|row| while row.fields.pop_if(|field| field.is_blank()).is_some() {});
                below_frame
            }
            [gap] => gap,
            [second, third] if third == 2 * second && rows.len() == 3 * second => {
                // The parser says what a third grid lacks.
                let (last, mut labels) = (rows.split_off(third), rows.split_off(second));
                labels[0].gap = 0;
                return vec![rows, labels, last];
            }
            _ if middle > 0 && is_halved => middle,
            _ => return vec![rows],
        };
        let mut labels = rows.split_off(start);
        labels[0].gap = 0;
        vec![rows, labels]
    }

    fn fit(&self, mut rows: Vec<Row<'a>>) -> Result<FieldRows<'a>, Fault<'a>> {
        let outline = self.table.notation.outline;
        let Some(first) = rows.iter().find(|row| !row.fields.is_empty()).map(|row| row.text) else {
            return Err(self.table.no_rows());
        };
        let shapes = match self.size {
            Some(size) => size.meanings(outline),
            None => self.implied(&mut rows)?,
        };
        let found = shape_of(&rows);
        // The shape that needs no help comes first.
        let shapes =
            shapes.into_iter().sorted_by_key(|&shape| (shape != found, shape.rows != found.rows));
        let mut fitting =
            shapes.filter_map(|shape| Some((shape, self.surplus_above(&rows, shape)?)));
        if let Some((shape, top)) = fitting.next() {
            let turned = Shape { rows: shape.cols, cols: shape.rows };
            if shape != found && rows.len() > 1 && fitting.any(|(other, _)| other == turned) {
                let cause = format!(
                    "but for its blanks, the grid may be {shape} or {turned}: give the size"
                );
                return Err(Fault::at(first, cause).settled_by("size"));
            }
            return Ok(self.cut_to(rows, shape, top));
        }
        let is_even = rows.iter().map(|row| row.fields.len()).all_equal();
        let is_legible = rows.iter().flat_map(|row| &row.fields).all(|field| field.word.is_some());
        match self.size.filter(|_| is_legible) {
            Some(_)
                if is_even
                    && ambiguities::are_coordinates(
                        self.table,
                        rows.iter().map(|row| &row.fields),
                    ) =>
            {
                Err(Fault::at(first, ambiguities::COORDINATES))
            }
            Some(size) if is_even || matches!(self.layout, Layout::Columns(_)) => {
                Err(size.disagreement(found, first))
            }
            _ => {
                self.refuse_uneven(&rows)?;
                Ok(rows
                    .into_iter()
                    .map(|row| row.fields)
                    .filter(|fields| !fields.is_empty())
                    .collect())
            }
        }
    }

    /// With no size to go by: the shapes that the outline calls for.
    fn implied(&self, rows: &mut Vec<Row<'a>>) -> Result<Vec<Shape>, Fault<'a>> {
        let square = |side| Shape { rows: side, cols: side };
        let Shape { rows: height, cols: width } = shape_of(rows);
        match self.table.notation.outline {
            Outline::Square if height == 1 && width >= 16 => {
                return Ok(vec![square(width.isqrt())]);
            }
            Outline::Square => {
                // Unless the rows were trimmed, a stray row is as likely as a lost last column.
                let may_widen = !rows.iter().map(|row| row.fields.len()).all_equal()
                    && !keeps_last_blanks(rows)
                    || self.table.notation.usual_sides.contains(&height)
                        && rows.iter().skip(1).all(|row| row.gap == 0);
                return Ok([square(height.min(width))]
                    .into_iter()
                    .chain(may_widen.then(|| square(height)))
                    .collect());
            }
            _ => {}
        }
        while rows.pop_if(|row| row.fields.is_empty()).is_some() {}
        rows.drain(..rows.iter().take_while(|row| row.fields.is_empty()).count());
        if !self.table.notation.has_regions {
            refuse_two_boards(rows)?;
        }
        Ok(Vec::from_iter(
            (self.table.notation.outline == Outline::Bordered).then(|| shape_of(rows)),
        ))
    }

    /// If the rows are `shape` but for blanks, how many blank rows at the top are too many.
    fn surplus_above(&self, rows: &[Row], shape: Shape) -> Option<usize> {
        if shape.rows.max(shape.cols) > limits::MAX_FRAMED_SIDE {
            return (shape == shape_of(rows)).then_some(0);
        }
        if self.is_one_line(rows, shape) {
            return Some(0);
        }
        let surplus = rows.len().checked_sub(shape.rows)?;
        let top = rows.iter().take_while(|row| row.is_blank()).count();
        let bottom = rows.iter().rev().take_while(|row| row.is_blank()).count();
        let above = match (top, bottom) {
            _ if surplus == 0 || top == rows.len() => 0,
            // A last row that stands apart is no reason to drop a blank first one.
            _ if rows.last().is_some_and(|last| last.gap > 0 && !last.is_blank()) => return None,
            _ if surplus == top + bottom => top,
            (0, _) if surplus <= bottom => 0,
            (_, 0) if surplus <= top => surplus,
            _ => return None,
        };
        let marks_empties = rows.iter().flat_map(|row| &row.fields).any(Field::is_marked_empty);
        let was_asked = self.size.is_some_and(|size| size.source == Source::Option);
        let has_blanks = !matches!(self.layout, Layout::Spaced | Layout::Packed);
        // Full rows of one length have lost nothing.
        let has_lost = !rows.iter().map(|row| row.fields.len()).all_equal()
            || rows.iter().flat_map(|row| &row.fields).any(Field::is_blank);
        // Where rows keep their last blanks, they have not all lost some, and nor has just one of them.
        // The very end of a text is trimmed more often, so a row that the size calls for may be short there.
        let is_called_for = self.size.is_some() || self.table.notation.outline == Outline::Square;
        let end = if is_called_for { self.table.text.trim_end().len() } else { usize::MAX };
        let inner = rows[above..above + shape.rows].iter();
        let inner = inner.filter(|row| prose::span(self.table.text, row.text).end < end);
        let is_stray = keeps_last_blanks(rows)
            && (inner.filter(|row| (1..shape.cols).contains(&row.fields.len())).count() == 1
                || self.layout == Layout::Delimited('\t') && is_short_throughout(rows, shape.cols));
        let may_pad = has_blanks
            && !marks_empties
            && (self.layout.loses_blanks() && has_lost && !is_stray || was_asked);
        // Many blanks too many mean that the cells are wider than this layout has them.
        let most =
            if matches!(self.layout, Layout::Columns(_)) { shape.cols + 1 } else { usize::MAX };
        let fits = |row: &Row| match row.fields.get(shape.cols..) {
            Some(beyond) => beyond.iter().all(Field::is_blank) && row.fields.len() <= most,
            None => may_pad,
        };
        rows[above..above + shape.rows].iter().all(fits).then_some(above)
    }

    /// Whether the whole board is written on one line, as a Sudoku often is.
    fn is_one_line(&self, rows: &[Row], shape: Shape) -> bool {
        let may_fold = self.table.notation.outline == Outline::Square
            || self.size.is_some_and(|size| size.source != Source::Puzzle);
        may_fold && shape.cols > 1 && matches!(rows, [row] if row.fields.len() == shape.area())
    }

    fn cut_to(&self, rows: Vec<Row<'a>>, shape: Shape, top: usize) -> FieldRows<'a> {
        if self.is_one_line(&rows, shape) {
            return rows[0].fields.chunks(shape.cols).map(<[Field]>::to_vec).collect();
        }
        let fill = |Row { text, mut fields, .. }| {
            let raw: &str = &text[text.len()..];
            fields.resize(shape.cols, Field { raw, word: self.table.notation.cells.word(raw) });
            fields
        };
        rows.into_iter().skip(top).take(shape.rows).map(fill).collect()
    }

    /// Where blanks are cells, rows of different lengths leave the width unknown.
    fn refuse_uneven(&self, rows: &[Row<'a>]) -> Result<(), Fault<'a>> {
        let found = shape_of(rows);
        let fields = || rows.iter().flat_map(|row| &row.fields);
        let has_blank_cells =
            fields().any(Field::is_blank) && !fields().any(Field::is_marked_empty);
        let is_short = |row: &&Row| row.fields.len() < found.cols;
        match rows.iter().find(is_short).filter(|row| has_blank_cells || row.fields.is_empty()) {
            Some(row) => Err(Fault::after(
                row.text,
                format!(
                    "this row has {} of {} cells: if blank ones are missing at the ends of rows, give the size {found}",
                    row.fields.len(),
                    found.cols
                ),
            ).settled_by("size")),
            None => Ok(()),
        }
    }
}

/// A blank line or a rule among the rows may part a puzzle from the next one, from its solution or from a stray
/// row, unless all rows are as far apart or they make one square. A comment may too, if what stands on either side could be a board.
fn refuse_two_boards<'a>(rows: &[Row<'a>]) -> Result<(), Fault<'a>> {
    let whole = shape_of(rows);
    let heights =
        || rows.chunk_by(|_, next| next.gap == 0 && !next.follows_comment).map(<[Row]>::len);
    let is_double_spaced = heights().all(|height| height == 1)
        && rows.iter().skip(1).filter(|row| !row.follows_comment).map(|row| row.gap).all_equal()
        && (rows.len() > 2 || rows.iter().all(|row| row.text.contains('|')));
    let could_be_boards =
        heights().all_equal() || heights().all(|height| height >= whole.cols.min(5));
    let is_one_square =
        whole.rows == whole.cols && whole.rows > 3 && !heights().eq([whole.rows / 2; 2]);
    let starts_board = |row: &&Row| row.gap > 0 || row.follows_comment && could_be_boards;
    let Some(second) =
        rows.iter().skip(1).find(starts_board).filter(|_| !is_double_spaced && !is_one_square)
    else {
        return Ok(());
    };
    let parting = if second.gap > 0 { "a blank line or a rule" } else { "a comment" };
    let cause = format!(
        "{parting} ended the grid, but more rows follow: give the size {whole} if they are one grid"
    );
    Err(Fault::at(second.text.trim(), cause).settled_by("size"))
}

/// Whether three rows or more, which are all or all but one, have the same number of fields, and fewer than `width`.
fn is_short_throughout(rows: &[Row], width: usize) -> bool {
    let lengths = rows.iter().map(|row| row.fields.len()).counts();
    lengths.into_iter().any(|(length, count)| length < width && count + 1 >= rows.len().max(4))
}

fn keeps_last_blanks(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.fields.len() > 1 && row.fields.last().is_some_and(Field::is_blank))
}
