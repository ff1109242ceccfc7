//! From the rows that were found to the board's grids, each of the size that it should have.

use itertools::Itertools;

use super::layout::Layout;
use super::rows::{Found, Row};
use super::size::Source;
use super::{Size, Table, doubts, margins};
use crate::Shape;
use crate::limits::{self, MOST_SIDE};
use crate::read::{Block, Fault, Field, Filling, Outline, cells};

/// There is at least one block. Rows of a wrong length are left for the genre's parser to report.
pub fn arrange<'a>(
    table: &Table<'a>,
    layout: Layout,
    found: Found<'a>,
) -> Result<Vec<Block<'a>>, Fault<'a>> {
    let Found { mut rows, size, column_labels, .. } = found;
    if table.outline == Outline::Ragged {
        return Ok(vec![ragged(table, rows)]);
    }
    if let Some(row) =
        rows.iter().find(|row| row.fields.len() > 4 * MOST_SIDE).or(rows.get(4 * MOST_SIDE))
    {
        return Err(Fault::at(row.text, limits::too_large()));
    }
    margins::drop_row_labels(table, &mut rows, column_labels);
    margins::drop_tall_cells(table, layout, &mut rows);
    if !size.is_some_and(|size| size.source == Source::Puzzle && size.shape == shape_of(&rows)) {
        margins::trim(table, &mut rows);
    }
    if let (Some(Size { shape, source: Source::Option }), Layout::Delimited(_)) = (size, layout) {
        margins::trim_left(&mut rows, shape.cols);
    }
    let frame = Frame { table, layout, size };
    let grids = if table.has_regions { frame.halves(rows) } else { vec![rows] };
    let mut blocks: Vec<Block> = grids.into_iter().map(|rows| frame.fit(rows)).try_collect()?;
    for label in blocks.iter_mut().skip(1).flatten().flatten() {
        *label = Field::new(
            label.raw,
            if !label.is_blank() && cells::is_empty(label.raw) { "." } else { label.raw },
        );
    }
    Ok(blocks)
}

/// A spreadsheet pads short rows with blanks. Those stay only if they may be cells.
fn ragged<'a>(table: &Table, mut rows: Vec<Row<'a>>) -> Block<'a> {
    let marks_empties = rows.iter().flat_map(|row| &row.fields).any(Field::is_marked_empty);
    if marks_empties || table.cells.filling == Filling::All {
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
        let gaps = rows.iter().positions(|row| row.follows_gap).collect_vec();
        let is_stated = self.size.is_some_and(|size| {
            size.meanings(self.table.outline).iter().any(|shape| shape.rows == middle)
        });
        let has_empties = |rows: &[Row]| {
            rows.iter().flat_map(|row| &row.fields).any(|field| cells::is_empty(field.raw))
        };
        let looks_halved = has_empties(&rows[..middle]) && !has_empties(&rows[middle..]);
        let start = match gaps[..] {
            [gap] => gap,
            _ if middle > 0 && rows.len() % 2 == 1 && rows[middle].is_blank() => {
                rows.remove(middle);
                middle
            }
            _ if middle > 0 && (is_stated || looks_halved || gaps.contains(&middle)) => middle,
            _ => return vec![rows],
        };
        let mut labels = rows.split_off(start);
        labels[0].follows_gap = false;
        vec![rows, labels]
    }

    fn fit(&self, mut rows: Vec<Row<'a>>) -> Result<Block<'a>, Fault<'a>> {
        let outline = self.table.outline;
        let Some(first) = rows.iter().find(|row| !row.fields.is_empty()).map(|row| row.text) else {
            return Err(self.table.no_rows());
        };
        let shapes = match self.size {
            Some(size) => size.meanings(outline),
            None => self.implied(&mut rows)?,
        };
        let found = shape_of(&rows);
        // The shape that needs no help comes first.
        let mut shapes =
            shapes.into_iter().sorted_by_key(|&shape| (shape != found, shape.rows != found.rows));
        if let Some((shape, top)) =
            shapes.find_map(|shape| Some((shape, self.surplus_above(&rows, shape)?)))
        {
            return Ok(self.cut_to(rows, shape, top));
        }
        let is_even = rows.iter().map(|row| row.fields.len()).all_equal();
        let is_legible = rows.iter().flat_map(|row| &row.fields).all(|field| field.word.is_some());
        match self.size.filter(|_| is_legible) {
            Some(_)
                if is_even
                    && doubts::are_coordinates(self.table, rows.iter().map(|row| &row.fields)) =>
            {
                Err(Fault::at(first, doubts::COORDINATES))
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
        match self.table.outline {
            Outline::Square if height == 1 && width >= 16 => {
                return Ok(vec![square(width.isqrt())]);
            }
            Outline::Square => return Ok(vec![square(height.min(width)), square(height)]),
            _ => {}
        }
        while rows.pop_if(|row| row.fields.is_empty()).is_some() {}
        rows.drain(..rows.iter().take_while(|row| row.fields.is_empty()).count());
        refuse_two_boards(rows)?;
        Ok(Vec::from_iter((self.table.outline == Outline::Bordered).then(|| shape_of(rows))))
    }

    /// If the rows are `shape` but for blanks, how many blank rows at the top are too many.
    fn surplus_above(&self, rows: &[Row], shape: Shape) -> Option<usize> {
        if shape.rows.max(shape.cols) > MOST_SIDE {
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
            _ if surplus == top + bottom => top,
            (0, _) if surplus <= bottom => 0,
            (_, 0) if surplus <= top => surplus,
            _ => return None,
        };
        let marks_empties = rows.iter().flat_map(|row| &row.fields).any(Field::is_marked_empty);
        let was_asked = self.size.is_some_and(|size| size.source == Source::Option);
        let has_blanks = !matches!(self.layout, Layout::Spaced | Layout::Packed);
        let may_pad = has_blanks && !marks_empties && (self.layout.loses_blanks() || was_asked);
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
        let may_fold = self.table.outline == Outline::Square
            || self.size.is_some_and(|size| size.source != Source::Puzzle);
        may_fold && shape.cols > 1 && matches!(rows, [row] if row.fields.len() == shape.area())
    }

    fn cut_to(&self, rows: Vec<Row<'a>>, shape: Shape, top: usize) -> Block<'a> {
        if self.is_one_line(&rows, shape) {
            return rows[0].fields.chunks(shape.cols).map(<[Field]>::to_vec).collect();
        }
        let fill = |Row { text, mut fields, .. }| {
            let raw: &str = &text[text.len()..];
            fields.resize(shape.cols, Field { raw, word: (self.table.cells.spell)(raw) });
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
                    "this row has {} of {} cells: if blank ones are missing at the ends of rows, give the size, as in --size {found}",
                    row.fields.len(),
                    found.cols
                ),
            )),
            None => Ok(()),
        }
    }
}

/// Blank lines may be strewn among the rows, but they may also part a puzzle from the next one or
/// from its solution.
fn refuse_two_boards<'a>(rows: &[Row<'a>]) -> Result<(), Fault<'a>> {
    let Some(second) = rows.iter().find(|row| row.follows_gap) else { return Ok(()) };
    let whole = shape_of(rows);
    let heights = rows.chunk_by(|_, next| !next.follows_gap).map(<[Row]>::len).collect_vec();
    let is_double_spaced = heights.len() > 2 && heights.iter().all(|&height| height == 1);
    let could_be_boards =
        heights.iter().all_equal() || heights.iter().all(|&height| height >= whole.cols.min(5));
    if is_double_spaced || !could_be_boards || whole.rows == whole.cols && whole.rows > 2 {
        return Ok(());
    }
    let cause = format!(
        "a blank line ended the grid, but more rows follow: give --size {whole} if they are one grid"
    );
    Err(Fault::at(second.text.trim(), cause))
}
