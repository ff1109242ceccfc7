//! The other ways in which an Akari is written.

use pencilsat_puzzle::pzpr::{self, Pzpr};
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::tatham::{self, GameId};
use pencilsat_puzzle::read::{Cells, Fault, Field, Notation, Progress, Sheet, cells};

use super::{BLACK, BULB};
use crate::shared::marks;

pub const NOTATION: Notation = Notation {
    names: &["light up", "bijutsukan", "美術館"],
    is_whole: is_lightup_id,
    clues: ClueKinds { numbers: Some((0, 4)), symbols: &[BLACK], has_unknown: false },
    cells: Cells { symbols: &[BLACK], ..cells::LITERAL },
    answer: marks::answer(&[BULB, BLACK]),
    formats: &[tatham::format(|lines| is_lightup_id(lines[0]), read_lightup_id)],
    pzpr: Some(Pzpr {
        names: &["akari", "lightup"],
        read_url: |body, shape| {
            Ok(vec![Sheet::rows(pzpr::read_small_numbers(body, shape.area(), "#")?, shape)])
        },
        write_url: |board| Ok(pzpr::write_small_numbers(board.cells.values())),
        read_file: |saved| Ok(vec![saved.cells(|word| Some(of_saved(word, [".", ".", "."])))?]),
        read_answer: |saved, progress| {
            saved.cells(|word| {
                Some(of_saved(
                    word,
                    ["*", ".", if progress == Progress::Partial { "?" } else { "." }],
                ))
            })
        },
        ..pzpr::NUMBERS
    }),
    ..Notation::PLAIN
};

/// A saved file has the clues and the answer in one grid.
fn of_saved<'a>(word: &'a str, [bulb, dot, untouched]: [&'a str; 3]) -> &'a str {
    match word {
        "-" => "#",
        "#" => bulb,
        "+" => dot,
        "." => untouched,
        _ => word,
    }
}

/// Simon Tatham's Light Up has `COLSxROWS:` and then digits, `B` for a black cell without one, and small letters for runs of white
/// cells. Pearl has no digits, a small Singles has nothing else, and Loopy has a flag.
fn is_lightup_id(line: &str) -> bool {
    let is_mixed = |(_, text): (_, &str)| {
        text.contains(char::is_numeric) && text.contains(char::is_alphabetic)
    };
    let is_own =
        |id: GameId| id.is_named() || !id.flags.starts_with('t') && id.board().is_ok_and(is_mixed);
    GameId::of(line, "lightup").is_some_and(is_own)
        && GameId::is_of(line, "lightup", read_lightup_id)
}

fn read_lightup_id<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let id = GameId::expect(lines[0], "lightup")?;
    let (shape, description) = id.board()?;
    let black = |text: &'a str| {
        text.starts_with(['0', '1', '2', '3', '4', 'B'])
            .then(|| Field::new(&text[..1], text[..1].replace('B', "#")))
    };
    Ok(id.sheet(shape, [tatham::cells(description, shape.area(), black)?]))
}
