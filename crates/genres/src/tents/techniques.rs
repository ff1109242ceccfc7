//! Tents as people solve it: beyond the rules, they ask what a tent would take away from a tree or from a line.

use itertools::Itertools;
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Model, Origin, Reason, Shape, Store, Technique, words};

use crate::shared::marks::marked;

const APART: Technique = Technique::basic("tents-apart");
const CROWDED_TREE: Technique = Technique::intermediate("crowded-tree");
const FULL_LINE: Technique = Technique::advanced("room-in-line");

pub fn add(board: &Board, model: &mut Model) {
    model.restate(&["tents-apart"]);
    let shape = board.shape();
    for cell in shape.cells() {
        match board[cell].is_empty() {
            true => model.technique(&APART, [shape.index(cell)], move |store| {
                keep_apart(shape, cell, store)
            }),
            false => model.technique(
                &CROWDED_TREE,
                shape.neighbours(cell).map(|next| shape.index(next)),
                move |store| spare_tree(shape, cell, store),
            ),
        }
    }
    for (line, name, count) in super::counted_lines(board) {
        let line = line.collect_vec();
        let watched = line.iter().map(|&cell| shape.index(cell)).collect_vec();
        model.technique(&FULL_LINE, watched, move |store| {
            spare_line(shape, &line, name, count, store)
        });
    }
}

fn touch(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1
}

fn keep_apart(shape: Shape, tent: Cell, store: &mut Store) -> Deduced<bool> {
    if !store.is_true(marked(shape, tent)) {
        return Ok(false);
    }
    store.infer_all(shape.touching(tent).map(|next| !marked(shape, next)), &APART, |_| {
        Reason::new([marked(shape, tent)], format!("no tent may touch the one at {tent}"))
    })
}

fn spare_tree(shape: Shape, tree: Cell, store: &mut Store) -> Deduced<bool> {
    let places =
        shape.neighbours(tree).filter(|&next| !store.is_false(marked(shape, next))).collect_vec();
    let harmful = shape
        .touching(tree)
        .filter(|&cell| places.len() > 1 && places.iter().all(|&place| touch(cell, place)));
    store.infer_all(harmful.map(|cell| !marked(shape, cell)), &CROWDED_TREE, |store| {
        let text = format!(
            "the tree at {tree} has its tent at {}, and no other tent may touch all of those",
            words::or(&places)
        );
        Reason::new(store.decided(shape.neighbours(tree).map(|next| marked(shape, next))), text)
            .at(places.iter().copied().chain([tree]))
    })
}

/// A stretch of n open cells has room for n / 2 tents, rounded up. No cell may leave the line less room than it needs.
fn spare_line(
    shape: Shape,
    line: &[Cell],
    name: Origin,
    count: usize,
    store: &mut Store,
) -> Deduced<bool> {
    let tent = |cell| marked(shape, cell);
    let open = line.iter().copied().filter(|&cell| store.truth(tent(cell)).is_none()).collect_vec();
    let missing =
        count.saturating_sub(line.iter().filter(|&&cell| store.is_true(tent(cell))).count());
    let stretches = open.chunk_by(|&a, &b| touch(a, b)).collect_vec();
    let room_without = |is_lost: &dyn Fn(Cell) -> bool| {
        stretches
            .iter()
            .flat_map(|stretch| stretch.split(|&cell| is_lost(cell)))
            .map(|part| part.len().div_ceil(2))
            .sum::<usize>()
    };
    let room = room_without(&|_| false);
    // A tent touches three cells of a line at most, which have room for two.
    if missing == 0 || room >= missing + 2 {
        return Ok(false);
    }
    store.spend(10 * open.len() * open.len());
    let needed = open
        .iter()
        .copied()
        .filter(|&cell| room_without(&|other| other == cell) < missing)
        .map(tent);
    let beside = open
        .iter()
        .flat_map(|&cell| shape.touching(cell))
        .unique()
        .filter(|cell| !line.contains(cell));
    let harmful = beside
        .filter(|&cell| room_without(&|other| touch(cell, other)) < missing)
        .map(|cell| !tent(cell));
    store.infer_all(needed.chain(harmful), &FULL_LINE, |store| {
        let extent = |stretch: &&[Cell]| {
            [stretch[0], stretch[stretch.len() - 1]].iter().dedup().join(" to ")
        };
        let text = format!(
            "{name} still needs {}, and as tents do not touch, there is room for only {room} in {}",
            words::count(missing, "tents"),
            words::and(stretches.iter().map(extent))
        );
        Reason::new(store.decided(line.iter().copied().map(tent)), text).at(open.iter().copied())
    })
}
