use std::fmt;

use pencilsat_puzzle::deduction::Level;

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

    /// The propagators of a genre's model all count as basic.
    pub(super) fn needs_own_rules(self) -> bool {
        matches!(self, Grade::Rules(Level::Intermediate | Level::Advanced))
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
