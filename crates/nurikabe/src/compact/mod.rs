//! The `compact` encoding: each island gets variables only where it can reach.
//!
//! An island's core is its clue, with any known land that is joined to it. If it has s more cells
//! to find, it reaches the cells within s steps of its core that touch no other core. A cell that no
//! island reaches is sea, and in a cell that one island reaches, own(c, i) is land(c) itself.
//!
//! ```text
//! land(c) ↔ ⋁ own(c, i), at most one of them
//! own(c, i) ∧ land(c′) → own(c′, i)                      for neighbours: islands stay apart
//! near(c, i, d) → ⋁ near(c′, i, d − 1)                   over c's neighbours c′
//! near(c, i, d) → near(c, i, d + 2) → … → own(c, i)      the last layer, d ≈ s, is own itself
//! Σ own(c, i) = s                                        outside the core, by a totalizer
//! no 2x2 block of sea, and the sea is connected
//! ```
//!
//! The grid is bipartite, so only the layers d of the same parity as c's distance exist. The
//! totalizer adds up rings of equal distance from the outside in: a cell at distance d needs d − 1
//! others to reach it, so the rings from d outwards hold at most s − (d − 1) cells.
//!
//! If the largest island is larger than the sea, the sea is counted in its place.
//!
//! Two kinds of clause are implied, but prune early. A sea cell has a sea neighbour. And an island
//! never touches itself at a corner alone: it would close a ring, with sea inside and outside.
//! For the same reason it meets the edge of the board in one stretch at most.

mod island;
mod reach;
mod sea;

use pencilsat_cnf::{Cnf, Emitted, Lit, cardinality};
use pencilsat_puzzle::{AnswerLits, Candidates, Grid, SHADED, UNSHADED};

use crate::board::Nurikabe;
use island::Members;
use reach::Survey;

pub fn encode(puzzle: &Nurikabe, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let shape = puzzle.shape();
    let survey = Survey::new(puzzle, known, cnf)?;
    let mut allowed = known.clone();
    for (slot, &claims) in survey.claims.values().iter().enumerate() {
        if claims == 0 {
            allowed.remove(slot, UNSHADED);
        }
    }
    for island in &puzzle.islands {
        allowed.remove(shape.index(island.clue), SHADED);
    }
    let answer = AnswerLits::allocate(cnf, &puzzle.slots, &allowed)?;
    let land = Grid::from_fn(shape, |cell| answer.get(shape.index(cell), UNSHADED));

    let mut owners: Grid<Vec<Lit>> = Grid::filled(shape, Vec::new());
    let mut members = Members::new(shape);
    let implied = sea::implied_island(puzzle);
    for (index, (island, reach)) in puzzle.islands.iter().zip(&survey.reaches).enumerate() {
        cnf.group("one-owner");
        members.load(reach, |cell| {
            if survey.claims[cell] == 1 {
                return Ok(land[cell]);
            }
            let own = cnf.variable()?;
            owners[cell].push(own);
            Ok(own)
        })?;
        members.encode(cnf, island, reach, &land, implied == Some(index))?;
    }
    cnf.group("one-owner");
    for (cell, owners) in owners.iter().filter(|(_, owners)| !owners.is_empty()) {
        cnf.implies_any(land[cell], owners.iter().copied())?;
        cardinality::at_most_one(cnf, owners.iter().copied().chain([!land[cell]]))?;
    }
    if implied.is_some() {
        sea::count(cnf, &land, puzzle.max_sea())?;
    }
    sea::encode(cnf, puzzle, &land)?;
    Ok(answer)
}
