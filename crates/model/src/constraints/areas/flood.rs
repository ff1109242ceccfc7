//! A breadth-first search whose cost depends on what it finds, and not on the board.

use pencilsat_board::{Cell, Grid, Shape};

pub struct Flood {
    /// Each cell's place among those found. It is stale unless that place has the cell.
    places: Grid<u32>,
    cells: Vec<Cell>,
    distances: Vec<usize>,
    /// How many of the cells have had their neighbours looked at.
    done: usize,
}

impl Default for Flood {
    fn default() -> Flood {
        Flood::new(Shape { rows: 0, cols: 0 })
    }
}

impl Flood {
    pub fn new(shape: Shape) -> Flood {
        Flood { places: Grid::filled(shape, 0), cells: Vec::new(), distances: Vec::new(), done: 0 }
    }

    pub fn start(&mut self, cell: Cell) {
        self.start_from([cell]);
    }

    pub fn start_from(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.cells.clear();
        self.distances.clear();
        self.done = 0;
        cells.into_iter().for_each(|cell| self.add(cell, 0));
    }

    /// Goes on from all that has been found, as if that were the start.
    pub fn restart(&mut self) {
        self.distances.fill(0);
        self.done = 0;
    }

    /// Nearest first.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn distances(&self) -> &[usize] {
        &self.distances
    }

    #[inline]
    pub fn place(&self, cell: Cell) -> Option<usize> {
        Some(self.places[cell] as usize).filter(|&place| self.cells.get(place) == Some(&cell))
    }

    /// Whether the last spreading was not stopped.
    pub fn is_complete(&self) -> bool {
        self.done == self.cells.len()
    }

    /// The cells, and those beside them. Some come several times.
    pub fn with_neighbours(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().flat_map(|&cell| self.places.shape().neighbours(cell).chain([cell]))
    }

    /// Spreads up to `steps` from the start, from each cell to those neighbours that it `may_enter`.
    #[inline]
    pub fn spread(&mut self, steps: usize, mut may_enter: impl FnMut(Cell, Cell) -> bool) {
        self.spread_until(steps, |from, to, _| Some(may_enter(from, to)));
    }

    /// Spreads with no limit of steps. `may_enter` also gets the number of cells found so far, and stops
    /// the flood by giving `None`.
    #[inline]
    pub fn spread_while(&mut self, mut may_enter: impl FnMut(Cell, usize) -> Option<bool>) {
        self.spread_until(usize::MAX, |_, to, found| may_enter(to, found));
    }

    #[inline]
    pub fn spread_until(
        &mut self,
        steps: usize,
        mut may_enter: impl FnMut(Cell, Cell, usize) -> Option<bool>,
    ) {
        while let Some(&from) = self.cells.get(self.done) {
            let distance = self.distances[self.done];
            for to in self.places.shape().neighbours(from).filter(|_| distance < steps) {
                match self
                    .place(to)
                    .map_or_else(|| may_enter(from, to, self.cells.len()), |_| Some(false))
                {
                    Some(true) => self.add(to, distance + 1),
                    Some(false) => {}
                    None => return,
                }
            }
            self.done += 1;
        }
    }

    #[inline]
    fn add(&mut self, cell: Cell, distance: usize) {
        self.places[cell] = self.cells.len() as u32;
        self.cells.push(cell);
        self.distances.push(distance);
    }
}
