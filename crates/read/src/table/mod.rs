//! The one table reader. It tries each [`Layout`] in turn, and under each it
//!
//! 1. cuts the lines into fields ([`layout`]),
//! 2. tells the rows from the titles, comments, rules and size lines around them ([`rows`]),
//! 3. takes off margins and labels, and holds the rows to their size ([`frame`]),
//! 4. refuses what is more likely something else than a board ([`ambiguities`]).
//!
//! The text is read if all layouts that yield a puzzle yield the same one. If none does, the error is
//! that of the layout under which most of the text is rows.

mod ambiguities;
mod frame;
mod layout;
mod line;
mod margins;
mod rows;
mod size;
mod total;

pub use size::Size;

use super::sections::Parts;
use super::{Fault, Field, Notation, Outline, Sheet, equation, prose};
use crate::{ParseError, Quoted};
use layout::Layout;
use line::Line;
use rows::Found;

/// A text, and what is known of the table in it.
#[derive(Clone)]
pub struct Table<'a> {
    pub text: &'a str,
    pub parts: Parts<'a>,
    /// The rest of the line that names the genre.
    pub after_name: Option<&'a str>,
    pub notation: Notation,
    /// The size, if it is known from elsewhere than the text.
    pub size: Option<Size<'a>>,
    /// Whether the text is a workbook's cells, with a tab between each two. Blank rows and columns at
    /// the end were not stored.
    pub is_worksheet: bool,
}

impl<'a> Table<'a> {
    /// What `parse` makes of the table.
    pub fn read<T>(
        &self,
        parse: impl Fn(Sheet<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let locate = |fault| ParseError::locate(self.text, fault);
        if self.notation.outline == Outline::Equation {
            return parse(equation::find(&self.parts.body).map_err(locate)?);
        }
        let lettered = self
            .notation
            .lettered_cells
            .map(|cells| Table { notation: Notation { cells, ..self.notation }, ..self.clone() });
        let tables = [self].into_iter().chain(&lettered);
        let attempts = tables.flat_map(|table| {
            Layout::candidates(table).into_iter().map(move |layout| (table, layout))
        });
        let (mut best, mut found) = ((None, locate(self.no_rows())), None::<(Layout, Sheet, _)>);
        for (table, layout) in attempts {
            let (lines, complete) = line::cut(table, layout);
            if !layout.suits(table, &lines) {
                continue;
            }
            let explained = line::score(&lines);
            let sheet = complete.and_then(|()| table.sheet(layout, lines)).map_err(locate);
            if found
                .as_ref()
                .zip(sheet.as_ref().ok())
                .is_some_and(|((_, first, _), sheet)| first.has_same_words(sheet))
            {
                continue;
            }
            let is_square =
                sheet.as_ref().map(Sheet::shape).is_ok_and(|shape| shape.rows == shape.cols);
            let score = Some((explained, is_square && self.notation.outline == Outline::Square));
            let result = sheet.clone().and_then(|sheet| self.parsed(sheet, &parse));
            match (sheet, result, &found) {
                // A broken rule shows that the answer was understood.
                (Err(error), ..) | (_, Err(error @ ParseError { broken: None, .. }), _) => {
                    if score > best.0 {
                        best = (score, error);
                    }
                }
                (Ok(sheet), result, None) => found = Some((layout, sheet, result)),
                (Ok(sheet), _, Some((_, first, _))) if is_size_of(&sheet, first) => {}
                (Ok(sheet), result, Some((_, first, _))) if is_size_of(first, &sheet) => {
                    found = Some((layout, sheet, result))
                }
                (Ok(sheet), _, Some((other, first, _))) => {
                    let cause = format!(
                        "this is one board ({}) with {other}, and another ({}) with {layout}: write `.` for an empty cell, and one space between cells",
                        first.shape(),
                        sheet.shape()
                    );
                    return Err(locate(Fault::at(sheet.blocks[0][0][0].raw, cause)));
                }
            }
        }
        found.map_or(Err(best.1), |(_, _, result)| result)
    }

    /// The parser words the error for what is no cell. Should it take one, as it does `007`, that is
    /// still no reading.
    fn parsed<T>(
        &self,
        sheet: Sheet<'a>,
        parse: impl Fn(Sheet<'a>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        let stray = sheet.blocks[0].iter().flatten().find(|field| field.word.is_none());
        let stray = stray
            .map(|field| Fault::at(field.raw, format!("{} is not one cell", Quoted(field.raw))));
        let parsed = parse(sheet)?;
        stray.map_or(Ok(parsed), |fault| Err(ParseError::locate(self.text, fault)))
    }

    fn sheet(&self, layout: Layout, lines: Vec<Line<'a>>) -> Result<Sheet<'a>, Fault<'a>> {
        let Found { rows, above, size, labels, neighbours, has_asides } =
            rows::find(self, layout, lines)?;
        // A workbook's missing rows are made up, so its size cannot show that one was taken for a title.
        if let Some(size) =
            size.filter(|size| layout == Layout::Cells && rows.len() < size.shape.rows)
        {
            ambiguities::refuse_stray_word(&neighbours, size.shape)?;
        }
        let mut blocks = frame::arrange(self, layout, rows, size, labels.map(|(_, count)| count))?;
        self.notation.cells.settle_grid(&mut blocks[0])?;
        if size.is_none() && self.notation.outline != Outline::Ragged {
            ambiguities::refuse(self, layout, &blocks, &neighbours, has_asides)?;
        }
        if let (None, true, [rows, cols, total]) =
            (size, self.notation.has_total, &blocks[0][0][..])
            && (rows.text().parse(), cols.text()) == (Ok(blocks[0].len() - 1), "3")
            && total.text().parse::<usize>().is_ok()
        {
            let cause = "this may be the size and the total, or a row: write the total after the genre's name, or give the size";
            return Err(Fault::at(rows.raw, cause).settled_by("size"));
        }
        if let (None, [row]) = (size, &blocks[0][..])
            && let [first, second] = &row[..]
        {
            let written = self.parts.body.iter().filter(|line| !line.trim().is_empty());
            let below = written.filter(|line| line.as_ptr() > second.raw.as_ptr()).count();
            if below > 1 && [first, second].iter().any(|field| field.text().parse() == Ok(below)) {
                let cause = "this looks like the size, but the lines below it are no rows of cells";
                return Err(Fault::at(first.raw, cause).settled_by("size"));
            }
        }
        let mut sheet = Sheet { blocks, ..Sheet::default() };
        // A size line that the board does not go by, such as a count of the clues, is only reported.
        for line in self
            .after_name
            .into_iter()
            .chain(above.iter().copied())
            .filter(|line| size::is_statement(line))
        {
            if size.is_some_and(|size| size.is_contradicted_by(line, self.notation.outline)) {
                let cause = "this line and another each look like the size, but they differ: take one out, or give the size";
                return Err(Fault::at(line.trim(), cause).settled_by("size"));
            }
            let is_used = size.is_some_and(|size| size.is_stated_in(line));
            if is_used { &mut sheet.used } else { &mut sheet.set_aside }.push(line);
        }
        sheet.set_aside.extend(labels.map(|(line, _)| line));
        if self.notation.outline == Outline::Ragged {
            self.take_parameter(&above, &mut sheet)?;
        } else if self.notation.has_total {
            total::take(self, &above, &mut sheet)?;
        }
        Ok(sheet)
    }

    /// A board with no size may have a number of its own, after its name or as `target 16`.
    fn take_parameter(&self, above: &[&'a str], sheet: &mut Sheet<'a>) -> Result<(), Fault<'a>> {
        for line in above.iter().copied().filter(|line| is_parameter(line)).chain(self.after_name) {
            let value = line.trim_matches(|c: char| c.is_alphabetic() || " \t:=,;\"".contains(c));
            if !value.is_empty()
                && sheet.parameter.get_or_insert(Field::verbatim(value)).raw != value
            {
                return Err(Fault::at(value, "another line gives a different number for this"));
            }
            sheet.used.push(line);
        }
        Ok(())
    }

    fn grids(&self) -> usize {
        1 + usize::from(self.notation.has_regions)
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

/// Whether all of a reading is the line that gives another's size.
fn is_size_of(line: &Sheet, board: &Sheet) -> bool {
    let sides = [board.shape().rows, board.shape().cols].map(Ok);
    let is_crossed =
        |row: &[Field]| matches!(row, [_, cross, _] if cross.raw.eq_ignore_ascii_case("x"));
    matches!(&line.blocks[0][..], [row] if is_crossed(row) || row.iter().map(|field| field.text().parse()).eq(sides))
        && board.used.iter().any(|used| used.contains(line.blocks[0][0][0].raw))
}

fn is_parameter(line: &str) -> bool {
    prose::words(line).map(|word| prose::is_one_of(word, &["target", "sum", "total"])).eq([true])
}
