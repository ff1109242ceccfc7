//! Turns files, folders, URLs and standard input into a stream of puzzle texts.

use std::fs::File;
use std::io::{self, Read};
use std::iter::once;
use std::path::{Path, PathBuf};

use pencilsat_engine::ErrorKind;
use pencilsat_puzzle::pzpr;
use walkdir::WalkDir;

pub use crate::source::Item;
use crate::source::{self, Origin, has_extension, unreadable};

/// Files in a folder that end like this are no puzzles, and are passed over.
const NOT_PUZZLES: &[&str] = &["answer", "cnf", "drat", "md", "pdf", "png", "svg"];

pub type Items = source::Items<'static>;

/// The puzzles of `paths` in order. Nothing is read before it is needed.
pub fn items(paths: &[PathBuf]) -> Items {
    let paths = paths.to_vec();
    Box::new(paths.into_iter().flat_map(|path| match url(&path) {
        Some(url) => {
            Box::new(once(Item { id: url.into(), origin: Origin::Url, text: Ok(url.into()) }))
        }
        None if path.is_dir() => folder(path),
        None => file(&path),
    }))
}

/// An argument that is a URL, and no file's name.
pub fn url(argument: &Path) -> Option<&str> {
    argument.to_str().filter(|text| pzpr::is_url(text) && !argument.exists())
}

/// Opens a file or, for `-`, standard input.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

fn file(path: &Path) -> Items {
    source::items(path, open(path))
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
