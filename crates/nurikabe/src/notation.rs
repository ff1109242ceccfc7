//! The other ways in which a Nurikabe is written.

use pencilsat_puzzle::pzpr::{self, Pzpr};
use pencilsat_puzzle::read::{Notation, Progress, answer};

pub const NOTATION: Notation = Notation {
    names: &["islands in the stream", "cell structure", "ぬりかべ"],
    answer: Some(answer::NUMBERED_SHADING),
    pzpr: Some(PZPR),
    ..Notation::PLAIN
};

/// A saved file has the clues and the answer in one grid: `#` is shaded and `+` unshaded.
const PZPR: Pzpr = Pzpr {
    names: &["nurikabe"],
    read_file: |saved| {
        let clues = saved.cells(|word| match word {
            "#" | "+" => Some("."),
            "-" => Some("?"),
            _ => Some(word),
        });
        Ok(vec![clues?])
    },
    answer_lines: |_| 0,
    read_answer: |saved, progress| {
        saved.cells(|word| match word {
            "#" => Some("#"),
            "." if progress == Progress::Partial => Some("?"),
            _ => Some("."),
        })
    },
    ..pzpr::NUMBERS
};
