//! The rule checker.

use pencilsat_puzzle::{Cell, DRAWN, Grid, Lasts, Value, Violation};

use super::Pearl;
use crate::shared::faults;

pub fn check(pearls: &Grid<Pearl>, answer: &[Value]) -> Vec<Violation> {
    let shape = pearls.shape();
    let linked = |a: Cell, b: Cell| answer[shape.edge_index(a, b)] == DRAWN;
    let links = |cell: Cell| shape.neighbours(cell).filter(move |&next| linked(cell, next));
    let is_straight = |cell: Cell| {
        links(cell).all(|next| next.row == cell.row) || links(cell).all(|next| next.col == cell.col)
    };

    let mut broken = Vec::new();
    for (cell, &pearl) in pearls.iter() {
        let (rule, message, lasts) = match (links(cell).count(), pearl) {
            (1, _) => ("loose-end", "the line ends", Lasts::Untold),
            (3.., _) => ("branch", "the line branches or crosses itself", Lasts::Upwards),
            (_, Pearl::None) => continue,
            (0, _) => ("missed-pearl", "the loop misses a pearl", Lasts::Untold),
            (_, Pearl::White) if !is_straight(cell) => {
                ("white-pearl", "the loop turns on a white pearl", Lasts::Upwards)
            }
            (_, Pearl::White) if links(cell).all(is_straight) => {
                let goes_on = links(cell).all(|next| links(next).count() == 2);
                let lasts = if goes_on { Lasts::Upwards } else { Lasts::Untold };
                ("white-pearl", "the loop turns on neither side of a white pearl", lasts)
            }
            (_, Pearl::Black) if is_straight(cell) => {
                ("black-pearl", "the loop goes straight through a black pearl", Lasts::Upwards)
            }
            (_, Pearl::Black) if !links(cell).all(is_straight) => {
                ("black-pearl", "the loop turns next to a black pearl", Lasts::Upwards)
            }
            _ => continue,
        };
        broken.push(Violation::new(rule, message, [cell]).lasting(lasts));
    }

    let mut lines = faults::parts(shape, linked);
    lines.retain(|line| line.len() > 1);
    if lines.is_empty() {
        broken.push(Violation::new("no-loop", "there is no loop", []));
    }
    let is_closed = lines.iter().any(|line| line.iter().all(|&cell| links(cell).count() == 2));
    let message = "a line is apart from the rest";
    broken.extend(faults::strays(lines).map(|line| Violation::new("several-loops", message, line)));
    // Once a loop is closed, any further line is one too many.
    if is_closed {
        broken.iter_mut().for_each(|fault| fault.lasts = Lasts::Upwards);
    }
    broken
}
