//! Kakuro's cells as text: `.` white, a given digit, `\` black, `17\24` the sums down and across.

use std::fmt;

use pencilsat_puzzle::{Document, Grid, ParseError, Token};

use crate::board::Square;

pub fn parse(document: &mut Document) -> Result<Grid<Square>, ParseError> {
    let tokens = document.grid()?;
    let squares = document.read(&tokens, read_square)?;
    // A sum with nothing to add up is a slip, most often down and across the wrong way round.
    for (cell, square) in squares.iter() {
        let Square::Black { down, across } = *square else { continue };
        for (sum, (rows, cols), way) in
            [(down, (1, 0), "below"), (across, (0, 1), "to the right of")]
        {
            let next = squares.shape().step(cell, rows, cols).map(|next| squares[next]);
            if let (Some(sum), None | Some(Square::Black { .. })) = (sum, next) {
                let cause = format!(
                    "the sum {sum} has no white cell {way} it; sums are written down\\across"
                );
                return Err(document.error(tokens[cell], cause));
            }
        }
    }
    Ok(squares)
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
