//! The other ways in which a Masyu is written.

use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::tatham::{self, Game, GameId};
use pencilsat_puzzle::read::{Fault, Field, Notation, Sheet, Text, answer, cells, sets};

use super::{BLACK, WHITE};

pub const NOTATION: Notation = Notation {
    // A lone `b` is 11 in some packed numbers, but `w` would be 32.
    is_unmistakable: |line| {
        line.contains(['w', 'W', '○', '●']) && line.chars().all(|c| "wbWB○● \t,;|.-_0".contains(c))
    },
    clues: ClueKinds { symbols: &[WHITE, BLACK], has_unknown: true, ..ClueKinds::NONE },
    cells: cells::symbols(&[WHITE, BLACK]),
    answer: Some(answer::WAYS),
    tatham: Some(PEARL),
    in_sets: Some(read_in_set),
    ..Notation::PLAIN
};

/// Some puzzles of puzzlekit-dataset have puzz.link's numbers for their pearls.
fn read_in_set<'a>(text: &Text<'a, '_>) -> Option<Result<Sheet<'a>, Fault<'a>>> {
    let pearl = |raw: &str| {
        [("1", WHITE), ("2", BLACK)].iter().find(|own| own.0 == raw).map(|own| own.1.word)
    };
    let has_numbers = text.lines[1..].iter().any(|line| line.contains(['1', '2']));
    has_numbers.then(|| sets::read_with(text, pearl))
}

/// Simon Tatham's Pearl has `COLSxROWS:` and then `W`, `B`, and small letters for runs of empty cells. Without a `W` it could be
/// Light Up or Galaxies.
const PEARL: Game = Game {
    title: "Pearl",
    flags: &["de", "dt", "n"],
    is_own: |id| {
        id.description().contains('W')
            && id.description().chars().all(|c| c.is_ascii_lowercase() || "WB".contains(c))
    },
    read: read_pearl_id,
};

fn read_pearl_id<'a>(id: &GameId<'a>) -> Result<Sheet<'a>, Fault<'a>> {
    let (shape, description) = id.board()?;
    let pearl = |text: &'a str| {
        text.starts_with(['W', 'B']).then(|| Field::new(&text[..1], text[..1].to_lowercase()))
    };
    Ok(id.sheet(shape, [tatham::cells(description, shape.area(), pearl)?]))
}
