//! If a cell is shaded, its area is a rectangle of a given size.
//!
//! The lowering has a variable for each such rectangle around the cell. The propagator keeps those
//! that still fit, and concludes what they all share.

use std::ops::Range;
use std::rc::Rc;

use itertools::{Itertools, iproduct};
use pencilsat_board::{Cell, Clue, Grid, Shape};
use pencilsat_cnf::Emitted;

use crate::constraints::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::propagation::{Reason, Store, Technique, Watches};
use crate::{Fact, Lowering};

const NONE_FITS: Technique = Technique::new("rectangle-size", "no shaded rectangle fits {name}");
const SHARED: Technique = Technique::new("rectangle-size", "all rectangles that fit {name} agree");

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
            return store.infer(!shaded, &NONE_FITS, |store| Reason::new(obstacles(store)));
        };
        if !store.is_true(shaded) {
            return Ok(());
        }
        let (inside, sides) =
            fitting.fold((first.clone(), first.sides(shape)), |(inside, sides), other| {
                let others = other.sides(shape);
                (
                    inside.intersection(other),
                    std::array::from_fn(|way| sides[way].intersection(&others[way])),
                )
            });
        let beside = sides.iter().flat_map(Rectangle::cells).map(|cell| !Fact::shaded(shape, cell));
        for fact in inside.cells().map(|cell| Fact::shaded(shape, cell)).chain(beside) {
            store.infer(fact, &SHARED, |store| {
                Reason::new(obstacles(store).into_iter().chain([shaded]))
            })?;
        }
        Ok(())
    }
}
