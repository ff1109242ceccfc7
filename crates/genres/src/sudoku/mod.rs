//! Sudoku: each row, column and box holds each number once.

pub(crate) mod boxes;
pub(crate) mod formats;
pub(crate) mod generate;
pub(crate) mod techniques;

use pencilsat_puzzle::constraints::Bands;
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::{Notation, letters};
use pencilsat_puzzle::{
    Board, Cell, Clue, Document, Domain, Encoding, Genre, Grid, Model, Origin, ParseError, Scene,
    Shape, Slot, Token, Value, Violation,
};

use crate::shared::{faults, numbers};

pub static SUDOKU: Genre = Genre::beside_file("sudoku", slots, model, check)
    .written_as(Notation {
        extensions: &["sdk", "ss"],
        is_whole: formats::is_whole,
        lettered_cells: Some(letters::ENTRIES),
        tatham: Some(formats::solo::GAME),
        formats: formats::ALL,
        fits_pzpr: boxes::fit_pzpr,
        usual_sides: &[4, 6, 9, 12, 16, 25],
        parse: |document, _| {
            let tokens = numbers::square(document, MAX_SIDE)?;
            read_givens(document, &tokens).map(Board::new)
        },
        ..numbers::SQUARE
    })
    .drawn_with(draw_boxes)
    .with_techniques(|board, model| {
        if board.shape().rows <= MAX_SIDE_WITH_TECHNIQUES {
            techniques::add(board.shape(), model);
        }
    })
    .with_encodings(&[Encoding::compact("leaves out the numbers that a given rules out")])
    .with_generator(&generate::GENERATOR)
    .erased_as(Clue::Empty)
    .samples(&[
        "1 . 3 4 . 6\n4 5 . . 2 3\n. 3 1 5 6 .\n5 6 . . 3 1\n3 . 2 6 . 5\n6 4 . 3 1 .",
        "1 . . .\n. . 2 .\n. 3 . .\n. . . 4",
        ". 2 . .\n. . . 1\n4 . . .\n. . . .",
        "1 . .\n. . .\n. . 2",
        ". .\n. 1",
        ".",
    ]);

const MAX_SIDE: usize = 64;
/// Of one that is generated, has cages or comes from Solo.
pub(crate) const MAX_ROWS: usize = 25;
/// The techniques keep a cell's numbers in one word.
const MAX_SIDE_WITH_TECHNIQUES: usize = 62;

pub(crate) fn read_givens(
    document: &Document,
    tokens: &Grid<Token>,
) -> Result<Grid<Clue>, ParseError> {
    let size = tokens.shape().rows;
    let is_candidates = |token: &&Token| {
        size <= 9
            && token.text.len() > 2
            && token.text.as_bytes().is_sorted_by(|a, b| a < b && b.is_ascii_digit())
    };
    if let Some(&token) = tokens.values().iter().find(is_candidates) {
        let cause =
            format!("{token} looks like pencil marks, which are not read: write only the givens");
        return Err(document.error(token, cause));
    }
    let kinds = ClueKinds::givens(1..=size);
    let givens = document.read(tokens, |token| kinds.read(token))?;
    boxes::refuse_other(document, tokens).map(|()| givens)
}

pub(crate) fn slots(board: &Board) -> Vec<Slot> {
    Slot::filling(board, Domain::Number { min: 1, max: board.shape().rows as Value })
}

pub(crate) fn model(board: &Board, model: &mut Model) {
    if model.is_for_search() && board.shape().rows == 9 {
        return model.add(Origin::new("no-repeat", "the board"), Bands::default());
    }
    for (origin, slots) in units(board.shape()) {
        model.all_different(origin, slots);
    }
}

/// The slots of each row, then of each column, then of each box that is not a row.
pub(crate) fn units(shape: Shape) -> impl Iterator<Item = (Origin, Vec<usize>)> {
    let (side, one_box) = (shape.rows, boxes::usual(shape.rows));
    let unit = |name, index: usize, slots: Vec<usize>| {
        (Origin::new("no-repeat", name).number(index + 1), slots)
    };
    let rows =
        (0..side).map(move |row| unit("row {number}", row, (row * side..).take(side).collect()));
    let columns = (0..side)
        .map(move |col| unit("column {number}", col, (col..).step_by(side).take(side).collect()));
    let boxes = (0..side).filter(move |_| one_box.rows > 1).map(move |index| {
        let (top, left) =
            (index / one_box.rows * one_box.rows, index % one_box.rows * one_box.cols);
        unit(
            "box {number}",
            index,
            one_box.cells().map(|cell| (top + cell.row) * side + left + cell.col).collect(),
        )
    });
    rows.chain(columns).chain(boxes)
}

pub(crate) fn box_of(cell: Cell, one_box: Shape) -> (usize, usize) {
    (cell.row / one_box.rows, cell.col / one_box.cols)
}

pub(crate) fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let (shape, one_box) = (board.shape(), boxes::usual(board.shape().rows));
    let numbered = |cell: Cell| (usize::from(answer[shape.index(cell)]), cell);
    let mut broken =
        faults::of_givens(faults::filled(board.givens.as_ref().unwrap_or(&board.cells), answer));
    faults::repeats_in_lines(shape, |cell| Some(numbered(cell).0), &mut broken);
    let boxes = Shape { rows: one_box.cols, cols: one_box.rows };
    for Cell { row, col } in boxes.cells().filter(|_| one_box.rows > 1) {
        let within = |cell: Cell| Cell {
            row: row * one_box.rows + cell.row,
            col: col * one_box.cols + cell.col,
        };
        faults::repeats("the box", one_box.cells().map(within).map(numbered), &mut broken);
    }
    broken
}

pub(crate) fn draw_boxes(board: &Board, scene: &mut Scene) {
    let one_box = boxes::usual(board.shape().rows);
    for (a, b) in board.shape().edges() {
        scene.side(a, b).wall = box_of(a, one_box) != box_of(b, one_box);
    }
}
