//! A genre, as one value.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{PoisonError, RwLock};

use crate::Source;
use crate::analysis::Analyser;
use crate::chances::CountChances;
use crate::deduction::{Deducer, Purpose};
use crate::generator::{Construction, Generator};
use crate::read::board_text::ClueKinds;
use crate::read::{Notation, cells};
use crate::tiles::TileSet;
use crate::{
    Board, Clue, Encoding, Grid, Model, Puzzle, Reduction, RuleFile, Scene, Slot, Symbol, Value,
    Violation,
};

/// A kind of puzzle: its name, its text, its rules and its test boards.
///
/// All its methods are `const`, so that a genre can be a `static`.
#[must_use]
pub struct Genre {
    #[doc(hidden)]
    pub name: &'static str,
    pub(crate) summary: &'static str,
    #[doc(hidden)]
    pub notation: Notation,
    /// If there is one, it gives the slots, the model and the checker.
    #[doc(hidden)]
    pub rule_file: Option<&'static RuleFile>,
    /// The file that defines it.
    #[doc(hidden)]
    pub source: Option<&'static Source>,
    /// What Rust adds to that, which then has the slots, the model and the checker in its own, faster form.
    pub(crate) addition: Option<&'static Genre>,
    pub(crate) model: fn(&Board, &mut Model),
    pub(crate) techniques: Option<fn(&Board, &mut Model)>,
    pub(crate) check: fn(&Board, &[Value]) -> Vec<Violation>,
    pub(crate) draw: fn(&Board, &mut Scene),
    pub(crate) encodings: &'static [Encoding],
    pub(crate) deducer: Option<NewDeducer>,
    pub(crate) analysis: Option<Analyser>,
    #[doc(hidden)]
    pub chances: Option<CountChances>,
    /// The puzzle that has a picture as an answer, in a genre where any picture has one.
    #[doc(hidden)]
    pub of_picture: Option<fn(&Grid<bool>) -> Board>,
    /// What takes the place of a clue that is erased.
    #[doc(hidden)]
    pub erased: Option<Clue>,
    #[doc(hidden)]
    pub generator: Option<&'static Generator>,
    #[doc(hidden)]
    pub constructions: &'static [&'static Construction],
    #[doc(hidden)]
    pub reductions: &'static [&'static Reduction],
    #[doc(hidden)]
    pub tiles: Option<&'static TileSet>,
    #[doc(hidden)]
    pub samples: &'static [&'static str],
}

/// Its generator points back to it, so the fields cannot be listed.
impl fmt::Debug for Genre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Genre").field(&self.name).finish()
    }
}

type NewDeducer = fn(&Puzzle, Purpose) -> Box<dyn Deducer + '_>;

/// The encodings that the program has added, each with its genre.
static ADDED: RwLock<Vec<(&Genre, &Encoding)>> = RwLock::new(Vec::new());

impl Genre {
    /// A genre whose boards have no clues yet.
    ///
    /// - `name` is made of small letters and dashes, and `summary` has the rules for a player.
    /// - `slots` says what is to be filled in. Two answers differ exactly if a slot's value does.
    /// - `model` states the rules as constraints on those slots.
    /// - `check` finds each way in which a full answer breaks the rules. It must share no logic with the
    ///   model, as it is what stands between a faulty model or solver and the user.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        slots: fn(&Board) -> Vec<Slot>,
        model: fn(&Board, &mut Model),
        check: fn(&Board, &[Value]) -> Vec<Violation>,
    ) -> Genre {
        Genre {
            name,
            summary,
            notation: Notation { name, slots, clues: ClueKinds::NONE, ..Notation::PLAIN },
            rule_file: None,
            source: None,
            addition: None,
            model,
            techniques: None,
            check,
            draw: |_, _| {},
            encodings: const { &[Encoding::compact("writes each rule as clauses")] },
            deducer: None,
            analysis: None,
            chances: None,
            of_picture: None,
            erased: None,
            generator: None,
            constructions: &[],
            reductions: &[],
            tiles: None,
            samples: &[],
        }
    }

    /// The same for a shipped genre, whose rule file has its names and its rules in words.
    #[doc(hidden)]
    pub const fn beside_file(
        name: &'static str,
        slots: fn(&Board) -> Vec<Slot>,
        model: fn(&Board, &mut Model),
        check: fn(&Board, &[Value]) -> Vec<Violation>,
    ) -> Genre {
        Genre::new(name, "", slots, model, check)
    }

    /// Lets a cell hold a number of this range.
    pub const fn numbers(mut self, range: RangeInclusive<u32>) -> Genre {
        self.notation.clues.numbers = Some((*range.start(), *range.end()));
        self.with_usual_cells()
    }

    /// Lets a cell hold one of these symbols.
    pub const fn symbols(mut self, symbols: &'static [&'static Symbol]) -> Genre {
        self.notation.clues.symbols = symbols;
        self.with_usual_cells()
    }

    /// Lets a cell hold `?`, which is [`Clue::Unknown`].
    pub const fn unknowns(mut self) -> Genre {
        self.notation.clues.has_unknown = true;
        self
    }

    /// Gives its boards [regions](Board::regions). In text they are a second grid, after a blank line, with
    /// a label for each cell.
    pub const fn regions(mut self) -> Genre {
        self.notation.has_regions = true;
        self
    }

    /// Gives its boards numbers of this range [beside the rows](Board::row_clues) and [above the columns](Board::column_clues).
    /// In text the first row is `+` and the columns' clues, and each other row starts with its own. Colons
    /// join several clues of one line, and `.` is none.
    pub const fn margins(mut self, range: RangeInclusive<u32>) -> Genre {
        self.notation.margins =
            Some(ClueKinds { numbers: Some((*range.start(), *range.end())), ..ClueKinds::NONE });
        self.with_usual_cells()
    }

    /// Refuses the boards that `test` has an objection to, such as those that are not square. Clues that
    /// merely cannot be met are no reason: such a puzzle has no answer.
    pub const fn accepts(mut self, test: fn(&Board) -> Result<(), String>) -> Genre {
        self.notation.accepts = test;
        self
    }

    /// Says that no answer is lost if a clue is replaced with `blank`, so that the clues which conflict
    /// in a puzzle with no answer can be found.
    pub const fn erased_as(self, blank: Clue) -> Genre {
        Genre { erased: Some(blank), ..self }
    }

    /// Tiny boards for the conformance suite, as text without the genre's name.
    pub const fn samples(self, samples: &'static [&'static str]) -> Genre {
        Genre { samples, ..self }
    }

    /// Lets the reader take the clues in the spellings that are usual for their kinds.
    pub(crate) const fn with_usual_cells(mut self) -> Genre {
        self.notation.cells = cells::usual(&self.notation.clues, self.notation.margins.as_ref());
        self
    }

    /// Sets all of the notation but its name and its slots.
    #[doc(hidden)]
    pub const fn written_as(self, notation: Notation) -> Genre {
        Genre {
            notation: Notation { name: self.name, slots: self.notation.slots, ..notation },
            ..self
        }
    }

    /// Changes the usual picture of a blank board.
    #[doc(hidden)]
    pub const fn drawn_with(self, draw: fn(&Board, &mut Scene)) -> Genre {
        Genre { draw, ..self }
    }

    /// The first is the default.
    #[doc(hidden)]
    pub const fn with_encodings(self, encodings: &'static [Encoding]) -> Genre {
        Genre { encodings, ..self }
    }

    /// Adds the techniques of its players to the model, for explanations, hints and grades.
    #[doc(hidden)]
    pub const fn with_techniques(self, techniques: fn(&Board, &mut Model)) -> Genre {
        Genre { techniques: Some(techniques), ..self }
    }

    /// Tuned rules of deduction, in the place of the model's propagators.
    #[doc(hidden)]
    pub const fn with_deducer(self, deducer: NewDeducer) -> Genre {
        Genre { deducer: Some(deducer), ..self }
    }

    #[doc(hidden)]
    pub const fn with_analysis(self, analysis: Analyser) -> Genre {
        Genre { analysis: Some(analysis), ..self }
    }

    #[doc(hidden)]
    pub const fn with_chances(self, chances: CountChances) -> Genre {
        Genre { chances: Some(chances), ..self }
    }

    #[doc(hidden)]
    pub const fn with_pictures(self, of_picture: fn(&Grid<bool>) -> Board) -> Genre {
        Genre { of_picture: Some(of_picture), ..self }
    }

    #[doc(hidden)]
    pub const fn with_generator(self, generator: &'static Generator) -> Genre {
        Genre { generator: Some(generator), ..self }
    }

    #[doc(hidden)]
    pub const fn with_constructions(
        self,
        constructions: &'static [&'static Construction],
    ) -> Genre {
        Genre { constructions, ..self }
    }

    #[doc(hidden)]
    pub const fn with_reductions(self, reductions: &'static [&'static Reduction]) -> Genre {
        Genre { reductions, ..self }
    }

    /// Lets any formula be laid out as one of its puzzles.
    #[doc(hidden)]
    pub const fn with_tiles(self, tiles: &'static TileSet) -> Genre {
        Genre { tiles: Some(tiles), ..self }
    }

    #[doc(hidden)]
    pub fn has_tuned_rules(&self) -> bool {
        self.deducer.is_some()
    }

    #[doc(hidden)]
    pub fn has_techniques(&self) -> bool {
        self.has_tuned_rules() || self.techniques.is_some()
    }

    /// The default comes first.
    #[doc(hidden)]
    pub fn encodings(&self) -> impl Iterator<Item = &'static Encoding> + Clone + use<> {
        let added = ADDED.read().unwrap_or_else(PoisonError::into_inner);
        let added: Vec<_> = added
            .iter()
            .filter(|(genre, _)| std::ptr::eq(*genre, self))
            .map(|&(_, encoding)| encoding)
            .collect();
        self.encodings.iter().chain(added)
    }

    #[doc(hidden)]
    pub fn add_encoding(&'static self, encoding: &'static Encoding) {
        ADDED.write().unwrap_or_else(PoisonError::into_inner).push((self, encoding));
    }
}
