//! For search: the sums that the rule of 45 gives to a few cells.
//!
//! Whole rows, columns or boxes have a known total. Take away the cages that lie within them, and some of those that cross
//! their border. What is left is the cells inside that those cages miss, less the cells outside that they cover.

use std::ops::Range;

use itertools::{Itertools, iproduct};
use pencilsat_puzzle::constraints::{DistinctSum, Sum};
use pencilsat_puzzle::{Board, Cell, Model, Origin};

use super::sum_of;
use crate::sudoku::{box_of, boxes};

const ORIGIN: Origin = Origin::new("rule-of-45", "the rule of 45");

/// A longer sum costs more than it finds, unless it lies in one row, column or box.
const MAX_TERMS: usize = 5;

/// Which crossing cages to take away, by their cells inside and outside: none, all, or those that leave fewer terms so.
const CHOICES: [fn(usize, usize) -> bool; 3] =
    [|_, _| false, |_, _| true, |inside, outside| inside > outside];

/// Some rows and some columns.
type Block = [Range<usize>; 2];

/// A slot, and 1 if it is added or -1 if it is taken away.
type Term = (usize, i128);

struct Cage<'a> {
    cells: &'a [Cell],
    sum: i128,
    /// The block that just holds it.
    bounds: Block,
}

/// For single rows, columns and boxes, or else for what the larger blocks add to those.
pub fn add(board: &Board, are_large: bool, model: &mut Model) {
    let (shape, (cages, loose)) = (board.shape(), cages(board));
    let (mut known, mut crossing) = (Vec::new(), Vec::new());
    let is_large = |[rows, cols]: &Block| rows.len() * cols.len() > shape.rows;
    let large = blocks(shape.rows).filter(is_large).take_while(|_| are_large);
    for block in blocks(shape.rows).filter(|block| !is_large(block)).chain(large) {
        let is_inside = |cell: &&Cell| block[0].contains(&cell.row) & block[1].contains(&cell.col);
        let (area, loose) = (block[0].len() * block[1].len(), loose.iter().filter(is_inside));
        let mut rest = (area * (shape.rows + 1) / 2) as i128;
        crossing.clear();
        for cage @ Cage { bounds: [rows, cols], .. } in &cages {
            let within = |own: &Range<usize>, all: &Range<usize>| {
                (all.start <= own.start) & (own.end <= all.end)
            };
            let meet = |own: &Range<usize>, all: &Range<usize>| {
                (own.start < all.end) & (all.start < own.end)
            };
            let is_within = within(rows, &block[0]) & within(cols, &block[1]);
            rest -= cage.sum * i128::from(is_within);
            if !is_within & meet(rows, &block[0]) & meet(cols, &block[1]) {
                let inside = cage.cells.iter().filter(is_inside).count();
                crossing.extend((inside > 0).then_some((cage, inside, cage.cells.len() - inside)));
            }
        }
        for (choice, is_taken) in CHOICES.into_iter().enumerate() {
            let left = |&(_, inside, outside): &(_, usize, usize)| {
                if is_taken(inside, outside) { outside } else { inside }
            };
            let count = loose.clone().count() + crossing.iter().map(left).sum::<usize>();
            if count > MAX_TERMS && !(choice == 0 && area == shape.rows && count < area) {
                continue;
            }
            let (mut terms, mut total) =
                (loose.clone().map(|&cell| (shape.index(cell), 1)).collect_vec(), rest);
            for &(cage, inside, outside) in &crossing {
                let is_taken = is_taken(inside, outside);
                let cells = cage.cells.iter().filter(|cell| is_inside(cell) != is_taken);
                terms.extend(cells.map(|&cell| (shape.index(cell), if is_taken { -1 } else { 1 })));
                total -= cage.sum * i128::from(is_taken);
            }
            terms.sort_unstable();
            if terms.first().is_some_and(|&(_, sign)| sign < 0) {
                terms.iter_mut().for_each(|(_, sign)| *sign = -*sign);
                total = -total;
            }
            if !known.contains(&terms) && (!terms.is_empty() || total != 0) {
                if is_large(&block) == are_large {
                    add_sum(board, &terms, total, model);
                }
                known.push(terms);
            }
        }
    }
}

/// The cages that have a sum, and the cells that are in none of those.
fn cages(board: &Board) -> (Vec<Cage<'_>>, Vec<Cell>) {
    let mut loose =
        board.shape().cells().filter(|&cell| board.region_of(cell).is_none()).collect_vec();
    let mut cages = Vec::new();
    for cells in board.regions() {
        let span = |of: fn(&Cell) -> usize| {
            cells.iter().map(of).minmax().into_option().map_or(0..0, |(min, max)| min..max + 1)
        };
        match sum_of(board, cells) {
            Some(sum) => cages.push(Cage {
                cells,
                sum: sum as i128,
                bounds: [span(|cell| cell.row), span(|cell| cell.col)],
            }),
            None => loose.extend(cells),
        }
    }
    (cages, loose)
}

/// Neighbouring rows, neighbouring columns, and rectangles of boxes.
fn blocks(side: usize) -> impl Iterator<Item = Block> {
    let spans =
        move |step: usize| (0..=side).step_by(step).tuple_combinations().map(|(from, to)| from..to);
    let one_box = boxes::usual(side);
    let boxes =
        iproduct!(spans(one_box.rows), spans(one_box.cols)).map(|(rows, cols)| [rows, cols]);
    let lines = spans(1).flat_map(move |span| [[span.clone(), 0..side], [0..side, span]]);
    lines.chain(boxes.filter(move |[rows, cols]| rows.len() < side && cols.len() < side))
}

/// Cells that must all differ are a cage of their own, which says more than their sum.
fn add_sum(board: &Board, terms: &[Term], total: i128, model: &mut Model) {
    let (shape, one_box) = (board.shape(), boxes::usual(board.shape().rows));
    let must_differ = |(a, b): (Cell, Cell)| {
        a.row == b.row
            || a.col == b.col
            || box_of(a, one_box) == box_of(b, one_box)
            || board.region_of(a).is_some() && board.region_of(a) == board.region_of(b)
    };
    let slots = terms.iter().map(|&(slot, _)| slot);
    let is_cage = terms.iter().all(|&(_, sign)| sign > 0)
        && slots.clone().map(|slot| shape.cell(slot)).tuple_combinations().all(must_differ);
    match usize::try_from(total) {
        Ok(sum) if is_cage => model.add_implied(ORIGIN, DistinctSum::new(slots, Some(sum))),
        _ => model.add_implied(ORIGIN, Sum::of_multiples(terms.iter().copied(), total)),
    }
}
