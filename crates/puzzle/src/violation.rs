use std::cmp::Ordering;
use std::fmt;

use itertools::Itertools;

use crate::Cell;

/// A broken rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Violation {
    pub rule: &'static str,
    pub message: String,
    pub cells: Vec<Cell>,
    pub lasts: Lasts,
}

/// Which changes to an answer cannot mend it. A checker that tells lets the fault be shown while
/// [slots are still open](crate::partial).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lasts {
    Untold,
    /// Higher numbers, more shading and more lines.
    Upwards,
    /// Lower numbers, less shading and fewer lines.
    Downwards,
}

impl Lasts {
    /// For a total that grows with the values, and is not what it should be.
    pub fn of_total<T: Ord>(found: T, wanted: T) -> Lasts {
        match found.cmp(&wanted) {
            Ordering::Greater => Lasts::Upwards,
            Ordering::Less => Lasts::Downwards,
            Ordering::Equal => Lasts::Untold,
        }
    }
}

impl Violation {
    /// The cells are put in reading order.
    pub fn new(
        rule: &'static str,
        message: impl Into<String>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Violation {
        let cells = cells.into_iter().sorted_unstable().dedup().collect();
        Violation { rule, message: message.into(), cells, lasts: Lasts::Untold }
    }

    #[must_use]
    pub fn lasting(self, lasts: Lasts) -> Violation {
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
