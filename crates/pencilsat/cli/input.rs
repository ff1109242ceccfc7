//! Turns files, folders, collections and standard input into a stream of puzzle texts.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::iter::once;
use std::path::{Path, PathBuf};

use pencilsat_engine::{Error, ErrorKind, Result, files};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use walkdir::WalkDir;

use crate::Puzzle;

/// Files in a folder that end like this are no puzzles, and are passed over.
const NOT_PUZZLES: &[&str] = &["answer", "cnf", "drat", "md", "pdf", "png", "svg"];

/// One puzzle as it was read, or the reason why it could not be.
pub struct Item {
    pub id: String,
    /// Whether the id is the path of a file that holds only this puzzle.
    pub is_file: bool,
    pub text: Result<String>,
}

impl Item {
    pub fn parse(&self, genre: Option<&str>) -> Result<Puzzle> {
        let text = self.text.as_ref().map_err(Error::clone)?;
        genre.map_or_else(|| text.parse(), |genre| Puzzle::parse_as(genre, text))
    }

    fn file(path: &Path, text: Result<String>) -> Item {
        Item { id: path.display().to_string(), is_file: true, text }
    }
}

pub type Items = Box<dyn Iterator<Item = Item> + Send>;

/// The puzzles of `paths` in order. Nothing is read before it is needed.
pub fn items(paths: &[PathBuf]) -> Items {
    let paths = paths.to_vec();
    Box::new(
        paths.into_iter().flat_map(|path| if path.is_dir() { folder(path) } else { file(&path) }),
    )
}

/// Opens a file or, for `-`, standard input. Either may be compressed.
pub fn open(path: &Path) -> Result<Box<dyn BufRead + Send>> {
    let opened = if path == Path::new("-") {
        files::unpacked(io::stdin())
    } else {
        File::open(path).and_then(files::unpacked)
    };
    opened.map_err(unreadable)
}

pub fn read_text(path: &Path) -> Result<String> {
    into_text(open(path)?)
}

fn into_text(mut input: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes).map_err(unreadable)?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        ErrorKind::Input.because(format!("line {line}: this is not UTF-8 text"))
    })
}

fn unreadable(error: io::Error) -> Error {
    Error::from(error).within("cannot read it")
}

/// A file's name without the ending of a compression.
pub fn uncompressed(path: &Path) -> PathBuf {
    let compressed =
        path.extension().is_some_and(|extension| extension == "xz" || extension == "gz");
    if compressed { path.with_extension("") } else { path.to_owned() }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    uncompressed(path)
        .extension()
        .is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

fn folder(path: PathBuf) -> Items {
    let walk = WalkDir::new(&path).follow_links(true).sort_by_file_name().into_iter();
    let visible = walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let mut found = visible
        .flat_map(|entry| -> Items {
            match entry {
                Ok(entry)
                    if entry.file_type().is_file() && !has_extension(entry.path(), NOT_PUZZLES) =>
                {
                    file(entry.path())
                }
                Ok(_) => Box::new(std::iter::empty()),
                Err(error) => {
                    let path = error.path().map(Path::to_owned).unwrap_or_default();
                    Box::new(once(Item::file(&path, Err(unreadable(error.into())))))
                }
            }
        })
        .peekable();
    match found.peek() {
        Some(_) => Box::new(found),
        None => Box::new(once(Item::file(
            &path,
            Err(ErrorKind::Input.because("the folder holds no puzzle files")),
        ))),
    }
}

fn file(path: &Path) -> Items {
    let mut input = match open(path) {
        Ok(input) => input,
        Err(error) => return Box::new(once(Item::file(path, Err(error)))),
    };
    if has_extension(path, &["jsonl"]) || input.fill_buf().is_ok_and(is_json) {
        collection(path, input)
    } else {
        Box::new(once(Item::file(path, into_text(input))))
    }
}

pub fn is_json(start: &[u8]) -> bool {
    without_bom(start).trim_ascii_start().starts_with(b"{")
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// A JSON line's id, which may be any value.
pub fn id_text(id: serde_json::Value) -> String {
    match id {
        serde_json::Value::String(id) => id,
        other => other.to_string(),
    }
}

/// Reads the JSON object on line number `line` of its file.
pub fn parse_line<T: DeserializeOwned>(bytes: &[u8], line: usize) -> Result<T> {
    serde_json::from_slice(without_bom(bytes)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        ErrorKind::Input.because(format!(
            "line {line}, column {}: expected one JSON object a line: {cause}",
            error.column()
        ))
    })
}

#[derive(Deserialize)]
#[serde(expecting = "an object with \"id\" and \"puzzle\"")]
struct Entry {
    id: Option<serde_json::Value>,
    puzzle: Option<serde_json::Value>,
}

fn collection(path: &Path, mut input: Box<dyn BufRead + Send>) -> Items {
    let (name, mut bytes, mut line, mut failed) =
        (path.display().to_string(), Vec::new(), 0, false);
    Box::new(std::iter::from_fn(move || {
        let entry = loop {
            bytes.clear();
            line += 1;
            match input.read_until(b'\n', &mut bytes) {
                _ if failed => return None,
                Ok(0) => return None,
                Ok(_) if without_bom(&bytes).trim_ascii().is_empty() => {}
                Ok(_) => break parse_line(bytes.trim_ascii_end(), line),
                Err(error) => {
                    failed = true;
                    break Err(unreadable(error));
                }
            }
        };
        let (id, text) = match entry {
            Ok(Entry { id, puzzle: Some(serde_json::Value::String(text)) }) => (id, Ok(text)),
            Ok(Entry { id, .. }) => (
                id,
                Err(ErrorKind::Input
                    .because(format!("line {line} of {name} has no \"puzzle\" text"))),
            ),
            Err(error) => (None, Err(error)),
        };
        Some(Item {
            id: id.map_or_else(|| format!("{name}:{line}"), id_text),
            is_file: false,
            text,
        })
    }))
}
