//! A genre's form on puzz.link, as its program pzprjs defines it.
//!
//! A rule file describes it as a list of codes, each of which can be both read and written. What is around them is read by
//! [`link`](crate::link).

mod body;
mod compound;
mod entries;
pub(crate) mod file;
mod numbers;
mod saved;
mod sparse;
mod sums;
pub(crate) mod url;

pub(crate) use body::{Body, digit};
pub(crate) use entries::Entries;
pub(crate) use saved::Saved;

use itertools::Itertools;
use pencilsat_board::{Board, Cell, Clue, Grid, Joins, Regions, Shape};

use crate::board_text::ClueKinds;
use crate::{Fault, Field, Quoted, Token};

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
    /// What it has, and the word of ours that this stands for.
    words: Vec<(String, String)>,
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
        match (kinds.iter().find(|kind| kind.0 == word), word.rsplit_once('='), codes.last_mut()) {
            (Some(&(_, kind)), ..) => codes.push(Code { kind, words: Vec::new() }),
            (None, Some((theirs, ours)), Some(code)) => {
                code.words.push((theirs.into(), ours.into()))
            }
            _ => {
                let names = kinds.iter().map(|kind| kind.0).join(", ");
                return Err(format!("there is no code {}: the codes are {names}", Quoted(word)));
            }
        }
    }
    Ok(codes.leak())
}

impl<K> Code<K> {
    fn ours(&self, theirs: &str) -> Option<&str> {
        self.words.iter().find(|own| own.0 == theirs).map(|own| &*own.1)
    }

    fn clue<'a>(&self, field: &Field<'a>, kinds: &ClueKinds) -> Result<Clue, Fault<'a>> {
        let word = self.ours(field.text()).unwrap_or(field.text());
        kinds.read(Token::of(word)).map_err(|cause| Fault::at(field.raw, cause))
    }

    /// The number or the `?` that stands for a clue, if it does not stand for itself.
    fn theirs(&self, clue: Clue) -> Clue {
        let word = |own: &&(String, String)| !clue.is_empty() && own.1 == clue.to_string();
        self.words
            .iter()
            .find(word)
            .map_or(clue, |own| own.0.parse().map_or(Clue::Unknown, Clue::Number))
    }
}

/// The neighbours side by side, and then those one above the other.
fn edges(shape: Shape) -> [Vec<(Cell, Cell)>; 2] {
    let (beside, above) = shape.edges().partition(|(a, b)| a.row == b.row);
    [beside, above]
}

/// The rooms, given for each of the [`edges`] whether it is a border.
fn rooms(shape: Shape, borders: &[bool]) -> Regions {
    let borders = edges(shape).concat().into_iter().zip(borders).filter(|own| *own.1);
    let (borders, mut is_border) =
        (borders.map(|own| own.0).collect_vec(), vec![false; 2 * shape.area()]);
    borders.iter().for_each(|&(a, b)| is_border[shape.edge_index(a, b)] = true);
    let numbers = Joins::new(shape, |edge, _, _| !is_border[edge]).numbers();
    Regions::new(&numbers.map(|&number| Some(number)), true).with_borders(borders)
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
