//! Black cells with sums. The size leaves out the first row and column.
//!
//! A URL has the inner cells, and then the sums of the border. A saved file has the whole board.

use pencilsat_board::{Board, Cell, Clue, Grid, Shape};

use super::{Body, Saved, digit};
use crate::Fault;

const BLACK: Clue = Clue::Black { down: None, across: None };

/// A sum is one character: `0` to `j` up to 19, and `A` to `Z` from 20 to 45.
fn read_sum<'a>(body: &Body<'a>, sum: char) -> Result<Option<u32>, Fault<'a>> {
    match sum {
        '-' => Ok(None),
        'A'..='Z' => Ok(Some(body.value(sum.to_ascii_lowercase(), 36)? + 10)),
        _ => body.value(sum, 20).map(Some),
    }
}

fn write_sum(sum: Option<u32>) -> Result<char, String> {
    match sum {
        None => Ok('-'),
        Some(sum @ 0..=19) => Ok(digit(sum)),
        Some(sum @ 20..=45) => Ok(digit(sum - 10).to_ascii_uppercase()),
        Some(sum) => Err(format!("the sum {sum}, as it is above 45")),
    }
}

/// The cells of the border that have a character, as a white cell is next to them.
fn counting(cells: &Grid<Clue>) -> Vec<Cell> {
    let Shape { rows, cols } = cells.shape();
    let border =
        (1..cols).map(|col| Cell { row: 0, col }).chain((1..rows).map(|row| Cell { row, col: 0 }));
    border
        .filter(|&Cell { row, col }| cells[Cell { row: row.max(1), col: col.max(1) }].is_empty())
        .collect()
}

pub fn read_url<'a>(body: &mut Body<'a>, shape: Shape) -> Result<Grid<Clue>, Fault<'a>> {
    let inner = body.items(shape.area(), |body, first| match first {
        'k'..='z' => Ok((Clue::Empty, body.value(first, 36)? - 19)),
        '.' => Ok((BLACK, 1)),
        _ => {
            let (down, second) = (read_sum(body, first)?, body.take()?);
            Ok((Clue::Black { down, across: read_sum(body, second)? }, 1))
        }
    })?;
    let at = |cell| shape.step(cell, -1, -1).map_or(BLACK, |own| inner[shape.index(own)]);
    let mut cells = Grid::from_fn(shape.corners(), at);
    for cell in counting(&cells) {
        let sum = body.begin().and_then(|first| read_sum(body, first))?;
        cells[cell] = Clue::Black {
            down: sum.filter(|_| cell.row == 0),
            across: sum.filter(|_| cell.col == 0),
        };
    }
    Ok(cells)
}

pub fn write_url(board: &Board) -> Result<String, String> {
    let sums = |cell: Cell| match board[cell] {
        Clue::Black { down, across } => Some((down, across)),
        _ => None,
    };
    let (border, inner): (Vec<Cell>, Vec<Cell>) =
        board.shape().cells().partition(|cell| cell.row.min(cell.col) == 0);
    if inner.is_empty() || border.into_iter().any(|cell| sums(cell).is_none()) {
        return Err("a board that is not framed by a black first row and column".into());
    }
    let write = |cell: Cell| match sums(cell) {
        None if board[cell] == Clue::Empty => Ok(None),
        None => Err(format!("a given digit, as at {cell}")),
        Some((None, None)) => Ok(Some(".".into())),
        Some((down, across)) => Ok(Some(String::from_iter([write_sum(down)?, write_sum(across)?]))),
    };
    let mut body =
        Body::write_cells(inner.into_iter().map(write).collect::<Result<Vec<_>, _>>()?, 'k');
    for (down, across) in counting(&board.cells).into_iter().filter_map(sums) {
        body.push(write_sum(down.or(across))?);
    }
    Ok(body)
}

/// A black cell is `across,down`, and one of the border is its only sum. No sum is 0 or -1.
pub fn read_file<'a>(saved: &mut Saved<'a>) -> Result<Grid<Clue>, Fault<'a>> {
    let words = saved.words(saved.shape.corners())?;
    let read = |(Cell { row, col }, &raw): (Cell, &&'a str)| {
        let sum = |text: &str| match text {
            "-1" | "." => Ok(None),
            _ => text.parse().map(Some).map_err(|_| Saved::unknown(raw)),
        };
        // The border keeps the sum of a run that was since blacked out, and does not show it.
        let shown = |row, col| Ok(sum(raw)?.filter(|_| words[Cell { row, col }] == "."));
        Ok(match (row, col, raw.split_once(',')) {
            (0, 0, _) => BLACK,
            (0, ..) => Clue::Black { down: shown(1, col)?, across: None },
            (_, 0, _) => Clue::Black { down: None, across: shown(row, 1)? },
            (.., Some((across, down))) => Clue::Black { down: sum(down)?, across: sum(across)? },
            _ if raw == "." => Clue::Empty,
            _ => return Err(Saved::unknown(raw)),
        })
    };
    Ok(Grid::new(words.shape(), words.iter().map(read).collect::<Result<_, _>>()?))
}
