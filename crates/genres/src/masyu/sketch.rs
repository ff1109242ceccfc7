//! A pearl's line, pencilled in over what is known, to see what it runs into.

use std::cell::RefCell;
use std::collections::VecDeque;

use itertools::Itertools;
use pencilsat_puzzle::{Cell, Clue, Direction, Fact, Grid, Store};

use super::{BLACK, WHITE};

/// A line is followed through at most this many cells to see whether it closes.
const MAX_FOLLOWED: usize = 400;

/// Why a pearl cannot go some way.
#[derive(Clone, Copy)]
pub enum Obstacle {
    Edge,
    /// No line can join the two cells.
    Barred(Cell, Cell),
    /// A line leaves this cell sideways.
    Turn(Cell),
    /// It would go straight through this black pearl.
    Black(Cell),
    /// This white pearl would have no turn next to it.
    NoTurn(Cell),
    EarlyLoop,
    /// The line has no way on from this cell.
    Stuck(Cell),
}

#[derive(Clone)]
pub struct Sketch<'a> {
    pub pearls: &'a Grid<Clue>,
    store: &'a Store<'a>,
    /// The links that are pencilled in, and the cells that they touch.
    links: Vec<Fact>,
    pub cells: Vec<Cell>,
    /// The known facts that have been looked at.
    premises: &'a RefCell<Vec<Fact>>,
}

pub fn sideways(way: Direction) -> [Direction; 2] {
    [1, 3].map(|quarters| Direction::ALL[(way as usize + quarters) % 4])
}

impl<'a> Sketch<'a> {
    pub fn new(
        pearls: &'a Grid<Clue>,
        store: &'a Store<'a>,
        premises: &'a RefCell<Vec<Fact>>,
    ) -> Sketch<'a> {
        Sketch { pearls, store, links: Vec::new(), cells: Vec::new(), premises }
    }

    pub fn is_white(&self, cell: Cell) -> bool {
        self.pearls[cell] == Clue::Symbol(WHITE)
    }

    pub fn is_black(&self, cell: Cell) -> bool {
        self.pearls[cell] == Clue::Symbol(BLACK)
    }

    fn link(&self, cell: Cell, way: Direction) -> Fact {
        let shape = self.pearls.shape();
        shape.next(cell, way).map_or(Fact::FALSE, |next| Fact::drawn(shape, cell, next))
    }

    fn is_known(&self, fact: Fact) -> bool {
        let holds = self.store.is_true(fact);
        if holds && self.store.stats.tracing {
            self.premises.borrow_mut().push(fact);
        }
        holds
    }

    pub fn is_drawn(&self, cell: Cell, way: Direction) -> bool {
        self.links.contains(&self.link(cell, way)) || self.is_known(self.link(cell, way))
    }

    pub fn degree(&self, cell: Cell) -> usize {
        Direction::ALL.into_iter().filter(|&way| self.is_drawn(cell, way)).count()
    }

    /// Whether a link is drawn, or still could be.
    pub fn is_possible(&self, cell: Cell, way: Direction) -> bool {
        let Some(next) = self.pearls.shape().next(cell, way) else { return false };
        let is_full = |end: Cell| self.cells.contains(&end) && self.degree(end) >= 2;
        self.is_drawn(cell, way)
            || !(self.is_known(!self.link(cell, way)) || is_full(cell) || is_full(next))
    }

    /// Draws the line that a pearl has in one direction, which for a white one runs both ways. If it `follows`, the
    /// line also goes on through the white pearls that it meets, and must not close early.
    pub fn draw(&mut self, pearl: Cell, way: Direction, follows: bool) -> Result<(), Obstacle> {
        let (shape, back) = (self.pearls.shape(), way.opposite());
        let step = |cell, way| shape.next(cell, way).ok_or(Obstacle::Edge);
        let mut line = VecDeque::from(match self.is_white(pearl) {
            true => [step(pearl, back)?, pearl, step(pearl, way)?],
            false => [pearl, step(pearl, way)?, step(step(pearl, way)?, way)?],
        });
        let goes_on = |end: Cell, way| follows && (self.is_white(end) || self.is_drawn(end, way));
        while let Some(&end) = line.back().filter(|&&end| goes_on(end, way)) {
            line.push_back(shape.next(end, way).ok_or(Obstacle::Turn(end))?);
        }
        while let Some(&end) = line.front().filter(|&&end| goes_on(end, back)) {
            line.push_front(shape.next(end, back).ok_or(Obstacle::Turn(end))?);
        }
        let line = Vec::from(line);
        let (inner, ends) = (&line[1..line.len() - 1], [line[0], line[line.len() - 1]]);
        for &cell in inner {
            if self.is_black(cell) {
                return Err(Obstacle::Black(cell));
            }
            if sideways(way).into_iter().any(|side| self.is_drawn(cell, side)) {
                return Err(Obstacle::Turn(cell));
            }
        }
        if let Some((&a, &b)) =
            line.iter().tuple_windows().find(|&(&a, _)| !self.is_possible(a, way))
        {
            return Err(Obstacle::Barred(a, b));
        }
        let is_straight = |cell: Cell, way| inner.contains(&cell) || self.is_drawn(cell, way);
        let is_stuck = |&(&a, &white, &b): &(&Cell, &Cell, &Cell)| {
            self.is_white(white) && is_straight(a, back) && is_straight(b, way)
        };
        if let Some((_, &white, _)) = line.iter().tuple_windows().find(is_stuck) {
            return Err(Obstacle::NoTurn(white));
        }
        let links = line[..line.len() - 1].iter().map(|&cell| self.link(cell, way)).collect_vec();
        self.links.extend(links);
        self.cells.extend(&line);
        if follows && self.closes_early(ends[0]) { Err(Obstacle::EarlyLoop) } else { Ok(()) }
    }

    /// Draws one link that no pearl is at an end of.
    pub fn join(&mut self, cell: Cell, way: Direction, next: Cell) {
        self.links.push(self.link(cell, way));
        self.cells.extend([cell, next]);
    }

    /// The loose ends of the line through `start`.
    pub fn ends(&self, start: Cell) -> Vec<Cell> {
        let onward = |&(cell, back): &(Cell, Direction)| {
            let way =
                Direction::ALL.into_iter().find(|&way| way != back && self.is_drawn(cell, way))?;
            Some((self.pearls.shape().next(cell, way)?, way.opposite())).filter(|_| cell != start)
        };
        let end = |way: Direction| {
            let first = self.pearls.shape().next(start, way).map(|next| (next, way.opposite()));
            std::iter::successors(first, onward).take(MAX_FOLLOWED).last().map(|(cell, _)| cell)
        };
        let ends =
            Direction::ALL.into_iter().filter(|&way| self.is_drawn(start, way)).filter_map(end);
        ends.chain([start]).filter(|&cell| self.degree(cell) == 1).collect()
    }

    /// Whether the line through `start` is a loop that misses a pearl.
    pub fn closes_early(&self, start: Cell) -> bool {
        let (shape, noted) = (self.pearls.shape(), self.premises.borrow().len());
        let (mut cell, mut back, mut pearls) = (start, None, 0);
        for _ in 0..MAX_FOLLOWED {
            let onward = Direction::ALL
                .into_iter()
                .find(|&way| Some(way) != back && self.is_drawn(cell, way));
            let Some((way, next)) = onward.and_then(|way| Some((way, shape.next(cell, way)?)))
            else {
                break;
            };
            (cell, back, pearls) =
                (next, Some(way.opposite()), pearls + usize::from(!self.pearls[next].is_empty()));
            if cell == start {
                return self
                    .pearls
                    .values()
                    .iter()
                    .filter(|clue| !clue.is_empty())
                    .nth(pearls)
                    .is_some();
            }
        }
        self.premises.borrow_mut().truncate(noted);
        false
    }
}
