//! The codes that give a clue for each of a number of places.

use itertools::Itertools;
use pencilsat_board::{Clue, Shape};

use super::digits::Digits;
use super::{Body, Code, compound, dots, numbers, sparse};
use crate::board_text::ClueKinds;
use crate::{Fault, Field, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    Numbers,
    Small,
    Base36,
    Marks,
    /// A radix, and how many cells share a character.
    Packed(u32, u32),
    Digits(Digits),
    Arrows,
    Lists,
    ColouredNumbers,
    ColouredArrows,
    Dots,
}

impl Cells {
    pub const BITS: Cells = Cells::Packed(2, 5);
    pub const THIRDS: Cells = Cells::Packed(3, 3);

    pub const fn digits(radix: u32, least: u32) -> Cells {
        Cells::Digits(Digits { radix, least, run: None })
    }

    pub fn read<'a, K>(
        self,
        code: &Code<K>,
        body: &mut Body<'a>,
        places: Shape,
        kinds: &ClueKinds,
    ) -> Result<Vec<Clue>, Fault<'a>> {
        let (count, words) = (places.area(), &code.words);
        let translated =
            |fields: Vec<Field<'a>>| fields.into_iter().map(|own| words.translated(own)).collect();
        let fields = match self {
            Cells::Digits(digits) => {
                Digits { run: code.option, ..digits }.read(words, body, count)?
            }
            Cells::ColouredNumbers => compound::read_coloured_numbers(words, body, count)?,
            Cells::ColouredArrows => compound::read_coloured_arrows(words, body, count)?,
            Cells::Numbers => translated(numbers::read(body, count)?),
            Cells::Small => translated(sparse::read_small_numbers(body, count)?),
            Cells::Base36 => translated(numbers::read_base36(body, count)?),
            Cells::Marks => translated(sparse::read_marks(body, count)?),
            Cells::Arrows => translated(compound::read_arrows(body, count)?),
            Cells::Lists => translated(compound::read_lists(body, count)?),
            Cells::Dots => translated(dots::read_url(body, places)?),
            Cells::Packed(radix, group) => {
                let word = |(value, raw): (u32, _)| {
                    Field::new(raw, if value == 0 { ".".into() } else { value.to_string() })
                };
                translated(body.groups(count, radix, group)?.into_iter().map(word).collect())
            }
        };
        fields.iter().map(|field| clue(field, kinds)).collect()
    }

    /// What it cannot hold comes out as something else.
    pub fn write<K>(self, code: &Code<K>, ours: &[Clue], places: Shape) -> String {
        let words = &code.words;
        // Where a `?` is read as an empty cell, that is still written as one.
        let theirs = |clue: &Clue| match words.theirs(&clue.to_string()) {
            Some(".") => Clue::Empty,
            Some(word) => word
                .parse()
                .map_or(if clue.is_empty() { *clue } else { Clue::Unknown }, Clue::Number),
            None => *clue,
        };
        let clues = &ours.iter().map(theirs).collect_vec();
        match self {
            Cells::Digits(digits) => Digits { run: code.option, ..digits }.write(words, ours),
            Cells::ColouredNumbers => compound::write_coloured_numbers(words, ours),
            Cells::ColouredArrows => compound::write_coloured_arrows(words, ours),
            Cells::Numbers => numbers::write(clues),
            Cells::Small => sparse::write_small_numbers(clues),
            Cells::Base36 => numbers::write_base36(clues),
            Cells::Marks => sparse::write_marks(clues),
            Cells::Arrows => compound::write_arrows(clues),
            Cells::Lists => compound::write_lists(clues),
            Cells::Dots => dots::write_url(clues, places),
            Cells::Packed(radix, group) => {
                let values = clues.iter().map(|clue| clue.number().unwrap_or(0) as u32 % radix);
                Body::write_groups(&values.collect_vec(), radix, group as usize)
            }
        }
    }
}

/// The clue of a field that has our word.
pub fn clue<'a>(field: &Field<'a>, kinds: &ClueKinds) -> Result<Clue, Fault<'a>> {
    kinds.read(Token::of(field.text())).map_err(|cause| Fault::at(field.raw, cause))
}
