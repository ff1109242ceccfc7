//! Killer Sudoku: a Sudoku, usually with no givens, in which each cage holds different numbers that add up
//! to its sum, if it has one.

mod cages;
mod extra_cages;
mod fillings;
mod formats;
mod generate;
mod totals;

use itertools::Itertools;
use pencilsat_puzzle::constraints::DistinctSum;
use pencilsat_puzzle::read::{GIVENS, Notation, cells, regions};
use pencilsat_puzzle::{
    Board, Cell, Clue, Document, Encoding, Genre, Grid, Model, Origin, ParseError, Scene, Tile,
    Value, Violation,
};

use crate::shared::{faults, numbers};
use crate::sudoku::{self, MAX_ROWS, boxes};

pub static KILLER_SUDOKU: Genre = Genre::beside_file("killer-sudoku", sudoku::slots, model, check)
    .written_as(Notation {
        is_whole: formats::is_whole,
        has_regions: true,
        has_givens: true,
        tatham: Some(formats::solo::GAME),
        formats: formats::ALL,
        cells: cells::CLUES,
        parse,
        ..numbers::SQUARE
    })
    .drawn_with(draw)
    .with_techniques(techniques)
    .with_encodings(&[Encoding::compact("chooses a set of numbers for each cage")])
    .with_generator(&generate::GENERATOR)
    .erased_as(Clue::Empty)
    .samples(&[
        "3 . . . . .\n. . 7 . . .\n. . . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n\n\
         a a . . . .\n. . b b . .\n. . . . . .\n. . . . . .\n. . . . . .\n. . . . . .\n\ngivens\n\
         . . 3 4 . 6\n4 5 . . 2 3\n2 3 1 5 6 .\n5 6 . . 3 1\n3 . 2 6 . 5\n6 4 5 3 1 .",
        "3 . 8 .\n7 . . 6\n. 4 . .\n7 . . .\n\na a b b\nc c b d\ne f f d\ne . . d",
        "4 . .\n. 5 .\n. . .\n\na a b\nc c b\nc . .\n\ngivens\n. . .\n. . .\n. . 2",
        "3 .\n. .\n\na a\nb .",
    ]);

fn parse(document: &mut Document, genre: &Notation) -> Result<Board, ParseError> {
    let tokens = numbers::square(document, MAX_ROWS)?;
    let sums = document.read(&tokens, |token| genre.clues.read(token))?;
    let cages = regions::parse(document, sums.shape(), "cage", Some("."))?;
    let loose = sums.iter().find(|&(cell, &sum)| sum != Clue::Empty && cages.of[cell].is_none());
    if let Some((cell, sum)) = loose {
        let cause = format!("the sum {sum} is in no cage: give {cell} a label in the second grid");
        return Err(document.error(tokens[cell], cause));
    }
    boxes::refuse_other(document, &tokens)?;
    let givens = match document.peek() {
        None => Grid::filled(sums.shape(), Clue::Empty),
        Some([heading]) if heading.text == GIVENS => {
            document.skip_line();
            let givens = document.grid_like(sums.shape(), "the grid of givens")?;
            sudoku::read_givens(document, &givens)?
        }
        Some([heading]) if genre.layers.iter().any(|layer| layer.name == heading.text) => {
            Grid::filled(sums.shape(), Clue::Empty)
        }
        Some(row) => {
            let cause = format!("a third grid needs a line above it: `{GIVENS}` or `Solution`");
            return Err(document.error(row[0], cause));
        }
    };
    Ok(Board { regions: Some(cages), givens: Some(givens), ..Board::new(sums) })
}

fn model(board: &Board, model: &mut Model) {
    sudoku::model(board, model);
    for cage in board.regions() {
        model.add(origin(board, cage), constraint(board, cage));
    }
    model.when_stuck(|board, model| extra_cages::add(board, false, model));
    model.when_stuck(|board, model| extra_cages::add(board, true, model));
}

fn techniques(board: &Board, model: &mut Model) {
    let houses = sudoku::techniques::add(board.shape(), model);
    for cage in board.regions() {
        cages::add(origin(board, cage), board, cage, &houses, model);
    }
    totals::add(board, &houses, model);
}

fn origin(board: &Board, cage: &[Cell]) -> Origin {
    let origin = match sum_of(board, cage) {
        Some(sum) => Origin::new("digit-sets", "the {number} cage at {cell}").number(sum),
        None => Origin::new("digit-sets", "the cage at {cell}"),
    };
    origin.at(cage[0])
}

fn constraint(board: &Board, cage: &[Cell]) -> DistinctSum {
    DistinctSum::new(cage.iter().map(|&cell| board.shape().index(cell)), sum_of(board, cage))
}

fn sum_of(board: &Board, cage: &[Cell]) -> Option<usize> {
    match cage.iter().filter_map(|&cell| board[cell].number()).all_equal_value() {
        Ok(sum) => Some(sum),
        Err(None) => None,
        // No numbers add up to two different sums, just as none add up to 0.
        Err(Some(_)) => Some(0),
    }
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let mut broken = sudoku::check(board, answer);
    for cage in board.regions() {
        let numbers = cage.iter().map(|&cell| (answer[board.shape().index(cell)].into(), cell));
        faults::repeats("the cage", numbers.clone(), &mut broken);
        let total = numbers.map(|(number, _): (usize, _)| number).sum();
        if let Some(sum) = cage.iter().map(|&cell| board[cell]).find(|s| !s.allows(total)) {
            let message = format!("the cage adds up to {total}, not {sum}");
            let fault = Violation::new("wrong-sum", message, cage.iter().copied());
            broken.push(fault.lasting(faults::missed_by(sum, total)));
        }
    }
    broken
}

/// The givens stand in the cells, and the sums are small print.
fn draw(board: &Board, scene: &mut Scene) {
    for (cell, &given) in board.givens.iter().flat_map(Grid::iter) {
        let note = (board[cell] != Clue::Empty).then(|| board[cell].to_string());
        scene.tiles[cell] =
            Tile { note, caged: board.region_of(cell).is_some(), ..Tile::of(given) };
    }
    for (a, b) in board.shape().edges() {
        scene.side(a, b).cage = board.region_of(a) != board.region_of(b);
    }
    sudoku::draw_boxes(board, scene);
}
