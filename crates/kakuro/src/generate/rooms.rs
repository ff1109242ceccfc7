//! A staircase of white rectangles, whose sums say next to nothing one by one.
//!
//! ```text
//! . . .
//! . . .
//! . . d . . .      Each room shares its last rows, the doors, with the next.
//! . . d . . .
//!       . . .
//!       . . .
//! ```
//!
//! Cut the staircase after some room. Every column before the cut is a whole run down, and every
//! row but the doors a whole run across. So the cells of the doors before the cut add up to
//!
//! ```text
//! Σ sums down before the cut − Σ sums across that end before the cut.
//! ```
//!
//! To leave no answer, those cells are planted with the highest digits, and a sum across in the
//! first room then passes 1 on to one in the last. The doors now need more than any digits give,
//! while the totals of the whole board still agree. Clause learning cannot add equations up, so it
//! has to go through the fillings of every room on one side of the cut.

use std::ops::Range;

use itertools::Itertools;
use pencilsat_cnf::{Deadline, check_clock};
use pencilsat_puzzle::generator::{Built, Construction, Failure, Parameter, Random, Truth};
use pencilsat_puzzle::{Board, Cell, Grid, Shape};
use rand::prelude::*;

use super::filling::{Filling, WAYS};
use crate::KAKURO;
use crate::board::Way;

/// How often each cell is offered another digit that brings its sums nearer the middle.
const LEVELLING_ROUNDS: usize = 200;

const PARAMETERS: &[Parameter] = &[
    Parameter { name: "rooms", meaning: "rooms in the staircase", range: 2..=100, usual: 4 },
    Parameter {
        name: "doors",
        meaning: "rows that a room shares with the next",
        range: 1..=4,
        usual: 2,
    },
];

pub static ROOMS: Construction = Construction {
    name: "kakuro-rooms",
    genre: &KAKURO,
    description: "A staircase of white rectangles of the given size, each of which shares its last \
        rows with the next. Digits are planted so that each sum is near the middle of its range, \
        where it says least, and the sums are read off them. Each room has the highest digits in \
        the rows that it shares with the next. Every answer must, but only all the sums before them \
        together say so.",
    usual_size: Shape { rows: 4, cols: 3 },
    parameters: PARAMETERS,
    build: |room, values, random, deadline| {
        let staircase = Staircase::new(room, values)?;
        let filling = staircase.filling(0..staircase.rooms - 1, random, deadline)?;
        Ok(Built { board: Board::new(filling.squares()), truth: Truth::Answer(filling.values()) })
    },
};

pub static ROOMS_CHANGED: Construction = Construction {
    name: "kakuro-rooms-changed",
    genre: &KAKURO,
    description: "A staircase of white rectangles of the given size, each of which shares its last \
        rows with the next. Digits are planted so that each sum is near the middle of its range, \
        and the shared rows of the middle room hold the highest digits. A sum across in the first \
        room then passes 1 on to one in the last. Each run can still be filled, and the sums across \
        and down have the same total, but the sums of the first half of the rooms together ask more \
        of those shared rows than any digits give. Clause learning cannot add equations up, and has \
        to go through the fillings of the rooms.",
    usual_size: Shape { rows: 4, cols: 3 },
    parameters: PARAMETERS,
    build: |room, values, random, deadline| {
        Staircase::new(room, values)?.without_answer(random, deadline)
    },
};

struct Staircase {
    room: Shape,
    rooms: usize,
    doors: usize,
}

impl Staircase {
    fn new(room: Shape, values: &[usize]) -> Result<Staircase, Failure> {
        let (rooms, doors) = (values[0], values[1]);
        // A row through a door spans two rooms, and no row may span three.
        if !(2..=4).contains(&room.cols)
            || !(2 * doors..=9).contains(&room.rows)
            || doors > room.cols
        {
            return Err("a room must have 2 to 4 columns and up to 9 rows, with at least one column and two rows for each door".into());
        }
        Ok(Staircase { room, rooms, doors })
    }

    /// The cell of the board that is `cell` of the room with this index.
    fn place(&self, room: usize, cell: Cell) -> Cell {
        Cell {
            row: 1 + room * (self.room.rows - self.doors) + cell.row,
            col: 1 + room * self.room.cols + cell.col,
        }
    }

    /// The cells of the doors at the bottom of a room, each with the highest digit that it can have.
    fn threshold(&self, room: usize) -> impl Iterator<Item = (Cell, u8)> {
        let Shape { rows, cols } = self.room;
        Shape { rows: self.doors, cols }.cells().map(move |Cell { row, col }| {
            (self.place(room, Cell { row: rows - 1 - row, col }), 9 - ((row + col) % cols) as u8)
        })
    }

    /// Digits with sums near the middle, but for the thresholds of the `tight` rooms.
    fn filling(
        &self,
        tight: Range<usize>,
        random: &mut Random,
        deadline: &Deadline,
    ) -> Result<Filling, Failure> {
        let end = self.place(self.rooms - 1, Cell { row: self.room.rows, col: self.room.cols });
        let shape = Shape { rows: end.row, cols: end.col };
        let (mut white, mut fixed) = (Grid::filled(shape, false), Grid::filled(shape, None));
        for (room, cell) in (0..self.rooms).cartesian_product(self.room.cells()) {
            white[self.place(room, cell)] = true;
        }
        tight
            .flat_map(|room| self.threshold(room))
            .for_each(|(cell, digit)| fixed[cell] = Some(digit));
        let mut filling =
            Filling::around(&white, &fixed, random).ok_or("no digits fit these rooms")?;
        let loose =
            shape.cells().filter(|&cell| white[cell] && fixed[cell].is_none()).collect_vec();
        for _ in 0..LEVELLING_ROUNDS {
            check_clock(deadline)?;
            loose.iter().for_each(|&cell| level(&mut filling, cell, random));
        }
        Ok(filling)
    }

    fn without_answer(&self, random: &mut Random, deadline: &Deadline) -> Result<Built, Failure> {
        let middle = self.rooms / 2 - 1;
        let filling = self.filling(middle..middle + 1, random, deadline)?;
        let Shape { rows, cols } = self.room;
        let door = self.place(middle, Cell { row: rows - self.doors, col: cols - 1 });
        let (mut squares, heads) = (filling.squares(), filling.heads(Way::Across));
        let above = heads.iter().filter(|head| head.row < door.row).collect_vec();
        let below =
            heads.iter().rev().filter(|head| head.row >= door.row + self.doors).collect_vec();
        for (heads, step) in [(above, -1), (below, 1)] {
            let changed = heads
                .into_iter()
                .find_map(|&head| filling.change_sum(&mut squares, head, Way::Across, step));
            changed.ok_or("the rooms are too small for a sum to be changed unnoticed")?;
        }

        let before_cut = filling.digits.shape().cells().filter(|cell| cell.col <= door.col);
        let (down, most) = (
            filling.total(before_cut),
            filling.total(self.threshold(middle).map(|(cell, _)| cell)),
        );
        let argument = format!(
            "The sums down of columns 1 to {} add up to {down}, and the sums across of rows 1 to {} to {}. \
             That leaves {} for the cells of those columns below those rows, but they form {} of {cols} \
             different digits, which make at most {most}.",
            door.col + 1,
            door.row,
            down - most - 1,
            most + 1,
            if self.doors == 1 { "1 row".into() } else { format!("{} rows", self.doors) },
        );
        Ok(Built { board: Board::new(squares), truth: Truth::NoAnswer(argument) })
    }
}

/// Offers `cell` a random digit, which it takes unless its sums would stray from 5 for each cell.
/// Sums in the middle leave the most fillings, and about as many for every seed.
fn level(filling: &mut Filling, cell: Cell, random: &mut Random) {
    let excess = |digit: u8| i32::from(digit) - 5;
    let others = WAYS.map(|way| {
        filling
            .rest_of_run(cell, way)
            .filter_map(|mate| filling.digits[mate])
            .map(excess)
            .sum::<i32>()
    });
    let stray = |digit| others.iter().map(|others| (others + excess(digit)).pow(2)).sum::<i32>();
    let offer = random.random_range(1..=9);
    // Without a little slack it would be stuck at once.
    if filling.free(cell).contains(offer)
        && filling.digits[cell].is_some_and(|held| stray(offer) <= stray(held) + 2)
    {
        filling.digits[cell] = Some(offer);
    }
}
