use std::fmt;

use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{Generator, Guessing};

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

    /// Those that a generator makes readily.
    pub fn made_by(generator: &Generator) -> impl Iterator<Item = Grade> {
        Grade::all()
            .filter(|&grade| grade != Grade::Guessing || generator.guessing == Guessing::Common)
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

impl From<Option<Level>> for Grade {
    fn from(weakest: Option<Level>) -> Grade {
        weakest.map_or(Grade::Guessing, Grade::Rules)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
