//! Some fixed cells, the owners, pair off with the marked cells, each with one that shares an edge with it.
//!
//! With pair(o, c) for "c is the mark of the owner o":
//!
//! ```text
//! exactly one pair(o, c) for each o        at most one for each c        marked(c) ↔ ⋁ pair(o, c)
//! ```
//!
//! Those variables are no part of an answer, so several pairings of the same marks are one answer.

mod matching;
mod propagate;

use itertools::Itertools;
use pencilsat_board::{Cell, Grid, Shape};
use pencilsat_cnf::{Cnf, Emitted, Lit, amo};

use super::Lower;
use crate::{Candidates, Fact, Lowering, Slot};
use propagate::Cluster;

/// The value of a cell's slot if it is marked.
const MARKED: u16 = 1;

/// For a board with a slot in each cell. An owner is never marked.
pub struct Pairing {
    is_owner: Grid<bool>,
    /// What sentences call an owner and a mark, in plurals that end in s.
    nouns: [&'static str; 2],
    clusters: Vec<Cluster>,
    matching: matching::Matching,
}

impl Pairing {
    pub fn new(is_owner: Grid<bool>, nouns: [&'static str; 2]) -> Pairing {
        Pairing { is_owner, nouns, clusters: Vec::new(), matching: Default::default() }
    }

    fn shape(&self) -> Shape {
        self.is_owner.shape()
    }

    fn marked(&self, cell: Cell) -> Fact {
        Fact::is(self.shape().index(cell), MARKED)
    }

    /// The neighbours that a cell could pair with.
    fn partners(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.shape()
            .neighbours(cell)
            .filter(move |&next| self.is_owner[next] != self.is_owner[cell])
    }

    /// The cells that no mark can be in.
    fn barred(&self) -> impl Iterator<Item = Cell> {
        self.shape()
            .cells()
            .filter(|&cell| self.is_owner[cell] || self.partners(cell).next().is_none())
    }
}

impl Lower for Pairing {
    fn narrow(&self, _: &[Slot], candidates: &mut Candidates, _: &Cnf) -> Emitted {
        self.barred().for_each(|cell| candidates.require(!self.marked(cell)));
        Ok(())
    }

    fn lower(&self, to: &mut Lowering) -> Emitted {
        let mut pairs: Grid<Vec<Lit>> = Grid::filled(self.shape(), Vec::new());
        for owner in self.shape().cells().filter(|&cell| self.is_owner[cell]) {
            for (cell, marked) in
                self.partners(owner).map(|cell| (cell, to.lit(self.marked(cell)))).collect_vec()
            {
                let pair = match self.partners(cell).count() {
                    2.. if marked != Lit::FALSE => to.cnf.variable(format_args!(
                        "pair({owner},{cell}): {cell} belongs to {owner}"
                    ))?,
                    _ => marked,
                };
                [owner, cell].into_iter().for_each(|end| pairs[end].push(pair));
            }
        }
        for (cell, own) in pairs.iter() {
            let is_used = if self.is_owner[cell] { Lit::TRUE } else { to.lit(self.marked(cell)) };
            own.iter().try_for_each(|&pair| to.clause([!pair, is_used]))?;
            to.cnf.implies_any(is_used, own.iter().copied())?;
            amo::at_most_one(to.cnf, own.iter().copied())?;
        }
        Ok(())
    }
}
