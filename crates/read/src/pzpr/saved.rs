//! The grids of words in a saved file.

use std::iter::Peekable;
use std::str::Split;

use pencilsat_board::{Grid, Shape};

use crate::{Fault, Quoted};

/// A file's grids, taken from the top.
#[derive(Debug)]
pub struct Saved<'a> {
    text: &'a str,
    /// In a URL, and in old files, `/` ends a line.
    pub(crate) lines: Peekable<Split<'a, [char; 2]>>,
    /// Without the border.
    pub shape: Shape,
    /// The number after `pzprv3.`
    pub version: u32,
}

impl<'a> Saved<'a> {
    pub(crate) fn new(text: &'a str) -> Saved<'a> {
        let lines = text.trim().split(['\n', '/']).peekable();
        Saved { text, lines, shape: Shape { rows: 0, cols: 0 }, version: 0 }
    }

    /// The next line that is not blank, unless the grids are over.
    pub fn peek(&mut self) -> Option<&'a str> {
        while self.lines.next_if(|line| line.trim().is_empty()).is_some() {}
        let is_record = |line: &str| {
            ["info:", "history:", "pzprv3"].iter().any(|start| line.starts_with(start))
        };
        self.lines
            .peek()
            .map(|line| line.trim())
            .filter(|line| self.shape.rows == 0 || !is_record(line))
    }

    /// Takes that line.
    pub fn line(&mut self) -> Result<&'a str, Fault<'a>> {
        let line = self.peek().inspect(|_| _ = self.lines.next());
        line.ok_or_else(|| {
            Fault::after(
                self.text.trim_end(),
                "the file is cut short: it ends before the board is full",
            )
        })
    }

    /// Takes a grid of words as they stand.
    pub fn words(&mut self, shape: Shape) -> Result<Grid<&'a str>, Fault<'a>> {
        let mut words = Vec::new();
        for _ in (0..shape.rows).filter(|_| shape.cols > 0) {
            let line = self.line()?;
            let found = line.split_whitespace().count();
            if found != shape.cols {
                return Err(Fault::at(
                    line,
                    format!("expected {} cells in this row, but found {found}", shape.cols),
                ));
            }
            words.extend(line.split_whitespace());
        }
        Ok(Grid::new(shape, words))
    }

    /// Takes the words for the places between cells: those side by side, and those one above the other.
    pub fn between(
        &mut self,
        Shape { rows, cols }: Shape,
    ) -> Result<[Grid<&'a str>; 2], Fault<'a>> {
        Ok([
            self.words(Shape { rows, cols: cols - 1 })?,
            self.words(Shape { rows: rows - 1, cols })?,
        ])
    }

    pub fn unknown(word: &'a str) -> Fault<'a> {
        Fault::at(word, format!("{} means nothing at this place in the file", Quoted(word)))
    }
}
