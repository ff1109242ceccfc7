//! The other ways in which a Hitori is written.

use itertools::Itertools;
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::tatham::{self, Game, GameId};
use pencilsat_puzzle::read::{Fault, Field, Notation, Sheet, answer, cells, letters};

pub const NOTATION: Notation = Notation {
    clues: ClueKinds::from(0),
    cells: cells::NUMBERS,
    lettered_cells: Some(letters::NUMBERS),
    answer: Some(answer::NUMBERED_SHADING),
    tatham: Some(SINGLES),
    ..Notation::PLAIN
};

/// Simon Tatham's Singles has `COLSxROWS:` and a character for each cell, which is a digit, a small
/// letter from 10 up, or a capital from 36 up.
const SINGLES: Game =
    Game { title: "Singles", flags: &["de", "dk"], is_own, read: read_singles_id };

/// Most other games have runs of empty cells, or more cells than their size says. Net has a character from `1` to `e` for each.
fn is_own(id: &GameId) -> bool {
    let (cells, side) = (id.description(), id.numbers.0.max(id.numbers.1));
    let may_be_net = id.flags.is_empty()
        && side >= 14
        && cells.chars().all(|c| matches!(c, '1'..='9' | 'a'..='e'));
    let is_number =
        |c: char| c.to_digit(36).is_some_and(|number| (1..=side).contains(&(number as usize)));
    cells.len().abs_diff(id.area()) <= id.area() / 4
        && cells.contains(char::is_numeric)
        && cells.chars().all(is_number)
        && !may_be_net
}

fn read_singles_id<'a>(id: &GameId<'a>) -> Result<Sheet<'a>, Fault<'a>> {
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
