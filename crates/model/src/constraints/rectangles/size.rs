//! If a cell is shaded, its area is a rectangle of a given size.
//!
//! The lowering has a variable for each such rectangle around the cell. The propagator keeps those
//! that still fit, and concludes what they all share.

use std::ops::Range;
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use pencilsat_board::{Cell, Clue, Grid, Shape};
use pencilsat_cnf::Emitted;

use crate::constraints::Strategy;
use crate::constraints::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::kernel::{Reason, Store, Technique, Watches};
use crate::tuning;
use crate::{Fact, Lowering, words};

const ONLY_ONE: Technique = Technique::basic("only-rectangle").in_place(1);
const NONE_FITS: Technique = Technique::intermediate("no-rectangle");
const SHARED: Technique = Technique::intermediate("shared-rectangles").in_place(1);

/// A sentence lists at most this many rectangles, and counts any more.
const MAX_LISTED: usize = 4;

/// A larger size has too many rectangles to look through at each change.
const MAX_PROPAGATED: usize = 40;

pub struct RectangleSize {
    /// A rectangle holds no other number.
    clues: Rc<Grid<Clue>>,
    cell: Cell,
    size: usize,
    /// For the propagator.
    listed: Vec<Rectangle>,
}

#[derive(Clone)]
struct Rectangle {
    rows: Range<usize>,
    cols: Range<usize>,
}

impl Rectangle {
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        iproduct!(self.rows.clone(), self.cols.clone()).map(|(row, col)| Cell { row, col })
    }

    /// The cells above, below, left and right of it. A side at the edge of the board has none.
    fn sides(&self, shape: Shape) -> [Rectangle; 4] {
        let Rectangle { rows, cols } = self;
        let before = |range: &Range<usize>| range.start.saturating_sub(1)..range.start;
        let after = |range: &Range<usize>, limit: usize| range.end..limit.min(range.end + 1);
        [
            Rectangle { rows: before(rows), cols: cols.clone() },
            Rectangle { rows: after(rows, shape.rows), cols: cols.clone() },
            Rectangle { rows: rows.clone(), cols: before(cols) },
            Rectangle { rows: rows.clone(), cols: after(cols, shape.cols) },
        ]
    }

    fn intersection(&self, other: &Rectangle) -> Rectangle {
        let both = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Rectangle { rows: both(&self.rows, &other.rows), cols: both(&self.cols, &other.cols) }
    }

    /// That it is shaded, and that what lies beside it is not.
    fn facts(&self, shape: Shape) -> impl Iterator<Item = Fact> + use<> {
        let beside = self.sides(shape).into_iter().flat_map(|side| side.cells());
        self.cells()
            .map(move |cell| Fact::shaded(shape, cell))
            .chain(beside.map(move |cell| !Fact::shaded(shape, cell)))
    }
}

impl std::fmt::Display for Rectangle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let first = Cell { row: self.rows.start, col: self.cols.start };
        write!(f, "from {first} to {}", Cell { row: self.rows.end - 1, col: self.cols.end - 1 })
    }
}

impl RectangleSize {
    pub fn new(clues: Rc<Grid<Clue>>, cell: Cell, size: usize) -> RectangleSize {
        RectangleSize { clues, cell, size, listed: Vec::new() }
    }

    /// All rectangles of the size around the cell, whatever they hold.
    fn placements(&self) -> impl Iterator<Item = Rectangle> + use<> {
        let (shape, Cell { row, col }, size) = (self.clues.shape(), self.cell, self.size);
        // The ranges of a given length that hold one position and end within a limit.
        let spans = |length: usize, holding: usize, limit: usize| {
            let starts = (holding + 1).saturating_sub(length)
                ..(holding + 1).min((limit + 1).saturating_sub(length));
            starts.map(move |start| start..start + length)
        };
        let heights = (1..=size.min(shape.rows)).filter(move |&height| size.is_multiple_of(height));
        let spans = heights.flat_map(move |height| {
            iproduct!(spans(height, row, shape.rows), spans(size / height, col, shape.cols))
        });
        spans.map(|(rows, cols)| Rectangle { rows, cols })
    }

    fn holds_no_other_number(&self, rectangle: &Rectangle) -> bool {
        rectangle.cells().all(|cell| self.clues[cell].allows(self.size))
    }
}

impl Lower for RectangleSize {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let (shape, mut choices) = (self.clues.shape(), Vec::new());
        for rectangle in self.placements() {
            to.cnf.check_clock()?;
            if self.holds_no_other_number(&rectangle)
                && rectangle.facts(shape).all(|fact| to.candidates.permits(fact))
            {
                let (clue, Rectangle { rows, cols }) = (self.cell, &rectangle);
                let first = Cell { row: rows.start, col: cols.start };
                let last = Cell { row: rows.end - 1, col: cols.end - 1 };
                let chosen = to.cnf.variable(format_args!(
                    "rectangle({first},{last},{clue}): the area of {clue} is shaded from {first} to {last}"
                ))?;
                choices.push(chosen);
                rectangle.facts(shape).try_for_each(|fact| to.clause([!chosen, to.lit(fact)]))?;
            }
        }
        let shaded = to.lit(Fact::shaded(shape, self.cell));
        to.cnf.implies_any(shaded, choices)
    }
}

impl Propagate for RectangleSize {
    fn strategy(&self) -> Strategy {
        Strategy::Decompose { after: tuning::PATIENCE_WITH_SHAPES }
    }

    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        if self.size <= MAX_PROPAGATED {
            let shape = self.clues.shape();
            self.listed = self
                .placements()
                .filter(|rectangle| self.holds_no_other_number(rectangle))
                .collect();
            let slots = self
                .listed
                .iter()
                .flat_map(|rectangle| rectangle.facts(shape))
                .filter_map(Fact::slot);
            store.spend(20 * self.size * self.placements().count());
            watches.part(slots.sorted_unstable().dedup());
        }
    }

    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        let shape = self.clues.shape();
        let shaded = Fact::shaded(shape, self.cell);
        if store.is_false(shaded) {
            return Ok(());
        }
        let obstacle = |store: &Store, rectangle: &Rectangle| {
            rectangle.facts(shape).find(|&fact| store.is_false(fact))
        };
        let obstacles = |store: &Store| {
            self.listed
                .iter()
                .filter_map(|rectangle| Some(!obstacle(store, rectangle)?))
                .collect_vec()
        };
        store.spend(self.listed.len() * (6 + self.size));
        let mut fitting =
            self.listed.iter().filter(|rectangle| obstacle(store, rectangle).is_none());
        let Some(first) = fitting.next() else {
            drop(fitting);
            return store.infer(!shaded, &NONE_FITS, |store| {
                let (size, name) = (words::count(self.size, "cells"), store.name());
                Reason::new(
                    obstacles(store),
                    format!("no shaded rectangle of {size} fits round {name}"),
                )
            });
        };
        if !store.is_true(shaded) {
            return Ok(());
        }
        let mut count = 1;
        let (inside, sides) =
            fitting.fold((first.clone(), first.sides(shape)), |(inside, sides), other| {
                count += 1;
                let others = other.sides(shape);
                (
                    inside.intersection(other),
                    std::array::from_fn(|way| sides[way].intersection(&others[way])),
                )
            });
        let beside = sides.iter().flat_map(Rectangle::cells).map(|cell| !Fact::shaded(shape, cell));
        let reason = |store: &Store| {
            let fitting =
                self.listed.iter().filter(|rectangle| obstacle(store, rectangle).is_none());
            let text = match count {
                _ if self.size == 1 => "is a rectangle of one cell".into(),
                ..=MAX_LISTED => format!("can only be the rectangle {}", words::or(fitting)),
                _ => format!(
                    "is one of {count} rectangles that still fit, and they all agree about a few cells"
                ),
            };
            let text = format!("the shaded area of {} {text}", store.name());
            Reason::new(obstacles(store).into_iter().chain([shaded]), text)
        };
        let facts = inside.cells().map(|cell| Fact::shaded(shape, cell)).chain(beside);
        store.infer_all(facts, if count == 1 { &ONLY_ONE } else { &SHARED }, reason).map(drop)
    }
}
