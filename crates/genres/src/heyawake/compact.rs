//! The `compact` encoding.
//!
//! ```text
//! Σ shaded(c) = n      over a room with the number n, by a totalizer
//! ⋁ shaded(c)          over a room's stretch of a line and the cell at either end
//! ```
//!
//! Two neighbours hold at most one shaded cell, so the totalizer counts dominoes. That halves it,
//! and lets unit propagation see when a room is as full as it can be. The rest is
//! [`shading::sparse`].

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit, cardinality};
use pencilsat_puzzle::{AnswerLits, Candidates, Cell, Grid, Rules};

use super::Heyawake;
use crate::shared::shading;

pub fn encode(puzzle: &Heyawake, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits> {
    let answer = AnswerLits::allocate(cnf, &puzzle.slots, known)?;
    let shaded = shading::lits(puzzle.shape(), &answer);

    cnf.group("room-count");
    let mut counted = Grid::filled(puzzle.shape(), false);
    for room in &puzzle.rooms.cells {
        match room.iter().filter_map(|&cell| puzzle.clues[cell].number()).all_equal_value() {
            Ok(0) => room.iter().try_for_each(|&cell| cnf.clause([!shaded[cell]]))?,
            Ok(count) => {
                let dominoes = dominoes(puzzle, room, &mut counted);
                let any = |cells: &Vec<Cell>| any_shaded(cnf, cells, &shaded);
                let lits: Vec<Lit> = dominoes.iter().map(any).try_collect()?;
                cardinality::exactly(cnf, lits, count)?;
            }
            Err(Some(_)) => cnf.clause([])?,
            Err(None) => {}
        }
    }

    cnf.group("two-borders");
    for line in puzzle.shape().lines() {
        let stretches = line.chunk_by(|&a, &b| puzzle.rooms.of[a] == puzzle.rooms.of[b]);
        for (before, stretch, after) in stretches.tuple_windows() {
            let run = before.last().into_iter().chain(stretch).chain(after.first());
            cnf.clause(run.map(|&cell| shaded[cell]))?;
        }
    }
    shading::sparse(cnf, &shaded)?;
    Ok(answer)
}

/// Covers a room with pairs of neighbours, and with single cells where no partner is left.
fn dominoes(puzzle: &Heyawake, room: &[Cell], counted: &mut Grid<bool>) -> Vec<Vec<Cell>> {
    let mut dominoes = Vec::new();
    for &cell in room {
        if !counted[cell] {
            let is_free =
                |&next: &Cell| !counted[next] && puzzle.rooms.of[next] == puzzle.rooms.of[cell];
            let partner = puzzle.shape().neighbours(cell).find(is_free);
            let domino = [cell].into_iter().chain(partner).collect_vec();
            domino.iter().for_each(|&cell| counted[cell] = true);
            dominoes.push(domino);
        }
    }
    dominoes
}

fn any_shaded(cnf: &mut Cnf, cells: &[Cell], shaded: &Grid<Lit>) -> Emitted<Lit> {
    if let [only] = *cells {
        return Ok(shaded[only]);
    }
    let any = cnf.variable()?;
    cells.iter().try_for_each(|&cell| cnf.clause([!shaded[cell], any]))?;
    cnf.implies_any(any, cells.iter().map(|&cell| shaded[cell]))?;
    Ok(any)
}
