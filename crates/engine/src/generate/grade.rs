use std::fmt;

use pencilsat_puzzle::Genre;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::Guessing;

/// How hard a puzzle is for the propagation solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The weakest level that settles it without a guess.
    Rules(Level),
    Guessing,
}

impl Grade {
    /// From the easiest to the hardest.
    pub fn all() -> impl Iterator<Item = Grade> {
        Level::ALL.into_iter().map(Grade::Rules).chain([Grade::Guessing])
    }

    pub fn name(self) -> &'static str {
        match self {
            Grade::Rules(level) => level.name(),
            Grade::Guessing => "guessing",
        }
    }

    /// What a puzzle book would call it.
    pub fn difficulty(self) -> &'static str {
        match self {
            Grade::Rules(Level::Basic) => "easy",
            Grade::Rules(Level::Intermediate) => "medium",
            Grade::Rules(Level::Advanced) => "hard",
            Grade::Rules(Level::Trial) => "expert",
            Grade::Guessing => "extreme",
        }
    }

    /// By either of its names.
    pub fn named(name: &str) -> Option<Grade> {
        Grade::all().find(|grade| {
            [grade.name(), grade.difficulty()].iter().any(|own| own.eq_ignore_ascii_case(name))
        })
    }

    /// Those that are readily generated in a genre.
    pub fn made_in(genre: &Genre) -> impl Iterator<Item = Grade> {
        let has_guessing = genre.generator.is_some_and(|own| own.guessing == Guessing::Common);
        Grade::all().filter(move |&grade| grade != Grade::Guessing || has_guessing)
    }

    /// The hardest rules that it allows.
    pub(super) fn level(self) -> Level {
        match self {
            Grade::Rules(level) => level,
            Grade::Guessing => Level::Trial,
        }
    }

    /// The level of the grade just below.
    pub(super) fn easier(self) -> Option<Level> {
        Grade::all().take_while(|&grade| grade != self).last().map(Grade::level)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
