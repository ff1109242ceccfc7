//! What a propagator says with each inference: its technique, and its reason.

use itertools::Itertools;
use pencilsat_board::{Cell, Slot};

use crate::deduction::{Finding, Level, Rule};
use crate::{Fact, words};

const MAX_LISTED_FACTS: usize = 8;

/// Techniques of one level can be put in this many places.
const PLACES: usize = 8;
pub(super) const RANKS: usize = 3 * PLACES;

/// A way to conclude something, under the name that players use.
#[derive(Clone, Copy, Debug)]
pub struct Technique {
    pub(super) rule: Rule,
    place: usize,
}

impl Technique {
    pub const fn basic(name: &'static str) -> Technique {
        Technique { rule: Rule { name, level: Level::Basic }, place: 0 }
    }

    pub const fn intermediate(name: &'static str) -> Technique {
        Technique { rule: Rule { name, level: Level::Intermediate }, place: 0 }
    }

    pub const fn advanced(name: &'static str) -> Technique {
        Technique { rule: Rule { name, level: Level::Advanced }, place: 0 }
    }

    /// Puts it after the techniques of its level that have a lower `place`. The default is 0.
    pub const fn in_place(self, place: usize) -> Technique {
        assert!(place < PLACES);
        Technique { place, ..self }
    }

    /// Techniques of a lower rank go first.
    pub(super) fn rank(&self) -> usize {
        self.rule.level as usize * PLACES + self.place
    }
}

/// The ranks below this one are those of the levels up to `level`.
pub(super) fn ranks_within(level: Level) -> usize {
    RANKS.min((level as usize + 1) * PLACES)
}

/// Why an inference holds: facts that are true and that imply it, and the same in words.
#[derive(Debug)]
pub struct Reason {
    /// `None` stands for all that is known, which is too much to list each time.
    pub(super) facts: Option<Vec<Fact>>,
    text: String,
    is_concluded: bool,
    cells: Vec<Cell>,
}

impl Reason {
    /// `text` is a clause that "so …" can follow.
    pub fn new(facts: impl IntoIterator<Item = Fact>, text: String) -> Reason {
        let facts = facts.into_iter().filter(|&fact| fact != Fact::TRUE).unique().collect();
        Reason { facts: Some(facts), ..Reason::everything(text) }
    }

    /// For an inference that draws on the whole board.
    pub fn everything(text: String) -> Reason {
        Reason { facts: None, text, is_concluded: false, cells: Vec::new() }
    }

    /// Says that the text has the conclusion too.
    pub fn concluded(self) -> Reason {
        Reason { is_concluded: true, ..self }
    }

    /// Adds cells to those that it is about. Unless this is called, they are the cells of its facts.
    pub fn at(mut self, cells: impl IntoIterator<Item = Cell>) -> Reason {
        self.cells.extend(cells);
        self
    }

    /// The same in the words of a rule's own sentence. A few facts read better than a propagator's text.
    pub(super) fn under(self, sentence: &str, slots: &[Slot]) -> Reason {
        let facts = self.facts.as_ref().filter(|facts| facts.len() <= MAX_LISTED_FACTS);
        match facts.map(|facts| words::facts(slots, facts.iter().copied())) {
            Some(facts) if facts.is_empty() => {
                Reason { text: sentence.into(), is_concluded: false, ..self }
            }
            Some(facts) => {
                Reason { text: format!("{sentence}; here {facts}"), is_concluded: false, ..self }
            }
            None => Reason { text: format!("{sentence}; {}", self.text), ..self },
        }
    }

    pub(super) fn finding(self, rule: Rule, slots: &[Slot], clue: Option<Cell>) -> Finding {
        let Reason { facts, text, is_concluded, mut cells } = self;
        if cells.is_empty() {
            let own = facts.iter().flatten().filter_map(|fact| fact.slot());
            cells.extend(own.flat_map(|slot| slots[slot].place.cells()));
        }
        let evidence = clue.into_iter().chain(cells).unique().collect();
        Finding { is_concluded, ..Finding::new(rule, (text, evidence), facts, None) }
    }
}
