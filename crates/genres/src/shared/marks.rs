//! Boards on which some cells without a clue get a mark: a mine, a tent or a bulb.

use itertools::Itertools;
use pencilsat_puzzle::constraints::Count;
use pencilsat_puzzle::read::answer::{self, AnswerText};
use pencilsat_puzzle::read::{Cells, cells};
use pencilsat_puzzle::{
    Board, Cell, Domain, Fact, Model, Origin, Shape, Slot, Symbol, Technique, Value,
};

pub const MARKED: Value = 1;

const TWO_NUMBERS: Technique = Technique::intermediate("two-numbers");

/// `values` are the symbols for no mark and for a mark.
pub fn slots(board: &Board, values: &'static [&'static Symbol]) -> Vec<Slot> {
    let mut slots = Slot::in_cells(board.shape(), Domain::Symbols(values));
    board.clues().for_each(|(cell, _)| slots[board.shape().index(cell)].given = Some(0));
    slots
}

/// An answer in which these symbols and the numbers may stand.
pub const fn answer(symbols: &'static [&'static Symbol]) -> Option<AnswerText> {
    Some(answer::GRID.with_cells(Cells { symbols, ..cells::LITERAL }))
}

pub fn marked(shape: Shape, cell: Cell) -> Fact {
    Fact::is(shape.index(cell), MARKED)
}

/// Each number, as a count of the marks `around` it.
pub fn counts<I: Iterator<Item = Cell>>(
    board: &Board,
    around: fn(Shape, Cell) -> I,
) -> impl Iterator<Item = Count> {
    board.clues().filter_map(move |(cell, clue)| {
        let (shape, count) = (board.shape(), clue.number()?);
        let facts = around(shape, cell)
            .filter(|&next| board[next].is_empty())
            .map(|next| marked(shape, next));
        Some(Count {
            name: Origin::new("number", "the {number} at {cell}").number(count).at(cell),
            facts: facts.collect(),
            count,
        })
    })
}

/// Lets each count be compared with each later one that shares a fact with it, and gives those that each shares one with.
pub fn compare_pairs(
    counts: &[Count],
    counted: &'static str,
    model: &mut Model,
) -> Vec<Vec<usize>> {
    let by_fact = counts
        .iter()
        .enumerate()
        .flat_map(|(index, count)| count.facts.iter().map(move |&fact| (fact, index)))
        .into_group_map();
    let others = |(index, count): (usize, &Count)| {
        count
            .facts
            .iter()
            .flat_map(|fact| by_fact[fact].iter().copied())
            .filter(|&other| other != index)
            .sorted()
            .dedup()
            .collect_vec()
    };
    let others = counts.iter().enumerate().map(others).collect_vec();
    for (index, own) in others.iter().enumerate() {
        for &other in own.iter().filter(|&&other| other > index) {
            let (first, second) = (counts[index].clone(), counts[other].clone());
            let watched = first
                .facts
                .iter()
                .chain(&second.facts)
                .filter_map(|fact| fact.slot())
                .unique()
                .collect_vec();
            model.technique(&TWO_NUMBERS, watched, move |store| {
                first.meet(&[&second], counted, &TWO_NUMBERS, store)
            });
        }
    }
    others
}
