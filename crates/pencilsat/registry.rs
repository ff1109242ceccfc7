//! The genres of this build. Everything else learns of them from here.

use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::{Genre, Reduction};

/// Each genre, in the order in which help lists them.
pub static GENRES: &[&Genre] = &[
    &pencilsat_kakuro::KAKURO,
    &pencilsat_nurikabe::NURIKABE,
    &pencilsat_genres::CHOCO_BANANA,
    &pencilsat_genres::KNOSSOS,
    &pencilsat_genres::HITORI,
    &pencilsat_genres::HEYAWAKE,
    &pencilsat_genres::MASYU,
    &pencilsat_genres::SUDOKU,
    &pencilsat_genres::KILLER_SUDOKU,
    &pencilsat_genres::MAGIC_SQUARE,
    &pencilsat_genres::PAIR_SUMS,
    &pencilsat_genres::HOURGLASS,
    &pencilsat_genres::CRYPTARITHM,
];

/// The problems that `reduce` can pose as puzzles.
pub static REDUCTIONS: &[&Reduction] = &[&pencilsat_genres::SUBSET_SUM];

pub fn find(name: &str) -> Result<&'static Genre> {
    GENRES.iter().copied().find(|genre| genre.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names = GENRES.iter().map(|genre| genre.name).join(", ");
        ErrorKind::Input.because(format!("there is no genre {name:?}: the genres are {names}"))
    })
}

pub fn reduction(name: &str) -> Result<&'static Reduction> {
    let found = REDUCTIONS.iter().copied().find(|reduction| reduction.name == name);
    found.ok_or_else(|| ErrorKind::Input.because(format!("there is no reduction from {name:?}")))
}

/// The name of every encoding that some genre has.
pub fn encodings() -> impl Iterator<Item = &'static str> {
    GENRES.iter().flat_map(|genre| genre.encodings).map(|encoding| encoding.name).unique()
}
