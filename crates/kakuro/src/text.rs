//! Kakuro's cells as text: `.` white, a given digit, `\` black, `17\24` the sums down and across.

use std::fmt;

use pencilsat_puzzle::{Cell, Document, Grid, ParseError, Token};

use crate::board::Square;

pub fn parse(document: &mut Document) -> Result<Grid<Square>, ParseError> {
    let tokens = document.grid()?;
    let mut squares = document.read(&tokens, read_square)?;
    if document.is_across_first {
        squares = squares.map(swapped);
    }
    let Some((cell, sum, way)) = sum_without_run(&squares) else { return Ok(squares) };
    let advice = match (sum_without_run(&squares.map(swapped)), document.is_across_first) {
        (None, false) => {
            "the sums fit the runs only the other way round, across before down: give --across-first"
        }
        (None, true) => {
            "the sums fit the runs only the other way round, down before across: leave out --across-first"
        }
        (Some(_), false) => "sums are written down\\across",
        (Some(_), true) => "with --across-first, sums are written across\\down",
    };
    Err(document.error(tokens[cell], format!("the sum {sum} has no white cell {way} it; {advice}")))
}

/// The first sum that has nothing to add up, and where its run should be.
fn sum_without_run(squares: &Grid<Square>) -> Option<(Cell, u32, &'static str)> {
    for (cell, square) in squares.iter() {
        let Square::Black { down, across } = *square else { continue };
        for (sum, (rows, cols), way) in
            [(down, (1, 0), "below"), (across, (0, 1), "to the right of")]
        {
            let next = squares.shape().step(cell, rows, cols).map(|next| squares[next]);
            if let (Some(sum), None | Some(Square::Black { .. })) = (sum, next) {
                return Some((cell, sum, way));
            }
        }
    }
    None
}

fn swapped(&square: &Square) -> Square {
    match square {
        Square::Black { down, across } => Square::Black { down: across, across: down },
        Square::White { .. } => square,
    }
}

fn read_square(token: Token) -> Result<Square, String> {
    let unknown = || {
        format!(
            "{token} is not a Kakuro cell: expected `.`, a digit from 1 to 9, `\\` or sums such as `17\\24`"
        )
    };
    let read_sum = |text: &str| match text.parse::<u32>() {
        _ if !text.bytes().all(|byte| byte.is_ascii_digit()) => Err(unknown()),
        Ok(sum) => Ok((sum > 0).then_some(sum)),
        Err(_) if text.is_empty() => Ok(None),
        Err(_) => Err(format!("a sum in {token} is too large")),
    };
    match token.text.as_bytes() {
        b"." => Ok(Square::White { given: None }),
        &[digit @ b'1'..=b'9'] => Ok(Square::White { given: Some(digit - b'0') }),
        _ => {
            let (down, across) = token.text.split_once('\\').ok_or_else(unknown)?;
            Ok(Square::Black { down: read_sum(down)?, across: read_sum(across)? })
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |sum: Option<u32>| sum.map(|sum| sum.to_string()).unwrap_or_default();
        match *self {
            Square::White { given: None } => f.write_str("."),
            Square::White { given: Some(digit) } => digit.fmt(f),
            Square::Black { down, across } => write!(f, "{}\\{}", text(down), text(across)),
        }
    }
}
