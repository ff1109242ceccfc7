//! What is printed in a cell or a margin.

use std::fmt;

use crate::Direction;

/// What is printed in a cell or a margin. It displays as its word in puzzle text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clue {
    /// `.`
    Empty,
    /// `?`, a clue that is there but is not told.
    Unknown,
    /// A number.
    Number(u64),
    /// One of the genre's symbols.
    Symbol(&'static Symbol),
    /// A letter that stands for a digit.
    #[doc(hidden)]
    Letter(char),
    /// A cell that is not filled in, with a sum for the cells below it and one for those to its right.
    #[doc(hidden)]
    Black { down: Option<u32>, across: Option<u32> },
    /// A place past the end of a short row.
    #[doc(hidden)]
    Outside,
    /// A number with an arrow or a sign after it.
    #[doc(hidden)]
    Tagged(Told, &'static Symbol),
    /// Several numbers in one cell.
    #[doc(hidden)]
    List(Numbers),
}

/// A number, or `?` for one that is not told. It is small enough to share a [`Clue`] with a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Told(u32);

impl Told {
    pub fn new(number: Option<u32>) -> Told {
        Told(number.unwrap_or(u32::MAX))
    }

    pub fn get(self) -> Option<u32> {
        Some(self.0).filter(|&number| number != u32::MAX)
    }
}

impl fmt::Display for Told {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.get() {
            Some(number) => number.fmt(f),
            None => f.write_str("?"),
        }
    }
}

/// A short list of numbers that may each be `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    len: u16,
    numbers: [u16; Numbers::MOST],
}

impl Numbers {
    pub const MOST: usize = 5;

    /// It is `None` if they are too many or too large.
    pub fn new(told: &[Told]) -> Option<Numbers> {
        let mut numbers = [u16::MAX; Numbers::MOST];
        for (place, own) in numbers.get_mut(..told.len())?.iter_mut().zip(told) {
            if let Some(number) = own.get() {
                *place = u16::try_from(number).ok().filter(|&number| number != u16::MAX)?;
            }
        }
        Some(Numbers { len: told.len() as u16, numbers })
    }

    pub fn iter(self) -> impl Iterator<Item = Told> {
        let told = |number| Told::new((number != u16::MAX).then_some(u32::from(number)));
        self.numbers.into_iter().take(self.len.into()).map(told)
    }
}

impl Clue {
    /// Whether there is no clue.
    #[inline]
    #[doc(hidden)]
    pub fn is_empty(self) -> bool {
        matches!(self, Clue::Empty)
    }

    /// The number, if the clue is one.
    #[inline]
    pub fn number(self) -> Option<usize> {
        match self {
            Clue::Number(number) => Some(usize::try_from(number).unwrap_or(usize::MAX)),
            _ => None,
        }
    }

    /// Whether the clue is that number, or no number at all.
    #[doc(hidden)]
    pub fn allows(self, number: usize) -> bool {
        self.number().is_none_or(|own| own == number)
    }
}

impl From<usize> for Clue {
    fn from(number: usize) -> Clue {
        Clue::Number(number as u64)
    }
}

impl fmt::Display for Clue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = |sum: Option<u32>| sum.map(|sum| sum.to_string()).unwrap_or_default();
        match *self {
            Clue::Empty => f.write_str("."),
            Clue::Unknown => f.write_str("?"),
            Clue::Number(number) => number.fmt(f),
            Clue::Symbol(symbol) => f.write_str(symbol.word),
            Clue::Letter(letter) => letter.fmt(f),
            Clue::Black { down, across } => write!(f, "{}\\{}", sum(down), sum(across)),
            Clue::Outside => Ok(()),
            Clue::Tagged(number, tag) => write!(f, "{number}{}", tag.word),
            Clue::List(numbers) => f.write_str(
                &numbers.iter().map(|own| own.to_string()).collect::<Vec<_>>().join(":"),
            ),
        }
    }
}

/// A mark of a genre's own, as a clue or as a value in an answer.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Symbol {
    #[doc(hidden)]
    pub word: &'static str,
    #[doc(hidden)]
    pub name: &'static str,
    /// The other ways in which people write it. Letter case does not matter.
    #[doc(hidden)]
    pub spellings: &'static [&'static str],
    #[doc(hidden)]
    pub glyph: Glyph,
}

/// Solving compares clues often, so the tests that read no text come first.
impl PartialEq for Symbol {
    #[inline]
    fn eq(&self, other: &Symbol) -> bool {
        let text = |&Symbol { word, name, spellings, glyph: _ }: &Symbol| (word, name, spellings);
        self.glyph == other.glyph && (std::ptr::eq(self, other) || text(self) == text(other))
    }
}

impl Symbol {
    /// A symbol that is written and drawn as `word`, and that sentences call `name`, as in
    /// "r1c2 is a tree" or "is empty". The word has no
    /// white space or colon in it, and is not `?`. As a value, `.` is drawn as nothing; a clue is neither `.` nor `+`.
    pub const fn new(word: &'static str, name: &'static str) -> Symbol {
        Symbol { word, name, spellings: &[], glyph: Glyph::Word }
    }

    /// Its name with no article.
    #[doc(hidden)]
    pub fn noun(&self) -> &'static str {
        self.name.strip_prefix("a ").or(self.name.strip_prefix("an ")).unwrap_or(self.name)
    }

    /// Its word, or the character that it is drawn as.
    #[doc(hidden)]
    pub fn printed(&self) -> String {
        match self.glyph {
            Glyph::Sign(sign) => sign.into(),
            glyph => glyph.character().map_or(self.word.into(), String::from),
        }
    }

    #[doc(hidden)]
    pub fn is_written(&self, text: &str) -> bool {
        [self.word].iter().chain(self.spellings).any(|known| known.eq_ignore_ascii_case(text))
    }
}

/// How a symbol is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Glyph {
    Word,
    /// It is written, but as this character.
    Sign(char),
    Circle,
    Disc,
    Mine,
    Bulb,
    Tent,
    Tree,
    Star,
    /// The whole cell is black.
    Square,
    Slash,
    Backslash,
    /// Half the cell is black, in the corner that comes before this side, clockwise.
    Triangle(Direction),
    Arrow(Direction),
    /// Outlines.
    Box,
    Delta,
    Moon,
    Wave,
    Cross,
    /// A small circle, and a small disc.
    Ringlet,
    Dot,
    /// A thick stroke along an edge.
    Bar,
    /// A block whose end on this side is round.
    End(Direction),
    Block,
    /// The outline of this cell together with its neighbour on this side.
    Domino(Direction),
    /// Lines from the middle, with a bit for each [`Direction`].
    Pipe(u8),
}

impl Glyph {
    /// Each with the character by which a rule file asks for it.
    pub const ALL: [(char, Glyph); 42] = [
        ('○', Glyph::Circle),
        ('●', Glyph::Disc),
        ('💣', Glyph::Mine),
        ('💡', Glyph::Bulb),
        ('▲', Glyph::Tent),
        ('🌲', Glyph::Tree),
        ('★', Glyph::Star),
        ('■', Glyph::Square),
        ('╱', Glyph::Slash),
        ('╲', Glyph::Backslash),
        ('◤', Glyph::Triangle(Direction::Up)),
        ('◥', Glyph::Triangle(Direction::Right)),
        ('◢', Glyph::Triangle(Direction::Down)),
        ('◣', Glyph::Triangle(Direction::Left)),
        ('↑', Glyph::Arrow(Direction::Up)),
        ('→', Glyph::Arrow(Direction::Right)),
        ('↓', Glyph::Arrow(Direction::Down)),
        ('←', Glyph::Arrow(Direction::Left)),
        ('□', Glyph::Box),
        ('△', Glyph::Delta),
        ('☾', Glyph::Moon),
        ('≈', Glyph::Wave),
        ('✕', Glyph::Cross),
        ('◦', Glyph::Ringlet),
        ('•', Glyph::Dot),
        ('▮', Glyph::Bar),
        ('▪', Glyph::Block),
        ('▴', Glyph::End(Direction::Up)),
        ('▸', Glyph::End(Direction::Right)),
        ('▾', Glyph::End(Direction::Down)),
        ('◂', Glyph::End(Direction::Left)),
        ('⊔', Glyph::Domino(Direction::Up)),
        ('⊏', Glyph::Domino(Direction::Right)),
        ('⊓', Glyph::Domino(Direction::Down)),
        ('⊐', Glyph::Domino(Direction::Left)),
        ('┃', Glyph::Pipe(0b0101)),
        ('━', Glyph::Pipe(0b1010)),
        ('┗', Glyph::Pipe(0b0011)),
        ('┏', Glyph::Pipe(0b0110)),
        ('┓', Glyph::Pipe(0b1100)),
        ('┛', Glyph::Pipe(0b1001)),
        ('╋', Glyph::Pipe(0b1111)),
    ];

    pub fn character(self) -> Option<char> {
        Glyph::ALL.iter().find(|own| own.1 == self).map(|own| own.0)
    }
}
