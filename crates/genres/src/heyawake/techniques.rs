//! Heyawake as people solve it: counts, runs across two borders, diagonal chains, and the patterns that fit a room.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::{Group, Needs};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Fact, Model, Reason, Shape, Store, Technique};

use super::{numbered, patterns, runs};

const TWO_BORDERS: Technique = Technique::basic("two-borders").in_place(1);

pub fn add(board: &Board, model: &mut Model) {
    model.restate(&["room-count", "two-borders"]);
    let (shape, mut groups) = (board.shape(), Vec::new());
    for cells in shape.lines().flat_map(|line| runs(board, &line).map(Vec::from_iter).collect_vec())
    {
        let (run, watched) = (cells.clone(), cells.iter().map(|&cell| shape.index(cell)));
        model.technique(&TWO_BORDERS, watched, move |store| break_run(shape, &run, store));
        groups.push(Group { name: name_run(&cells), cells, count: 1, is_exact: false });
    }
    for cells in board.regions() {
        let Some((name, count)) = numbered(board, cells, model) else { continue };
        model.count(
            name,
            "shaded cells",
            cells.iter().map(|&cell| Fact::shaded(shape, cell)),
            count..=count,
        );
        groups.push(Group { name: name.to_string(), cells: cells.clone(), count, is_exact: true });
    }
    let needs = Rc::new(Needs::new(shape, groups));
    patterns::add(shape, &needs, model);
    needs.add_patterns(model);
}

fn name_run(run: &[Cell]) -> String {
    format!("the run from {} to {} across two borders", run[0], run[run.len() - 1])
}

fn break_run(shape: Shape, run: &[Cell], store: &mut Store) -> Deduced<bool> {
    let shaded = || run.iter().map(|&cell| Fact::shaded(shape, cell));
    let Ok(last) = shaded().filter(|&fact| !store.is_false(fact)).at_most_one() else {
        return Ok(false);
    };
    store.infer_all([last.unwrap_or(Fact::FALSE)], &TWO_BORDERS, |store| {
        let room = if last.is_some() { "only one place" } else { "no place" };
        let text = format!("{} needs a shaded cell, and has {room} left", name_run(run));
        Reason::new(store.decided(shaded()), text).at(run.iter().copied())
    })
}
