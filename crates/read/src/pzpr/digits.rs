//! A character for each cell, which is how pzprjs writes the genres that have a few numbers or symbols of their own.

use pencilsat_board::Clue;

use super::{Body, digit};
use crate::{Fault, Field, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digits {
    /// A number is one digit, or `-` and two.
    pub radix: u32,
    /// What the digit 0 stands for.
    pub least: u32,
    /// The character for one empty cell. Those after it, up to `z`, are longer runs.
    pub run: Option<char>,
}

impl Digits {
    /// `.` is a `?`. Any character may stand for one of our words instead.
    pub fn read<'a>(
        self,
        words: &Words,
        body: &mut Body<'a>,
        count: usize,
    ) -> Result<Vec<Field<'a>>, Fault<'a>> {
        body.cells(count, |body, first| {
            if let Some(word) = words.ours(body.item()) {
                return Ok((word.into(), 1));
            }
            let number = match (first, self.run) {
                ('.', _) => return Ok(("?".into(), 1)),
                ('-', _) => body.number(2, self.radix)?,
                ('0'..='9' | 'a'..='z', Some(run)) if first >= run => {
                    return Ok((".".into(), body.value(first, 36)? + 1 - body.value(run, 36)?));
                }
                _ => body.value(first, self.radix)?,
            };
            Ok(((self.least + number).to_string(), 1))
        })
    }

    pub fn write(self, words: &Words, clues: &[Clue]) -> String {
        let write = |clue: &Clue| {
            let number = clue.number().and_then(|own| (own as u32).checked_sub(self.least));
            match (words.theirs(&clue.to_string()), number) {
                (Some(theirs), _) => Some(theirs.into()),
                (_, Some(number)) if number < self.radix => Some(digit(number).into()),
                (_, Some(number)) => {
                    let [high, low] =
                        [number / self.radix, number].map(|own| digit(own % self.radix));
                    Some(format!("-{high}{low}"))
                }
                _ => (!clue.is_empty() || self.run.is_none()).then(|| ".".into()),
            }
        };
        Body::write_cells(clues.iter().map(write), self.run.unwrap_or('z'))
    }
}
