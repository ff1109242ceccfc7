//! What brute force tries: every assignment of the slots, or where those are millions, all that keep
//! one simple rule of the genre.

use std::sync::LazyLock;

use itertools::Itertools;
use pencilsat_puzzle::{Puzzle, Shape, Value};

pub fn assignments(puzzle: &Puzzle) -> Box<dyn Iterator<Item = Vec<Value>> + '_> {
    let slots = puzzle.rules.slots();
    match (puzzle.genre.name, slots.len()) {
        ("sudoku" | "killer-sudoku", 16) => Box::new(LATIN_4X4.iter().cloned()),
        ("sudoku" | "killer-sudoku", 9) => Box::new(rows_of_permutations(3)),
        ("magic-square", 9) => Box::new(EQUAL_ROWS_3X3.iter().cloned()),
        ("pair-sums", 7) => Box::new((1..=7).permutations(7)),
        ("masyu", 11..) => Box::new(closed_curves(puzzle.rules.shape())),
        _ => Box::new(slots.iter().map(|slot| slot.domain.values()).multi_cartesian_product()),
    }
}

static LATIN_4X4: LazyLock<Vec<Vec<Value>>> = LazyLock::new(|| {
    let clash =
        |square: &[Value]| (0..12).any(|i| (i + 4..16).step_by(4).any(|j| square[i] == square[j]));
    rows_of_permutations(4).filter(|square| !clash(square)).collect()
});

static EQUAL_ROWS_3X3: LazyLock<Vec<Vec<Value>>> = LazyLock::new(|| {
    let equal =
        |square: &Vec<Value>| square.chunks(3).map(|row| row.iter().sum::<Value>()).all_equal();
    (1..=9).permutations(9).filter(equal).collect()
});

fn rows_of_permutations(size: Value) -> impl Iterator<Item = Vec<Value>> {
    let rows = (0..size).map(|_| (1..=size).permutations(size.into()));
    rows.multi_cartesian_product().map(|rows| rows.concat())
}

/// The sets of links with no loose end: the outlines of each set of 2x2 blocks.
fn closed_curves(shape: Shape) -> impl Iterator<Item = Vec<Value>> {
    shape.squares().powerset().map(move |blocks| {
        let mut links = vec![0; shape.edges().count()];
        for [a, b, c, d] in blocks {
            for (from, to) in [(a, b), (a, c), (b, d), (c, d)] {
                links[shape.edge_index(from, to)] ^= 1;
            }
        }
        links
    })
}
