//! A board in the standard form: a word for each cell, and perhaps regions and givens below.
//!
//! Margins are a first row that starts with `+`, and a first word in each other row. Where a line has
//! several clues, colons join them. On four sides, they make a frame with `+` in each corner.

use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;
use pencilsat_board::{
    Board, Cell, Clue, Direction, Grid, Margins, Numbers, Shape, Site, Symbol, Told,
};

use crate::{Document, GIVENS, Notation, ParseError, Token, layers, regions, write_rows};

/// Where the margins meet.
pub(crate) const CORNER: &str = "+";

/// What a cell may hold besides nothing.
#[derive(Clone, Copy, Debug)]
pub struct ClueKinds {
    /// The least and the greatest.
    pub numbers: Option<(u32, u32)>,
    pub symbols: &'static [&'static Symbol],
    pub has_unknown: bool,
    /// The arrows or signs that may follow a number.
    pub tags: &'static [&'static Symbol],
    /// Whether colons may join several numbers.
    pub has_lists: bool,
}

impl ClueKinds {
    pub const NONE: ClueKinds =
        ClueKinds { numbers: None, symbols: &[], has_unknown: false, tags: &[], has_lists: false };

    /// Numbers of any size from `least` up, and `?`.
    pub const fn from(least: u32) -> ClueKinds {
        ClueKinds { numbers: Some((least, u32::MAX)), has_unknown: true, ..ClueKinds::NONE }
    }

    /// Numbers that are filled in already.
    pub fn givens(range: RangeInclusive<usize>) -> ClueKinds {
        ClueKinds { numbers: Some((*range.start() as u32, *range.end() as u32)), ..ClueKinds::NONE }
    }

    #[inline]
    pub fn read(&self, token: Token) -> Result<Clue, String> {
        let small = match *token.text.as_bytes() {
            [b'.'] => return Ok(Clue::Empty),
            [units @ b'0'..=b'9'] => Some(units - b'0'),
            [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => Some(10 * (tens - b'0') + (units - b'0')),
            _ => None,
        };
        match (small, self.numbers) {
            (Some(number), Some((least, most))) if (least..=most).contains(&number.into()) => {
                Ok(Clue::Number(number.into()))
            }
            _ => self.read_other(token),
        }
    }

    fn read_other(&self, token: Token) -> Result<Clue, String> {
        if let Some(clue) = self.compound(token.text) {
            return Ok(clue);
        }
        let is_number = token.text.bytes().all(|byte| byte.is_ascii_digit());
        match (token.text.parse::<u32>(), self.numbers.filter(|_| is_number)) {
            (Ok(number), Some((least, most))) if (least..=most).contains(&number) => {
                Ok(Clue::Number(number.into()))
            }
            (Ok(0), Some((_, u32::MAX))) => {
                Err("a clue cannot be 0: write `.` for an empty cell".into())
            }
            (Err(_), Some((_, u32::MAX))) => Err(format!("the number {token} is too large")),
            _ if self.has_unknown && token.text == "?" => Ok(Clue::Unknown),
            _ => match self.symbols.iter().find(|symbol| symbol.word == token.text) {
                Some(symbol) => Ok(Clue::Symbol(symbol)),
                None => Err(format!("expected {}, but found {token}", self.in_words())),
            },
        }
    }

    fn compound(&self, text: &str) -> Option<Clue> {
        let (least, most) = self.numbers?;
        let told = |text: &str| match text {
            "?" if self.has_unknown => Some(Told::new(None)),
            _ if text.starts_with('+') => None,
            _ => text
                .parse()
                .ok()
                .filter(|own| (least..=most.min(u32::MAX - 1)).contains(own))
                .map(|own| Told::new(Some(own))),
        };
        if self.has_lists && text.len() > 1 {
            // Where no number has two digits, they need nothing between them.
            let is_packed = most < 10 && !text.contains([':', ',']);
            let parts = if is_packed {
                text.matches(|_| true).collect_vec()
            } else {
                text.split([':', ',']).collect()
            };
            let list: Vec<Told> = parts.into_iter().map(told).collect::<Option<_>>()?;
            return Numbers::new(&list).filter(|_| list.len() > 1).map(Clue::List);
        }
        let is_digit = |c: char| c.is_ascii_digit() || c == '?';
        let (number, tag) = (text.trim_matches(|c| !is_digit(c)), text.trim_matches(is_digit));
        let tag = self
            .tags
            .iter()
            .find(|own| own.is_written(tag) && number.len() + tag.len() == text.len())?;
        Some(Clue::Tagged(told(number)?, tag))
    }

    fn in_words(&self) -> String {
        let numbers = self.numbers.map(|range| match range {
            (0 | 1, u32::MAX) => "a number".into(),
            (least, most) => format!("a number from {least} to {most}"),
        });
        let symbols = self.symbols.iter().map(|symbol| match symbol.word == symbol.name {
            true => format!("`{}`", symbol.word),
            false => format!("`{}` for {}", symbol.word, symbol.name),
        });
        let unknown = self.has_unknown.then(|| "`?`".into());
        let tagged = self.tags.iter().map(|tag| format!("`{}`", tag.word)).join(" ");
        let tagged = (!tagged.is_empty()).then(|| format!("one followed by any of {tagged}"));
        let list = self.has_lists.then(|| "several as in `1:3`".into());
        let mut kinds =
            itertools::chain!(["`.`".to_owned()], numbers, tagged, list, symbols, unknown)
                .collect_vec();
        let last = kinds.pop_if(|last| last != "`.`").map(|last| format!(" or {last}"));
        kinds.join(", ") + &last.unwrap_or_default()
    }
}

/// Reads digits with no sign.
pub fn number<T: FromStr>(token: Token, expected: &str) -> Result<T, String> {
    if !token.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("expected {expected}, but found {token}"));
    }
    token.text.parse().map_err(|_| format!("the number {token} is too large"))
}

/// The parser of a genre that has none of its own.
pub fn parse(document: &mut Document, genre: &Notation) -> Result<Board, ParseError> {
    let token = genre.has_total.then(|| document.parameter()).flatten();
    let total =
        |token| number::<u32>(token, "a number").map_err(|cause| document.error(token, cause));
    let parameter = token.map(total).transpose()?.map(u128::from);
    let none = genre.has_gaps.then_some(".");
    let mut board = match (&genre.margins, genre.first_grid()) {
        (Some(margins), _) => with_margins(document, genre, margins)?,
        (_, Site::Points) => with_points(document, genre)?,
        _ => {
            let tokens = document.grid()?;
            let is_all =
                document.peek().is_none_or(|line| line.len() == 1 && tokens.shape().cols > 1);
            match genre.has_only_regions()
                && is_all
                && tokens.values().iter().any(|token| token.text != ".")
            {
                true => Board {
                    regions: Some(regions::of_labels(document, &tokens, "region", none)?),
                    ..Board::new(tokens.map(|_| Clue::Empty))
                },
                false => Board::new(document.read(&tokens, |token| genre.clues.read(token))?),
            }
        }
    };
    if genre.has_regions {
        let shape = board.shape();
        let rooms = board
            .regions
            .take()
            .map_or_else(|| regions::parse(document, shape, "region", none), Ok)?;
        board.regions = Some(rooms.with_borders(regions::parse_borders(document, shape)?));
    }
    Ok(Board { parameter, ..board })
}

fn with_points(document: &mut Document, genre: &Notation) -> Result<Board, ParseError> {
    let tokens = document.framed_grid()?;
    let shape = Shape { rows: tokens.shape().rows - 1, cols: tokens.shape().cols - 1 };
    if shape.area() == 0 {
        let cause = "expected a clue or a dot for each corner of the cells, so at least two rows and columns";
        return Err(document.error(tokens.values()[0], cause));
    }
    let points = document.read(&tokens, |token| genre.layers[0].clues.read(token))?;
    Ok(Board {
        layers: vec![genre.layers[0].of_grid(&points)],
        ..Board::new(Grid::filled(shape, Clue::Empty))
    })
}

/// A line's clues.
pub(crate) fn margin(
    document: &Document,
    token: Token,
    kinds: &ClueKinds,
) -> Result<Vec<Clue>, ParseError> {
    let clues = token.split(':').filter(|_| token.text != ".").map(|part| kinds.read(part));
    clues.collect::<Result<Vec<Clue>, String>>().map_err(|cause| document.error(token, cause))
}

pub(crate) fn listed(clues: &[Clue]) -> String {
    if clues.is_empty() { ".".into() } else { clues.iter().join(":") }
}

fn with_margins(
    document: &mut Document,
    genre: &Notation,
    kinds: &ClueKinds,
) -> Result<Board, ParseError> {
    let is_frame = genre.margin_sides == 4;
    let tokens = if is_frame { document.frame()? } else { document.framed_grid()? };
    let (Shape { rows, cols }, far) = (tokens.shape(), usize::from(is_frame));
    let shape =
        Shape { rows: (rows - 1).saturating_sub(far), cols: (cols - 1).saturating_sub(far) };
    let corners = [(0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1)]
        .map(|(row, col)| tokens[Cell { row, col }]);
    let is_wrong = |corner: &&Token| {
        let is_corner = [corner.text, corner.source].contains(&CORNER);
        shape.area() == 0 || !(is_corner || is_frame && corner.text == ".")
    };
    if let Some(&corner) = corners[..1 + 3 * far].iter().find(is_wrong) {
        let cause = match is_frame {
            true => {
                "expected a frame of clues or dots around the cells, with `+` in each of its corners"
            }
            false => {
                "expected `+` and the columns' clues, and below them each row's clue and its cells"
            }
        };
        return Err(document.error(corner, cause));
    }
    let side = |&side: &Direction| {
        let place = |at: usize| match side {
            Direction::Up => Cell { row: 0, col: at },
            Direction::Down => Cell { row: rows - 1, col: at },
            Direction::Left => Cell { row: at, col: 0 },
            Direction::Right => Cell { row: at, col: cols - 1 },
        };
        (1..=shape.lines_at(side).len())
            .map(|at| margin(document, tokens[place(at)], kinds))
            .try_collect()
    };
    let margins =
        Margins::of_sides(Margins::sides(genre.margin_sides).iter().map(side).try_collect()?);
    let inner =
        Grid::from_fn(shape, |Cell { row, col }| tokens[Cell { row: row + 1, col: col + 1 }]);
    Ok(Board {
        margins: Some(margins),
        ..Board::new(document.read(&inner, |token| genre.clues.read(token))?)
    })
}

/// The lines below the genre's name, up to the sections.
pub fn write(board: &Board, genre: &Notation) -> Vec<String> {
    let points = board.layers.first().filter(|layer| layer.name.is_empty());
    let mut lines = write_rows(
        points.map(|own| layers::grid(own, board.shape())).as_ref().unwrap_or(&board.cells),
    );
    // A short row ends where it ends.
    lines.iter_mut().for_each(|line| line.truncate(line.trim_end().len()));
    if let Some(margins) = board.margins.as_ref().filter(|_| genre.margins.is_some()) {
        let words = |side| margins.side(side).iter().map(|clues| listed(clues));
        lines
            .iter_mut()
            .zip(words(Direction::Left))
            .for_each(|(line, clues)| line.insert_str(0, &(clues + " ")));
        lines
            .iter_mut()
            .zip(words(Direction::Right))
            .for_each(|(line, clues)| *line += &format!(" {clues}"));
        let end = if margins.opposite.is_some() { format!(" {CORNER}") } else { String::new() };
        lines.insert(0, format!("{CORNER} {}{end}", words(Direction::Up).join(" ")));
        lines.extend(
            margins
                .opposite
                .as_ref()
                .map(|_| format!("{CORNER} {}{end}", words(Direction::Down).join(" "))),
        );
    }
    if let Some(regions) = &board.regions {
        lines.push(String::new());
        lines.extend(regions::write(regions));
    }
    if let Some(givens) = board
        .givens
        .as_ref()
        .filter(|givens| givens.values().iter().any(|&given| given != Clue::Empty))
    {
        lines.extend([String::new(), GIVENS.into()]);
        lines.extend(write_rows(givens));
    }
    lines
}
