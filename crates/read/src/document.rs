//! Puzzle text as blocks of rows of tokens.

use std::fmt::{self, Write};
use std::ops::Range;

use pencilsat_board::{Grid, Shape, Violation};

use crate::limits::{self, MAX_FRAMED_SIDE, MAX_SIDE};
use crate::prose::span;
use crate::{Fault, ParseError, Quoted, Sheet};

/// A word of the standard form.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The part of the input that it stands for.
    pub(crate) source: &'a str,
}

impl<'a> Token<'a> {
    #[doc(hidden)]
    pub fn of(text: &'a str) -> Token<'a> {
        Token { text, source: text }
    }

    /// Each character as a token of its own.
    pub fn characters(self) -> impl Iterator<Item = (char, Token<'a>)> {
        let is_verbatim = self.text == self.source;
        self.text.char_indices().map(move |(at, c)| {
            let range = at..at + c.len_utf8();
            let source = if is_verbatim { &self.source[range.clone()] } else { self.source };
            (c, Token { text: &self.text[range], source })
        })
    }

    pub fn split(self, separator: char) -> impl Iterator<Item = Token<'a>> {
        self.text.split(separator).map(move |text| Token { text, ..self })
    }

    /// Whether it stands for a spreadsheet's blank field.
    pub fn is_blank(self) -> bool {
        self.source.is_empty()
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Quoted(self.text).fmt(f)
    }
}

#[derive(Clone, Debug)]
struct Row {
    tokens: Range<usize>,
    /// Whether a blank line comes before it.
    opens_block: bool,
}

/// Text split at white space, which a genre takes from the top, a line or a grid at a time.
#[derive(Clone, Debug)]
pub struct Document<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    rows: Vec<Row>,
    taken: usize,
    /// The tokens after the genre's name that the genre has not taken.
    heading: Range<usize>,
    /// Whether the user says that a pair of sums has the one across first.
    pub is_across_first: bool,
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str) -> Document<'a> {
        let text = text.trim_start_matches('\u{feff}');
        let (mut tokens, mut rows, mut opens_block) =
            (Vec::with_capacity(text.len().min(1 << 16) / 2), Vec::new(), true);
        for line in text.lines() {
            let first = tokens.len();
            let token = |word| Token { text: word, source: word };
            // The two differ only in the vertical tab, and the first is much faster.
            match line
                .bytes()
                .fold(true, |is_plain, byte| is_plain & (byte < 0x80) & (byte != 0x0b))
            {
                true => tokens.extend(line.split_ascii_whitespace().map(token)),
                false => tokens.extend(line.split_whitespace().map(token)),
            }
            if tokens.len() > first {
                rows.push(Row { tokens: first..tokens.len(), opens_block });
            }
            opens_block = tokens.len() == first;
        }
        Document { text, tokens, rows, taken: 0, heading: 0..0, is_across_first: false }
    }

    /// The words that a reader has made of `text`.
    pub(crate) fn of_sheet(text: &'a str, sheet: &'a Sheet) -> Document<'a> {
        let parameter =
            sheet.parameter.as_ref().map(|field| Token { text: field.text(), source: field.raw });
        let (mut tokens, mut rows) = (Vec::from_iter(parameter), Vec::new());
        let heading = 0..tokens.len();
        for (index, row) in sheet.blocks.iter().flat_map(|block| block.iter().enumerate()) {
            let first = tokens.len();
            tokens.extend(row.iter().map(|field| Token { text: field.text(), source: field.raw }));
            rows.push(Row { tokens: first..tokens.len(), opens_block: index == 0 });
        }
        Document { text, tokens, rows, taken: 0, heading, is_across_first: false }
    }

    pub(crate) fn across_first(self, is_across_first: bool) -> Document<'a> {
        Document { is_across_first, ..self }
    }

    /// The next line that is not blank, without taking it.
    pub fn peek(&self) -> Option<&[Token<'a>]> {
        self.rows.get(self.taken).map(|row| &self.tokens[row.tokens.clone()])
    }

    pub fn skip_line(&mut self) {
        self.taken += 1;
    }

    /// Takes the line that names the genre, and keeps what it has before any variants for [`Document::parameter`].
    pub(crate) fn take_heading(&mut self) {
        let tokens = &self.rows[self.taken].tokens;
        let variants = tokens.clone().find(|&at| self.tokens[at].text.starts_with('+'));
        self.heading = tokens.start + 1..variants.unwrap_or(tokens.end);
        self.taken += 1;
    }

    /// Takes the next word after the genre's name.
    pub fn parameter(&mut self) -> Option<Token<'a>> {
        self.heading.next().map(|index| self.tokens[index])
    }

    /// Takes the rows up to the next blank line, whatever their lengths. There is at least one.
    pub fn block(&mut self) -> Result<Vec<Vec<Token<'a>>>, ParseError> {
        let Some((first, rest)) = self.rows.get(self.taken..).and_then(<[Row]>::split_first) else {
            return Err(self.error_at_end("expected a row, but the text ends"));
        };
        let rows = std::iter::once(first).chain(rest.iter().take_while(|row| !row.opens_block));
        let block: Vec<_> = rows.map(|row| self.tokens[row.tokens.clone()].to_vec()).collect();
        self.taken += block.len();
        Ok(block)
    }

    /// Takes the rows up to the next blank line, which must be of one length.
    pub fn grid(&mut self) -> Result<Grid<Token<'a>>, ParseError> {
        self.grid_within(MAX_SIDE)
    }

    /// The same where the first row and column hold clues, and so do not count towards the limit.
    pub fn framed_grid(&mut self) -> Result<Grid<Token<'a>>, ParseError> {
        self.grid_within(MAX_FRAMED_SIDE)
    }

    /// The same with clues on all four sides. The corners may be left out.
    pub(crate) fn frame(&mut self) -> Result<Grid<Token<'a>>, ParseError> {
        let start = self.taken;
        let mut rows = self.block()?;
        let (cols, last) = (rows.get(1).map_or(0, Vec::len), rows.len() - 1);
        for at in [0, last] {
            if rows[at].len() + 2 == cols {
                let corner = Token { text: "+", ..rows[at][0] };
                rows[at].insert(0, corner);
                rows[at].push(corner);
            }
        }
        if rows.iter().all(|row| row.len() == cols) && cols.max(rows.len()) <= MAX_FRAMED_SIDE {
            return Ok(Grid::new(Shape { rows: rows.len(), cols }, rows.concat()));
        }
        self.taken = start;
        self.framed_grid()
    }

    fn grid_within(&mut self, side: usize) -> Result<Grid<Token<'a>>, ParseError> {
        let Some((first, rest)) = self.rows.get(self.taken..).and_then(<[Row]>::split_first) else {
            return Err(self.error_at_end("expected rows of cells, but the text ends"));
        };
        let (mut shape, mut end) = (Shape { rows: 1, cols: first.tokens.len() }, first.tokens.end);
        for row in rest.iter().take_while(|row| !row.opens_block) {
            let (found, cols) = (row.tokens.len(), shape.cols);
            if found != cols {
                let token = self.tokens[row.tokens.start + cols.min(found - 1)];
                let cells = if found == 1 { "cell" } else { "cells" };
                return Err(self.error(
                    token,
                    format!("this row has {found} {cells}, but the first row has {cols}"),
                ));
            }
            (shape.rows, end) = (shape.rows + 1, row.tokens.end);
        }
        if shape.rows.max(shape.cols) > side {
            let beyond = if shape.cols > side { side } else { side * shape.cols };
            return Err(self.error(self.tokens[first.tokens.start + beyond], limits::too_large()));
        }
        self.taken += shape.rows;
        Ok(Grid::new(shape, self.tokens[first.tokens.start..end].to_vec()))
    }

    /// Takes a grid that must have the puzzle's shape. `what` names it in the error.
    pub fn grid_like(&mut self, shape: Shape, what: &str) -> Result<Grid<Token<'a>>, ParseError> {
        let tokens = self.framed_grid()?;
        if tokens.shape() != shape {
            let cause = format!("{what} is {}, but the puzzle is {shape}", tokens.shape());
            return Err(self.error(tokens.values()[0], cause));
        }
        Ok(tokens)
    }

    /// Reads each token of a grid with `read`, which gives the cause if it cannot.
    pub fn read<T>(
        &self,
        tokens: &Grid<Token<'a>>,
        read: impl Fn(Token<'a>) -> Result<T, String>,
    ) -> Result<Grid<T>, ParseError> {
        let mut values = Vec::with_capacity(tokens.values().len());
        for &token in tokens.values() {
            values.push(read(token).map_err(|cause| self.error(token, cause))?);
        }
        Ok(Grid::new(tokens.shape(), values))
    }

    /// What the input has between two tokens, such as the bar between two boxes.
    pub fn between(&self, first: Token, second: Token) -> &'a str {
        let gap = span(self.text, first.source).end..span(self.text, second.source).start;
        self.text.get(gap).unwrap_or("")
    }

    /// Whether the input has one space or one line feed between each two tokens of a grid, and so shows no boxes.
    pub fn is_evenly_spaced(&self, tokens: &Grid<Token>) -> bool {
        tokens.values().windows(2).all(|pair| {
            let (first, second) =
                (span(self.text, pair[0].source), span(self.text, pair[1].source));
            second.start == first.end + 1 && matches!(self.text.as_bytes()[first.end], b' ' | b'\n')
        })
    }

    /// Fails if any text was not taken.
    pub fn finish(&self) -> Result<(), ParseError> {
        match self.peek() {
            Some(line) => {
                Err(self.error(line[0], "a blank line ended the grid, but more text follows"))
            }
            None => Ok(()),
        }
    }

    pub fn error(&self, token: Token, cause: impl Into<String>) -> ParseError {
        ParseError::locate(self.text, Fault::at(token.source, cause))
    }

    /// The error of an answer that breaks a rule, and so cannot be read into its slots.
    pub fn violation(&self, token: Token, broken: Violation) -> ParseError {
        ParseError { broken: Some(Box::new(broken.clone())), ..self.error(token, broken.message) }
    }

    pub fn error_at_end(&self, cause: impl Into<String>) -> ParseError {
        let end = self.text.trim_end().len();
        ParseError::new(self.text, end..end, cause.into())
    }
}

/// A grid's rows as text, with one space between cells.
pub fn write_rows<T: fmt::Display>(grid: &Grid<T>) -> Vec<String> {
    let write_row = |row: &[T]| {
        let mut line = String::with_capacity(2 * row.len());
        for cell in row {
            // Writing to a string cannot fail.
            let _ = write!(line, "{cell} ");
        }
        line.pop();
        line
    };
    grid.rows().map(write_row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_part_grids() {
        let mut document = Document::new("\u{feff}\r\n a  b\r\nc\td\r\n\r\n\r\ne\r\n");
        assert_eq!(write_rows(&document.grid().unwrap().map(|t| t.text)), ["a b", "c d"]);
        assert_eq!(document.finish().unwrap_err().line, 6);
        assert_eq!(write_rows(&document.grid().unwrap().map(|t| t.text)), ["e"]);
        assert_eq!(document.finish(), Ok(()));
        assert_eq!(document.grid().unwrap_err().cause, "expected rows of cells, but the text ends");
    }

    #[test]
    fn an_error_points_at_its_token() {
        let error = Document::new("a b\né d ee f\n").grid().unwrap_err();
        assert_eq!(
            error.to_string(),
            "line 2, column 5: this row has 4 cells, but the first row has 2"
        );
        assert_eq!(error.excerpt, ["é d ee f", "    ^^"]);
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let text = format!("{}\n{}x\u{1b}y", ". ".repeat(500), ". ".repeat(500));
        let error = Document::new(&text).grid().unwrap_err();
        assert_eq!((error.line, error.column), (2, 1001));
        assert_eq!(error.excerpt, [". ".repeat(20) + "x y", " ".repeat(40) + "^^^"]);
    }
}
