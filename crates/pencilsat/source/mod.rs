//! From a file's bytes to the puzzle texts in it. Each is parsed later, on a worker's thread.

pub mod json;

use std::io::{self, BufRead, Read};
use std::iter::once;
use std::path::{Path, PathBuf};

use pencilsat_engine::{Error, ErrorKind, Result, files};
use pencilsat_puzzle::Genre;
use pencilsat_puzzle::limits::{self, MOST_BYTES};
use pencilsat_puzzle::read::{self, Piece};
use serde::Deserialize;

use crate::registry::GENRES;
use json::{Record, Scalar};

/// One puzzle as it was read, or the reason why it could not be.
pub struct Item {
    pub id: String,
    pub origin: Origin,
    pub text: Result<String>,
}

#[derive(Clone, Copy)]
pub enum Origin {
    /// The id is the path of a file that holds only this puzzle.
    File,
    /// The id is the puzzle's URL.
    Url,
    /// The text starts on this line of a file with several puzzles.
    Line(usize),
    /// The text is a string in JSON, which may name its genre elsewhere.
    Json(Option<&'static Genre>),
}

impl Item {
    pub fn file(path: &Path, text: Result<String>) -> Item {
        Item { id: path.display().to_string(), origin: Origin::File, text }
    }
}

pub type Items<'a> = Box<dyn Iterator<Item = Item> + Send + 'a>;
pub type Input<'a> = Box<dyn BufRead + Send + 'a>;

/// What a file turns out to be.
pub enum Contents<'a> {
    Text(String),
    Json(json::Records<'a>),
}

/// The puzzles of the file at `path`, whose bytes are `input`. JSON lines are read as they are needed.
pub fn items<'a>(path: &Path, input: io::Result<impl Read + Send + 'a>) -> Items<'a> {
    let name = path.display().to_string();
    match contents(path, input) {
        Ok(Contents::Json(records)) => {
            Box::new(records.flat_map(move |record| entries(&name, record)))
        }
        Ok(Contents::Text(text)) => match read::split(&text, GENRES) {
            Some(pieces) => Box::new(pieces.into_iter().map(move |Piece { line, bytes }| Item {
                id: format!("{name}:{line}"),
                origin: Origin::Line(line),
                text: Ok(text[bytes].to_owned()),
            })),
            None => Box::new(once(Item::file(path, Ok(text)))),
        },
        Err(error) => Box::new(once(Item::file(path, Err(error)))),
    }
}

pub fn contents<'a>(path: &Path, input: io::Result<impl Read + Send + 'a>) -> Result<Contents<'a>> {
    let mut input = input.and_then(files::unpacked).map_err(unreadable)?;
    let has_lines = has_extension(path, &["jsonl", "ndjson"]);
    let start = input.fill_buf().map_err(unreadable)?;
    let is_wide = start.iter().take(4).any(|&byte| byte == 0);
    if !is_wide && (has_lines || json::is_object(start)) {
        return Ok(Contents::Json(json::Records::new(input, has_lines)));
    }
    let text = text(input, MOST_BYTES)?;
    Ok(match has_lines || json::is_object(text.as_bytes()) {
        true => Contents::Json(json::Records::new(Box::new(io::Cursor::new(text)), has_lines)),
        false => Contents::Text(text),
    })
}

/// All of `input` as text, if it is no more than `most` bytes.
pub fn text(input: impl Read, most: usize) -> Result<String> {
    let mut bytes = Vec::new();
    input.take(most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > most {
        return Err(ErrorKind::Input.because(limits::too_long("the file", most)));
    }
    read::decode(bytes).map_err(|cause| ErrorKind::Input.because(cause))
}

pub fn unreadable(error: io::Error) -> Error {
    Error::from(error).within("cannot read it")
}

/// A file's name without the ending of a compression.
pub fn uncompressed(path: &Path) -> PathBuf {
    let is_packed = |ending: &std::ffi::OsStr| {
        ["xz", "gz"].iter().any(|packed| ending.eq_ignore_ascii_case(packed))
    };
    if path.extension().is_some_and(is_packed) { path.with_extension("") } else { path.to_owned() }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    uncompressed(path)
        .extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

#[derive(Deserialize)]
#[serde(expecting = "an object with \"id\" and \"puzzle\"")]
struct Entry {
    id: Option<Scalar>,
    puzzle: Option<Scalar>,
}

/// The puzzle of a line of a collection, or all those of a set.
fn entries(name: &str, record: Record) -> Vec<Item> {
    let line = record.line;
    let (id, text) = match record.parse() {
        Ok(Entry { id, puzzle: Some(Scalar::Text(text)) }) => (id, Ok(text)),
        Ok(Entry { id, .. }) => match record.parse() {
            Ok(set) => return members(name, set),
            Err(_) => {
                let cause = format!(
                    "line {line} of {name} has no \"puzzle\" text, and is no set with \"name\" and \"data\""
                );
                (id, Err(ErrorKind::Input.because(cause)))
            }
        },
        Err(error) => (None, Err(error)),
    };
    let id = id.and_then(Scalar::into_text).unwrap_or_else(|| format!("{name}:{line}"));
    vec![Item { id, origin: Origin::Json(None), text }]
}

fn members(name: &str, set: json::Set) -> Vec<Item> {
    let genre = GENRES.iter().copied().find(|genre| genre.is_called(&set.name));
    if genre.is_none() {
        let cause =
            format!("the set is of {:.40?} puzzles, which is not a genre of ours", set.name);
        return vec![Item::file(Path::new(name), Err(ErrorKind::Input.because(cause)))];
    }
    let item = |(id, member): (String, json::Member)| {
        let text =
            member.problem.ok_or_else(|| ErrorKind::Input.because("it has no \"problem\" text"));
        Item { id, origin: Origin::Json(genre), text }
    };
    set.data.into_iter().map(item).collect()
}
