//! Making Heyawake: a shading, and then rooms, by cutting rectangles in two wherever no unshaded run comes to cross two
//! borders. Each room has its number, for the engine to thin out.
//!
//! A draft is revised by shading a few cells anew, or by joining two rooms and cutting them again.

use itertools::{Itertools, iproduct};
use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{AnyDraft, Draft, Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Cell, Clue, Direction, Grid, Regions, Shape, Value};
use rand::prelude::*;

use super::HEYAWAKE;
use crate::shared::drafts::{mistype, shade_sparsely};

/// A room is cut no further once it is down to one of these areas, each as often as it should come up.
const AREAS: [usize; 10] = [3, 4, 4, 6, 6, 6, 8, 9, 10, 12];

pub static GENERATOR: Generator = Generator {
    genre: &HEYAWAKE,
    usual_size: Shape { rows: 10, cols: 10 },
    usual_level: Level::Intermediate,
    guessing: Guessing::Common,
    start: |shape, random, deadline| {
        check_clock(deadline)?;
        let whole = Room { first: shape.cell(0), last: shape.cell(shape.area() - 1) };
        let blank = Grid::filled(shape, false);
        let mut plan =
            Plan { shaded: blank.clone(), room_of: Grid::filled(shape, whole), is_bare: blank };
        shade_sparsely(&mut plan.shaded, shape.cells().collect(), random);
        plan.divide(whole, random);
        Ok(Box::new(plan))
    },
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Room {
    first: Cell,
    last: Cell,
}

impl Room {
    fn cells(self) -> impl Iterator<Item = Cell> {
        iproduct!(self.first.row..=self.last.row, self.first.col..=self.last.col)
            .map(|(row, col)| Cell { row, col })
    }

    fn area(self) -> usize {
        (self.last.row + 1 - self.first.row) * (self.last.col + 1 - self.first.col)
    }

    /// Each way to cut it in two, with the direction from the first half to the second.
    fn cuts(self) -> impl Iterator<Item = ([Room; 2], Direction)> {
        let Room { first, last } = self;
        let halves = move |end, start| [Room { first, last: end }, Room { first: start, last }];
        let across = (first.row..last.row).map(move |row| {
            (halves(Cell { row, ..last }, Cell { row: row + 1, ..first }), Direction::Down)
        });
        across.chain((first.col..last.col).map(move |col| {
            (halves(Cell { col, ..last }, Cell { col: col + 1, ..first }), Direction::Right)
        }))
    }
}

#[derive(Clone)]
struct Plan {
    shaded: Grid<bool>,
    room_of: Grid<Room>,
    /// The first cells of the rooms whose number is left out.
    is_bare: Grid<bool>,
}

impl Plan {
    /// How many borders the unshaded run through a cell crosses.
    fn borders(&self, cell: Cell, way: Direction) -> usize {
        let borders = |way| {
            let line =
                std::iter::successors(Some(cell), |&cell| self.shaded.shape().next(cell, way));
            line.take_while(|&cell| !self.shaded[cell])
                .map(|cell| self.room_of[cell])
                .dedup()
                .skip(1)
                .count()
        };
        borders(way) + borders(way.opposite())
    }

    fn build(&mut self, room: Room) {
        room.cells().for_each(|cell| self.room_of[cell] = room);
    }

    fn divide(&mut self, room: Room, random: &mut Random) {
        let is_allowed = |&([half, other], way): &([Room; 2], Direction)| {
            let edge =
                half.cells().filter_map(|cell| Some((cell, self.shaded.shape().next(cell, way)?)));
            let mut crossing = edge.filter(|&(_, next)| {
                other.first.row <= next.row && other.first.col <= next.col && !self.shaded[next]
            });
            half.area().min(other.area()) > 1
                && crossing.all(|(cell, _)| self.borders(cell, way) == 0)
        };
        let is_large = room.area() > AREAS[random.random_range(0..AREAS.len())];
        let cuts = room.cuts().filter(|cut| is_large && is_allowed(cut)).collect_vec();
        // Of a few cuts, the one that leaves the squarest halves.
        let length =
            |Room { first, last }: Room| (last.row - first.row).abs_diff(last.col - first.col);
        let Some(&(halves, _)) =
            cuts.choose_multiple(random, 2).min_by_key(|([a, b], _)| length(*a) + length(*b))
        else {
            return;
        };
        halves.into_iter().for_each(|half| self.build(half));
        halves.into_iter().for_each(|half| self.divide(half, random));
    }

    /// The room at `cell`, joined to a neighbour with which it forms a rectangle.
    fn widened(&self, cell: Cell, random: &mut Random) -> Room {
        let own = self.room_of[cell];
        let beside = [own.first, own.last]
            .into_iter()
            .flat_map(|corner| self.shaded.shape().neighbours(corner));
        let joined = beside
            .map(|next| self.room_of[next])
            .filter(|&other| other != own)
            .filter_map(|other| {
                let (a, b) = if own.first < other.first { (own, other) } else { (other, own) };
                let fits = (a.first.row, a.last.row) == (b.first.row, b.last.row)
                    || (a.first.col, a.last.col) == (b.first.col, b.last.col);
                fits.then_some(Room { first: a.first, last: b.last })
            });
        joined.collect_vec().choose(random).copied().unwrap_or(own)
    }
}

impl Draft for Plan {
    fn board(&self) -> Board {
        let numbers = Grid::from_fn(self.shaded.shape(), |cell| match self.room_of[cell] {
            room if room.first == cell && !self.is_bare[cell] => {
                room.cells().filter(|&own| self.shaded[own]).count().into()
            }
            _ => Clue::Empty,
        });
        Board {
            regions: Some(Regions::new(&self.room_of.map(|&room| Some(room)), false)),
            ..Board::new(numbers)
        }
    }

    fn answer(&self) -> Vec<Value> {
        self.shaded.values().iter().map(|&shaded| shaded.into()).collect()
    }

    fn revised(&self, near: Cell, random: &mut Random) -> Option<AnyDraft> {
        let (mut plan, shape) = (self.clone(), self.shaded.shape());
        let room = if random.random() { self.widened(near, random) } else { self.room_of[near] };
        plan.build(room);
        if random.random() {
            let around = |steps: isize| {
                iproduct!(-steps..=steps, -steps..=steps)
                    .filter_map(move |(down, right)| shape.step(near, down, right))
            };
            around(1).for_each(|cell| plan.shaded[cell] = false);
            shade_sparsely(&mut plan.shaded, around(2).collect(), random);
            if iproduct!(around(1), [Direction::Right, Direction::Down])
                .any(|(cell, way)| plan.borders(cell, way) > 1)
            {
                return None;
            }
        }
        plan.divide(room, random);
        (plan.shaded != self.shaded || plan.room_of != self.room_of).then(|| Box::new(plan) as _)
    }

    fn spare_clues(&self, random: &mut Random) -> Vec<Cell> {
        let mut cells = self.board().clues().map(|(cell, _)| cell).collect_vec();
        cells.shuffle(random);
        cells
    }

    fn without(&self, cell: Cell) -> Option<AnyDraft> {
        let mut thinner = self.clone();
        thinner.is_bare[cell] = true;
        Some(Box::new(thinner))
    }

    fn with_wrong_clue(&self, random: &mut Random) -> Option<(Board, String)> {
        let board = self.board();
        let (wrong, change) = mistype(&board.cells, 1, 0..=board.shape().area(), random)?;
        Some((Board { cells: wrong.cells, ..board }, change))
    }
}
