//! The rules that an unfinished answer has already broken.
//!
//! A checker in Rust knows only full boards. So it is shown two: one with the least value in each open slot,
//! and one with the greatest. A fault is certain if the checker says that it [lasts](Monotonicity) from
//! that end, or if the open slots have no part in it.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::{Cell, Domain, Grid, Monotonicity, Puzzle, Slot, Value, Violation};

/// No way to fill the open slots mends all of these. Others may show only once they are filled.
pub fn broken(puzzle: &Puzzle, filled: &[Option<Value>]) -> Vec<Violation> {
    if let Some((file, compiled)) = puzzle.rules() {
        return file.check_partial(puzzle.board(), compiled, filled);
    }
    let filled =
        puzzle.slots().iter().zip(filled).map(|(slot, value)| value.or(slot.given)).collect_vec();
    let slots = || puzzle.slots().iter().zip(&filled);
    let check_with = |end: fn(&RangeInclusive<Value>) -> &Value| {
        let full = slots().map(|(slot, value)| value.unwrap_or(*end(&slot.domain.values())));
        puzzle.check(&full.collect_vec())
    };
    let low = check_with(RangeInclusive::start);
    let open_domains = || slots().filter(|(_, value)| value.is_none()).map(|(slot, _)| slot.domain);
    if open_domains().next().is_none() {
        return low;
    }
    let high = check_with(RangeInclusive::end);

    let mut is_open = Grid::filled(puzzle.shape(), false);
    open_cells(puzzle, &filled).into_iter().for_each(|cell| is_open[cell] = true);
    let is_filled_in = |fault: &Violation| {
        !fault.cells.is_empty() && !fault.cells.iter().any(|&cell| is_open[cell])
    };
    // A rule about numbers looks only at its cells. One about an area also looks at what ends it.
    let are_numbers =
        puzzle.slots().iter().all(|slot: &Slot| matches!(slot.domain, Domain::Number { .. }));
    let [at_low, at_high] = [&low, &high].map(|faults| {
        faults.iter().filter(|fault| !are_numbers && is_filled_in(fault)).collect::<HashSet<_>>()
    });
    let is_certain = |fault: &Violation| {
        is_filled_in(fault) && (are_numbers || at_low.contains(fault) && at_high.contains(fault))
    };
    let counted = open_domains()
        .all_equal_value()
        .ok()
        .filter(|domain| matches!(domain, Domain::Number { .. } | Domain::Shade));
    let ends = [
        (&low, Monotonicity::Upwards, counted.map(|domain| domain.word(*domain.values().start()))),
        (&high, Monotonicity::Downwards, counted.map(|domain| domain.word(*domain.values().end()))),
    ];
    let certain = ends.into_iter().flat_map(|(faults, lasts, end)| {
        let kept = faults.iter().filter(move |fault| fault.lasts == lasts || is_certain(fault));
        kept.cloned().map(move |mut fault| {
            // The figures in its message count the open cells too.
            if let Some(end) = end.as_ref().filter(|_| !is_filled_in(&fault)) {
                fault.message += &format!(", even if each open cell is {end}");
            }
            fault
        })
    });
    certain.unique().collect()
}

/// The cells that show a slot with no value.
pub fn open_cells(puzzle: &Puzzle, filled: &[Option<Value>]) -> Vec<Cell> {
    let open = puzzle.slots().iter().zip(filled).filter(|(_, value)| value.is_none());
    open.flat_map(|(slot, _)| slot.place.cells_on(puzzle.board())).collect()
}
