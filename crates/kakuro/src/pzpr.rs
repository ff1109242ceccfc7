//! Kakuro on puzz.link, where the size leaves out the first row and column.
//!
//! A URL has the inner cells, and then the sums of the border. A saved file has the whole board.

use std::iter::once;

use pencilsat_puzzle::pzpr::{Blocks, Body, Pzpr, Saved, digit};
use pencilsat_puzzle::read::{Fault, Field, FieldRows, Sheet};
use pencilsat_puzzle::{Board, Cell, Clue, Shape};

pub const PZPR: Pzpr = Pzpr {
    names: &["kakuro"],
    variants: &[],
    border: 1,
    read_url,
    write_url,
    read_file,
    answer_lines: |shape| shape.rows,
    read_answer: |saved, _| {
        let board = read_file(saved)?.remove(0);
        let rows = saved.entries()?.into_iter().zip(&board[1..]);
        let top = board[0].iter().map(|field| Field::new(field.raw, "#")).collect();
        let rows =
            rows.map(|(row, clues)| once(Field::new(clues[0].raw, "#")).chain(row).collect());
        Ok(once(top).chain(rows).collect())
    },
};

fn black(down: Option<u32>, across: Option<u32>) -> String {
    Clue::Black { down, across }.to_string()
}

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

fn read_url<'a>(body: &mut Body<'a>, shape: Shape) -> Blocks<'a> {
    let inner = body.cells(shape.area(), |body, first| match first {
        'k'..='z' => Ok((".".into(), body.value(first, 36)? - 19)),
        '.' => Ok((black(None, None), 1)),
        _ => {
            let (down, second) = (read_sum(body, first)?, body.take()?);
            Ok((black(down, read_sum(body, second)?), 1))
        }
    })?;
    let mut rows = Sheet::rows(inner, shape);
    // The border has a character only where a white cell is next to it.
    let mut border = |next: &Field<'a>, word: fn(Option<u32>) -> String| {
        if next.text() != "." {
            return Ok(Field::new(next.raw, word(None)));
        }
        let sum = body.begin()?;
        Ok(Field::new(body.item(), word(read_sum(body, sum)?)))
    };
    let mut top = vec![Field::new(rows[0][0].raw, black(None, None))];
    for next in &rows[0] {
        top.push(border(next, |sum| black(sum, None))?);
    }
    for row in &mut rows {
        row.insert(0, border(&row[0], |sum| black(None, sum))?);
    }
    rows.insert(0, top);
    Ok(vec![rows])
}

fn write_url(board: &Board) -> Result<String, String> {
    let Shape { rows, cols } = board.shape();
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
    for col in (1..cols).filter(|&col| sums(Cell { row: 1, col }).is_none()) {
        body.push(write_sum(sums(Cell { row: 0, col }).unwrap_or_default().0)?);
    }
    for row in (1..rows).filter(|&row| sums(Cell { row, col: 1 }).is_none()) {
        body.push(write_sum(sums(Cell { row, col: 0 }).unwrap_or_default().1)?);
    }
    Ok(body)
}

/// A black cell is `across,down`, and one of the border is its only sum. No sum is 0 or -1.
fn read_file<'a>(saved: &mut Saved<'a>) -> Blocks<'a> {
    let shape = Shape { rows: saved.shape.rows + 1, cols: saved.shape.cols + 1 };
    let words: FieldRows = saved.words(shape)?;
    let read = |Cell { row, col }| {
        let raw = words[row][col].raw;
        let sum = |text: &str| match text {
            "-1" | "." => Ok(None),
            _ => text.parse().map(Some).map_err(|_| Saved::unknown(raw)),
        };
        // The border keeps the sum of a run that was since blacked out, and does not show it.
        let shown = |row: usize, col: usize| Ok(sum(raw)?.filter(|_| words[row][col].raw == "."));
        let word = match (row, col, raw.split_once(',')) {
            (0, 0, _) => black(None, None),
            (0, ..) => black(shown(1, col)?, None),
            (_, 0, _) => black(None, shown(row, 1)?),
            (.., Some((across, down))) => black(sum(down)?, sum(across)?),
            _ if raw == "." => raw.into(),
            _ => return Err(Saved::unknown(raw)),
        };
        Ok(Field::new(raw, word))
    };
    Ok(vec![Sheet::rows(shape.cells().map(read).collect::<Result<Vec<_>, _>>()?, shape)])
}
