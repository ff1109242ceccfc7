//! An answer with a clue on each island, and the small changes that lead to another.

use itertools::Itertools;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Cell, Clue, Grid, SHADED, Shape, UNSHADED, Value};
use rand::prelude::*;

/// The sea is connected and has no pool.
#[derive(Clone)]
pub struct Map {
    land: Grid<bool>,
    pub islands: Vec<Isle>,
}

#[derive(Clone, Copy)]
pub struct Isle {
    pub clue: Cell,
    pub size: usize,
}

impl Map {
    /// Finds the islands, unless the sea is in pieces. Each keeps one of the `earlier` clues that
    /// lie on it, or else gets one at random.
    pub fn survey(land: Grid<bool>, earlier: &[Isle], random: &mut Random) -> Option<Map> {
        let shape = land.shape();
        let (mut seen, mut had_clue) = (Grid::filled(shape, false), Grid::filled(shape, false));
        earlier.iter().for_each(|island| had_clue[island.clue] = true);
        let (mut islands, mut area, mut seas) = (Vec::new(), Vec::new(), 0..1);
        for start in shape.cells() {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            area.clear();
            area.push(start);
            let mut done = 0;
            while let Some(&cell) = area.get(done) {
                done += 1;
                let alike = shape.neighbours(cell).filter(|&next| land[next] == land[start]);
                area.extend(alike.filter(|&next| !std::mem::replace(&mut seen[next], true)));
            }
            if land[start] {
                let kept = area.iter().find(|&&cell| had_clue[cell]);
                islands
                    .push(Isle { clue: *kept.or_else(|| area.choose(random))?, size: area.len() });
            } else {
                seas.next()?;
            }
        }
        Some(Map { land, islands })
    }

    pub fn shape(&self) -> Shape {
        self.land.shape()
    }

    pub fn clues(&self) -> Grid<Clue> {
        let mut clues = Grid::filled(self.land.shape(), Clue::Empty);
        self.islands.iter().for_each(|island| clues[island.clue] = island.size.into());
        clues
    }

    pub fn values(&self) -> Vec<Value> {
        shading(&self.land)
    }

    /// The map with the clue of the island at `cell` in that cell.
    pub fn with_clue_moved(&self, cell: Cell) -> Option<Map> {
        let cells = island(&self.land, cell, usize::MAX);
        let index = self
            .islands
            .iter()
            .position(|island| island.clue != cell && cells.contains(&island.clue))?;
        let mut moved = self.clone();
        moved.islands[index].clue = cell;
        Some(moved)
    }

    /// The map with `cell` turned from sea to land or back, and up to two more cells close by.
    pub fn with_shore_moved(&self, cell: Cell, random: &mut Random) -> Option<Map> {
        let shape = self.land.shape();
        let mut turned = vec![cell];
        for _ in 0..random.random_range(0..3) {
            let last = turned[turned.len() - 1];
            turned.push(shape.step(
                last,
                random.random_range(-1..=1i32) as isize,
                random.random_range(-1..=1i32) as isize,
            )?);
        }
        let mut land = self.land.clone();
        turned.iter().for_each(|&cell| land[cell] = !self.land[cell]);
        if turned.iter().any(|&cell| !land[cell] && would_pool(&land, cell)) {
            return None;
        }
        Map::survey(land, &self.islands, random)
    }
}

/// The land as a puzzle's answer.
pub fn shading(land: &Grid<bool>) -> Vec<Value> {
    land.values().iter().map(|&land| if land { UNSHADED } else { SHADED }).collect()
}

/// Whether sea in `cell` is the fourth of a 2x2 block.
pub fn would_pool(land: &Grid<bool>, cell: Cell) -> bool {
    let is_sea =
        |down, right| land.shape().step(cell, down, right).is_some_and(|other| !land[other]);
    let mut corners = [-1, 1].into_iter().cartesian_product([-1, 1]);
    corners.any(|(down, right)| is_sea(down, 0) && is_sea(0, right) && is_sea(down, right))
}

/// The land that is joined to `start`, or at least `enough` cells of it.
pub fn island(land: &Grid<bool>, start: Cell, enough: usize) -> Vec<Cell> {
    let (mut cells, mut done) = (if land[start] { vec![start] } else { Vec::new() }, 0);
    while done < cells.len() && cells.len() < enough {
        for next in land.shape().neighbours(cells[done]) {
            if land[next] && !cells.contains(&next) {
                cells.push(next);
            }
        }
        done += 1;
    }
    cells
}
