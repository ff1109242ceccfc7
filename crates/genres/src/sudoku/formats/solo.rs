//! The game IDs of Simon Tatham's Solo: `HxW:GIVENS`, for boxes that are H tall and W wide.

use pencilsat_puzzle::Shape;
use pencilsat_puzzle::read::tatham::{self, GameId};
use pencilsat_puzzle::read::{Fault, Sheet};

use crate::sudoku::{MAX_ROWS, boxes};

pub fn id(line: &str) -> Option<GameId<'_>> {
    GameId::of(line, "solo")
}

pub fn is_killer(id: &GameId) -> bool {
    id.flags.starts_with(['k', 'j', 'x']) && id.flags.contains('k')
}

/// Other games have larger numbers, one character for each of H times W cells, or no digits.
pub fn is_plain(lines: &[&str]) -> bool {
    id(lines[0]).is_some_and(|id| {
        let area = id.numbers.0.saturating_mul(id.numbers.1);
        let is_own = |parts: Vec<&str>| {
            (area <= MAX_ROWS || id.flags.contains('j'))
                && parts[0].len() != area
                && parts[0].contains(char::is_numeric)
        };
        !is_killer(&id) && (id.is_named() || id.parts().ok().is_none_or(is_own))
    })
}

/// The board's size, if the parameters ask for rules and boxes that we have.
pub fn shape<'a>(id: &GameId<'a>) -> Result<Shape, Fault<'a>> {
    let (rows, cols) = id.numbers;
    let side = rows.saturating_mul(cols);
    let cause = match side {
        _ if id.flags.contains('j') || cols == 1 => "jigsaw regions are not implemented".into(),
        _ if id.flags.contains('x') => "the variant with diagonals, `x`, is not implemented".into(),
        1..=MAX_ROWS if boxes::usual(side).rows == rows => {
            return Ok(Shape { rows: side, cols: side });
        }
        1..=MAX_ROWS => boxes::other(Shape { rows, cols }),
        _ => {
            format!("the grid is {side}x{side}, but a Sudoku is from 1x1 to {MAX_ROWS}x{MAX_ROWS}")
        }
    };
    Err(Fault::at(id.parameters, cause))
}

pub fn read<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let id = GameId::expect(lines[0], "solo")?;
    let shape = shape(&id)?;
    match id.parts()?[..] {
        [givens] => Ok(id.sheet(shape, [tatham::cells(givens, shape.area(), tatham::number)?])),
        ref parts => Err(Fault::at(parts[1], "the game ID goes on after its cells")),
    }
}
