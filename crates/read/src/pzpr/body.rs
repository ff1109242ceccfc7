//! The characters after a URL's size.

use crate::{Fault, Field, Quoted};

/// A URL's body, taken from the front.
#[derive(Debug)]
pub struct Body<'a> {
    text: &'a str,
    taken: usize,
    /// Where the item that is being read starts.
    start: usize,
}

impl<'a> Body<'a> {
    pub(crate) fn new(text: &'a str) -> Body<'a> {
        Body { text, taken: 0, start: 0 }
    }

    pub(crate) fn rest(&self) -> &'a str {
        &self.text[self.taken..]
    }

    /// Takes the first character of the next item.
    pub fn begin(&mut self) -> Result<char, Fault<'a>> {
        self.start = self.taken;
        self.take()
    }

    /// Takes a further character of the same item.
    pub fn take(&mut self) -> Result<char, Fault<'a>> {
        let next = self.rest().chars().next();
        let next = next.ok_or_else(|| {
            Fault::after(self.text, "the URL is cut short: it ends before the board is full")
        })?;
        self.taken += next.len_utf8();
        Ok(next)
    }

    /// Takes `count` further characters as a number.
    pub fn number(&mut self, count: usize, radix: u32) -> Result<u32, Fault<'a>> {
        (0..count).try_fold(0, |number, _| {
            let next = self.take()?;
            Ok(number * radix + self.value(next, radix)?)
        })
    }

    /// The value of a digit that was taken. Those above 9 are small letters.
    pub fn value(&self, digit: char, radix: u32) -> Result<u32, Fault<'a>> {
        digit.to_digit(radix).filter(|_| !digit.is_ascii_uppercase()).ok_or_else(|| self.unknown())
    }

    /// The current item.
    pub fn item(&self) -> &'a str {
        &self.text[self.start..self.taken]
    }

    pub fn unknown(&self) -> Fault<'a> {
        Fault::at(
            self.item(),
            format!("{} means nothing at this place in the URL", Quoted(self.item())),
        )
    }

    /// Takes a number in decimals, and the `/` after it.
    pub fn decimal(&mut self) -> Result<u32, Fault<'a>> {
        let digits = self.rest().split('/').next().unwrap_or_default();
        (self.start, self.taken) = (self.taken, self.text.len().min(self.taken + digits.len() + 1));
        digits.parse().map_err(|_| self.unknown())
    }

    /// Reads `count` cells with `item`, which gives a value and how many cells in a row have it.
    pub fn items<T: Clone>(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Body<'a>, char) -> Result<(T, u32), Fault<'a>>,
    ) -> Result<Vec<T>, Fault<'a>> {
        let mut values = Vec::new();
        while values.len() < count {
            let first = self.begin()?;
            let (value, times) = item(self, first)?;
            values.extend(std::iter::repeat_n(value, times as usize));
        }
        match values.len() > count {
            true => Err(Fault::at(self.item(), "these empty cells run past the end of the board")),
            false => Ok(values),
        }
    }

    /// The same for words.
    pub fn cells(
        &mut self,
        count: usize,
        mut item: impl FnMut(&mut Body<'a>, char) -> Result<(String, u32), Fault<'a>>,
    ) -> Result<Vec<Field<'a>>, Fault<'a>> {
        self.items(count, |body, first| {
            item(body, first).map(|(word, times)| (Field::new(body.item(), word), times))
        })
    }

    /// Reads `count` values below `radix`, of which each character holds `group`, the first as its
    /// highest digit. Each comes with its character.
    pub fn groups(
        &mut self,
        count: usize,
        radix: u32,
        group: u32,
    ) -> Result<Vec<(u32, &'a str)>, Fault<'a>> {
        let mut values = Vec::new();
        while values.len() < count {
            let first = self.begin()?;
            let packed = self.value(first, radix.pow(group))?;
            values.extend(
                (0..group).rev().map(|place| (packed / radix.pow(place) % radix, self.item())),
            );
        }
        values.truncate(count);
        Ok(values)
    }

    /// The reverse of [`Body::groups`].
    pub fn write_groups(values: &[u32], radix: u32, group: usize) -> String {
        let pack = |values: &[u32]| {
            (0..group).fold(0, |packed, place| packed * radix + values.get(place).unwrap_or(&0))
        };
        values.chunks(group).map(pack).map(digit).collect()
    }

    /// Writes cells, given as their text or `None` for an empty one. A run of empty cells is one
    /// letter, from `one` for a single cell up to `z`.
    pub fn write_cells(cells: impl IntoIterator<Item = Option<String>>, one: char) -> String {
        let mut body = String::new();
        let mut in_run = false;
        for cell in cells {
            match (&cell, body.chars().next_back()) {
                (Some(text), _) => body += text,
                (None, Some(run @ ..'z')) if in_run => {
                    body.pop();
                    body.push(if run == '9' { 'a' } else { char::from(run as u8 + 1) });
                }
                (None, _) => body.push(one),
            }
            in_run = cell.is_none();
        }
        body
    }
}

/// A digit below 36.
pub fn digit(value: u32) -> char {
    char::from_digit(value, 36).expect("callers pass values below 36")
}
