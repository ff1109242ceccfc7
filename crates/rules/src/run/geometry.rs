//! The words about the board alone.

use super::clues::ARROWS;
use crate::value::Steps;
use itertools::{Itertools, iproduct};
use pencilsat_board::{Cell, Direction, Shape, Site, Symbol};
use pencilsat_model::expression::Truth;
use std::rc::Rc;

use super::Machine;
use super::lists::Members;
use crate::fault::{Outcome, fail};
use crate::tree::Container;
use crate::value::{Origin, Value};
use crate::words::{Constant, Geometry};

/// Clockwise from up, as [`Direction::ALL`] is.
const DIRECTIONS: [[i64; 2]; 4] = [[-1, 0], [0, 1], [1, 0], [0, -1]];

/// As in Python, a tuple of a row and a column does for a cell.
#[inline]
pub fn within_grid(grid: Shape, value: &Value) -> Option<Cell> {
    let cell = match *value {
        Value::Cell(point) => point.into(),
        Value::Pair(row, col) => Cell { row: row.try_into().ok()?, col: col.try_into().ok()? },
        _ => {
            let [row, col] = value.pair()?.map(|own| usize::try_from(own.int()?).ok());
            Cell { row: row?, col: col? }
        }
    };
    grid.has(cell).then_some(cell)
}

#[inline]
pub fn edge_within(grid: Shape, value: &Value) -> Option<(Cell, Cell)> {
    let (a, b): (Cell, Cell) = match *value {
        Value::Edge(a, b) => (a.into(), b.into()),
        _ => value.pair().and_then(|[a, b]| within_grid(grid, &a).zip(within_grid(grid, &b)))?,
    };
    (a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1 && grid.has(a.max(b))).then_some((a, b))
}

fn edge((a, b): (Cell, Cell)) -> Value {
    Value::Edge(a.into(), b.into())
}

impl Machine<'_> {
    pub(super) fn constant(&mut self, constant: Constant) -> Outcome<Value> {
        let shape = self.shape;
        let (lines, origin): (_, fn() -> Origin) = match constant {
            Constant::Height => return Ok(shape.rows.into()),
            Constant::Width => return Ok(shape.cols.into()),
            Constant::Cells => return self.all_of(Site::Cells, shape.cells().map(Value::from)),
            Constant::Shade => return self.tuple(vec![Value::Bool(false), Value::Bool(true)]),
            Constant::Line => return self.list_of([false, true].map(Value::Bool)),
            Constant::Directions => {
                let ways: Vec<_> = DIRECTIONS
                    .iter()
                    .map(|way| self.tuple(way.map(Value::Int).into()))
                    .try_collect()?;
                return self.list_of(ways);
            }
            Constant::Edges => return self.all_of(Site::Edges, shape.edges().map(edge)),
            Constant::Points => {
                return self.all_of(Site::Points, shape.corners().cells().map(Value::from));
            }
            Constant::Segments => return self.list_of(shape.corners().edges().map(edge)),
            Constant::Borders => {
                let board = self.board;
                return self
                    .list_of(shape.edges().filter(|&(a, b)| board.has_border(a, b)).map(edge));
            }
            Constant::Diagonals => {
                let steps = 0..shape.rows.min(shape.cols);
                let falling = self.list_of(steps.clone().map(|row| Cell { row, col: row }))?;
                let rising =
                    self.list_of(steps.map(|row| Cell { row, col: shape.cols - 1 - row }))?;
                return self.list_of([falling, rising]);
            }
            Constant::Rim => {
                return self
                    .list_of(shape.cells().filter(|&cell| shape.neighbours(cell).count() < 4));
            }
            Constant::Contacts => {
                let later =
                    |a: Cell| shape.touching(a).filter(move |&b| a < b).map(move |b| (a, b));
                return self.list_of(shape.cells().flat_map(later).sorted_unstable().map(edge));
            }
            Constant::Boxes => {
                let high = (1..=shape.cols.isqrt())
                    .rfind(|high| shape.cols.is_multiple_of(*high))
                    .unwrap_or(1);
                let wide = shape.cols / high;
                let own =
                    |(down, right): (usize, usize)| {
                        let cells = iproduct!(0..high, 0..wide);
                        self.list_of(cells.map(|(row, col)| Cell {
                            row: down * high + row,
                            col: right * wide + col,
                        }))
                    };
                let boxes: Vec<_> =
                    iproduct!(0..shape.rows / high, 0..high).map(own).try_collect()?;
                return self.list_of(boxes);
            }
            Constant::Wall => {
                return self.list(
                    Container::List,
                    vec![Value::Bool(false), Value::Bool(true)].into(),
                    Origin::Walls,
                );
            }
            Constant::Counts | Constant::Sizes => {
                let start = u32::from(constant == Constant::Sizes);
                return Ok(Value::Range(Rc::new(Steps {
                    start: start.into(),
                    step: 1,
                    len: (u32::MAX - start) as usize,
                })));
            }
            Constant::Arrows => {
                let ways =
                    self.constant(Constant::Directions).and_then(|ways| self.members(&ways))?;
                let entry = |(arrow, way): (&Symbol, &Value)| {
                    self.tuple(vec![Value::text(arrow.word), way.clone()])
                };
                let entries: Vec<_> = ARROWS.iter().zip(&ways.items).map(entry).try_collect()?;
                return self.collect(Container::Dict, entries.into());
            }
            Constant::Rows => (0..shape.rows, || Origin::Row),
            Constant::Columns => (shape.rows..shape.rows + shape.cols, || Origin::Column),
        };
        let line = |index| {
            self.list(
                Container::List,
                shape.line(index).map(Value::from).collect_vec().into(),
                origin(),
            )
        };
        let lines: Vec<_> = lines.map(line).try_collect()?;
        self.list_of(lines)
    }

    #[inline]
    pub(super) fn as_cell(&self, value: &Value) -> Option<Cell> {
        within_grid(self.shape, value)
    }

    /// A cell is the same value as the point at its top left.
    #[inline]
    pub(super) fn as_point(&self, value: &Value) -> Option<Cell> {
        within_grid(self.shape.corners(), value)
    }

    fn all_of(&mut self, site: Site, items: impl Iterator<Item = Value>) -> Outcome<Value> {
        self.list(Container::List, items.collect_vec().into(), Origin::All(site))
    }

    #[inline]
    pub(super) fn cell(&self, value: &Value) -> Outcome<Cell> {
        match (self.as_cell(value), value) {
            (Some(cell), _) => Ok(cell),
            _ if value.pair().is_some_and(|[a, b]| a.is_number() && b.is_number()) => {
                fail(format!("{} is off the board", self.shown(value)))
            }
            _ if value.container() == Some(Container::Tuple) => fail(format!(
                "expected a cell, but this is {}: make one as in `(c.row + 1, c.col)`",
                self.shown(value)
            )),
            _ => fail(format!("expected a cell, but this is {}", value.kind())),
        }
    }

    pub(super) fn geometry(&mut self, word: Geometry, arguments: &[Value]) -> Outcome<Value> {
        let count = match (word, arguments) {
            (
                Geometry::Stretches | Geometry::Inside | Geometry::Outline | Geometry::Placings,
                _,
            )
            | (_, [Value::Cell(_)]) => 0,
            (Geometry::Rectangles, _) => 2,
            (Geometry::Visible, _) => 1,
            _ => arguments.len(),
        };
        if let Some(chosen) =
            self.with_known(arguments, count, &mut |machine, known| machine.geometry(word, known))
        {
            return chosen;
        }
        let shape = self.shape;
        let cell = match word {
            Geometry::Windows => return self.windows(arguments),
            Geometry::Stretches => return self.stretches(&arguments[0], arguments.get(1)),
            Geometry::Inside | Geometry::Outline => {
                return self.edges_of(&arguments[0], word == Geometry::Inside);
            }
            Geometry::Placings => return self.placings(&arguments[0], &arguments[1]),
            Geometry::Row | Geometry::Column if let Some(point) = self.as_point(&arguments[0]) => {
                point
            }
            _ => self.cell(&arguments[0])?,
        };
        match word {
            Geometry::Row => Ok(cell.row.into()),
            Geometry::Column => Ok(cell.col.into()),
            Geometry::Neighbours => {
                self.few(4, Direction::ALL.into_iter().filter_map(|way| shape.next(cell, way)))
            }
            Geometry::Touching => {
                let around = iproduct!(-1..=1, -1..=1).filter(|&step| step != (0, 0));
                self.few(8, around.filter_map(|(down, right)| shape.step(cell, down, right)))
            }
            Geometry::Ring => {
                let around = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
                self.list_of(around.map(|(down, right)| {
                    shape.step(cell, down, right).map_or(Value::None, Value::from)
                }))
            }
            Geometry::Corners | Geometry::Sides => {
                let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)]
                    .map(|(down, right)| Cell { row: cell.row + down, col: cell.col + right });
                if word == Geometry::Corners {
                    self.list_of([a, b, c, d])
                } else {
                    self.list_of([(a, b), (b, c), (d, c), (a, d)].map(edge))
                }
            }
            Geometry::Rectangles => self.rectangles(cell, &arguments[1], &arguments[2]),
            Geometry::Ray | Geometry::Steps => match self
                .whole(&arguments[1])
                .as_ref()
                .map(|way| way.items.iter().map(Value::int).collect_tuple())
            {
                Ok(Some((Some(0), Some(0)))) => fail("(0, 0) leads nowhere"),
                Ok(Some((Some(down), Some(right)))) if word == Geometry::Steps => {
                    let cells = std::iter::once(cell).chain(self.ray(cell, [down, right]));
                    self.list_of(cells.tuple_windows().map(edge))
                }
                Ok(Some((Some(down), Some(right)))) => {
                    self.few(shape.rows.max(shape.cols), self.ray(cell, [down, right]))
                }
                _ => fail(format!(
                    "expected a step such as (0, 1), but this is {}",
                    arguments[1].kind()
                )),
            },
            _ => self.visible(cell, &arguments[1]),
        }
    }

    fn few(&mut self, most: usize, cells: impl Iterator<Item = Cell>) -> Outcome<Value> {
        let mut items = Vec::with_capacity(most);
        items.extend(cells.map(Value::from));
        self.list(Container::List, items.into(), Origin::Plain)
    }

    fn ray(&self, cell: Cell, way: [i64; 2]) -> impl Iterator<Item = Cell> + use<> {
        let (shape, [down, right]) =
            (self.shape, way.map(|step| step.clamp(i16::MIN.into(), i16::MAX.into()) as isize));
        std::iter::successors(Some(cell), move |&cell| shape.step(cell, down, right)).skip(1)
    }

    fn windows(&mut self, arguments: &[Value]) -> Outcome<Value> {
        let side = |own: &Value| {
            own.int()
                .filter(|&side| side > 0)
                .map(|side| usize::try_from(side).unwrap_or(usize::MAX))
        };
        let Some((height, width)) = side(&arguments[0]).zip(side(&arguments[1])) else {
            return fail("the sides of a window must be numbers from 1 up");
        };
        let mut windows = Vec::new();
        for (top, left) in iproduct!(
            0..self.shape.rows.saturating_sub(height - 1),
            0..self.shape.cols.saturating_sub(width - 1)
        ) {
            windows.push(
                self.few(
                    height * width,
                    iproduct!(top..top + height, left..left + width)
                        .map(|(row, col)| Cell { row, col }),
                )?,
            );
        }
        self.list_of(windows)
    }

    /// The longest straight pieces of some cells: those across and then those down, or those of one `way`.
    fn stretches(&mut self, cells: &Value, way: Option<&Value>) -> Outcome<Value> {
        let axes = match way.map(|way| way.pair().map(|step| step.map(|own| own.int()))) {
            None => 0..2,
            Some(Some([Some(0), Some(1)])) => 0..1,
            Some(Some([Some(1), Some(0)])) => 1..2,
            Some(_) => {
                return fail("the way of a stretch is (0, 1) for across, or (1, 0) for down");
            }
        };
        let list = self.members(cells)?;
        if !list.present.is_empty() {
            return fail("these cells depend on the answer: use `runs` along a line");
        }
        let (mut cells, mut found): (Vec<Cell>, _) =
            (list.items.iter().map(|item| self.cell(item)).try_collect()?, Vec::new());
        self.spend(20 * cells.len())?;
        for axis in axes {
            let place =
                |cell: &Cell| if axis == 0 { (cell.row, cell.col) } else { (cell.col, cell.row) };
            cells.sort_unstable_by_key(place);
            cells.dedup();
            for stretch in cells.chunk_by(|a, b| (place(a).0, place(a).1 + 1) == place(b)) {
                found.push(self.list_of(stretch.iter().copied())?);
            }
        }
        self.list_of(found)
    }

    /// The cells in a straight line from a cell, as far as the first that is not one of `cells`.
    fn visible(&mut self, cell: Cell, cells: &Value) -> Outcome<Value> {
        let (cells, mut members) =
            (self.members(cells).and_then(|list| self.cells(&list))?, Members::with_capacity(16));
        for way in DIRECTIONS {
            let mut is_seen = Truth::TRUE;
            for next in self.ray(cell, way) {
                is_seen = self.expressions.and(is_seen, self.has(&cells, next));
                if is_seen == Truth::FALSE {
                    break;
                }
                members.push(is_seen, next.into());
            }
        }
        self.list(Container::List, members, Origin::Plain)
    }
}
