//! A few tiles on a board of their own, on which to prove them or to search for them.

use itertools::{Itertools, iproduct};
use pencilsat_puzzle::Direction::{Down, Left, Right, Up};
use pencilsat_puzzle::tiles::Gadget;
use pencilsat_puzzle::{Cell, Genre, Grid, Shape};

use crate::{Placed, Tiling};

/// The tiles with a choice at each open port on their border. One at the side goes through a branch.
///
/// The first of them is in row 1, and in the column whose index is their number of rows.
pub fn with_free_ports(genre: &'static Genre, inner: &Grid<Placed>) -> Tiling {
    let Shape { rows, cols } = inner.shape();
    let mut tiles =
        Grid::filled(Shape { rows: rows + 2, cols: cols + 2 * rows }, Placed::from(Gadget::Blank));
    let (source, sink) =
        (Placed::from(Gadget::Choice), Placed { is_upside_down: true, ..Gadget::Choice.into() });
    for (Cell { row, col }, &tile) in inner.iter() {
        let at = Cell { row: row + 1, col: col + rows };
        tiles[at] = tile;
        if row == 0 && tile.is_open(Up) {
            tiles[Cell { row: 0, ..at }] = source;
        }
        if row + 1 == rows && tile.is_open(Down) {
            tiles[Cell { row: rows + 1, ..at }] = sink;
        }
    }
    // Each row has a column of its own on each side, and its wires cross those of the other rows.
    for (row, side) in iproduct!(0..rows, [Left, Right]) {
        let (edge, outwards) = if side == Left {
            (0, (0..rows).rev().collect_vec())
        } else {
            (cols - 1, (rows + cols..2 * rows + cols).collect())
        };
        if !inner[Cell { row, col: edge }].is_open(side) {
            continue;
        }
        for &col in &outwards[..row] {
            let tile = &mut tiles[Cell { row: row + 1, col }];
            *tile = if tile.gadget == Gadget::Down { Gadget::Cross } else { Gadget::Across }.into();
        }
        let col = outwards[row];
        (1..=rows).for_each(|row| tiles[Cell { row, col }] = Gadget::Down.into());
        (tiles[Cell { row: 0, col }], tiles[Cell { row: rows + 1, col }]) = (source, sink);
        tiles[Cell { row: row + 1, col }] =
            Placed { is_mirrored: side == Right, ..Gadget::Branch.into() };
    }
    Tiling::new(genre, tiles)
}
