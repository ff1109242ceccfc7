//! A connected area around a root cell, with variables only as far as it can reach.
//!
//! own(c) says that c is in the area, and near(c, d) that c is joined to the root in d steps or
//! fewer. The grid is bipartite, so only the layers d with the parity of c's distance exist.
//!
//! ```text
//! near(c, d) → ⋁ near(c′, d − 1)                 over c's neighbours c′
//! near(c, d) → near(c, d + 2) → … → own(c)       the last layer is own itself
//! ```

use itertools::Itertools;
use pencilsat_cnf::cardinality::{self, Count};
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Cnf, Emitted, Lit};
use pencilsat_puzzle::{Cell, Grid, Shape};

/// Layers grow with the cube of the steps. Beyond this many, general connectivity is smaller.
const MOST_LAYERS: usize = 40;

#[derive(Clone, Copy)]
pub struct Member {
    pub cell: Cell,
    pub own: Lit,
    distance: usize,
}

/// Makes one area after another, each in time that depends on its reach and not on the board.
pub struct Areas {
    /// Where each cell is among the members of the present area.
    positions: Grid<Option<usize>>,
}

pub struct Area<'a> {
    steps: usize,
    /// By rising distance, so the root comes first.
    members: Vec<Member>,
    positions: &'a mut Grid<Option<usize>>,
}

impl Areas {
    pub fn new(shape: Shape) -> Areas {
        Areas { positions: Grid::filled(shape, None) }
    }

    /// An area whose cells are `open` and within `steps` of the root. It is empty unless `exists`.
    pub fn around(
        &mut self,
        cnf: &mut Cnf,
        (root, exists): (Cell, Lit),
        steps: usize,
        open: impl Fn(Cell) -> bool,
    ) -> Emitted<Area<'_>> {
        let shape = self.positions.shape();
        let mut area = Area { steps, members: Vec::new(), positions: &mut self.positions };
        area.add(Member { cell: root, own: exists, distance: 0 });
        let mut done = 0;
        while let Some(&from) = area.members.get(done).filter(|from| from.distance < steps) {
            done += 1;
            for cell in shape.neighbours(from.cell) {
                if area.positions[cell].is_none() && open(cell) {
                    area.add(Member { cell, own: cnf.variable()?, distance: from.distance + 1 });
                }
            }
        }
        Ok(area)
    }
}

impl Drop for Area<'_> {
    fn drop(&mut self) {
        self.members.iter().for_each(|member| self.positions[member.cell] = None);
    }
}

impl Area<'_> {
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn holds(&self, cell: Cell) -> Lit {
        self.positions[cell].map_or(Lit::FALSE, |position| self.members[position].own)
    }

    /// Requires each of its cells to be joined to the root through others.
    pub fn connect(&self, cnf: &mut Cnf) -> Emitted {
        let steps = self.steps.min(self.members.len() - 1);
        if steps <= MOST_LAYERS { self.by_layers(cnf, steps) } else { self.by_graph(cnf) }
    }

    /// Requires it to have `size` cells if it exists.
    ///
    /// Rings of equal distance are added from the outside in. A cell at distance d needs d others
    /// to reach it, so the rings from there outwards hold at most size − d.
    pub fn require_size(&self, cnf: &mut Cnf, size: usize) -> Emitted {
        let exists = self.members[0].own;
        if self.members.len() < size {
            return cnf.clause([!exists]);
        }
        let (mut outer, mut inner) = (Count::constant(0), self.members.len());
        for ring in self.members[1..].chunk_by(|a, b| a.distance == b.distance).rev() {
            let room = size.saturating_sub(ring[0].distance);
            let terms = ring.iter().map(|member| Count::weighted(member.own, 1)).collect_vec();
            let count = cardinality::sum(cnf, &terms, 0..=room)?;
            outer = outer.plus(cnf, &count, 0..=room)?;
            inner -= ring.len();
            cnf.clause([!exists, outer.at_least(size.saturating_sub(inner))])?;
        }
        Ok(())
    }

    fn add(&mut self, member: Member) {
        self.positions[member.cell] = Some(self.members.len());
        self.members.push(member);
    }

    fn neighbours(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.positions.shape().neighbours(cell).filter_map(|next| self.positions[next])
    }

    fn by_layers(&self, cnf: &mut Cnf, most: usize) -> Emitted {
        let layers = |member: &Member| match member.distance {
            0 | 1 => 0,
            distance => (most - distance) / 2,
        };
        let blocks: Vec<_> = self.members.iter().map(|m| cnf.block(layers(m))).try_collect()?;
        let near = |position: usize, steps: usize| {
            let member = &self.members[position];
            match steps.checked_sub(member.distance).map(|slack| slack / 2) {
                None => Lit::FALSE,
                Some(layer) if layer < layers(member) => blocks[position].at(layer),
                Some(_) => member.own,
            }
        };
        for (position, member) in self.members.iter().enumerate().skip(1) {
            for steps in (0..=layers(member)).map(|layer| member.distance + 2 * layer) {
                let nearer = self.neighbours(member.cell).map(|next| near(next, steps - 1));
                cnf.implies_any(near(position, steps), nearer)?;
                cnf.clause([!near(position, steps), near(position, steps + 2)])?;
            }
        }
        Ok(())
    }

    fn by_graph(&self, cnf: &mut Cnf) -> Emitted {
        // The root stays in the graph when the area is empty, which makes for shorter cuts.
        let others = self.members[1..].iter().map(|member| member.own);
        let mut graph = Connectivity::new([Lit::TRUE].into_iter().chain(others).collect());
        for (position, member) in self.members.iter().enumerate().skip(1) {
            cnf.clause([!member.own, self.members[0].own])?;
            let around = self.neighbours(member.cell).map(|next| self.members[next].own);
            cnf.implies_any(member.own, around)?;
            for next in self.neighbours(member.cell).filter(|&next| next < position) {
                graph.join(position, next, Lit::TRUE);
            }
        }
        cnf.connected(graph.drawn_at(self.members.iter().map(|m| (m.cell.row, m.cell.col))))
    }
}
