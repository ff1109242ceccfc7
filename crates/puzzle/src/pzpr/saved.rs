//! A saved file: `pzprv3`, the genre, the rows, the columns, and then grids of words. The puzzle's
//! come first, and the answer so far after them.

use std::iter::Peekable;
use std::str::Split;

use itertools::Itertools;

use super::{Pzpr, Read, find_genre, refuse_variant, side};
use crate::Quoted;
use crate::read::{Block, Fault, Field, Outline, Progress, Sheet, prose};
use crate::{Genre, Shape};

const MAGIC: &str = "pzprv3";

/// A file's grids, taken from the top.
#[derive(Debug)]
pub struct Saved<'a> {
    text: &'a str,
    /// In a URL, and in old files, `/` ends a line.
    lines: Peekable<Split<'a, [char; 2]>>,
    /// Without the border.
    pub shape: Shape,
    /// The number after `pzprv3.`
    pub version: u32,
    /// For a genre to say what it had to leave out.
    pub caveat: Option<String>,
}

pub fn is_saved(text: &str) -> bool {
    let mut lines =
        text.trim_start().splitn(3, ['\n', '/']).skip_while(|line| line.starts_with("v:"));
    lines
        .next()
        .and_then(|line| line.get(..MAGIC.len()))
        .is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub fn read<'a>(text: &'a str, genres: &[&'static Genre]) -> Read<'a> {
    let (genre, pzpr, mut saved) = open(text, genres)?;
    let blocks = (pzpr.read_file)(&mut saved)?;
    let rest = saved.lines.filter(|line| !line.trim().is_empty()).collect_vec();
    if let Some(line) = rest.iter().find(|line| line.starts_with(MAGIC)) {
        return Err(Fault::at(line, "a second puzzle starts here: give each a file of its own"));
    }
    // A row too many in the puzzle would otherwise pass for a part of the answer.
    let is_record = |line: &&str| line.starts_with("info:") || line.starts_with("history:");
    let (found, wanted) =
        (rest.iter().take_while(|line| !is_record(line)).count(), (pzpr.answer_lines)(saved.shape));
    if found != 0 && found != wanted {
        let cause =
            format!("expected {wanted} lines of an answer after the puzzle, but found {found}");
        return Err(Fault::at(rest[0], cause));
    }
    let end = rest.first().map_or(text.len(), |line| prose::span(text, line).start);
    let (used, set_aside) = (vec![&text[..end]], vec![&text[end..]]);
    Ok((genre, Sheet { parameter: None, blocks, caveat: saved.caveat, used, set_aside }))
}

pub fn read_answer<'a>(
    text: &'a str,
    genre: &'static Genre,
    progress: Progress,
) -> Result<Block<'a>, Fault<'a>> {
    let other = |_| Fault::at(&text[..0], format!("this is not a saved {} puzzle", genre.name));
    let (_, pzpr, mut saved) = open(text, &[genre]).map_err(other)?;
    (pzpr.read_answer)(&mut saved, progress)
}

fn open<'a>(
    text: &'a str,
    genres: &[&'static Genre],
) -> Result<(&'static Genre, Pzpr, Saved<'a>), Fault<'a>> {
    let lines = text.trim().split(['\n', '/']).peekable();
    let mut saved =
        Saved { text, lines, shape: Shape { rows: 0, cols: 0 }, version: 0, caveat: None };
    let first = saved.line()?;
    if first.starts_with("v:") {
        return Err(refuse_variant(first, &[]));
    }
    saved.version = first.split_once('.').and_then(|(_, number)| number.parse().ok()).unwrap_or(0);
    let (genre, pzpr) = find_genre(saved.line()?, genres)?;
    let rows = side(saved.line()?, "rows", pzpr.border)?;
    // A square genre gives its size once.
    let is_square = genre.notation.outline == Outline::Square;
    let cols = if is_square { rows } else { side(saved.line()?, "columns", pzpr.border)? };
    saved.shape = Shape { rows, cols };
    let is_flag = |line: &&str| pzpr.variants.iter().any(|(flag, _)| line.trim() == *flag);
    match saved.lines.next_if(is_flag) {
        Some(flag) => Err(refuse_variant(flag.trim(), pzpr.variants)),
        None => Ok((genre, pzpr, saved)),
    }
}

impl<'a> Saved<'a> {
    /// Takes the next line that is not blank.
    pub fn line(&mut self) -> Result<&'a str, Fault<'a>> {
        let line = self.lines.by_ref().map(str::trim).find(|line| !line.is_empty());
        line.ok_or_else(|| {
            Fault::after(
                self.text.trim_end(),
                "the file is cut short: it ends before the board is full",
            )
        })
    }

    /// Takes a grid of words as they stand.
    pub fn words(&mut self, shape: Shape) -> Result<Block<'a>, Fault<'a>> {
        let mut row = |_| {
            let line = self.line()?;
            match line.split_whitespace().count() {
                found if found == shape.cols => {
                    Ok(line.split_whitespace().map(Field::verbatim).collect())
                }
                found => Err(Fault::at(
                    line,
                    format!("expected {} cells in this row, but found {found}", shape.cols),
                )),
            }
        };
        (0..shape.rows).filter(|_| shape.cols > 0).map(&mut row).collect()
    }

    /// Takes a grid of the board's shape, and puts each word that `spell` knows in the standard form.
    pub fn cells(
        &mut self,
        spell: impl Fn(&'a str) -> Option<&'a str>,
    ) -> Result<Block<'a>, Fault<'a>> {
        let mut block = self.words(self.shape)?;
        for field in block.iter_mut().flatten() {
            let word = spell(field.raw).ok_or_else(|| Saved::unknown(field.raw))?;
            *field = Field::new(field.raw, word);
        }
        Ok(block)
    }

    /// Takes a grid of numbers, in which `-` is a `?`.
    pub fn clues(&mut self) -> Result<Block<'a>, Fault<'a>> {
        self.cells(|word| Some(if word == "-" { "?" } else { word }))
    }

    /// Takes a grid in which `#` is shaded, `+` is marked as unshaded, and `.` is untouched.
    pub fn shading(&mut self, progress: Progress) -> Result<Block<'a>, Fault<'a>> {
        self.cells(|word| match word {
            "#" => Some("#"),
            "." if progress == Progress::Partial => Some("?"),
            "." | "+" => Some("."),
            _ => None,
        })
    }

    /// Takes a grid of entered numbers. A cell with only pencil marks, as in `.[1,2,,]`, is open.
    pub fn entries(&mut self) -> Result<Block<'a>, Fault<'a>> {
        self.cells(|word| {
            Some(if word.starts_with(|c: char| c.is_ascii_digit()) { word } else { "." })
        })
    }

    /// Takes the words for the places between cells: those side by side, and those one above the other.
    pub fn between(&mut self) -> Result<[Block<'a>; 2], Fault<'a>> {
        let Shape { rows, cols } = self.shape;
        Ok([
            self.words(Shape { rows, cols: cols - 1 })?,
            self.words(Shape { rows: rows - 1, cols })?,
        ])
    }

    pub fn unknown(word: &'a str) -> Fault<'a> {
        Fault::at(word, format!("{} means nothing at this place in the file", Quoted(word)))
    }
}
