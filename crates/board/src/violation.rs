//! What a rule checker reports.

use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::Cell;

/// A broken rule. It displays as its name, a sentence and its cells, and serialises as `rule`,
/// `message` and `cells`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Violation {
    #[doc(hidden)]
    pub rule: &'static str,
    #[doc(hidden)]
    pub message: String,
    #[doc(hidden)]
    pub cells: Vec<Cell>,
    #[doc(hidden)]
    pub lasts: Monotonicity,
}

/// Which changes to an answer cannot mend it. A checker that tells lets the fault be shown while
/// slots are still open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Monotonicity {
    /// The checker does not tell.
    Unknown,
    /// Higher numbers, more shading and more lines.
    Upwards,
    /// Lower numbers, less shading and fewer lines.
    Downwards,
}

impl Monotonicity {
    /// For a total that grows with the values, and is not what it should be.
    pub fn of_total<T: Ord>(found: T, wanted: T) -> Monotonicity {
        match found.cmp(&wanted) {
            Ordering::Greater => Monotonicity::Upwards,
            Ordering::Less => Monotonicity::Downwards,
            Ordering::Equal => Monotonicity::Unknown,
        }
    }
}

impl Violation {
    /// `rule` is one word, such as `wrong-sum`. `cells` are all those whose values make the fault: once
    /// they are filled in, a player is shown it.
    pub fn new(
        rule: &'static str,
        message: impl Into<String>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Violation {
        let cells = cells.into_iter().sorted_unstable().dedup().collect();
        Violation { rule, message: message.into(), cells, lasts: Monotonicity::Unknown }
    }

    /// The rule's name, such as `wrong-sum`.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// The cells at fault as (row, column), counted from 1.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        self.cells.iter().map(|cell| (cell.row + 1, cell.col + 1)).collect()
    }

    #[doc(hidden)]
    #[must_use]
    pub fn lasting(self, lasts: Monotonicity) -> Violation {
        Violation { lasts, ..self }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.rule, self.message)?;
        if self.cells.is_empty() {
            Ok(())
        } else {
            write!(f, " ({})", self.cells.iter().format(" "))
        }
    }
}

impl Serialize for Violation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Record<'a> {
            rule: &'a str,
            message: &'a str,
            cells: Vec<(usize, usize)>,
        }
        Record { rule: self.rule, message: &self.message, cells: self.cells() }
            .serialize(serializer)
    }
}
