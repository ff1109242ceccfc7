//! The shortest diagonal chain by which a shaded cell would cut the board.

use itertools::Itertools;
use pencilsat_board::{Cell, Shape};

use crate::{Fact, words};

const CORNERS: [(isize, isize); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// Shaded cells that touch at their corners, and part the unshaded ones.
pub struct Cut {
    /// In the order of the chain.
    pub cells: Vec<Cell>,
    /// Otherwise it runs from one edge of the board to an edge.
    is_ring: bool,
}

/// A cell that the search has found, and the place of the one before it.
#[derive(Clone, Copy)]
struct Found {
    cell: Cell,
    before: usize,
    /// The place of the first cell on the way to it.
    branch: usize,
}

impl Cut {
    /// A pattern follows a chain over at most this many cells.
    pub const NEARBY: usize = 60;

    /// The chain through `start`, unless there is none among the nearest `most` cells. No two of the cells that are
    /// shaded may share an edge.
    pub fn through(
        shape: Shape,
        start: Cell,
        most: usize,
        is_shaded: impl Fn(Cell) -> bool,
    ) -> Option<Cut> {
        let corners = |cell| {
            CORNERS.into_iter().filter_map(move |(down, right)| shape.step(cell, down, right))
        };
        let is_at_edge = |cell| corners(cell).count() < 4;
        if corners(start).filter(|&next| is_shaded(next)).count() + usize::from(is_at_edge(start))
            < 2
        {
            return None;
        }
        let mut found = vec![Found { cell: start, before: 0, branch: 0 }];
        let mut places = std::collections::BTreeMap::from([(start, 0)]);
        let way_back = |found: &[Found], place: usize| {
            let places = std::iter::successors(Some(place), |&place| {
                (place > 0).then(|| found[place].before)
            });
            places.map(|place| found[place].cell).collect_vec()
        };
        let joined = |found: &[Found], a: usize, b: usize, is_ring| {
            let cells =
                way_back(found, a).into_iter().chain(way_back(found, b).into_iter().rev().skip(1));
            Some(Cut { cells: cells.collect(), is_ring })
        };
        let mut at_edge: Option<usize> = None;
        for place in 0..most {
            let Found { cell, branch, .. } = *found.get(place)?;
            match at_edge {
                _ if !is_at_edge(cell) => {}
                Some(other) if found[other].branch != branch => {
                    return joined(&found, other, place, false);
                }
                Some(_) => {}
                None => at_edge = Some(place),
            }
            for next in corners(cell).filter(|&next| next != start && is_shaded(next)) {
                match places.get(&next) {
                    Some(&other) if found[other].branch != branch => {
                        return joined(&found, other, place, true);
                    }
                    Some(_) => {}
                    None => {
                        let branch = if place == 0 { found.len() } else { branch };
                        places.insert(next, found.len());
                        found.push(Found { cell: next, before: place, branch });
                    }
                }
            }
        }
        None
    }

    /// That its cells are shaded, but for those that are only `supposed` to be.
    pub fn premises(&self, shape: Shape, supposed: &[Cell]) -> Vec<Fact> {
        let known = self.cells.iter().filter(|cell| !supposed.contains(cell));
        known.map(|&cell| Fact::shaded(shape, cell)).collect()
    }
}

/// Such as "the diagonal chain r1c2, r2c3 and r1c4 from edge to edge, which cuts the unshaded cells in two".
impl std::fmt::Display for Cut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let cells = words::and(&self.cells);
        match self.is_ring {
            true => write!(f, "the diagonal ring {cells}, which shuts unshaded cells in"),
            false => write!(
                f,
                "the diagonal chain {cells} from edge to edge, which parts the unshaded cells"
            ),
        }
    }
}
