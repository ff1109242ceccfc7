//! Rooms and cages: a second grid, in which the cells of one region have one label.
//!
//! Labels cannot say that a border lies inside a room. Such borders follow as a list, below a heading.

use itertools::Itertools;
use pencilsat_board::{Cell, Grid, Place, Regions, Shape};

use crate::{
    Cells, Document, Fault, Field, FieldRows, Filling, Format, ParseError, Token, cells, prose,
    write_rows,
};
use std::borrow::Cow;

pub const BORDERS: &str = "borders";
const BORDERS_PER_LINE: usize = 8;

/// A picture of the regions is refused by name, as its walls are drawn in too many ways.
pub const DRAWN: Format = Format {
    name: "a drawing of regions",
    has_signature: |lines| {
        let is_broken = ["+ ", "+.", " +-", ".+-"].iter().any(|gap| lines[0].trim().contains(gap));
        is_broken && lines[0].trim().starts_with(['+', '|']) && lines[0].contains("+--")
    },
    read: |lines| {
        let cause =
            "regions that are drawn are not read: write a grid of their labels below the numbers";
        Err(Fault::at(lines[0].trim(), cause))
    },
};

/// The cells of a grid that has nothing but labels.
pub(crate) const LABELS: Cells = Cells { has_letters: true, ..Cells::new(label, Filling::All) };

fn label(field: &str) -> Option<Cow<'_, str>> {
    let is_lettered = (1..=2).contains(&field.len())
        && field.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'.');
    if is_lettered { Some(field.into()) } else { cells::number(field) }
}

/// Takes the labels of the regions, which are called `kind`. The label `none` is no region.
pub fn parse(
    document: &mut Document,
    shape: Shape,
    kind: &str,
    none: Option<&str>,
) -> Result<Regions, ParseError> {
    let what = format!("the grid of {kind} labels");
    if document.peek().is_none() {
        return Err(document.error_at_end(format!("expected a blank line and then {what}")));
    }
    let tokens = document.grid_like(shape, &what)?;
    of_labels(document, &tokens, kind, none)
}

pub(crate) fn of_labels(
    document: &Document,
    tokens: &Grid<Token>,
    kind: &str,
    none: Option<&str>,
) -> Result<Regions, ParseError> {
    if let Some(&blank) = tokens.values().iter().find(|label| none.is_none() && label.is_blank()) {
        return Err(document.error(blank, format!("this cell needs the label of its {kind}")));
    }
    let labels = tokens
        .map(|token| Some(token.text).filter(|&label| !label.is_empty() && Some(label) != none));
    let is_numbered = labels
        .values()
        .iter()
        .flatten()
        .all(|label| label.bytes().all(|byte| byte.is_ascii_digit()));
    Ok(Regions::new(&labels, is_numbered))
}

/// Takes the list of borders, if one comes next.
pub fn parse_borders(
    document: &mut Document,
    shape: Shape,
) -> Result<Vec<(Cell, Cell)>, ParseError> {
    if !matches!(document.peek(), Some([heading]) if heading.text == BORDERS) {
        return Ok(Vec::new());
    }
    document.skip_line();
    let tokens = document.block()?.concat();
    tokens
        .into_iter()
        .map(|token| edge(token, shape).map_err(|cause| document.error(token, cause)))
        .collect()
}

/// Reads `r1c1|r1c2`.
pub(crate) fn edge(token: Token, shape: Shape) -> Result<(Cell, Cell), String> {
    let cause = match border(token.text) {
        None => {
            format!("expected a border between two cells, such as `r1c1|r1c2`, but found {token}")
        }
        Some((a, b)) if a.row.max(b.row) >= shape.rows || a.col.max(b.col) >= shape.cols => {
            format!("the border {token} lies outside the board, which is {shape}")
        }
        Some((a, b)) if !shape.neighbours(a).contains(&b) => {
            format!("{a} and {b} are no neighbours")
        }
        Some(cells) => return Ok(cells),
    };
    Err(cause)
}

pub(crate) fn cell(name: &str) -> Option<Cell> {
    let index = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
    let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some(Cell { row: index(row)?, col: index(col)? })
}

fn border(word: &str) -> Option<(Cell, Cell)> {
    let (a, b) = word.split_once('|')?;
    cell(a).zip(cell(b))
}

/// The words of a line in a list of borders, which a spreadsheet may have saved.
fn listed(line: &str) -> impl Iterator<Item = &str> {
    prose::without_remark(line).split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}

/// Whether these lines start with the heading and a border. The word alone may be a title.
pub(crate) fn starts_borders(lines: &[&str]) -> bool {
    let mut below =
        lines[1..].iter().filter(|line| !prose::is_comment(line)).flat_map(|line| listed(line));
    prose::words(lines[0]).exactly_one().is_ok_and(|word| word.eq_ignore_ascii_case(BORDERS))
        && below.next().and_then(border).is_some()
}

/// The lines of a section as a block of the standard form. A remark among them is left out.
pub(crate) fn list_block<'a>(lines: &[&'a str]) -> FieldRows<'a> {
    let field = |raw| Field::new(raw, if cells::is_empty(raw) { "." } else { raw });
    let rows = lines.iter().filter(|line| !prose::is_comment(line));
    rows.map(|line| listed(line).map(field).collect_vec()).filter(|row| !row.is_empty()).collect()
}

/// The same for a list of borders, with its heading.
pub(crate) fn border_block<'a>(heading: &'a str, lines: &[&'a str]) -> FieldRows<'a> {
    let rows = lines.iter().filter(|line| {
        !prose::is_comment(line) && !prose::is_drawing(line) && !prose::is_prose(line)
    });
    let words = rows.flat_map(|line| listed(line)).map(|word| vec![Field::verbatim(word)]);
    std::iter::once(vec![Field::new(heading, BORDERS)]).chain(words).collect()
}

pub fn write(regions: &Regions) -> Vec<String> {
    let name = |region: usize| {
        if regions.is_numbered { (region + 1).to_string() } else { letters(region) }
    };
    let mut lines = write_rows(&regions.of.map(|region| region.map_or(".".into(), name)));
    if !regions.inner_borders().is_empty() {
        let line = |borders: &[_]| borders.iter().map(|&(a, b)| Place::Between(a, b)).join(" ");
        lines.extend([String::new(), BORDERS.into()]);
        lines.extend(regions.inner_borders().chunks(BORDERS_PER_LINE).map(line));
    }
    lines
}

/// `a` to `z`, then `aa`, `ab` and so on.
pub fn letters(number: usize) -> String {
    let mut label = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    label.push(char::from(b'a' + (number % 26) as u8));
    label
}
