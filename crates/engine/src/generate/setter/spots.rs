//! The places of a board at which a clue may stand, in whichever layer.

use itertools::Itertools;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::read::GIVENS;
use pencilsat_puzzle::{
    Board, Cell, Clue, ClueLayer, Direction, Genre, Grid, Layer, Margins, Place, RuleFile, Shape,
    Site,
};
use rand::prelude::*;

use crate::generate::Symmetry;

/// Numbers further than this above the least are seldom drawn at random.
const COMMON_NUMBERS: u64 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum At {
    /// A cell or a point.
    Grid(Cell),
    Edge(Cell, Cell),
    /// A side, by its place in [`Direction::ALL`], and a line.
    Margin(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub layer: usize,
    pub at: At,
}

pub struct Spots {
    pub shape: Shape,
    /// Those that are not paths, each with the clues that it may have.
    pub layers: Vec<(ClueLayer, Vec<Clue>)>,
    pub paths: Vec<ClueLayer>,
    genre: &'static Genre,
    parameter: Option<u128>,
}

impl Spots {
    pub fn new(
        genre: &'static Genre,
        file: &RuleFile,
        shape: Shape,
        parameter: Option<u128>,
    ) -> Spots {
        let (paths, layers): (Vec<_>, _) =
            file.choices(shape, parameter).into_iter().partition(|own| own.0.site == Site::Paths);
        let layers = Vec::into_iter(layers).filter(|own| !own.1.is_empty());
        // The first is the one that a pattern and a share are about.
        let layers = layers.sorted_by_key(|own| own.0.site == Site::Margins).collect();
        Spots {
            shape,
            layers,
            paths: paths.into_iter().map(|own| own.0).collect(),
            genre,
            parameter,
        }
    }

    /// With no clue and no rooms.
    pub fn blank(&self) -> Board {
        let (notation, empty) = (&self.genre.notation, Grid::filled(self.shape, Clue::Empty));
        let side = |&side: &Direction| vec![Vec::new(); self.shape.lines_at(side).len()];
        let has_margins = self.layers.iter().any(|own| own.0.site == Site::Margins);
        let further = notation.layers.iter().filter(|own| own.site != Site::Margins);
        Board {
            margins: has_margins.then(|| {
                Margins::of_sides(Margins::sides(notation.margin_sides).iter().map(side).collect())
            }),
            givens: notation.has_givens.then(|| empty.clone()),
            parameter: self.parameter,
            layers: further.map(|own| own.with(Vec::new())).collect(),
            ..Board::new(empty)
        }
    }

    pub fn of_layer(&self, layer: usize) -> Vec<Spot> {
        let (ClueLayer { site, sides, .. }, shape) = (self.layers[layer].0, self.shape);
        let lines = |&side: &Direction| {
            (0..shape.lines_at(side).len()).map(move |line| At::Margin(side as usize, line))
        };
        let places = match site {
            Site::Edges => shape.edges().map(|(a, b)| At::Edge(a, b)).collect_vec(),
            Site::Margins => Margins::sides(sides).iter().flat_map(lines).collect(),
            _ => site.grid(shape).cells().map(At::Grid).collect(),
        };
        places.into_iter().map(|at| Spot { layer, at }).collect()
    }

    pub fn on_edges(&self) -> Option<usize> {
        self.layers.iter().position(|own| own.0.site == Site::Edges)
    }

    pub fn all(&self) -> Vec<Spot> {
        (0..self.layers.len()).flat_map(|layer| self.of_layer(layer)).collect()
    }

    /// One that belongs to a cell: its own, a corner, a side, or an end of its row or column.
    pub fn at(&self, layer: usize, cell: Cell, random: &mut Random) -> Option<Spot> {
        let ClueLayer { site, sides, .. } = self.layers[layer].0;
        let at = match site {
            Site::Points => At::Grid(Cell {
                row: cell.row + random.random_range(0..2u8) as usize,
                col: cell.col + random.random_range(0..2u8) as usize,
            }),
            Site::Edges => self
                .shape
                .neighbours(cell)
                .choose(random)
                .map(|next| At::Edge(cell.min(next), cell.max(next)))?,
            Site::Margins => {
                let side = *Margins::sides(sides).choose(random)? as usize;
                At::Margin(side, if side.is_multiple_of(2) { cell.col } else { cell.row })
            }
            _ => At::Grid(cell),
        };
        Some(Spot { layer, at })
    }

    /// The cell that it stands in or beside.
    pub fn cell(&self, spot: Spot) -> Cell {
        let Shape { rows, cols } = self.shape;
        let Cell { row, col } = match spot.at {
            At::Grid(cell) | At::Edge(cell, _) => cell,
            At::Margin(side, line) if side % 2 == 0 => Cell { row: side * rows, col: line },
            At::Margin(side, line) => Cell { row: line, col: if side == 1 { cols } else { 0 } },
        };
        Cell { row: row.min(rows - 1), col: col.min(cols - 1) }
    }

    /// Such as "at r1c2".
    pub fn in_words(&self, spot: Spot) -> String {
        match (spot.at, self.layers[spot.layer].0.site) {
            (At::Grid(point), Site::Points) => format!("at the top left of {point}"),
            (At::Grid(cell), _) => format!("at {cell}"),
            (At::Edge(a, b), _) => format!("at {}", Place::Between(a, b)),
            (At::Margin(side, line), _) => {
                format!(
                    "at the {} of {} {}",
                    Direction::ALL[side].side(),
                    ["column", "row"][side % 2],
                    line + 1
                )
            }
        }
    }

    /// The others that have a clue exactly if this one has. Margins have none.
    pub fn images(&self, spot: Spot, symmetry: Symmetry) -> Vec<Spot> {
        let images = match spot.at {
            At::Grid(cell) => symmetry
                .images(cell, self.layers[spot.layer].0.site.grid(self.shape))
                .into_iter()
                .map(At::Grid)
                .collect(),
            At::Edge(a, b) => {
                let halves = Shape { rows: 2 * self.shape.rows - 1, cols: 2 * self.shape.cols - 1 };
                let edge = |Cell { row, col }| {
                    At::Edge(
                        Cell { row: row / 2, col: col / 2 },
                        Cell { row: row.div_ceil(2), col: col.div_ceil(2) },
                    )
                };
                symmetry
                    .images(Cell { row: a.row + b.row, col: a.col + b.col }, halves)
                    .into_iter()
                    .map(edge)
                    .collect()
            }
            At::Margin(..) => Vec::new(),
        };
        Vec::into_iter(images).map(|at| Spot { at, ..spot }).collect()
    }

    /// Small numbers are the likelier.
    pub fn any_clue(&self, layer: usize, random: &mut Random) -> Clue {
        let number = |clue: &Clue| match *clue {
            Clue::Number(number) => Some(number),
            Clue::Tagged(number, _) => number.get().map(u64::from),
            _ => None,
        };
        let choices = &self.layers[layer].1;
        let common = choices.first().and_then(number).unwrap_or(0) + COMMON_NUMBERS;
        let weight =
            |clue: &Clue| 1 + 1000 / (1 + number(clue).unwrap_or(0).saturating_sub(common)).pow(2);
        choices.choose_weighted(random, weight).map_or(Clue::Empty, |clue| *clue)
    }

    /// Only a margin can have several clues.
    pub fn get(&self, board: &Board, spot: Spot) -> Vec<Clue> {
        let ClueLayer { name, site, .. } = self.layers[spot.layer].0;
        let clue = match (spot.at, &board.givens) {
            (At::Margin(side, line), _) => {
                return board
                    .margins
                    .iter()
                    .flat_map(|own| own.side(Direction::ALL[side])[line].clone())
                    .collect();
            }
            (At::Grid(cell), _) if name.is_empty() && site == Site::Cells => board[cell],
            (At::Grid(cell), Some(givens)) if name == GIVENS => givens[cell],
            _ => {
                let (own, place) =
                    (board.layers.iter().filter(|own| own.name == name), cells(spot.at));
                own.flat_map(|layer| &layer.clues)
                    .find(|own| own.0 == place)
                    .map_or(Clue::Empty, |own| own.1)
            }
        };
        Vec::from_iter((!clue.is_empty()).then_some(clue))
    }

    pub fn set(&self, board: &mut Board, spot: Spot, clues: &[Clue]) {
        let (ClueLayer { name, site, .. }, clue) =
            (self.layers[spot.layer].0, clues.first().copied().unwrap_or(Clue::Empty));
        match (spot.at, &mut board.givens) {
            (At::Margin(side, line), _) => board
                .margins
                .iter_mut()
                .for_each(|own| own.side_mut(Direction::ALL[side])[line] = clues.into()),
            (At::Grid(cell), _) if name.is_empty() && site == Site::Cells => {
                board.cells[cell] = clue
            }
            (At::Grid(cell), Some(givens)) if name == GIVENS => givens[cell] = clue,
            _ => {
                for Layer { clues, .. } in board.layers.iter_mut().filter(|own| own.name == name) {
                    let place = cells(spot.at);
                    clues.retain(|own| own.0 != place);
                    if !clue.is_empty() {
                        clues.insert(clues.partition_point(|own| own.0 < place), (place, clue));
                    }
                }
            }
        }
    }
}

fn cells(at: At) -> Vec<Cell> {
    match at {
        At::Grid(cell) => vec![cell],
        At::Edge(a, b) => vec![a, b],
        At::Margin(..) => Vec::new(),
    }
}
