//! All that a puzzle states.

use std::ops::Index;

use crate::{Cell, Clue, Direction, Grid, Layer, Regions, Shape};

/// All that a puzzle states. Indexing it with a [`Cell`] gives that cell's [`Clue`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    #[doc(hidden)]
    pub cells: Grid<Clue>,
    #[doc(hidden)]
    pub regions: Option<Regions>,
    #[doc(hidden)]
    pub margins: Option<Margins>,
    /// Digits that are filled in already, in a genre whose cells hold other clues.
    #[doc(hidden)]
    pub givens: Option<Grid<Clue>>,
    /// A number that belongs to the whole board, such as a target.
    #[doc(hidden)]
    pub parameter: Option<u128>,
    #[doc(hidden)]
    pub layers: Vec<Layer>,
}

/// The clues outside the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Margins {
    /// To the left of each row, from left to right.
    pub rows: Vec<Vec<Clue>>,
    /// Above each column, from top to bottom.
    pub columns: Vec<Vec<Clue>>,
    /// To the right of the rows and below the columns, if the genre has clues there.
    pub opposite: Option<Box<Margins>>,
}

impl Margins {
    pub fn new(rows: Vec<Vec<Clue>>, columns: Vec<Vec<Clue>>) -> Margins {
        Margins { rows, columns, opposite: None }
    }

    /// What each line has on one side of the board.
    pub fn side(&self, side: Direction) -> &[Vec<Clue>] {
        match side {
            Direction::Up => &self.columns,
            Direction::Left => &self.rows,
            _ => self.opposite.as_ref().map_or(&[], |far| far.side(side.opposite())),
        }
    }

    /// The side must be one that has clues.
    pub fn side_mut(&mut self, side: Direction) -> &mut [Vec<Clue>] {
        match side {
            Direction::Up => &mut self.columns,
            Direction::Left => &mut self.rows,
            _ => self.opposite.as_mut().map_or(&mut [], |far| far.side_mut(side.opposite())),
        }
    }

    /// From the top, the bottom, the left and the right, or from only the top and the left.
    pub fn of_sides(sides: Vec<Vec<Vec<Clue>>>) -> Margins {
        match <[_; 4]>::try_from(sides) {
            Ok([top, bottom, left, right]) => Margins {
                opposite: Some(Box::new(Margins::new(right, bottom))),
                ..Margins::new(left, top)
            },
            Err(mut two) => Margins::new(two.swap_remove(1), two.swap_remove(0)),
        }
    }

    /// The sides in that order, of which there are 2 or 4.
    pub fn sides(count: usize) -> &'static [Direction] {
        use Direction::{Down, Left, Right, Up};
        if count == 4 { &[Up, Down, Left, Right] } else { &[Up, Left] }
    }
}

/// Where one clue stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClueAt {
    Cell(Cell),
    /// One of the two sums of a black cell.
    Down(Cell),
    Across(Cell),
    Given(Cell),
    /// All that the margin has for this line.
    Row(usize),
    Column(usize),
}

impl ClueAt {
    /// The cell that it stands in or, for a margin, beside.
    pub fn cell(self) -> Cell {
        match self {
            ClueAt::Cell(cell)
            | ClueAt::Down(cell)
            | ClueAt::Across(cell)
            | ClueAt::Given(cell) => cell,
            ClueAt::Row(row) => Cell { row, col: 0 },
            ClueAt::Column(col) => Cell { row: 0, col },
        }
    }
}

impl Board {
    /// A board with nothing but the clues in its cells.
    #[doc(hidden)]
    pub fn new(cells: Grid<Clue>) -> Board {
        Board {
            cells,
            regions: None,
            margins: None,
            givens: None,
            parameter: None,
            layers: Vec::new(),
        }
    }

    /// Its rows and columns, without the margins.
    pub fn shape(&self) -> Shape {
        self.cells.shape()
    }

    /// Each cell that is not empty, in reading order, with its clue.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, Clue)> {
        self.cells.iter().map(|(cell, &clue)| (cell, clue)).filter(|&(_, clue)| !clue.is_empty())
    }

    /// The cells of each region, in reading order. There are none unless the genre has regions.
    pub fn regions(&self) -> &[Vec<Cell>] {
        self.regions.as_ref().map_or(&[], |regions| &regions.cells)
    }

    /// The position of a cell's region among the [regions](Board::regions).
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        self.regions.as_ref()?.of[cell]
    }

    /// Whether a border parts two neighbours. One may also lie inside a region.
    #[doc(hidden)]
    #[inline]
    pub fn has_border(&self, a: Cell, b: Cell) -> bool {
        self.regions.as_ref().is_some_and(|regions| regions.has_border(a, b))
    }

    /// What the margin has beside a row. It is nothing unless the genre has margins.
    pub fn row_clues(&self, row: usize) -> &[Clue] {
        self.margins.as_ref().map_or(&[], |margins| &margins.rows[row])
    }

    /// What the margin has above a column.
    pub fn column_clues(&self, col: usize) -> &[Clue] {
        self.margins.as_ref().map_or(&[], |margins| &margins.columns[col])
    }

    /// The same for a line, by its place among the [lines](Shape::lines).
    #[doc(hidden)]
    pub fn line_clues(&self, index: usize) -> &[Clue] {
        index
            .checked_sub(self.shape().rows)
            .map_or_else(|| self.row_clues(index), |col| self.column_clues(col))
    }

    /// Each clue that says something, with a few words for it: those in the cells in reading order,
    /// then the givens, then the margins.
    #[doc(hidden)]
    pub fn erasable_clues(&self) -> Vec<(ClueAt, String)> {
        let mut found = Vec::new();
        for (cell, clue) in self.clues() {
            match clue {
                Clue::Number(_) | Clue::Symbol(_) => {
                    found.push((ClueAt::Cell(cell), clue.to_string()))
                }
                Clue::Black { down, across } => {
                    found.extend(down.map(|sum| (ClueAt::Down(cell), format!("{sum} down"))));
                    found.extend(across.map(|sum| (ClueAt::Across(cell), format!("{sum} across"))));
                }
                _ => {}
            }
        }
        let givens =
            self.givens.iter().flat_map(Grid::iter).filter(|(_, given)| **given != Clue::Empty);
        found.extend(givens.map(|(cell, given)| (ClueAt::Given(cell), format!("given {given}"))));
        let Shape { rows, cols } = self.shape();
        let beside = (0..rows)
            .map(|row| (ClueAt::Row(row), self.row_clues(row), format!("for row {}", row + 1)));
        let above = (0..cols).map(|col| {
            (ClueAt::Column(col), self.column_clues(col), format!("for column {}", col + 1))
        });
        for (at, clues, line) in beside.chain(above).filter(|(_, clues, _)| !clues.is_empty()) {
            let words: Vec<String> = clues.iter().map(Clue::to_string).collect();
            found.push((at, format!("{} {line}", words.join(" "))));
        }
        found
    }

    /// What stands there. Of a margin with several clues, it is the first.
    #[doc(hidden)]
    pub fn get(&self, at: ClueAt) -> Clue {
        let sum = |sum: Option<u32>| sum.map(|sum| Clue::Number(sum.into()));
        let clue = match (at, self.cells[at.cell()]) {
            (ClueAt::Cell(_), clue) => Some(clue),
            (ClueAt::Down(_), Clue::Black { down, .. }) => sum(down),
            (ClueAt::Across(_), Clue::Black { across, .. }) => sum(across),
            (ClueAt::Given(cell), _) => self.givens.as_ref().map(|givens| givens[cell]),
            (ClueAt::Row(row), _) => self.row_clues(row).first().copied(),
            (ClueAt::Column(col), _) => self.column_clues(col).first().copied(),
            _ => None,
        };
        clue.unwrap_or(Clue::Empty)
    }

    /// All that stands there, which only in a margin can be several clues.
    #[doc(hidden)]
    pub fn all_at(&self, at: ClueAt) -> Vec<Clue> {
        match at {
            ClueAt::Row(row) => self.row_clues(row).into(),
            ClueAt::Column(col) => self.column_clues(col).into(),
            _ => Vec::from_iter(Some(self.get(at)).filter(|clue| !clue.is_empty())),
        }
    }

    /// Makes one place as it is on another board of this shape.
    #[doc(hidden)]
    pub fn copy(&mut self, at: ClueAt, from: &Board) {
        match (at, &mut self.margins) {
            (ClueAt::Row(row), Some(margins)) => margins.rows[row] = from.all_at(at),
            (ClueAt::Column(col), Some(margins)) => margins.columns[col] = from.all_at(at),
            _ => self.set(at, from.get(at)),
        }
    }

    /// Writes a clue. Anywhere but in a cell, one that is no number takes away what was there.
    #[doc(hidden)]
    pub fn set(&mut self, at: ClueAt, clue: Clue) {
        let number = Some(clue).filter(|clue| clue.number().is_some());
        let sum = clue.number().and_then(|sum| u32::try_from(sum).ok());
        match (at, &mut self.cells[at.cell()], &mut self.givens, &mut self.margins) {
            (ClueAt::Cell(_), own, ..) => *own = clue,
            (ClueAt::Down(_), Clue::Black { down, .. }, ..) => *down = sum,
            (ClueAt::Across(_), Clue::Black { across, .. }, ..) => *across = sum,
            (ClueAt::Given(cell), _, Some(givens), _) => {
                givens[cell] = number.unwrap_or(Clue::Empty)
            }
            (ClueAt::Row(row), .., Some(margins)) => margins.rows[row] = Vec::from_iter(number),
            (ClueAt::Column(col), .., Some(margins)) => {
                margins.columns[col] = Vec::from_iter(number)
            }
            _ => {}
        }
    }
}

impl Index<Cell> for Board {
    type Output = Clue;

    fn index(&self, cell: Cell) -> &Clue {
        &self.cells[cell]
    }
}
