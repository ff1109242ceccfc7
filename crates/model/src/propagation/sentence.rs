//! From an inference's reason to words.

use itertools::Itertools;
use pencilsat_board::Cell;

use super::Store;
use crate::deduction::{Level, Rule, Why};
use crate::{Fact, Origin};

/// A sentence states at most this many slots.
const MAX_STATED: usize = 4;

/// A way in which a constraint lets one conclude something.
#[derive(Clone, Copy, Debug)]
pub struct Technique {
    pub name: &'static str,
    /// A clause that "so …" can follow. `{name}` is the name of the constraint, `{facts}` adds ", and" with the facts,
    /// `{although}` puts them first,
    /// and `{number}`, `{cell}` and `{words}` are the details of the reason.
    text: &'static str,
}

impl Technique {
    pub const fn new(name: &'static str, text: &'static str) -> Technique {
        Technique { name, text }
    }

    pub(super) fn rule(&self) -> Rule {
        Rule { name: self.name, level: Level::Basic }
    }
}

/// Why an inference holds: facts that are true, and that imply it under the constraint.
#[derive(Debug, Default)]
pub struct Reason {
    /// `None` stands for all that is known, which is too much to list each time.
    facts: Option<Vec<Fact>>,
    number: Option<i128>,
    cell: Option<Cell>,
    words: &'static str,
    /// The part of the constraint that it is about, if the sentence should name that.
    part: Option<Origin>,
}

impl Reason {
    pub fn new(facts: impl IntoIterator<Item = Fact>) -> Reason {
        Reason {
            facts: Some(facts.into_iter().filter(|&fact| fact != Fact::TRUE).collect()),
            ..Reason::default()
        }
    }

    /// For an inference that draws on the whole board.
    pub fn everything() -> Reason {
        Reason::default()
    }

    pub fn number(self, number: impl TryInto<i128>) -> Reason {
        Reason { number: number.try_into().ok(), ..self }
    }

    pub fn at(self, cell: Cell) -> Reason {
        Reason { cell: Some(cell), ..self }
    }

    pub fn words(self, words: &'static str) -> Reason {
        Reason { words, ..self }
    }

    pub fn about(self, part: Origin) -> Reason {
        Reason { part: Some(part), ..self }
    }

    /// The reason as literals.
    #[cfg(test)]
    pub fn premises(&self, store: &Store) -> Vec<Fact> {
        self.facts.clone().unwrap_or_else(|| store.state(0..store.slots.len()))
    }
}

/// The reason in words, and the cells that it is about. `emptied` is a slot that would have no value.
pub fn explain(
    store: &Store,
    technique: &Technique,
    origin: &Origin,
    reason: &Reason,
    emptied: Option<usize>,
) -> Why {
    let origin = reason.part.as_ref().unwrap_or(origin);
    // That a slot lacks a value outside its domain is no news.
    let is_news = |fact: &Fact| {
        fact.slot().is_some_and(|slot| store.slots[slot].domain.values().contains(&fact.value))
    };
    let facts = &reason.facts.iter().flatten().copied().filter(is_news).collect_vec();
    let slots = facts.iter().filter_map(|fact| fact.slot()).sorted().dedup().collect_vec();
    let stated = slots.iter().take(MAX_STATED).map(|&slot| state(store, slot, facts));
    let more = (slots.len() > MAX_STATED).then(|| "so on".to_owned());
    let stated = match stated.chain(more).collect_vec().split_last() {
        None => String::new(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    };
    let mut text = technique
        .text
        .replace("{name}", &origin.to_string())
        .replace("{words}", reason.words)
        .replace("{number}", &reason.number.unwrap_or(0).to_string())
        .replace("{cell}", &reason.cell.map(|cell| cell.to_string()).unwrap_or_default())
        .replace(
            "{facts}",
            &if stated.is_empty() { String::new() } else { format!(", and {stated}") },
        )
        .replace(
            "{although}",
            &if stated.is_empty() { String::new() } else { format!("{stated}, although ") },
        );
    if let Some(slot) = emptied {
        text += &match store.value(slot) {
            Some(value) => format!(", but {}", store.slots[slot].fact("is", value)),
            None => format!(", which leaves {} no value", store.slots[slot].place),
        };
    }
    let cells = slots.into_iter().chain(emptied).flat_map(|slot| store.slots[slot].place.cells());
    (text, origin.clue.into_iter().chain(reason.cell).chain(cells).unique().collect())
}

/// What `facts` say of one slot.
fn state(store: &Store, index: usize, facts: &[Fact]) -> String {
    let slot = store.slots[index];
    let ruled_out =
        facts.iter().filter(|fact| fact.slot() == Some(index)).map(|fact| slot.phrase(fact.value));
    match store.value(index) {
        Some(value) => slot.fact("is", value),
        None => format!("{} is not {}", slot.place, ruled_out.unique().join(" or ")),
    }
}
