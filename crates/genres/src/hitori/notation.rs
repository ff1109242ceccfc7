//! The other ways in which a Hitori is written.

use itertools::Itertools;
use pencilsat_puzzle::pzpr::{self, Blocks, Body, Pzpr, digit};
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::tatham::{self, GameId};
use pencilsat_puzzle::read::{Fault, Field, Notation, Sheet, answer, cells, letters};
use pencilsat_puzzle::{Board, Clue, Shape};

pub const NOTATION: Notation = Notation {
    names: &["hitori ni shite kure", "singles", "ひとりにしてくれ"],
    is_whole: is_singles_id,
    clues: ClueKinds::from(0),
    cells: cells::NUMBERS,
    lettered_cells: Some(letters::NUMBERS),
    answer: Some(answer::NUMBERED_SHADING),
    formats: &[tatham::format(|lines| is_singles_id(lines[0]), read_singles_id)],
    pzpr: Some(Pzpr { names: &["hitori"], read_url, write_url, ..pzpr::NUMBERS }),
    ..Notation::PLAIN
};

/// puzz.link has a digit in base 36 for each cell, or `-` and two of them.
fn read_url<'a>(body: &mut Body<'a>, shape: Shape) -> Blocks<'a> {
    let cells = body.cells(shape.area(), |body, first| {
        let word = match first {
            '.' => ".".into(),
            '@' | '%' => "?".into(),
            '-' => body.number(2, 36)?.to_string(),
            _ => body.value(first, 36)?.to_string(),
        };
        Ok((word, 1))
    })?;
    Ok(vec![Sheet::rows(cells, shape)])
}

fn write_url(board: &Board) -> Result<String, String> {
    let write = |&clue: &Clue| match clue.number().map(|number| number as u32) {
        None => Ok(if clue == Clue::Unknown { "@" } else { "." }.into()),
        Some(number @ 0..36) => Ok(digit(number).to_string()),
        Some(number @ 36..1296) => {
            Ok(String::from_iter(['-', digit(number / 36), digit(number % 36)]))
        }
        Some(number) => Err(format!("a number as large as {number}")),
    };
    board.cells.values().iter().map(write).collect()
}

/// Simon Tatham's Singles has `COLSxROWS:` and a character for each cell, which is a digit, a small
/// letter from 10 up, or a capital from 36 up.
fn is_singles_id(line: &str) -> bool {
    GameId::of(line, "singles").is_some_and(|id| {
        // Other games have runs of empty cells, or more cells than their size says.
        let area = id.numbers.0.saturating_mul(id.numbers.1);
        let is_own = |parts: Vec<&str>| {
            parts[0].contains(char::is_numeric) && parts[0].len().abs_diff(area) <= area / 4
        };
        id.is_named() || id.has_only_difficulty() && id.parts().is_ok_and(is_own)
    })
}

fn read_singles_id<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let id = GameId::expect(lines[0], "singles")?;
    let (shape, description) = id.board()?;
    let cell = |raw: &'a str| {
        let capitals = if raw.starts_with(char::is_uppercase) { 26 } else { 0 };
        let number = usize::from_str_radix(raw, 36).ok().map(|number| number + capitals);
        let number = number.filter(|number| (1..=shape.rows.max(shape.cols)).contains(number));
        number.map(|number| Field::new(raw, number.to_string())).ok_or_else(|| tatham::unknown(raw))
    };
    let cells = description.matches(|_| true).take(shape.area() + 1).map(cell).try_collect()?;
    Ok(id.sheet(shape, [tatham::counted(description, cells, shape.area())?]))
}
