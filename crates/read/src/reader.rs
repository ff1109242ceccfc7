//! Tries the forms of a puzzle, one after another.

use crate::input::Input;
use crate::names::{self, NameLine};
use crate::sections::{self, Parts};
use crate::table::{Size, Table};
use itertools::Itertools;

use crate::{
    Cells, Fault, Field, GIVENS, Notation, Options, Outline, ParseError, PuzzleData, Reading,
    Sheet, Text, cells, characters, format, limits, lines, link, regions, standard, variants,
};

/// Reads a puzzle of one of the `genres`, in any form.
pub fn puzzle(
    text: &str,
    genres: &[&'static Notation],
    options: &Options,
) -> Result<Reading, ParseError> {
    limits::refuse_excess(text)?;
    let strict = standard::puzzle(text, genres, options);
    if let Some(Ok(puzzle)) = strict {
        return Ok(Reading::bare(puzzle));
    }
    let input = Input { text: &characters::plain(text), genres, options, titles: &[] };
    if let Some(reading) = format::read_file(&input, text) {
        return reading;
    }
    // The standard form has more room, so its error is the one that says which limit is passed.
    let lines = lines::of(input.text)
        .map_err(|fault| strict.and_then(Result::err).unwrap_or_else(|| input.locate(fault)))?;
    let own = names::name_line(&lines, genres)
        .map(|line| lines[line.index])
        .filter(|line| line.contains('+'));
    let others = input.text.lines().filter(|&line| Some(line) != own).collect_vec();
    let mut titles =
        variants::titles(&others, genres, options).map_err(|fault| input.locate(fault))?;
    let is_known = |name: &&str| {
        genres
            .iter()
            .find_map(|genre| genre.loader)
            .is_some_and(|own| (own.variant_called)(name).is_some())
    };
    let named = own
        .into_iter()
        .flat_map(names::variants)
        .filter(|name| !options.plain_rules || is_known(name));
    titles.insert(
        0,
        variants::Title {
            variants: named.map(|name| (name, name)).collect(),
            ..Default::default()
        },
    );
    Input { titles: &titles, ..input }.read(lines).map_err(characters::blame_encoding)
}

impl<'a> Input<'a> {
    fn read(&self, mut lines: Vec<&'a str>) -> Result<Reading, ParseError> {
        if self.text.trim().is_empty() {
            let cause = "there is no puzzle: the text is empty";
            return Err(self.locate(Fault::at(&self.text[..0], cause)));
        }
        if let Some(saved) = link::read_saved(self) {
            return saved;
        }
        let named = names::name_line(&lines, self.genres);
        let stated = names::stated(&lines, named.as_ref(), self.genres, self.options);
        let foreign = match format::read(self, &lines, stated, named.as_ref()) {
            Some(Ok(reading)) => return Ok(reading),
            Some(Err(error)) => Some(error),
            None => None,
        };
        // A title may cite a link in such a format above a grid of its own.
        let other = link::read_url(self, &lines).unwrap_or_else(|| {
            let genre = stated.map_or_else(|| names::by_look(&lines, self.genres), Ok);
            let genre = genre.map_err(|fault| self.locate(fault))?;
            if let Some(line) = &named {
                lines.remove(line.index);
            }
            let reading = self.table(genre, &lines, named.as_ref())?;
            self.refuse_other_link(&lines, &reading.puzzle).map(|()| reading)
        });
        other.map_err(|error| {
            foreign.or_else(|| format::of_other_genre(self, &lines, stated?)).unwrap_or(error)
        })
    }

    fn table(
        &self,
        genre: &'static Notation,
        lines: &[&'a str],
        named: Option<&NameLine<'a>>,
    ) -> Result<Reading, ParseError> {
        let (genre, end) = (self.varied(genre, &[])?, [&self.text[self.text.len()..]]);
        let text = Text {
            whole: self.text,
            lines: if lines.is_empty() { &end } else { lines },
            options: self.options,
            genre,
        };
        let in_set = genre.in_sets.filter(|_| self.options.is_in_set && named.is_none());
        if let Some(sheet) = in_set.or(genre.loose_form).and_then(|read| read(&text)) {
            let mut sheet = sheet.map_err(|fault| self.locate(fault))?;
            sheet.used.extend(named.map(|line| line.name));
            sheet.set_aside.extend(named.map(|line| line.rest));
            return self.finish(genre, &sheet);
        }
        let reading = self.grids(genre, *genre, lines, named);
        let is_dots = |line: &&str| line.contains('.') && !line.contains(char::is_alphanumeric);
        if reading.is_err() && genre.has_only_regions() && !lines.iter().any(is_dots) {
            let labels = Notation { has_regions: false, cells: regions::LABELS, ..*genre };
            return self.grids(genre, labels, lines, named).or(reading);
        }
        reading
    }

    /// The table is read in a `notation` that may differ from the genre's.
    fn grids(
        &self,
        genre: &'static Notation,
        notation: Notation,
        lines: &[&'a str],
        named: Option<&NameLine<'a>>,
    ) -> Result<Reading, ParseError> {
        let sections = sections::of_puzzle(lines, genre).map_err(|f| self.locate(f))?;
        let table = Table {
            text: self.text,
            parts: sections.board,
            after_name: named.map(|line| line.rest),
            notation: Notation {
                cells: Cells { empty: self.options.empty, ..notation.cells },
                ..notation
            },
            size: self.options.size.map(Size::from_option),
            is_worksheet: self.options.is_worksheet,
        };
        table.read(|mut sheet| {
            sheet.used.extend(named.map(|line| line.name));
            sheet.used.extend(&sections.headings);
            sheet.set_aside.extend(&sections.moves);
            if let Some((heading, body)) = &sections.givens {
                self.add_givens(&mut sheet, heading, body)?;
            }
            if let Some((heading, body)) = &sections.borders {
                sheet.blocks.push(regions::border_block(heading, body));
            }
            for (name, heading, body) in &sections.layers {
                sheet.blocks.push(vec![vec![Field::new(heading, *name)]]);
                sheet
                    .blocks
                    .extend(Some(regions::list_block(body)).filter(|rows| !rows.is_empty()));
            }
            sections::set_solution_aside(&mut sheet, &sections.solution, genre.outline)
                .map_err(|fault| self.locate(fault))?;
            self.finish(genre, &sheet)
        })
    }

    /// A link on a line of its own is the grid's source, unless it holds another puzzle.
    fn refuse_other_link(&self, lines: &[&str], grid: &PuzzleData) -> Result<(), ParseError> {
        // Two texts of one puzzle may differ in their labels, which a URL does not have.
        let identity =
            |puzzle: &PuzzleData| link::write(puzzle, None).unwrap_or_else(|_| puzzle.text());
        let is_other = |link: &&str| {
            let linked = puzzle(link, self.genres, &Options::default());
            linked.is_ok_and(|linked| identity(&linked.puzzle) != identity(grid))
        };
        let links = lines.iter().map(|line| line.trim()).filter(|line| line.contains("://"));
        match links.filter(|line| !line.contains(' ') && *line != self.text).find(is_other) {
            Some(link) => Err(self.locate(Fault::at(
                link,
                "this link holds another puzzle than the grid: take one of them out",
            ))),
            None => Ok(()),
        }
    }

    /// Adds the grid of given digits, which has the board's size, below its heading.
    fn add_givens(
        &self,
        sheet: &mut Sheet<'a>,
        heading: &'a str,
        body: &[&'a str],
    ) -> Result<(), ParseError> {
        let table = Table {
            text: self.text,
            parts: Parts { heading: Vec::new(), body: body.to_vec() },
            after_name: None,
            notation: Notation { outline: Outline::Square, ..Notation::of(cells::ENTRIES) },
            size: Some(Size::of_puzzle(sheet.shape())),
            is_worksheet: self.options.is_worksheet,
        };
        let givens = table.read(Ok)?;
        sheet.blocks.push(vec![vec![Field::new(heading, GIVENS)]]);
        sheet.blocks.extend(givens.blocks);
        Ok(())
    }
}
