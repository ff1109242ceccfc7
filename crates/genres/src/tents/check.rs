//! The rule checker of Tents.

use std::collections::{HashMap, VecDeque};

use pencilsat_puzzle::{Board, Cell, Grid, Monotonicity, Shape, Value, Violation};

use crate::shared::faults;

pub fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let (shape, tents) = (board.shape(), faults::shaded(board.shape(), answer));
    let mut broken = faults::of_numbers(board, "tents", Shape::neighbours, &tents);
    for index in 0..shape.rows + shape.cols {
        let name = if index < shape.rows { "the row" } else { "the column" };
        broken.extend(
            board.line_clues(index).iter().filter_map(|&clue| {
                faults::of_count(name, clue, "tents", shape.line(index), &tents)
            }),
        );
    }
    for cell in shape.cells().filter(|&cell| tents[cell]) {
        let later = [(0, 1), (1, -1), (1, 0), (1, 1)].into_iter();
        let touching = later
            .filter_map(|(down, right)| shape.step(cell, down, right))
            .filter(|&next| tents[next]);
        broken.extend(touching.map(|next| {
            Violation::new("touching-tents", "two tents touch", [cell, next])
                .lasting(Monotonicity::Upwards)
        }));
    }
    let trees = board.cells.map(|clue| !clue.is_empty());
    let tents = Grid::from_fn(shape, |cell| tents[cell] & !trees[cell]);
    let mut partners = Grid::filled(shape, None);
    for tree in shape.cells().filter(|&cell| trees[cell]) {
        if !find_tent(tree, &tents, &mut partners) {
            broken.push(
                Violation::new("unpaired-tree", "a tree has no tent of its own", [tree])
                    .lasting(Monotonicity::Downwards),
            );
        }
    }
    let unpaired = shape.cells().filter(|&cell| tents[cell] & partners[cell].is_none());
    broken.extend(unpaired.map(|tent| {
        Violation::new("unpaired-tent", "a tent has no tree of its own", [tent])
            .lasting(Monotonicity::Upwards)
    }));
    broken
}

/// Gives a tree a tent, for which other trees may have to change theirs.
fn find_tent(tree: Cell, tents: &Grid<bool>, partners: &mut Grid<Option<Cell>>) -> bool {
    if let Some(free) =
        tents.shape().neighbours(tree).find(|&next| tents[next] & partners[next].is_none())
    {
        (partners[free], partners[tree]) = (Some(tree), Some(free));
        return true;
    }
    let (mut asked_by, mut trees) = (HashMap::new(), VecDeque::from([tree]));
    while let Some(asking) = trees.pop_front() {
        for tent in tents.shape().neighbours(asking).filter(|&next| tents[next]) {
            if *asked_by.entry(tent).or_insert(asking) != asking {
                continue;
            }
            if let Some(owner) = partners[tent] {
                trees.push_back(owner);
                continue;
            }
            let mut freed = Some(tent);
            while let Some(tent) = freed {
                partners[tent] = Some(asked_by[&tent]);
                freed = partners[asked_by[&tent]].replace(tent);
            }
            return true;
        }
    }
    false
}
