//! The solver lists all answers of a few tiles whose ports are free, and they must be those of the gadgets.

use itertools::{Itertools, iproduct};
use pencilsat_puzzle::Direction::{self, Down, Right};
use pencilsat_puzzle::tiles::{Gadget, Signals};
use pencilsat_puzzle::{Cell, Clue, Genre, Grid, Shape};
use pencilsat_reduce::{Placed, Tiling, with_free_ports};

use crate::{answers, tiled_genres};

/// Each tile in each way that a layout places it.
fn placements() -> Vec<Placed> {
    let all = iproduct!(Gadget::ALL, [false, true], [false, true]);
    let all = all.map(|(gadget, is_upside_down, is_mirrored)| Placed {
        gadget,
        is_upside_down,
        is_mirrored,
    });
    let is_plain =
        |gadget| matches!(gadget, Gadget::Blank | Gadget::Down | Gadget::Across | Gadget::Cross);
    all.filter(|tile| {
        (!tile.is_mirrored || tile.gadget == Gadget::Branch)
            && !(tile.is_upside_down && is_plain(tile.gadget))
    })
    .collect()
}

/// There must be one answer for each choice of the tiles' states that agrees at every port.
fn prove(genre: &'static Genre, inner: Grid<Placed>) {
    let (tiling, shape) = (with_free_ports(genre, &inner), inner.shape());
    let agrees = |states: &Vec<Signals>| {
        shape.edges().all(|(a, b)| {
            let side = if a.row == b.row { Right } else { Down };
            states[shape.index(a)][side as usize]
                == states[shape.index(b)][side.opposite() as usize]
        })
    };
    let expected =
        inner.values().iter().map(|tile| tile.states()).multi_cartesian_product().filter(agrees);
    let found = answers(&tiling.puzzle).into_iter().map(|answer| {
        let signals = |Cell { row, col }| {
            tiling.signals(Cell { row: row + 1, col: col + shape.rows }, &answer)
        };
        shape.cells().map(signals).collect_vec()
    });
    assert_eq!(
        found.sorted().collect_vec(),
        expected.sorted().collect_vec(),
        "{}",
        tiling.puzzle.text()
    );
}

#[test]
fn each_tile_has_one_answer_for_each_state_of_its_gadget_and_no_other() {
    for (genre, tile) in iproduct!(tiled_genres().collect_vec(), placements()) {
        prove(genre, Grid::filled(Shape { rows: 1, cols: 1 }, tile));
    }
}

/// Closed sides are alike on all tiles, and the test of single tiles has those.
fn prove_pairs(side: Direction, shape: Shape) {
    for (genre, first, second) in
        iproduct!(tiled_genres().collect_vec(), placements(), placements())
    {
        if first.is_open(side) && second.is_open(side.opposite()) {
            prove(genre, Grid::new(shape, vec![first, second]));
        }
    }
}

#[test]
fn tiles_beside_each_other_share_a_signal_and_nothing_else() {
    prove_pairs(Right, Shape { rows: 1, cols: 2 });
}

#[test]
fn so_do_tiles_above_each_other() {
    prove_pairs(Down, Shape { rows: 2, cols: 1 });
}

/// What keeps any number of tiles apart, and not just two. In Knossos no room gets past a port's two clues.
#[test]
fn a_knossos_port_lies_between_two_clues() {
    for gadget in Gadget::ALL {
        let tiling = with_free_ports(
            &pencilsat_genres::KNOSSOS,
            &Grid::filled(Shape { rows: 1, cols: 1 }, gadget.into()),
        );
        for cell in cells_at_ports(&tiling, gadget) {
            assert_ne!(tiling.puzzle.board()[cell], Clue::Empty, "{gadget:?}");
        }
    }
}

/// In Choco Banana, two areas that met at a port would be too large for their number.
#[test]
fn a_choco_banana_port_leads_to_half_of_an_area() {
    for gadget in Gadget::ALL {
        let tiling = with_free_ports(
            &pencilsat_genres::CHOCO_BANANA,
            &Grid::filled(Shape { rows: 1, cols: 1 }, gadget.into()),
        );
        let (board, [first, last]) =
            (tiling.puzzle.board(), tiling.inside(Cell { row: 1, col: 1 }));
        let is_inside = |cell: Cell| {
            (first.row..=last.row).contains(&cell.row) && (first.col..=last.col).contains(&cell.col)
        };
        let is_shaded = |cell: Cell| match board[cell].number() {
            Some(number) => number < 3 || !is_inside(cell),
            None => false,
        };
        // A prime above the tile's sides is the size of no rectangle that fits.
        let is_unshaded = |cell: Cell| {
            let is_prime = |number: usize| {
                number > 10 && (2..number).all(|factor| !number.is_multiple_of(factor))
            };
            !is_shaded(cell)
                && (board.shape().neighbours(cell).any(is_shaded)
                    || board[cell].number().is_some_and(is_prime))
        };
        for start in cells_at_ports(&tiling, gadget) {
            let (mut area, mut done) = (vec![start], 0);
            while let Some(&cell) = area.get(done) {
                let new = board
                    .shape()
                    .neighbours(cell)
                    .filter(|next| is_inside(*next) && is_unshaded(*next) && !area.contains(next));
                area.extend(new.collect_vec());
                done += 1;
            }
            let number = area.iter().find_map(|&cell| board[cell].number());
            assert!(number.is_some_and(|number| 2 * area.len() >= number), "{gadget:?} at {start}");
        }
    }
}

/// The middle tile's cells next to its ports.
fn cells_at_ports(tiling: &Tiling, gadget: Gadget) -> impl Iterator<Item = Cell> {
    let tile = Cell { row: 1, col: 1 };
    let (Cell { row, col }, [first, last]) = (tiling.centre(tile), tiling.inside(tile));
    let cells = [(first.row, col), (row, last.col), (last.row, col), (row, first.col)];
    Direction::ALL
        .into_iter()
        .zip(cells)
        .filter(move |&(side, _)| gadget.is_open(side))
        .map(|(_, (row, col))| Cell { row, col })
}
