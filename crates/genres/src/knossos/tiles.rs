//! The tiles that turn a formula into a Knossos. `docs/reductions.md` draws each in all its states.
//!
//! A 4 is a room of one cell, so the frame of 4s keeps the tiles apart. A port is an empty cell between two
//! clues, and joins the room of exactly one. No number reaches 16, so no room could surround another.

use pencilsat_puzzle::DRAWN;
use pencilsat_puzzle::tiles::{Gadget, Side, TileSet};

const SIDE: Side = Side { closed: "4 4 4 4 4", open: "4 4 . 4 4" };

pub static TILES: TileSet = TileSet {
    inside,
    sides: [SIDE, SIDE],
    corner: |_| 4,
    takes: |shape, answer, port, next| answer[shape.edge_index(port, next)] != DRAWN,
};

fn inside(gadget: Gadget) -> &'static str {
    match gadget {
        Gadget::Blank => {
            "4  4  4  4  4\n\
             4  4  4  4  4\n\
             4  4  4  4  4\n\
             4  4  4  4  4\n\
             4  4  4  4  4"
        }
        Gadget::Choice => {
            "4  4  4  4  4\n\
             4  4  4  4  4\n\
             4  8  .  4  4\n\
             4  .  .  4  4\n\
             4  4  6  4  4"
        }
        Gadget::Down => {
            "4  4  6  4  4\n\
             4  4  .  4  4\n\
             4  4  6  4  4\n\
             4  4  .  4  4\n\
             4  4  6  4  4"
        }
        Gadget::Across => {
            "4  4  4  4  4\n\
             4  4  4  4  4\n\
             6  .  6  .  6\n\
             4  4  4  4  4\n\
             4  4  4  4  4"
        }
        Gadget::Cross => {
            ".  .  8  .  4\n\
             4  .  4  8  4\n\
             14 .  .  .  8\n\
             4  4  .  .  .\n\
             4  4  6  4  4"
        }
        Gadget::Branch => {
            "4  .  8  4  .\n\
             4  .  .  8  .\n\
             4  .  6  4  8\n\
             4  4  .  6  .\n\
             4  4  6  4  4"
        }
        Gadget::Or => {
            ".  4  6  4  4\n\
             .  8  .  4  4\n\
             14 .  4  .  6\n\
             .  .  .  .  4\n\
             4  4  8  .  4"
        }
        Gadget::LastOr => {
            "4  4  6  .  4\n\
             4  4  10 .  4\n\
             8  .  .  .  4\n\
             4  4  .  4  4\n\
             4  4  6  4  4"
        }
        Gadget::OnlyOne => {
            "4  .  10 4  4\n\
             4  .  .  .  4\n\
             8  4  8  4  8\n\
             .  .  .  .  .\n\
             4  4  6  4  4"
        }
        Gadget::Unit => {
            "4  4  6  4  4\n\
             4  4  4  4  4\n\
             4  4  4  4  4\n\
             4  4  4  4  4\n\
             4  4  4  4  4"
        }
    }
}
