//! The URLs of puzz.link and the `pzprv3` files that it saves, as its program pzprjs defines them.
//!
//! This module reads and writes what is common to all genres. The cells are each genre's own
//! business, with the help of [`Body`] and [`Saved`].

mod body;
mod numbers;
mod saved;
mod url;

pub use body::{Body, digit};
pub use numbers::{NUMBERS, read_numbers, write_numbers};
pub use saved::Saved;
pub use url::{is_list, is_list_entry, is_url, write};

use itertools::Itertools;

use crate::Quoted;
use crate::limits::{self, MOST_SIDE};
use crate::read::{Block, Fault, Input, Progress, Reading, Sheet};
use crate::{Document, Genre, Grid, ParseError, Puzzle, Shape};

pub type Blocks<'a> = Result<Vec<Block<'a>>, Fault<'a>>;

/// A genre's form on puzz.link. Its functions give and take the words of the standard form.
#[derive(Clone, Copy, Debug)]
pub struct Pzpr {
    /// The first is the one that is written.
    pub names: &'static [&'static str],
    /// The flags that ask for other rules, and what each asks for.
    pub variants: &'static [(&'static str, &'static str)],
    /// How many rows and columns of clues the size leaves out.
    pub border: usize,
    pub read_url: for<'a> fn(&mut Body<'a>, Shape) -> Blocks<'a>,
    /// Gives the URL's body, or what about the puzzle a URL cannot hold.
    pub write_url: fn(&[Grid<&str>]) -> Result<String, String>,
    pub read_file: for<'a> fn(&mut Saved<'a>) -> Blocks<'a>,
    /// How many lines the answer takes below the puzzle in a file.
    pub answer_lines: fn(Shape) -> usize,
    /// Reads a file's answer, which comes after the puzzle.
    pub read_answer: for<'a> fn(&mut Saved<'a>, Progress) -> Result<Block<'a>, Fault<'a>>,
}

/// The puzzle in a saved file, or `None` if the text is none.
pub(crate) fn read_saved(input: &Input) -> Option<Result<Reading, ParseError>> {
    saved::is_saved(input.text).then(|| finish(input, saved::read(input.text, input.genres)))
}

/// The puzzle in a URL, or `None` if the text is none.
pub(crate) fn read_url(input: &Input, lines: &[&str]) -> Option<Result<Reading, ParseError>> {
    let mut entries = lines.iter().filter(|line| is_list_entry(line));
    let first = entries.next().filter(|_| is_list(lines.iter().copied()))?;
    let refuse = |place, cause| Some(Err(input.locate(Fault::at(place, cause))));
    if let Some(second) = entries.next() {
        return refuse(second, "expected one URL, but more follows");
    }
    let Some(query) = url::query(first) else {
        let cause = match first.contains("penpa") {
            true => "Penpa's links are not read: they hold a drawing, and not its rules",
            false => {
                "this is not a puzz.link URL, which ends in `?GENRE/COLUMNS/ROWS/…`; nothing is downloaded"
            }
        };
        return refuse(first, cause);
    };
    let link = url::around(first, query);
    // What is escaped is read again, as if it had been given so.
    let unescaped = url::unescaped(query);
    let (inner, query) = match &unescaped {
        Some(plain) => (input.within(plain), &**plain),
        None => (input.within(input.text), query),
    };
    let read = if saved::is_saved(query) { saved::read } else { url::read };
    let puzzle = read(query, input.genres)
        .map_err(|fault| inner.locate(fault))
        .and_then(|(genre, sheet)| Puzzle::take(genre, Document::of_sheet(inner.text, &sheet)));
    Some(puzzle.and_then(|puzzle| {
        input.with_leftovers(puzzle, &Sheet { used: vec![link], ..Sheet::default() })
    }))
}

/// The answer in a saved file, or `None` if the text is none.
pub(crate) fn read_answer<'a>(
    text: &'a str,
    puzzle: &Puzzle,
    progress: Progress,
) -> Option<Result<Sheet<'a>, Fault<'a>>> {
    let answer = saved::is_saved(text).then(|| saved::read_answer(text, puzzle.genre, progress))?;
    Some(answer.map(|block| Sheet { blocks: vec![block], ..Sheet::default() }))
}

type Read<'a> = Result<(&'static Genre, Sheet<'a>), Fault<'a>>;

fn finish(input: &Input, read: Read) -> Result<Reading, ParseError> {
    let (genre, sheet) = read.map_err(|fault| input.locate(fault))?;
    input.finish(genre, &sheet)
}

fn find_genre<'a>(
    name: &'a str,
    genres: &[&'static Genre],
) -> Result<(&'static Genre, Pzpr), Fault<'a>> {
    let known = || genres.iter().filter_map(|&genre| Some((genre, genre.notation.pzpr?)));
    known().find(|(genre, _)| genre.is_called(name)).ok_or_else(|| {
        let names = known().map(|(_, pzpr)| pzpr.names[0]).join(", ");
        Fault::at(
            name,
            format!("puzz.link's genre {} is not read here, only {names}", Quoted(name)),
        )
    })
}

fn refuse_variant<'a>(flag: &'a str, variants: &[(&str, &str)]) -> Fault<'a> {
    let meaning =
        variants.iter().find(|(known, _)| flag.contains(known) && !flag.starts_with("v:"));
    let meaning = meaning.map(|(_, meaning)| format!(" ({meaning})")).unwrap_or_default();
    Fault::at(
        flag,
        format!(
            "the flag {} asks for variant rules{meaning}, which are not implemented",
            Quoted(flag)
        ),
    )
}

/// A number of rows or columns.
fn side<'a>(text: &'a str, what: &str, border: usize) -> Result<usize, Fault<'a>> {
    match text.parse::<usize>() {
        Ok(side) if side > 0 && side <= MOST_SIDE - border => Ok(side),
        Ok(1..) => Err(Fault::at(text, limits::too_large())),
        _ if text.len() > 9 && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(Fault::at(text, limits::too_large()))
        }
        _ if text.is_empty() => {
            Err(Fault::at(text, format!("it is cut short: the number of {what} is missing")))
        }
        _ => Err(Fault::at(
            text,
            format!("expected the number of {what}, but found {}", Quoted(text)),
        )),
    }
}
