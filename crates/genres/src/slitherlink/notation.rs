//! The other ways in which a Slitherlink is written.

use std::borrow::Cow;

use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::tatham::{self, Game, GameId};
use pencilsat_puzzle::read::{Cells, Fault, Field, Notation, Sheet, answer, cells};

pub const NOTATION: Notation = Notation {
    clues: ClueKinds { numbers: Some((0, 4)), has_unknown: true, ..ClueKinds::NONE },
    cells: Cells { spell, ..cells::COUNTS },
    answer: Some(answer::WAYS),
    tatham: Some(LOOPY),
    ..Notation::PLAIN
};

/// Programs that keep the board as numbers have -1 for an empty cell, as 0 is a clue.
fn spell(field: &str) -> Option<Cow<'_, str>> {
    match field.strip_prefix('-').and_then(cells::number) {
        Some(number) if number == "1" => Some(".".into()),
        _ => (cells::COUNTS.spell)(field),
    }
}

/// Simon Tatham's Loopy has `COLSxROWS`, `t` and the kind of grid, `:` and then digits and small letters for runs of empty cells.
const LOOPY: Game = Game {
    title: "Loopy",
    flags: &["t#", "r#", "de", "dn", "dt", "dh"],
    is_own: |id| id.flags.starts_with('t'),
    read: read_loopy_id,
};

fn read_loopy_id<'a>(id: &GameId<'a>) -> Result<Sheet<'a>, Fault<'a>> {
    if !id.flags.starts_with('t') && !id.is_named() {
        return Err(Fault::at(
            id.parameters,
            "an ID of Loopy has `t0` after its size: this is of another game",
        ));
    }
    if id.flags.starts_with('t') && !id.flags.starts_with("t0") {
        return Err(Fault::at(
            id.flags,
            "this Loopy is not on a square grid, and no other is implemented",
        ));
    }
    let (shape, description) = id.board()?;
    let digit = |text: &'a str| {
        text.starts_with(|c: char| c.is_ascii_digit()).then(|| Field::verbatim(&text[..1]))
    };
    Ok(id.sheet(shape, [tatham::cells(description, shape.area(), digit)?]))
}
