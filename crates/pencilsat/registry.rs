//! The genres of this build. Everything else learns of them from here.

use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::Genre;

/// Each genre, in the order in which help lists them.
pub static GENRES: &[&Genre] = &[&pencilsat_kakuro::KAKURO, &pencilsat_nurikabe::NURIKABE];

pub fn find(name: &str) -> Result<&'static Genre> {
    GENRES.iter().copied().find(|genre| genre.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names = GENRES.iter().map(|genre| genre.name).join(", ");
        ErrorKind::Input.because(format!("there is no genre {name:?}: the genres are {names}"))
    })
}

/// The name of every encoding that some genre has.
pub fn encodings() -> impl Iterator<Item = &'static str> {
    GENRES.iter().flat_map(|genre| genre.encodings).map(|encoding| encoding.name).unique()
}
