//! A genre's form on puzz.link, as its program pzprjs defines it.
//!
//! A rule file describes it as a list of codes, each of which can be both read and written. What is around them is read by
//! [`link`](crate::link).

mod body;
mod cells;
mod compound;
mod digits;
mod dots;
mod entries;
pub(crate) mod file;
mod fleet;
mod numbers;
mod rooms;
mod saved;
mod sparse;
mod sums;
pub(crate) mod url;

pub(crate) use body::{Body, digit};
pub(crate) use entries::Entries;
pub(crate) use saved::Saved;

use itertools::Itertools;
use pencilsat_board::{Board, Clue, Grid, Shape};

use crate::{Quoted, Words};

#[derive(Clone, Copy, Debug)]
pub struct Pzpr {
    /// The first is the one that is written.
    pub names: &'static [&'static str],
    /// Each flag, with the variant that it asks for. One without a variant only changes the picture.
    pub flags: &'static [(&'static str, Option<&'static str>)],
    pub url: &'static [Code<url::Kind>],
    pub saved: &'static [Code<file::Kind>],
}

/// One part of a URL or of a saved file.
#[derive(Clone, Debug)]
pub struct Code<K> {
    kind: K,
    /// What follows a colon after its name.
    option: Option<char>,
    words: Words,
}

impl Pzpr {
    /// The codes are words such as `numbers`, each perhaps followed by translations such as `1=w`.
    pub fn described(
        names: &'static [&'static str],
        flags: &'static [(&'static str, Option<&'static str>)],
        url: &str,
        saved: &str,
    ) -> Result<Pzpr, String> {
        Ok(Pzpr { names, flags, url: codes(url, url::KINDS)?, saved: codes(saved, file::KINDS)? })
    }
}

fn codes<K: Copy>(text: &str, kinds: &[(&str, K)]) -> Result<&'static [Code<K>], String> {
    let mut codes: Vec<Code<K>> = Vec::new();
    for word in text.split_whitespace() {
        let (name, option) = match word.as_bytes() {
            [.., b':', last @ (b'0'..=b'9' | b'a'..=b'z')] => {
                (&word[..word.len() - 2], Some(char::from(*last)))
            }
            _ => (word, None),
        };
        if let Some(&(_, kind)) = kinds.iter().find(|kind| kind.0 == name) {
            codes.push(Code { kind, option, words: Words::default() });
        } else if !codes.last_mut().is_some_and(|code| code.words.add(word)) {
            let names = kinds.iter().map(|kind| kind.0).join(", ");
            return Err(format!("there is no code {}: the codes are {names}", Quoted(word)));
        }
    }
    Ok(codes.leak())
}

fn blank(shape: Shape) -> Board {
    Board::new(Grid::filled(shape, Clue::Empty))
}

/// puzz.link leaves each line room for as many blocks as could fit.
fn room_for_blocks(shape: Shape) -> Shape {
    Shape { rows: shape.rows.div_ceil(2), cols: shape.cols.div_ceil(2) }
}

/// A line's clue from the places of its margin, some of which are empty.
fn block_lengths(places: impl Iterator<Item = Clue>) -> Vec<Clue> {
    places.filter(|clue| !clue.is_empty()).pad_using(1, |_| Clue::Number(0)).collect()
}
