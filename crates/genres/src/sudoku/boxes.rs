//! The shape of a Sudoku's boxes, which a text that draws them must agree with.

use itertools::Itertools;
use pencilsat_puzzle::{Cell, Document, Grid, ParseError, Shape, Token};

/// As nearly square as can be, and never taller than wide.
pub fn usual(side: usize) -> Shape {
    let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
    Shape { rows, cols: side / rows }
}

/// puzz.link makes boxes square at every size but 6, whether they fit the board or not.
pub fn fit_pzpr(shape: Shape) -> Result<(), String> {
    match shape.rows <= 3 || shape.rows == 6 || shape.rows.isqrt().pow(2) == shape.rows {
        true => Ok(()),
        false => Err(format!("a {shape} Sudoku, as its boxes differ from puzz.link's")),
    }
}

/// Why a board with such boxes is not read.
pub fn other(boxes: Shape) -> String {
    let Shape { rows, cols } = usual(boxes.area());
    let advice = if rows == boxes.cols { ": swap the rows and the columns" } else { "" };
    format!(
        "boxes that are {} tall and {} wide are not implemented, only {rows} tall and {cols} wide{advice}",
        boxes.rows, boxes.cols
    )
}

/// Refuses a grid whose bars, rules or gaps show other boxes than the usual ones.
pub fn refuse_other(document: &Document, tokens: &Grid<Token>) -> Result<(), ParseError> {
    let side = tokens.shape().rows;
    if document.is_evenly_spaced(tokens) {
        return Ok(());
    }
    let at = |row, col| tokens[Cell { row, col }];
    let beside = |row, col: usize| document.between(at(row, col - 1), at(row, col));
    let bars = |gap: &str| gap.matches(['|', '!']).count();
    let bars_in = |row| (1..side).map(move |col| bars(beside(row, col)));
    if let Some(row) = (1..side).find(|&row| !bars_in(row).eq(bars_in(0))) {
        let cause = "the bars in this row stand elsewhere than in the first: jigsaw regions are not implemented";
        return Err(document.error(at(row, 0), cause));
    }

    // A blank cell has no edges to measure from.
    let has_blanks = tokens.values().iter().any(|token| token.is_blank());
    let width = |gap: &str| (bars(gap), if has_blanks { 0 } else { gap.len() });
    let column_gap = |col| (0..side).map(|row| width(beside(row, col))).min();
    let row_gap = |row: usize| {
        let gap = document.between(at(row - 1, side - 1), at(row, 0));
        (gap.matches('\n').count(), gap.contains(['=', '═', '━']))
    };
    let tall = spacing(side, row_gap).map(|rows| Shape { rows, cols: side / rows });
    let wide = spacing(side, column_gap).map(|cols| Shape { rows: side / cols, cols });
    match tall.into_iter().chain(wide).find(|&boxes| boxes != usual(side)) {
        Some(boxes) => Err(document.error(at(0, 0), other(boxes))),
        None => Ok(()),
    }
}

/// The number of lines after which the `gap` before a line is always wider, if there is one.
fn spacing<T: Ord>(side: usize, gap: impl Fn(usize) -> T) -> Option<usize> {
    let gaps = (1..side).map(|line| (line, gap(line))).collect_vec();
    let is_spacing = |&step: &usize| {
        let gaps = |on_step: bool| {
            gaps.iter()
                .filter(move |(line, _)| line.is_multiple_of(step) == on_step)
                .map(|(_, gap)| gap)
        };
        side.is_multiple_of(step) && gaps(true).min() > gaps(false).max()
    };
    (2..side).find(is_spacing)
}
