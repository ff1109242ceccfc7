//! The rooms fill the board, and a room's perimeter p bounds its cells:
//!
//! ```text
//! p/2 − 1 ≤ cells ≤ ⌊p/4⌋ · ⌈p/4⌉
//! ```
//!
//! The least is a room that is one cell wide throughout, and the most a square or nearly one.

use pencilsat_puzzle::{Board, Model, Reason, Technique};

const PERIMETER_TOTAL: Technique = Technique::intermediate("perimeter-total");

pub fn add(board: &Board, model: &mut Model) {
    let area = board.shape().area();
    // A room has a cell even if its clue is `?`, and may then have any number.
    let cells = |perimeter: Option<usize>| match perimeter.map(|perimeter| perimeter / 2) {
        Some(half) => (half.saturating_sub(1), (half / 2).saturating_mul(half.div_ceil(2))),
        None => (1, area),
    };
    let (least, most) =
        board.clues().map(|(_, clue)| cells(clue.number())).fold((0usize, 0usize), |all, own| {
            (all.0.saturating_add(own.0), all.1.saturating_add(own.1))
        });
    let text = match () {
        _ if least > area => format!(
            "even if all are one cell wide, rooms with these perimeters take {least} cells, and the board has {area}"
        ),
        _ if most < area => format!(
            "even if all are square, rooms with these perimeters cover {most} cells, and the board has {area}"
        ),
        _ => return,
    };
    let clues: Vec<_> = board.clues().map(|(cell, _)| cell).collect();
    model.technique(&PERIMETER_TOTAL, [], move |store| {
        store.fail(&PERIMETER_TOTAL, |_| Reason::new([], text.clone()).at(clues.iter().copied()))
    });
}
