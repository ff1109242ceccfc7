//! The tiles that turn a formula into a Choco Banana. `docs/reductions.md` draws each in all its states.
//!
//! A 1 or a 2 is always shaded. Four 1s make each corner of the frame an unshaded cross, which ends in the
//! shaded bars that keep the tiles apart. A port is an unshaded gap in a bar. The cells on its two sides
//! cannot both be shaded, which would leave a rectangle. They cannot both be unshaded either, as each would
//! bring in at least half of its tile's number.

use pencilsat_puzzle::SHADED;
use pencilsat_puzzle::tiles::{Gadget, Side, TileSet};

pub static TILES: TileSet = TileSet {
    inside,
    sides: [
        Side { closed: ". 5 5 5 5 5 .", open: ". 2 2 . 2 2 ." },
        Side { closed: ". 7 7 7 7 7 7 7 .", open: ". 3 3 3 . 3 3 3 ." },
    ],
    corner: |neighbours| neighbours as u64 + 1,
    takes: |shape, answer, _, next| answer[shape.index(next)] != SHADED,
};

fn inside(gadget: Gadget) -> &'static str {
    match gadget {
        Gadget::Blank => {
            "1  .  .  .  .  .  1\n\
             .  2  2  .  2  2  .\n\
             .  .  .  .  .  .  .\n\
             .  .  .  2  2  .  .\n\
             .  1  .  .  .  1  .\n\
             .  .  1  .  .  .  .\n\
             .  2  .  .  2  2  .\n\
             .  2  .  1  .  .  .\n\
             1  .  .  .  .  .  1"
        }
        Gadget::Choice => {
            "1  .  .  .  .  .  1\n\
             .  1  .  .  2  .  .\n\
             .  .  2  .  2  .  .\n\
             .  .  2  .  .  .  .\n\
             .  .  .  2  .  1  .\n\
             .  2  22 2  .  .  .\n\
             .  2  .  .  1  .  .\n\
             .  .  .  .  .  1  .\n\
             1  .  .  .  .  .  1"
        }
        Gadget::Down => {
            "1  .  .  .  .  .  1\n\
             .  .  1  .  .  2  .\n\
             .  2  .  1  .  2  .\n\
             .  2  .  .  1  .  .\n\
             .  .  1  .  .  1  .\n\
             .  1  .  .  1  .  .\n\
             .  .  30 1  .  2  .\n\
             .  .  1  .  .  2  .\n\
             1  .  .  .  .  .  1"
        }
        Gadget::Across => {
            "1  .  .  .  .  .  1\n\
             .  .  2  .  1  .  .\n\
             .  .  2  .  .  .  33\n\
             .  1  .  1  .  1  .\n\
             .  .  .  .  2  .  .\n\
             .  .  2  .  2  .  .\n\
             .  .  2  .  .  1  .\n\
             .  1  .  2  2  .  .\n\
             1  .  .  .  .  .  1"
        }
        Gadget::Cross => {
            "1  .  .  .  .  .  1\n\
             .  1  .  .  .  1  .\n\
             .  .  .  2  2  .  .\n\
             .  1  .  .  .  1  .\n\
             .  .  .  2  2  .  .\n\
             .  1  .  .  .  41 .\n\
             .  .  2  2  .  2  .\n\
             .  1  .  .  .  2  .\n\
             1  .  .  .  .  .  1"
        }
        Gadget::Branch => {
            "1  .  .  .  .  .  1\n\
             .  1  .  .  1  .  .\n\
             .  .  2  .  .  .  .\n\
             .  .  2  .  1  .  .\n\
             .  1  .  2  .  .  .\n\
             .  .  .  2  .  2  .\n\
             .  .  1  .  .  2  .\n\
             .  1  .  .  1  .  .\n\
             1  .  26 .  .  .  1"
        }
        Gadget::Or => {
            "1  .  .  .  .  .  1\n\
             .  .  1  .  .  1  .\n\
             .  2  .  .  .  .  .\n\
             .  2  .  2  .  .  .\n\
             .  .  .  2  .  .  .\n\
             .  1  .  .  .  1  .\n\
             .  .  1  .  1  .  .\n\
             .  1  .  37 .  1  .\n\
             1  .  .  .  .  .  1"
        }
        Gadget::LastOr => {
            "1  .  .  .  .  .  1\n\
             .  1  .  .  1  .  .\n\
             .  .  1  .  .  1  .\n\
             .  .  .  2  2  .  .\n\
             .  .  17 .  .  1  .\n\
             .  1  .  2  2  .  .\n\
             .  .  .  .  .  1  .\n\
             .  1  .  .  1  23 .\n\
             1  .  .  .  .  .  1"
        }
        Gadget::OnlyOne => {
            "1  .  .  .  .  .  1\n\
             .  .  2  .  2  .  .\n\
             .  .  2  .  2  .  .\n\
             .  1  .  .  .  1  .\n\
             .  .  .  1  .  .  .\n\
             .  .  1  .  .  1  .\n\
             .  2  .  1  .  .  .\n\
             .  2  .  .  1  .  39\n\
             1  .  .  .  .  .  1"
        }
        Gadget::Unit => {
            "1  .  .  .  .  8  1\n\
             .  2  2  .  .  1  .\n\
             .  .  .  2  2  .  .\n\
             .  .  1  .  .  1  .\n\
             .  1  .  .  .  .  .\n\
             .  .  .  2  2  .  .\n\
             .  .  1  6  .  1  .\n\
             .  1  .  .  1  .  .\n\
             1  .  .  .  .  .  1"
        }
    }
}
