//! The rules that an unfinished answer has already broken.
//!
//! A checker knows only full boards. So it is shown two: one with the least value in each open slot,
//! and one with the greatest. A fault is certain if the checker says that it [lasts](Lasts) from
//! that end, or if the open slots have no part in it.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::{Cell, Domain, Lasts, Rules, Value, Violation};

/// No way to fill the open slots mends all of these. Others may show only once they are filled.
pub fn broken(rules: &dyn Rules, filled: &[Option<Value>]) -> Vec<Violation> {
    let filled = filled.iter().enumerate().map(|(i, value)| value.or(rules.given(i))).collect_vec();
    let slots = || rules.slots().iter().zip(&filled);
    let check_with = |end: fn(&RangeInclusive<Value>) -> &Value| {
        let full = slots().map(|(slot, value)| value.unwrap_or(*end(&slot.domain.values())));
        rules.check(&full.collect_vec())
    };
    let low = check_with(RangeInclusive::start);
    let Some((first_open, _)) = slots().find(|(_, value)| value.is_none()) else { return low };
    let (high, domain) = (check_with(RangeInclusive::end), first_open.domain);

    let open: HashSet<Cell> = open_cells(rules, &filled).into_iter().collect();
    let is_filled_in = |fault: &Violation| {
        !fault.cells.is_empty() && !fault.cells.iter().any(|cell| open.contains(cell))
    };
    // A rule about numbers looks only at its cells. One about an area also looks at what ends it.
    let [at_low, at_high] = [&low, &high].map(|faults| faults.iter().collect::<HashSet<_>>());
    let is_certain = |fault: &Violation| match domain {
        Domain::Number { .. } => is_filled_in(fault),
        _ => is_filled_in(fault) && at_low.contains(fault) && at_high.contains(fault),
    };
    let ends = [
        (&low, Lasts::Upwards, *domain.values().start()),
        (&high, Lasts::Downwards, *domain.values().end()),
    ];
    let certain = ends.into_iter().flat_map(|(faults, lasts, end)| {
        let kept = faults.iter().filter(move |fault| fault.lasts == lasts || is_certain(fault));
        kept.cloned().map(move |mut fault| {
            // The figures in its message count the open cells too.
            if !is_filled_in(&fault) && matches!(domain, Domain::Number { .. } | Domain::Shade) {
                fault.message += &format!(", even if each open cell is {}", domain.word(end));
            }
            fault
        })
    });
    certain.unique().collect()
}

/// The cells that show a slot with no value.
pub fn open_cells(rules: &dyn Rules, filled: &[Option<Value>]) -> Vec<Cell> {
    let scene = rules.scene();
    let open = rules.slots().iter().zip(filled).filter(|(_, value)| value.is_none());
    open.flat_map(|(slot, _)| scene.cells_of(slot.place)).collect()
}
