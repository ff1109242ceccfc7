//! Rooms, which puzz.link gives by their borders, and holes: the cells that are no part of the board.

use itertools::Itertools;
use pencilsat_board::{Board, Cell, Clue, Grid, Joins, Regions, Shape};

use crate::{Notation, Token};

/// The neighbours side by side, and then those one above the other.
pub fn edges(shape: Shape) -> [Vec<(Cell, Cell)>; 2] {
    let (beside, above) = shape.edges().partition(|(a, b)| a.row == b.row);
    [beside, above]
}

/// The rooms, given for each of the [`edges`] whether it is a border.
pub fn within(shape: Shape, borders: &[bool]) -> Regions {
    let borders = edges(shape).concat().into_iter().zip(borders).filter(|own| *own.1);
    let (borders, mut is_border) =
        (borders.map(|own| own.0).collect_vec(), vec![false; 2 * shape.area()]);
    borders.iter().for_each(|&(a, b)| is_border[shape.edge_index(a, b)] = true);
    let numbers = Joins::new(shape, |edge, _, _| !is_border[edge]).numbers();
    Regions::new(&numbers.map(|&number| Some(number)), true).with_borders(borders)
}

/// A hole is in no room if the genre allows that, and has the clue `#` if not.
pub fn is_hole(genre: &Notation, board: &Board, cell: Cell) -> bool {
    match board[cell] {
        Clue::Symbol(symbol) => symbol.word == "#",
        _ => genre.has_gaps && board.region_of(cell).is_none(),
    }
}

/// A hole parts rooms, with or without borders around it.
pub fn cut_holes(genre: &Notation, board: &mut Board, is_hole: &Grid<bool>) {
    let mark = genre.clues.read(Token::of("#")).unwrap_or(Clue::Empty);
    is_hole.iter().filter(|own| *own.1).for_each(|(cell, _)| board.cells[cell] = mark);
    let Some(old) = board.regions.take() else { return };
    let is_whole = |&(a, b): &(Cell, Cell)| !is_hole[a] && !is_hole[b];
    let rooms =
        Joins::new(board.shape(), |_, a, b| is_whole(&(a, b)) && !old.has_border(a, b)).numbers();
    let labels = Grid::from_fn(board.shape(), |cell| {
        (!genre.has_gaps || !is_hole[cell]).then_some(rooms[cell])
    });
    board.regions = Some(Regions::new(&labels, true).with_borders(old.borders().filter(is_whole)));
}
