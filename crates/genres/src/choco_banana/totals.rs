//! Different numbers lie in different areas, which must all fit on the board. Unshaded areas also need shaded cells between them.
//!
//! Fewer shaded cells than the board's shorter side leave some row and some column whole, and so one large part. The most that
//! s of them can cut off from it is s(s − 1)/2 cells, by a diagonal across a corner.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Fact, Model, Reason, Shape, Store, Technique, words};

const AREA_TOTAL: Technique = Technique::intermediate("area-total");

pub fn add(board: &Board, model: &mut Model) {
    let numbers = board.clues().filter_map(|(cell, clue)| Some((clue.number()?, cell)));
    let areas = numbers.sorted_unstable().dedup_by(|a, b| a.0 == b.0).collect_vec();
    let (shape, total) =
        (board.shape(), areas.iter().map(|area| area.0).fold(0, usize::saturating_add));
    if areas.len() > 1 && total > shape.area() {
        let (sizes, cells): (Vec<_>, Vec<_>) = areas.into_iter().unzip();
        let text = format!(
            "different numbers are different areas, so {} take {total} cells, and the board has {}",
            words::and(sizes),
            shape.area()
        );
        model.technique(&AREA_TOTAL, [], move |store| {
            store.fail(&AREA_TOTAL, |_| Reason::new([], text.clone()).at(cells.iter().copied()))
        });
    } else if areas.len() > 1 && shape.area() - total < shape.rows.min(shape.cols) {
        let clues = areas.iter().map(|&(_, cell)| shape.index(cell)).collect_vec();
        model.technique(&AREA_TOTAL, clues, move |store| keep_apart(shape, &areas, store));
    }
}

/// The `areas` are sizes in rising order, each with a clue.
fn keep_apart(shape: Shape, areas: &[(usize, Cell)], store: &mut Store) -> Deduced<bool> {
    let is_rectangle = |size: usize| {
        (1..=shape.rows).any(|rows| size.is_multiple_of(rows) && size / rows <= shape.cols)
    };
    let is_unshaded = |&&(size, cell): &&(usize, Cell)| {
        !is_rectangle(size) || store.is_false(Fact::shaded(shape, cell))
    };
    let (sizes, cells): (Vec<_>, Vec<_>) = areas.iter().filter(is_unshaded).copied().unzip();
    let total: usize = sizes.iter().sum();
    let (spare, cut_off) = (shape.area() - total, total - sizes.last().unwrap_or(&0));
    if spare >= shape.rows.min(shape.cols) || cut_off <= most_cut_off(spare) {
        return Ok(false);
    }
    store.fail(&AREA_TOTAL, |store| {
        let text = format!(
            "the unshaded areas of {} leave {} to shade, which can cut off at most {}, and not {cut_off}",
            words::and(&sizes),
            words::count(spare, "cells"),
            words::count(most_cut_off(spare), "cells"),
        );
        Reason::new(store.decided(cells.iter().map(|&cell| Fact::shaded(shape, cell))), text).at(cells.iter().copied())
    })
}

fn most_cut_off(shaded: usize) -> usize {
    shaded * shaded.saturating_sub(1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared::faults;

    #[test]
    fn no_shading_cuts_off_more_than_a_diagonal() {
        for (shape, shaded) in [Shape { rows: 5, cols: 5 }, Shape { rows: 4, cols: 7 }]
            .into_iter()
            .flat_map(|shape| (0..shape.rows).map(move |shaded| (shape, shaded)))
        {
            let cut_off = |cells: Vec<Cell>| {
                let parts = faults::parts(shape, |a, b| !cells.contains(&a) && !cells.contains(&b));
                shape.area() - shaded - parts.iter().map(Vec::len).max().unwrap()
            };
            assert_eq!(
                shape.cells().combinations(shaded).map(cut_off).max(),
                Some(most_cut_off(shaded))
            );
        }
    }
}
