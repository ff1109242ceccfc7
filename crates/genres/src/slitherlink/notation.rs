//! The other ways in which a Slitherlink is written.

use pencilsat_puzzle::pzpr::{self, Pzpr, Saved};
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::tatham::{self, GameId};
use pencilsat_puzzle::read::{Fault, Field, FieldRows, Notation, Sheet, answer, cells};

pub const NOTATION: Notation = Notation {
    names: &["loopy", "fences", "loop the loop", "takegaki", "スリザーリンク"],
    is_whole: is_loopy_id,
    clues: ClueKinds { numbers: Some((0, 4)), symbols: &[], has_unknown: true },
    cells: cells::COUNTS,
    answer: Some(answer::WAYS),
    formats: &[tatham::format(|lines| is_loopy_id(lines[0]), read_loopy_id)],
    pzpr: Some(Pzpr {
        names: &["slither"],
        variants: &[("f", "the loop visits every point")],
        border: 0,
        read_url: |body, shape| {
            Ok(vec![Sheet::rows(pzpr::read_small_numbers(body, shape.area(), "?")?, shape)])
        },
        write_url: |board| Ok(pzpr::write_small_numbers(board.cells.values())),
        read_file: |saved| Ok(vec![read_saved(saved)?]),
        answer_lines: |shape| 2 * shape.rows + 1,
        read_answer: |saved, progress| read_saved(saved).and_then(|_| saved.fences(progress)),
    }),
    ..Notation::PLAIN
};

/// From version 1 on, the colours that the player gave the cells follow the clues.
fn read_saved<'a>(saved: &mut Saved<'a>) -> Result<FieldRows<'a>, Fault<'a>> {
    let clues = saved.clues()?;
    if saved.version > 0 {
        saved.words(saved.shape)?;
    }
    Ok(clues)
}

/// Simon Tatham's Loopy has `COLSxROWS`, `t` and the kind of grid, `:` and then digits and small letters for runs of empty cells.
fn is_loopy_id(line: &str) -> bool {
    GameId::of(line, "loopy").is_some_and(|id| {
        id.is_named()
            || id.flags.strip_prefix('t').is_some_and(|grid| grid.starts_with(char::is_numeric))
    })
}

fn read_loopy_id<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let id = GameId::expect(lines[0], "loopy")?;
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
