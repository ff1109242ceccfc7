//! The URLs of puzz.link and the `pzprv3` files that it saves: all that is common to the genres.

mod file;
mod url;

pub use url::{is_list, is_list_entry, is_url, write};

use crate::answer::Filled;
use crate::input::Input;
use crate::limits::{self, MAX_SIDE};
use crate::pzpr::Pzpr;
use crate::{
    Fault, Notation, ParseError, Progress, PuzzleData, Quoted, Reading, Sheet, characters, layers,
};
use pencilsat_board::Board;

/// The puzzle in a saved file, or `None` if the text is none.
pub(crate) fn read_saved(input: &Input) -> Option<Result<Reading, ParseError>> {
    file::is_saved(input.text).then(|| {
        let linked = file::read(input.text, input.genres).map_err(|fault| input.locate(fault))?;
        let sheet = Sheet {
            used: vec![linked.used],
            set_aside: vec![linked.set_aside],
            ..Sheet::default()
        };
        input.with_leftovers(linked.puzzle(input)?, &sheet)
    })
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
    let read = if file::is_saved(query) { file::read } else { url::read };
    let puzzle = read(query, input.genres)
        .map_err(|fault| inner.locate(fault))
        .and_then(|linked| linked.puzzle(&inner));
    Some(puzzle.and_then(|puzzle| {
        input.with_leftovers(puzzle, &Sheet { used: vec![link], ..Sheet::default() })
    }))
}

/// The answer in a saved file, or `None` if the text is none.
pub(crate) fn read_answer(text: &str, puzzle: &PuzzleData, progress: Progress) -> Option<Filled> {
    let start = text.trim_start_matches('\u{feff}');
    file::is_saved(start).then(|| file::read_answer(&characters::plain(text), puzzle, progress))
}

/// What a URL or a saved file holds.
pub struct Linked<'a> {
    genre: &'static Notation,
    variants: Vec<&'static str>,
    board: Board,
    /// The parts of the text with the genre's name, with the puzzle, and with the player's work.
    name: &'a str,
    used: &'a str,
    set_aside: &'a str,
}

impl Linked<'_> {
    /// The board goes through the genre's text, whose parser refuses what is no puzzle.
    fn puzzle(mut self, input: &Input) -> Result<PuzzleData, ParseError> {
        let refuse = |cause| input.locate(Fault::at(self.name, cause));
        (self.genre.fits_pzpr)(self.board.shape())
            .map_err(|what| refuse(format!("cannot read {what}")))?;
        let genre =
            input.varied(self.genre.with_variants(&self.variants, None).map_err(refuse)?, &[])?;
        layers::complete(self.genre, &mut self.board);
        let data = PuzzleData { genre: self.genre, board: self.board, slots: Vec::new() };
        data.reread(genre).map_err(|error| refuse(error.cause))
    }
}

fn find_genre<'a>(
    name: &'a str,
    genres: &[&'static Notation],
) -> Result<(&'static Notation, Pzpr), Fault<'a>> {
    let genre = genres.iter().find(|genre| genre.pzpr.is_some() && genre.is_called(name));
    genre.map(|genre| genre.loaded()).and_then(|genre| Some((genre, genre.pzpr?))).ok_or_else(
        || {
            let cause = format!(
                "puzz.link's genre {} is not read here; `pencilsat genres` lists ours",
                Quoted(name)
            );
            Fault::at(name, cause)
        },
    )
}

fn refuse_flag(flag: &str) -> Fault<'_> {
    Fault::at(
        flag,
        format!("the flag {} asks for variant rules, which are not implemented", Quoted(flag)),
    )
}

/// A number of rows or columns.
fn side<'a>(text: &'a str, what: &str) -> Result<usize, Fault<'a>> {
    match text.parse::<usize>() {
        Ok(side) if side > 0 && side <= MAX_SIDE => Ok(side),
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
