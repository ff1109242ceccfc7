//! The other ways in which an Akari is written.

use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::tatham::{self, Game, GameId};
use pencilsat_puzzle::read::{Cells, Fault, Field, Notation, Sheet, cells};

use super::{BLACK, BULB};
use crate::shared::marks;

pub const NOTATION: Notation = Notation {
    clues: ClueKinds { numbers: Some((0, 4)), symbols: &[BLACK], ..ClueKinds::NONE },
    cells: Cells { symbols: &[BLACK], ..cells::LITERAL },
    answer: marks::answer(&[BULB, BLACK]),
    tatham: Some(LIGHT_UP),
    ..Notation::PLAIN
};

/// Simon Tatham's Light Up has `COLSxROWS:` and then digits, `B` for a black cell without one, and small letters for runs of white
/// cells.
const LIGHT_UP: Game =
    Game { title: "Light Up", flags: &["b#", "s#", "d#", "r"], is_own, read: read_lightup_id };

/// With no digit it could be Pearl. With no `B` it could be Filling or Mosaic, which have more clues, or Range or Rectangles,
/// whose clues start at 2.
fn is_own(id: &GameId) -> bool {
    let (cells, digits) = (id.description(), id.description().matches(char::is_numeric).count());
    let is_sparse = id.area() >= 25 && digits <= id.area() / 4;
    id.flags.starts_with('b') && id.flags.contains('s')
        || digits > 0 && cells.contains('B')
        || is_sparse
            && cells.contains(['0', '1'])
            && !cells.contains(['5', '6', '7', '8', '9', '_', ','])
}

fn read_lightup_id<'a>(id: &GameId<'a>) -> Result<Sheet<'a>, Fault<'a>> {
    let (shape, description) = id.board()?;
    let black = |text: &'a str| {
        text.starts_with(['0', '1', '2', '3', '4', 'B'])
            .then(|| Field::new(&text[..1], text[..1].replace('B', "#")))
    };
    Ok(id.sheet(shape, [tatham::cells(description, shape.area(), black)?]))
}
