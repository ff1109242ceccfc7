//! No unshaded area is a rectangle.
//!
//! An area is a rectangle exactly if no 2x2 block has three of its cells. Call a block with three
//! unshaded cells a bend. From a bottom right corner of an area that has one, steps up and left lead
//! to a cell of a bend, so the lowering needs no general connectivity:
//!
//! ```text
//! bent(c) → ¬shaded(c) ∧ (c is in a bend ∨ bent(above c) ∨ bent(left of c))
//! ¬shaded(c) ∧ shaded(below c) ∧ shaded(right of c) → bent(c)
//! ```
//!
//! The propagator looks for rectangles with one way out, or none.

use itertools::{Itertools, iproduct};
use pencilsat_board::{Cell, Grid, Shape};
use pencilsat_cnf::{Emitted, Lit};

use crate::constraints::Strategy;
use crate::constraints::areas::Flood;
use crate::constraints::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::kernel::{Reason, Store, Technique, Watches};
use crate::tuning;
use crate::{Fact, Lowering};

const MUST_GROW: Technique = Technique::basic("unshaded-bends").in_place(1);

/// A larger area is left to the checker, so that a change costs little.
const MAX_EXAMINED: usize = 64;

pub struct NoRectangles {
    shape: Shape,
    flood: Flood,
}

impl NoRectangles {
    pub fn new(shape: Shape) -> NoRectangles {
        NoRectangles { shape, flood: Flood::default() }
    }

    /// Examines the area that `start` is in, or would be in if it were unshaded.
    fn examine(&mut self, start: Cell, store: &mut Store) -> Deduced {
        let (shape, flood) = (self.shape, &mut self.flood);
        let shaded = |cell| Fact::shaded(shape, cell);
        let is_open = match store.truth(shaded(start)) {
            Some(true) => return Ok(()),
            truth => truth.is_none(),
        };
        let mut exits = Vec::new();
        flood.start(start);
        flood.spread_while(|cell, found| {
            let truth = store.truth(shaded(cell));
            if truth.is_none() && !exits.contains(&cell) {
                exits.push(cell);
            }
            (exits.len() + usize::from(is_open) < 2 && found <= MAX_EXAMINED)
                .then_some(truth == Some(false))
        });
        let area = flood.cells().len();
        store.spend(12 * area);
        let span = |axis: fn(&Cell) -> usize| {
            flood
                .cells()
                .iter()
                .map(axis)
                .minmax()
                .into_option()
                .map_or(0, |(min, max)| max + 1 - min)
        };
        if !flood.is_complete() || span(|cell| cell.row) * span(|cell| cell.col) != area {
            return Ok(());
        }
        let around = |store: &Store, text: String| {
            Reason::new(store.decided(flood.with_neighbours().map(shaded)), text)
                .at(flood.cells().iter().copied())
        };
        let rule = "no unshaded area may be a rectangle";
        match exits[..] {
            [exit] => store.infer(!shaded(exit), &MUST_GROW, |store| {
                around(store, format!("{rule}, and the one at {start} has only one way to grow"))
            }),
            _ => store.infer(shaded(start), &MUST_GROW, |store| {
                around(store, format!("{rule}, but one at {start} would be shut in as such"))
            }),
        }
    }
}

impl Lower for NoRectangles {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let shape = self.shape;
        let shaded = Grid::from_fn(shape, |cell| to.lit(Fact::shaded(shape, cell)));
        // Each block's literal is kept at its bottom right cell.
        let (mut bends, mut bent) =
            (Grid::filled(shape, Lit::FALSE), Grid::filled(shape, Lit::FALSE));
        for square in shape.squares() {
            let (first, cells) = (square[0], square.map(|cell| shaded[cell]));
            let bend = to.cnf.variable(format_args!(
                "bend({first}): just three cells of the 2x2 block at {first} are unshaded"
            ))?;
            to.cnf.implies_any(bend, cells)?;
            cells
                .iter()
                .tuple_combinations()
                .try_for_each(|(&a, &b)| to.clause([!bend, !a, !b]))?;
            bends[square[3]] = bend;
        }
        for cell in shape.cells().filter(|&cell| shaded[cell] != Lit::TRUE) {
            let at = |grid: &Grid<Lit>, (down, right)| {
                shape.step(cell, down, right).map(|next| grid[next])
            };
            let own = to.cnf.variable(format_args!(
                "bent({cell}): steps up and left lead from {cell} to a bend"
            ))?;
            let blocks = iproduct!(0..2, 0..2).filter_map(|step| at(&bends, step));
            let before = [(-1, 0), (0, -1)].into_iter().filter_map(|step| at(&bent, step));
            to.cnf.implies_any(own, blocks.chain(before))?;
            to.clause([!own, !shaded[cell]])?;
            let after = [(1, 0), (0, 1)].into_iter().filter_map(|step| at(&shaded, step));
            to.clause(after.map(|shaded| !shaded).chain([shaded[cell], own]))?;
            bent[cell] = own;
        }
        Ok(())
    }
}

impl Propagate for NoRectangles {
    fn strategy(&self) -> Strategy {
        Strategy::Decompose { after: tuning::PATIENCE_WITH_SHAPES }
    }

    fn subscribe(&mut self, watches: &mut Watches, _: &mut Store) {
        self.flood = Flood::new(self.shape);
        (0..self.shape.area()).for_each(|cell| watches.now(cell, cell));
        watches.part([]);
    }

    fn notice(&mut self, cell: usize, store: &mut Store) -> Deduced {
        let (shape, cell) = (self.shape, self.shape.cell(cell));
        match store.is_true(Fact::shaded(shape, cell)) {
            true => shape.neighbours(cell).try_for_each(|next| self.examine(next, store)),
            false => self.examine(cell, store),
        }
    }

    /// A board of one cell has no neighbour to report on it.
    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        self.examine(Cell { row: 0, col: 0 }, store)
    }
}
