//! The game IDs of Simon Tatham's Portable Puzzle Collection: `PARAMETERS:DESCRIPTION`, as in
//! `5x5:2214…`. The parameters start with a size, and the description is each game's own business.
//!
//! An ID does not name its game, unless it comes in a link (`…/solo.html#ID`) or after `solo:`.

use pencilsat_board::Shape;

use crate::limits::{self, MAX_SIDE};
use crate::{Fault, Field, Format, Sheet, prose};

const NAME: &str = "a game ID of Simon Tatham's";

#[derive(Clone, Copy, Debug)]
pub struct GameId<'a> {
    /// With the link around it.
    text: &'a str,
    game: Option<&'a str>,
    pub parameters: &'a str,
    /// `3x2` has two numbers, and `3` stands for `3x3`.
    pub numbers: (usize, usize),
    /// The parameters after the numbers.
    pub flags: &'a str,
    /// There is none after `#`, which starts a seed for Tatham's generator.
    description: Option<&'a str>,
}

impl<'a> GameId<'a> {
    /// The ID that a line is, if it may be one of this game.
    pub fn of(line: &'a str, game: &str) -> Option<GameId<'a>> {
        let text = line.trim().trim_matches(['"', '`', ',']);
        let (named, id) = match text.split_once(".html#") {
            Some((page, id)) => (page.rsplit('/').next(), id),
            None if text.starts_with(char::is_alphabetic) => {
                text.split_once(':').map(|(name, id)| (Some(name), id.trim_start()))?
            }
            None => (None, text),
        };
        let (parameters, rest) = id.split_at(id.find([':', '#', '%'])?);
        let digits =
            |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (first, after) = digits(parameters);
        let second = after.strip_prefix('x').map(digits).filter(|(second, _)| !second.is_empty());
        let (second, flags) = second.unwrap_or((first, after));
        let description = rest.strip_prefix(':').or(rest.strip_prefix("%3A"));
        let is_plain = |c: char| {
            c.is_ascii_alphanumeric() || "_,%".contains(c) || game == "pattern" && "./".contains(c)
        };
        let is_id = named.is_none_or(|name| name.eq_ignore_ascii_case(game))
            && parameters.contains(char::is_alphabetic)
            && flags.chars().all(|c| c.is_ascii_alphanumeric())
            && rest.len() > 1
            && rest[1..].chars().all(is_plain);
        let numbers = (first.parse().ok()?, second.parse().ok()?);
        is_id.then_some(GameId { text, game: named, parameters, numbers, flags, description })
    }

    /// The ID on a line that has this game's signature.
    pub fn expect(line: &'a str, game: &str) -> Result<GameId<'a>, Fault<'a>> {
        GameId::of(line, game).ok_or_else(|| Fault::at(line, format!("expected {NAME}")))
    }

    /// Whether no flag but `d` and a level follows the size.
    pub fn has_only_difficulty(&self) -> bool {
        self.flags.is_empty() || self.flags.starts_with('d')
    }

    /// Whether the ID says which game it is of.
    pub fn is_named(&self) -> bool {
        self.game.is_some()
    }

    /// Whether a line is surely an ID of this game: it says so, or else it reads as one with no fault.
    pub fn is_of(
        line: &'a str,
        game: &str,
        read: impl Fn(&[&'a str]) -> Result<Sheet<'a>, Fault<'a>>,
    ) -> bool {
        GameId::of(line, game).is_some_and(|id| id.is_named() || read(&[line]).is_ok())
    }

    /// The size of a game whose numbers are its columns and its rows.
    pub fn shape(&self) -> Result<Shape, Fault<'a>> {
        match self.numbers {
            (cols, rows) if rows.max(cols) > MAX_SIDE => {
                Err(Fault::at(self.parameters, limits::too_large()))
            }
            (0, _) | (_, 0) => Err(Fault::at(self.parameters, "the board has no cells")),
            (cols, rows) => Ok(Shape { rows, cols }),
        }
    }

    /// The parts of the description between its commas.
    pub fn parts(&self) -> Result<Vec<&'a str>, Fault<'a>> {
        let cause =
            "this is a seed for Simon Tatham's generator: copy the game ID, which has a `:`";
        let description = self.description.ok_or_else(|| Fault::at(self.text, cause))?;
        Ok(description.split(',').flat_map(|part| part.split("%2C")).collect())
    }

    /// The same, and its description, which has one part.
    pub fn board(&self) -> Result<(Shape, &'a str), Fault<'a>> {
        match self.parts()?[..] {
            [description] => Ok((self.shape()?, description)),
            ref parts => Err(Fault::at(parts[1], "the game ID goes on after its cells")),
        }
    }

    /// The sheet whose grids are these cells, in reading order.
    pub fn sheet(
        &self,
        shape: Shape,
        grids: impl IntoIterator<Item = Vec<Field<'a>>>,
    ) -> Sheet<'a> {
        let blocks = grids.into_iter().map(|cells| Sheet::rows(cells, shape)).collect();
        Sheet { blocks, used: vec![self.text], ..Sheet::default() }
    }
}

/// The format of one game, given its signature and its reader.
pub const fn format(
    has_signature: fn(&[&str]) -> bool,
    read: for<'a> fn(&[&'a str]) -> Result<Sheet<'a>, Fault<'a>>,
) -> Format {
    Format { name: NAME, has_signature, read }
}

/// Reads `count` cells in which `a` to `z` are 1 to 26 empty ones. `clue` takes any other cell from
/// the front of the text, and gives it as it is written and as the standard form has it.
pub fn cells<'a>(
    text: &'a str,
    count: usize,
    clue: impl Fn(&'a str) -> Option<Field<'a>>,
) -> Result<Vec<Field<'a>>, Fault<'a>> {
    let (mut fields, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.bytes().next().filter(|_| fields.len() <= count) {
        let mut length = 1;
        match first {
            b'a'..=b'z' => {
                let run = usize::from(first - b'a') + 1;
                fields.extend(std::iter::repeat_n(Field::new(&rest[..1], "."), run));
            }
            // It parts two numbers.
            b'_' => {}
            _ => {
                let field = clue(rest).ok_or_else(|| unknown(&rest[..1]))?;
                length = field.raw.len();
                fields.push(field);
            }
        }
        rest = &rest[length..];
    }
    counted(text, fields, count)
}

/// The number at the front of a text.
pub fn number(text: &str) -> Option<Field<'_>> {
    prose::numbers(text).next().filter(|number| text.starts_with(number)).map(Field::verbatim)
}

/// The cells of `text`, if they fill the board.
pub fn counted<'a>(
    text: &'a str,
    fields: Vec<Field<'a>>,
    count: usize,
) -> Result<Vec<Field<'a>>, Fault<'a>> {
    match fields.get(count) {
        Some(extra) => {
            Err(Fault::at(extra.raw, format!("the game ID goes on after its {count} cells")))
        }
        None if fields.len() == count => Ok(fields),
        None => {
            Err(Fault::after(text, format!("the game ID has {} of {count} cells", fields.len())))
        }
    }
}

pub fn unknown(text: &str) -> Fault<'_> {
    Fault::at(text, format!("`{text}` means nothing at this place in the game ID"))
}
