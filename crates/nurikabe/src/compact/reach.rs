//! Which cells each island could come to hold.

use pencilsat_cnf::{Cnf, Emitted};
use pencilsat_puzzle::{Candidates, Cell, Grid, SHADED, UNSHADED};

use crate::board::Nurikabe;

/// The cells open to one island.
pub struct Reach {
    /// Each with its distance from the core, nearest first.
    pub cells: Vec<(Cell, usize)>,
    /// How many of them are the core: the clue and the known land that is joined to it.
    pub core: usize,
    /// How many cells the island may have outside its core.
    pub spare: usize,
}

pub struct Survey {
    pub reaches: Vec<Reach>,
    /// How many islands reach each cell.
    pub claims: Grid<usize>,
}

/// Which islands' cores a cell lies in or beside.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Contact {
    None,
    One(usize),
    Several,
}

impl Survey {
    pub fn new(puzzle: &Nurikabe, known: &Candidates, cnf: &Cnf) -> Emitted<Survey> {
        let shape = puzzle.shape();
        let may_be = |cell, value| known.allows(shape.index(cell), value);
        let (mut contact, mut visitor) =
            (Grid::filled(shape, Contact::None), Grid::filled(shape, None));
        let mut reaches = Vec::with_capacity(puzzle.islands.len());
        for (index, island) in puzzle.islands.iter().enumerate() {
            let mut cells = vec![(island.clue, 0)];
            visitor[island.clue] = Some(index);
            spread(&mut cells, &mut visitor, index, |cell, _| (!may_be(cell, SHADED)).then_some(0));
            for cell in cells.iter().flat_map(|&(cell, _)| shape.neighbours(cell).chain([cell])) {
                contact[cell] = match contact[cell] {
                    Contact::None => Contact::One(index),
                    Contact::One(other) if other == index => Contact::One(index),
                    _ => Contact::Several,
                };
            }
            let (core, spare) = (cells.len(), island.max_size.saturating_sub(cells.len()));
            reaches.push(Reach { cells, core, spare });
            cnf.expect(0)?;
        }

        let (mut claims, mut visitor, mut total) =
            (Grid::filled(shape, 0), Grid::filled(shape, None), 0);
        for (index, Reach { cells, spare, .. }) in reaches.iter_mut().enumerate() {
            cells.iter().for_each(|&(cell, _)| visitor[cell] = Some(index));
            spread(cells, &mut visitor, index, |cell, distance| {
                let free = contact[cell] == Contact::None || contact[cell] == Contact::One(index);
                (distance < *spare && free && may_be(cell, UNSHADED)).then_some(distance + 1)
            });
            cells.iter().for_each(|&(cell, _)| claims[cell] += 1);
            // Each of these cells will cost several clauses.
            total += cells.len() as u64;
            cnf.expect(total.saturating_sub(shape.area() as u64) * 4)?;
        }
        Ok(Survey { reaches, claims })
    }
}

/// Extends `cells` breadth first. `enter` gets a new cell and the distance of the cell before it,
/// and gives the new cell's distance if it may be entered.
fn spread(
    cells: &mut Vec<(Cell, usize)>,
    visitor: &mut Grid<Option<usize>>,
    island: usize,
    enter: impl Fn(Cell, usize) -> Option<usize>,
) {
    let mut done = 0;
    while let Some(&(cell, distance)) = cells.get(done) {
        done += 1;
        for next in visitor.shape().neighbours(cell) {
            if visitor[next] != Some(island)
                && let Some(distance) = enter(next, distance)
            {
                visitor[next] = Some(island);
                cells.push((next, distance));
            }
        }
    }
}
