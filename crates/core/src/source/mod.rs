//! From a file's bytes to the puzzle texts in it. Each is parsed later, on a worker's thread.

mod doubt;
pub mod json;
mod workbook;

use std::io::{self, BufRead, Read};
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pencilsat_engine::{Error, ErrorKind, Result, dimacs, files};
use pencilsat_puzzle::limits::{self, MAX_BYTES};
use pencilsat_puzzle::read::{self, Options, ParseError, PassedOver, Piece};
use pencilsat_puzzle::{Genre, Unreadable};
use serde::Deserialize;

use crate::registry::{genres, genres_for, notations_for, own_genre};
use crate::{Puzzle, Reading};
use doubt::Doubt;
pub(crate) use doubt::Patience;
use json::{Record, Scalar};
use workbook::{Workbook, Worksheet};

/// One puzzle as it was found, or the reason why it could not be.
pub struct Item {
    pub id: String,
    pub origin: Origin,
    /// What a collection says of it for a booklet.
    pub author: Option<String>,
    pub points: Option<String>,
    text: Result<String>,
    options: Options,
    /// What the file says around the text, if it holds several.
    passed_over: Vec<PassedOver>,
    doubt: Option<Doubt>,
    /// The sheet whose rows the text is.
    sheet: Option<Arc<Worksheet>>,
    patience: Patience,
}

#[derive(Clone, Copy)]
pub enum Origin {
    /// The id is the path of a file that holds only this puzzle.
    File,
    /// The id is the puzzle's URL.
    Url,
    /// The text starts on this line of a file with several puzzles.
    Line(usize),
    /// The text is a string in JSON, or one of several sheets.
    Member,
}

impl Item {
    pub fn new(id: impl ToString, origin: Origin, text: Result<String>, options: Options) -> Item {
        Item {
            id: id.to_string(),
            origin,
            author: None,
            points: None,
            text,
            options,
            passed_over: Vec::new(),
            doubt: None,
            sheet: None,
            patience: Patience::default(),
        }
    }

    pub(crate) fn with_patience(self, patience: Patience) -> Item {
        Item { patience, ..self }
    }

    pub fn failed(path: &Path, error: Error) -> Item {
        Item::new(path.display(), Origin::File, Err(error), Options::default())
    }

    pub fn read(&self) -> Result<Reading> {
        let text = self.text.as_ref().map_err(Error::clone)?;
        let lines_before = if let Origin::Line(line) = self.origin { line - 1 } else { 0 };
        let in_file = |error: ParseError| ParseError { line: error.line + lines_before, ..error };
        let named = own_genre(&self.options);
        let deadline = self.patience.deadline.clone().within(self.patience.timeout);
        let reading = pencilsat_puzzle::Puzzle::read(
            text,
            &genres_for(&self.options),
            &self.options,
            &deadline,
        );
        let mut reading = reading.map_err(|error| match error {
            Unreadable::Text(mut error) => {
                let second_grid = text
                    .lines()
                    .skip(1)
                    .skip_while(|line| line.trim().is_empty())
                    .position(|line| line.trim().is_empty());
                if named.is_some_and(|own| !own.notation.has_regions)
                    && second_grid.is_some_and(|rows| text.trim().lines().count() == 2 * rows + 2)
                {
                    error.cause =
                        "there are two grids, but the rule file has no `regions()`".into();
                    error.setting = None;
                }
                self.locate(in_file(error))
            }
            Unreadable::Rules(error) => error.into(),
        })?;
        let puzzle = Puzzle(reading.puzzle);
        if let Some(own) = named.filter(|own| own.name != puzzle.genre()) {
            return Err(ErrorKind::Input.because(format!(
                "this is a puzzle of {}, but the rule file is for {}: if it is meant for that, write `{1}` in its first line",
                puzzle.genre(),
                own.name
            )));
        }
        let mut doubt =
            reading.doubt.map(in_file).map(Doubt::InText).or_else(|| self.doubt.clone());
        if let Some(sheet) = &self.sheet {
            reading.cells.iter_mut().flatten().for_each(|(cell, _)| cell.row += lines_before);
            sheet.refuse_unseen(reading.cells.iter().flatten().map(|(cell, _)| *cell))?;
            if let Some(board) = reading.cells.first().filter(|_| !self.options.plain_rules) {
                doubt = doubt.or(sheet.examine_colours(board, &puzzle.0.genre.notation)?);
            }
        }
        let settle =
            |doubt| doubt::settle(doubt, &puzzle, &self.patience, |error| self.locate(error));
        let warning = doubt.map(settle).transpose()?;
        for PassedOver { lines, .. } in &mut reading.passed_over {
            *lines = lines.start() + lines_before..=lines.end() + lines_before;
        }
        reading.passed_over.extend_from_slice(&self.passed_over);
        reading.passed_over.sort_by_key(|passed| *passed.lines.start());
        Ok(Reading::new(puzzle, reading.passed_over, warning))
    }

    fn locate(&self, error: ParseError) -> Error {
        match &self.sheet {
            Some(sheet) => sheet.locate(error),
            None => error.into(),
        }
    }
}

pub type Items<'a> = Box<dyn Iterator<Item = Item> + Send + 'a>;
pub type Input<'a> = Box<dyn BufRead + Send + 'a>;

/// What a file turns out to be.
pub enum Contents<'a> {
    Text(String),
    /// The puzzle in a DIMACS file of ours, and the genre of the rule file that is with it.
    Formula(String, Option<&'static Genre>),
    Json(json::Records<'a>),
    Workbook(Workbook),
}

/// The puzzles of the file at `path`, whose bytes are `input`. JSON lines are read as they are needed.
pub fn items<'a>(
    path: &Path,
    input: io::Result<impl Read + Send + 'a>,
    options: Options,
) -> Items<'a> {
    let (name, plain) = (path.display().to_string(), uncompressed(path));
    let extension = plain.extension().and_then(|extension| extension.to_str());
    let by_extension = |extension| {
        notations_for(&options).into_iter().find(|genre| genre.has_extension(extension))
    };
    let likely_genre = extension.and_then(by_extension);
    let mut own = likely_genre.iter().flat_map(|genre| genre.extensions.iter().copied());
    let options =
        Options { likely_genre, extension: own.find(|own| has_extension(path, &[own])), ..options };
    match contents(path, input) {
        Ok(Contents::Json(records)) => {
            Box::new(records.flat_map(move |record| entries(&name, record, options)))
        }
        Ok(Contents::Text(text)) => pieces(Item::new(name, Origin::File, Ok(text), options)),
        Ok(Contents::Formula(text, carried)) => {
            let (variant, carried) =
                (carried.filter(|own| own.is_variant()), carried.filter(|own| !own.is_variant()));
            let (genre, variant) =
                (own_genre(&options).or(carried), variant.map(|own| &own.notation));
            let options = Options {
                genre: genre.map(|own| &own.notation),
                variant: options.variant.or(variant),
                ..options
            };
            Box::new(once(Item::new(name, Origin::File, Ok(text), options)))
        }
        Ok(Contents::Workbook(workbook)) => {
            Box::new(workbook.items(&name, options).into_iter().flat_map(pieces))
        }
        Err(error) => Box::new(once(Item::failed(path, error))),
    }
}

/// The puzzles of a text that may hold several.
fn pieces(whole: Item) -> Items<'static> {
    let split = whole
        .text
        .as_ref()
        .ok()
        .and_then(|text| read::split(text, &notations_for(&whole.options), &whole.options));
    match split {
        None => Box::new(once(whole)),
        Some(Err(error)) => Box::new(once(Item { text: Err(whole.locate(error)), ..whole })),
        Some(Ok(pieces)) => Box::new(pieces.into_iter().map(move |piece| {
            let Piece { line, bytes, options, passed_over, doubt } = piece;
            let text = whole.text.as_ref().map(|text| text[bytes].to_owned()).map_err(Error::clone);
            let (id, origin) = (format!("{}:{line}", whole.id), Origin::Line(line));
            let doubt = doubt.map(Doubt::InText).or_else(|| whole.doubt.clone());
            Item {
                passed_over,
                doubt,
                sheet: whole.sheet.clone(),
                ..Item::new(id, origin, text, options)
            }
        })),
    }
}

pub fn contents<'a>(path: &Path, input: io::Result<impl Read + Send + 'a>) -> Result<Contents<'a>> {
    let mut input = input.and_then(files::unpacked).map_err(unreadable)?;
    let has_lines = has_extension(path, &["jsonl", "ndjson"]);
    let start = input.fill_buf().map_err(unreadable)?;
    if workbook::is_workbook(start) {
        return Workbook::read(&bytes(input, MAX_BYTES)?).map(Contents::Workbook);
    }
    if dimacs::is_formula(start) {
        return dimacs::puzzle_text(input, genres())
            .map(|(text, genre)| Contents::Formula(text, genre));
    }
    let is_wide = start.iter().take(4).any(|&byte| byte == 0);
    if !is_wide && (has_lines || json::is_json(start)) {
        return Ok(Contents::Json(json::Records::new(input, has_lines)));
    }
    let text = text(input, MAX_BYTES)?;
    Ok(match has_lines || json::is_json(text.as_bytes()) {
        true => Contents::Json(json::Records::new(Box::new(io::Cursor::new(text)), has_lines)),
        false => Contents::Text(text),
    })
}

/// Whether a text is one that holds puzzle text, and is none itself.
pub fn is_container(text: &str) -> bool {
    json::is_json(text.as_bytes()) || dimacs::is_formula(text.as_bytes())
}

/// All of `input` as text, if it is no more than `most` bytes.
pub fn text(input: impl Read, most: usize) -> Result<String> {
    read::decode(&bytes(input, most)?).map_err(|cause| ErrorKind::Input.because(cause))
}

fn bytes(input: impl Read, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(most as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > most {
        return Err(ErrorKind::Input.because(limits::too_long("the file", most)));
    }
    Ok(bytes)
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
    title: Option<Scalar>,
    variant: Option<Scalar>,
    author: Option<Scalar>,
    points: Option<Scalar>,
    status: Option<Scalar>,
}

/// The puzzle of a line or an element of a collection, or all those of a set.
fn entries(name: &str, record: Record, options: Options) -> Vec<Item> {
    let (line, mut doubt, mut credit) = (record.line, None, [None, None]);
    let (id, text) = match record.parse() {
        _ if record.is_string() => (None, record.parse()),
        Ok(Entry {
            id, puzzle: Some(Scalar::Text(text)), title, variant, author, points, ..
        }) => {
            credit = [author, points].map(|own| own.and_then(Scalar::into_text));
            doubt =
                [("title", title), ("variant", variant)].into_iter().find_map(|(key, value)| {
                    let Some(Scalar::Text(value)) = value else { return None };
                    let label = if key == "variant" { "variant: " } else { "" };
                    Doubt::aside(format_args!("its {key:?}"), &format!("{label}{value}"), &options)
                });
            (id, Ok(text))
        }
        // With this, `generate` says that there are no more.
        Ok(Entry { puzzle: None, status: Some(Scalar::Text(status)), .. })
            if status == "unknown" =>
        {
            return Vec::new();
        }
        Ok(Entry { id, .. }) => match record.parse() {
            Ok(set) => return members(name, set, options),
            Err(_) if record.text().is_some_and(|text| is_genre_format(text, &options)) => {
                let id = id
                    .and_then(Scalar::into_text)
                    .unwrap_or_else(|| format!("{name}:{}", record.number));
                let text = record.text().unwrap_or_default().to_owned();
                return vec![Item::new(id, Origin::Line(line), Ok(text), options)];
            }
            Err(_) => {
                let cause = format!(
                    "line {line} of {name} has no \"puzzle\" text, and is no set with \"name\" and \"data\""
                );
                (id, Err(ErrorKind::Input.because(cause)))
            }
        },
        Err(error) => (None, Err(error)),
    };
    let id = id.and_then(Scalar::into_text).unwrap_or_else(|| format!("{name}:{}", record.number));
    let [author, points] = credit;
    vec![Item { doubt, author, points, ..Item::new(id, Origin::Member, text, options) }]
}

/// Whether an object is itself a puzzle, in a format of one genre.
fn is_genre_format(object: &str, options: &Options) -> bool {
    read::FileFormat::of(object, &notations_for(options)).is_some()
}

fn members(name: &str, set: json::Set, options: Options) -> Vec<Item> {
    let genre = notations_for(&options).into_iter().find(|genre| genre.is_called(&set.name));
    if genre.is_none() {
        let cause =
            format!("the set is of {:.40?} puzzles, which is not a genre of ours", set.name);
        return vec![Item::failed(Path::new(name), ErrorKind::Input.because(cause))];
    }
    let item = |(id, member): (String, json::Member)| {
        let text =
            member.problem.ok_or_else(|| ErrorKind::Input.because("it has no \"problem\" text"));
        Item::new(id, Origin::Member, text, Options { genre, is_in_set: true, ..options })
    };
    set.data.into_iter().map(item).collect()
}
