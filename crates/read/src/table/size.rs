//! A board's size, and the lines that state one.

use itertools::Itertools;
use pencilsat_board::Shape;

use crate::{Fault, Outline, prose};

const ROWS: [&str; 10] =
    ["rows", "row", "nrows", "lines", "height", "h", "lignes", "zeilen", "filas", "righe"];
const COLUMNS: [&str; 11] = [
    "columns", "column", "cols", "col", "ncols", "width", "w", "colonnes", "spalten", "columnas",
    "colonne",
];
const SIZE: [&str; 7] = ["size", "n", "dim", "dimension", "dimensions", "taille", "order"];
/// Words that say nothing beside two numbers. Beside one, they number the puzzle.
const FILLERS: [&str; 4] = ["x", "by", "grid", "board"];

#[derive(Clone, Copy, Debug)]
pub struct Size<'a> {
    pub shape: Shape,
    pub source: Source<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source<'a> {
    /// `7 9` does not say which number is the rows, but `rows 7` does.
    Line {
        text: &'a str,
        is_labelled: bool,
    },
    Option,
    /// The puzzle's, for an answer.
    Puzzle,
}

/// What one line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Statement {
    One(usize),
    Pair(usize, usize),
    Labelled { rows: Option<usize>, cols: Option<usize> },
}

fn statement(line: &str) -> Option<Statement> {
    let is_plain = |c: char| c.is_alphanumeric() || " \t,;:=*_\"()[]".contains(c);
    if line.len() > 2000 || !line.trim_start_matches([' ', '#', '%', '/']).chars().all(is_plain) {
        return None;
    }
    // An underscore joins words, as in `n_rows`. Any other is an empty cell.
    let joins = |(at, _)| line[..at].ends_with(char::is_alphabetic) && prose::has_long_word(line);
    if !line.match_indices('_').all(joins) {
        return None;
    }
    // Numbers among blank cells are a spreadsheet's row.
    let mut fields = line.trim_end_matches([' ', '\t', ',', ';', '"']).split(['\t', ',', ';']);
    if fields.any(|field| field.trim_matches([' ', '"']).is_empty()) && !prose::has_long_word(line)
    {
        return None;
    }
    let read = |number: &str| {
        number.parse().ok().filter(|_| number.len() <= 9 && !number.starts_with('0'))
    };
    let numbers: Vec<usize> = prose::numbers(line).map(read).collect::<Option<_>>()?;
    let words = || prose::words(line);
    let all_in = |lists: &[&[&str]]| {
        words().all(|word| lists.iter().any(|list| prose::is_one_of(word, list)))
    };
    let labels =
        words().filter(|word| prose::is_one_of(word, &ROWS) || prose::is_one_of(word, &COLUMNS));
    let labelled = |names: &[&str]| {
        labels
            .clone()
            .zip(&numbers)
            .find(|(label, _)| prose::is_one_of(label, names))
            .map(|(_, &number)| number)
    };
    match numbers[..] {
        [n] if all_in(&[&SIZE]) && !prose::is_comment(line) && !line.contains(['(', '[']) => {
            Some(Statement::One(n))
        }
        // A third number counts the clues or the like.
        [a, b] | [a, b, _] if all_in(&[&SIZE, &FILLERS]) => Some(Statement::Pair(a, b)),
        [_] | [_, _]
            if labels.clone().count() == numbers.len()
                && all_in(&[&ROWS, &COLUMNS, &SIZE, &FILLERS]) =>
        {
            Some(Statement::Labelled { rows: labelled(&ROWS), cols: labelled(&COLUMNS) })
        }
        _ => None,
    }
}

pub fn is_statement(line: &str) -> bool {
    statement(line).is_some()
}

/// Whether a line is two numbers with one character between them.
pub fn is_pair(line: &str) -> bool {
    let line = line.trim().trim_end_matches([',', ';']);
    line.len() <= 9
        && line
            .split([' ', '\t', ',', ';', 'x', '*'])
            .map(|part| part.parse::<u16>().is_ok())
            .eq([true; 2])
        && is_statement(line)
}

impl<'a> Size<'a> {
    pub fn from_option(shape: Shape) -> Size<'a> {
        Size { shape, source: Source::Option }
    }

    pub fn of_puzzle(shape: Shape) -> Size<'a> {
        Size { shape, source: Source::Puzzle }
    }

    /// The size that the lines above a grid state. `after_name` follows the genre's name, where one
    /// number alone is the puzzle's and no size.
    pub fn stated(after_name: Option<&'a str>, lines: &[&'a str]) -> Option<Size<'a>> {
        let named = after_name.filter(|rest| matches!(statement(rest), Some(Statement::Pair(..))));
        let all =
            named.iter().chain(lines).filter_map(|&line| Some((line.trim(), statement(line)?)));
        let (mut labelled, mut pair, mut singles) = ((None, None), None, Vec::new());
        for (text, statement) in all {
            match statement {
                Statement::One(n) => singles.push((text, n)),
                Statement::Pair(a, b) => pair = Some((text, a, b)),
                Statement::Labelled { rows, cols } => {
                    labelled = (rows.map(|rows| (text, rows)).or(labelled.0), cols.or(labelled.1))
                }
            }
        }
        let (text, rows, cols, is_labelled) = match (labelled, pair, &singles[..]) {
            ((Some((text, rows)), Some(cols)), ..) => (text, rows, cols, true),
            (_, Some((text, a, b)), _) | (_, _, &[.., (text, a), (_, b)]) => (text, a, b, false),
            (_, _, &[(text, n)]) => (text, n, n, false),
            _ => return None,
        };
        Some(Size { shape: Shape { rows, cols }, source: Source::Line { text, is_labelled } })
    }

    /// Whether a line gives another size than the line that gave this one.
    pub fn is_contradicted_by(self, line: &str, outline: Outline) -> bool {
        let is_pair = matches!(statement(line), Some(Statement::Pair(..)));
        let other = Size::stated(None, &[line]).filter(|_| is_pair && !prose::is_comment(line));
        let meanings = self.meanings(outline);
        matches!(self.source, Source::Line { .. })
            && other.is_some_and(|other| {
                !other.meanings(outline).iter().any(|shape| meanings.contains(shape))
            })
    }

    /// Whether a line gives this size, or one of its sides.
    pub fn is_stated_in(self, line: &str) -> bool {
        let Shape { rows, cols } = self.shape;
        let is_side = |number: &str| number.parse().is_ok_and(|side| [rows, cols].contains(&side));
        prose::numbers(line).all(is_side)
    }

    /// The shapes that it can mean, the likeliest first.
    pub fn meanings(self, outline: Outline) -> Vec<Shape> {
        let Shape { rows, cols } = self.shape;
        let Source::Line { is_labelled, .. } = self.source else { return vec![self.shape] };
        let mut sides =
            if is_labelled { vec![(rows, cols)] } else { vec![(rows, cols), (cols, rows)] };
        match outline {
            Outline::Bordered | Outline::Points => {
                sides.extend(sides.clone().iter().map(|(rows, cols)| (rows + 1, cols + 1)))
            }
            Outline::Framed => {
                sides.extend(sides.clone().iter().map(|(rows, cols)| (rows + 2, cols + 2)))
            }
            // The size of a box.
            Outline::Square if !is_labelled => {
                sides.push((rows.saturating_mul(cols), rows.saturating_mul(cols)))
            }
            _ => {}
        }
        sides.into_iter().unique().map(|(rows, cols)| Shape { rows, cols }).collect()
    }

    /// The fault of a grid, which starts at `grid`, that has another shape.
    pub fn disagreement(self, found: Shape, grid: &'a str) -> Fault<'a> {
        let stated = self.shape;
        match self.source {
            Source::Line { text, .. } => Fault::at(
                text,
                format!(
                    "the size is given as {stated}, but the grid is {found}: mend the file, or give the size {found} if the grid is right"
                ),
            ).settled_by("size"),
            Source::Option => {
                Fault::at(grid, format!("the grid is {found}, but the size is given as {stated}")).settled_by("size")
            }
            Source::Puzzle => {
                Fault::at(grid, format!("the answer is {found}, but the puzzle is {stated}"))
            }
        }
    }
}
