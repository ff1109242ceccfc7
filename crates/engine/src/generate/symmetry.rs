//! The symmetries that the places of a puzzle's clues may have.

use itertools::Itertools;
use pencilsat_puzzle::{Cell, Grid, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    pub name: &'static str,
    /// The maps that generate it. Each has a bit for reversing the rows, for reversing the columns, and for swapping the two.
    maps: &'static [u8],
}

impl Symmetry {
    pub const HALF_TURN: Symmetry = Symmetry { name: "half-turn", maps: &[0b011] };

    /// The richer come first.
    pub const ALL: [Symmetry; 8] = [
        Symmetry { name: "full", maps: &[0b001, 0b100] },
        Symmetry { name: "quarter-turn", maps: &[0b101] },
        Symmetry { name: "both-mirrors", maps: &[0b001, 0b010] },
        Symmetry::HALF_TURN,
        Symmetry { name: "left-right", maps: &[0b010] },
        Symmetry { name: "top-bottom", maps: &[0b001] },
        Symmetry { name: "diagonal", maps: &[0b100] },
        Symmetry { name: "anti-diagonal", maps: &[0b111] },
    ];

    pub fn fits(self, shape: Shape) -> bool {
        shape.rows == shape.cols || self.maps.iter().all(|map| map & 0b100 == 0)
    }

    /// The other places of a `grid` that go with this one.
    pub fn images(self, place: Cell, grid: Shape) -> Vec<Cell> {
        let (mut orbit, mut done) = (vec![place], 0);
        while let Some(&Cell { row, col }) = orbit.get(done) {
            for map in self.maps {
                let row = if map & 1 == 0 { row } else { grid.rows - 1 - row };
                let col = if map & 2 == 0 { col } else { grid.cols - 1 - col };
                let image =
                    if map & 4 == 0 { Cell { row, col } } else { Cell { row: col, col: row } };
                orbit.extend((!orbit.contains(&image)).then_some(image));
            }
            done += 1;
        }
        orbit.split_off(1)
    }

    pub fn holds_in(self, has_clue: &Grid<bool>) -> bool {
        let shape = has_clue.shape();
        let is_matched = |(cell, own): (Cell, &bool)| {
            self.images(cell, shape).into_iter().all(|image| has_clue[image] == *own)
        };
        self.fits(shape) && has_clue.iter().all(is_matched)
    }

    /// The richest that some cells have, unless they are so few or so many that it may be chance.
    pub fn of(has_clue: &Grid<bool>) -> Option<Symmetry> {
        let counts = has_clue.values().iter().counts();
        let is_telling =
            [true, false].iter().all(|own| counts.get(own).is_some_and(|&count| count >= 6));
        Symmetry::ALL.into_iter().find(|own| is_telling && own.holds_in(has_clue))
    }
}
