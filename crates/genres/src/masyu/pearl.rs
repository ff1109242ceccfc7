//! The game IDs of Simon Tatham's Pearl: `COLSxROWS:` and then `W` for a white pearl, `B` for a black
//! one, and small letters for runs of empty cells.

use pencilsat_puzzle::read::tatham::{self, GameId};
use pencilsat_puzzle::read::{Fault, Field, Format, Sheet};

pub const FORMAT: Format = tatham::format(|lines| is_id(lines[0]), read);

pub fn is_id(line: &str) -> bool {
    GameId::of(line, "pearl").is_some_and(|id| {
        let is_own = |parts: Vec<&str>| parts[0].chars().all(char::is_alphabetic);
        id.is_named() || id.has_only_difficulty() && id.parts().is_ok_and(is_own)
    })
}

fn read<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let id = GameId::expect(lines[0], "pearl")?;
    let (shape, description) = id.board()?;
    let pearl = |text: &'a str| text.starts_with(['W', 'B']).then(|| Field::verbatim(&text[..1]));
    Ok(id.sheet(shape, [tatham::cells(description, shape.area(), pearl)?]))
}
