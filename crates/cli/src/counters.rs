//! The propagation solver's counters, as several commands print them.

use itertools::Itertools;
use pencilsat_engine::propagation::Counters;

use crate::report::quantity;

/// Such as "12 deductions (no-repeat 4, digit-sets 8), 1 guess, 0 backtracks".
pub fn summary(counters: &Counters) -> String {
    let fired = counters
        .fired
        .iter()
        .filter(|(_, times)| *times > 0)
        .map(|(rule, times)| format!("{} {times}", rule.name))
        .join(", ");
    format!(
        "{}{}, {}, {}",
        quantity(counters.deductions, "deduction", "deductions"),
        if fired.is_empty() { fired } else { format!(" ({fired})") },
        quantity(counters.guesses, "guess", "guesses"),
        quantity(counters.backtracks, "backtrack", "backtracks"),
    )
}
