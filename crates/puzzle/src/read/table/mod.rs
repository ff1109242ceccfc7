//! The one table reader. It tries each [`Layout`] in turn, and under each it
//!
//! 1. cuts the lines into fields ([`layout`]),
//! 2. tells the rows from the titles, comments, rules and size lines around them ([`rows`]),
//! 3. takes off margins and labels, and holds the rows to their size ([`frame`]),
//! 4. refuses what is more likely something else than a board ([`doubts`]).
//!
//! The first layout that yields a puzzle is the reading. If none does, the error is that of the
//! layout under which most of the text is rows.

mod doubts;
mod frame;
mod layout;
mod line;
mod margins;
mod rows;
mod size;

pub use size::Size;

use super::sections::Parts;
use super::{Cells, Fault, Outline, Sheet, equation, prose};
use crate::{ParseError, Quoted};
use layout::Layout;
use line::Line;

/// A text, and what is known of the table in it.
pub struct Table<'a> {
    pub text: &'a str,
    pub parts: Parts<'a>,
    /// The rest of the line that names the genre.
    pub after_name: Option<&'a str>,
    pub outline: Outline,
    pub has_regions: bool,
    pub cells: Cells,
    /// The size, if it is known from elsewhere than the text.
    pub size: Option<Size<'a>>,
}

impl<'a> Table<'a> {
    /// What `parse` makes of the table.
    pub fn read<T>(
        &self,
        parse: impl Fn(Sheet<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        if self.outline == Outline::Equation {
            return parse(equation::find(&self.parts.body));
        }
        let locate = |fault| ParseError::locate(self.text, fault);
        let mut best = (None, locate(self.no_rows()));
        for layout in Layout::candidates(self) {
            let (lines, complete) = line::cut(self, layout);
            if !layout.suits(self, &lines) {
                continue;
            }
            let score = Some(line::score(&lines));
            let sheet = complete.and_then(|()| self.sheet(layout, lines));
            // The parser words the error for what is no cell. Should it take one, as it does `007`,
            // that is still no reading.
            let checked = |sheet: Sheet<'a>| {
                let stray = sheet.blocks[0].iter().flatten().find(|field| field.word.is_none());
                let stray = stray.map(|field| {
                    Fault::at(field.raw, format!("{} is not one cell", Quoted(field.raw)))
                });
                parse(sheet).and_then(|parsed| stray.map_or(Ok(parsed), |fault| Err(locate(fault))))
            };
            match sheet.map_err(locate).and_then(checked) {
                // A broken rule shows that the answer was understood.
                Err(error) if error.broken.is_none() => {
                    if score > best.0 {
                        best = (score, error);
                    }
                }
                result => return result,
            }
        }
        Err(best.1)
    }

    fn sheet(&self, layout: Layout, lines: Vec<Line<'a>>) -> Result<Sheet<'a>, Fault<'a>> {
        let found = rows::find(self, layout, lines)?;
        let (size, has_asides) = (found.size, found.has_asides);
        let parameter = self.parameter(&found.above);
        let mut blocks = frame::arrange(self, layout, found)?;
        (self.cells.settle)(&mut blocks[0])?;
        if size.is_none() && self.outline != Outline::Ragged {
            doubts::raise(self, layout, &blocks, has_asides)?;
        }
        Ok(Sheet { parameter, blocks, caveat: None })
    }

    /// A board with no size may have a number of its own, after its name or as `target 16`.
    fn parameter(&self, above: &[&'a str]) -> Option<&'a str> {
        let labelled = above.iter().copied().filter(|line| is_parameter(line));
        let value = |line: &'a str| {
            line.trim_matches(|c: char| c.is_alphabetic() || " \t:=,;\"".contains(c))
        };
        let mut values = labelled.chain(self.after_name).map(value);
        values.find(|value| !value.is_empty()).filter(|_| self.outline == Outline::Ragged)
    }

    fn grids(&self) -> usize {
        1 + usize::from(self.has_regions)
    }

    fn no_rows(&self) -> Fault<'a> {
        match self.parts.body.iter().map(|line| line.trim()).find(|line| !line.is_empty()) {
            Some(line) => Fault::at(
                line,
                "expected rows of cells, but no line is one: is this another format?",
            ),
            None => Fault::after(self.text.trim_end(), "expected rows of cells, but the text ends"),
        }
    }
}

fn is_parameter(line: &str) -> bool {
    prose::words(line).map(|word| prose::is_one_of(word, &["target", "sum", "total"])).eq([true])
}
