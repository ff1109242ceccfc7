//! Texts that hold several puzzles: a list of URLs or of one-line puzzles, or puzzles that each
//! start with their genre.

use std::ops::Range;

use super::prose;
use crate::{Genre, pzpr};

/// A part of a text that should be one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    pub bytes: Range<usize>,
}

/// The puzzles of a text that has several, or `None`.
pub fn split(text: &str, genres: &[&'static Genre]) -> Option<Vec<Piece>> {
    let pieces = links(text).or_else(|| one_a_line(text, genres)).or_else(|| named(text, genres));
    pieces.filter(|pieces| pieces.len() > 1)
}

/// Each line that is not blank, with its place.
fn lines(text: &str) -> impl Iterator<Item = (Piece, &str)> {
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let ends = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(ends)).filter_map(move |(number, line)| {
        let line = line.trim_start_matches('\u{feff}').trim_end();
        let piece = Piece { line: number, bytes: offset(line)..offset(line) + line.len() };
        (!line.is_empty()).then_some((piece, line))
    })
}

/// In a list of URLs, a line that is no comment or title is kept, to be reported as a bad puzzle.
fn links(text: &str) -> Option<Vec<Piece>> {
    let entries = || lines(text).filter(|(_, line)| pzpr::is_list_entry(line));
    (text.contains('/') && pzpr::is_list(lines(text).map(|(_, line)| line)))
        .then(|| entries().map(|(piece, _)| piece).collect())
}

/// If the first two lines are puzzles, each other line is one too, or is reported as a bad one.
fn one_a_line(text: &str, genres: &[&'static Genre]) -> Option<Vec<Piece>> {
    let entries = || lines(text).filter(|(_, line)| !prose::is_remark(line));
    let is_whole = |line: &str| genres.iter().any(|genre| (genre.notation.is_whole)(line));
    entries()
        .take(2)
        .all(|(_, line)| is_whole(line))
        .then(|| entries().map(|(piece, _)| piece).collect())
}

/// The standard form, as `convert` prints several: a blank line, and then the next genre's name.
fn named(text: &str, genres: &[&'static Genre]) -> Option<Vec<Piece>> {
    let is_heading = |line: &str| {
        let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
        genres.iter().any(|genre| genre.name == name) && prose::words(rest).next().is_none()
    };
    let (mut pieces, mut previous) = (Vec::<Piece>::new(), 0);
    for (piece, line) in lines(text) {
        let follows_gap = piece.line > std::mem::replace(&mut previous, piece.line) + 1;
        match pieces.last_mut() {
            Some(last) if !(follows_gap && is_heading(line)) => last.bytes.end = piece.bytes.end,
            None if !is_heading(line) => return None,
            _ => pieces.push(piece),
        }
    }
    Some(pieces)
}
