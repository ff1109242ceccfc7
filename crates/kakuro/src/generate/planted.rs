//! Boards of any size with scattered black cells, read off a random answer. Most have many others.

use itertools::Itertools;
use pencilsat_cnf::{Deadline, Emitted, check_clock};
use pencilsat_puzzle::generator::{Built, Construction, Parameter, Random, Truth, branch};
use pencilsat_puzzle::{Board, Clue, Grid, Shape};
use rand::prelude::*;

use super::filling::Filling;
use crate::KAKURO;
use crate::board::Way;

const WHITE: f64 = 0.75;
const WITHOUT_SUM: f64 = 0.04;

pub static PLANTED: Construction = Construction {
    name: "kakuro-planted",
    genre: &KAKURO,
    description: "A quarter of the cells are black, at random, and the others get random digits \
        that favour the lowest and the highest. The sums are read off those digits, and one in 25 \
        is left out. Most boards have many answers.",
    usual_size: Shape { rows: 20, cols: 20 },
    parameters: &[Parameter {
        name: "givens",
        meaning: "percent of the digits that are given",
        range: 0..=100,
        usual: 0,
    }],
    build: |shape, values, random, deadline| {
        branch(random, shape, values.iter().copied());
        Ok(planted(shape, values[0] as f64 / 100.0, random, deadline)?)
    },
};

/// Each white cell has a given digit with the chance `givens`.
pub fn planted(
    shape: Shape,
    givens: f64,
    random: &mut Random,
    deadline: &Deadline,
) -> Emitted<Built> {
    let mut filling = Filling { digits: Grid::filled(shape, None) };
    for cell in shape.cells().filter(|cell| cell.row.min(cell.col) > 0) {
        check_clock(deadline)?;
        let free = filling.free(cell).iter().collect_vec();
        // Extreme digits make sums that say more, as setters' do.
        let choices = [free.first(), free.last(), free.choose(random)];
        let digit = choices.choose(random).copied().flatten().copied();
        filling.digits[cell] = digit.filter(|_| random.random_bool(WHITE));
    }
    let squares = Grid::from_fn(shape, |cell| {
        let mut sum = |way| {
            let sum = filling.total(filling.beyond(cell, way, 1));
            (sum > 0 && !random.random_bool(WITHOUT_SUM)).then_some(sum)
        };
        match filling.digits[cell] {
            None => Clue::Black { down: sum(Way::Down), across: sum(Way::Across) },
            Some(digit) if random.random_bool(givens) => Clue::Number(digit.into()),
            Some(_) => Clue::Empty,
        }
    });
    Ok(Built { board: Board::new(squares), truth: Truth::Answer(filling.values()) })
}
