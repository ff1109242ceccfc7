//! The genres of this build. Everything else learns of them from here.

use itertools::Itertools;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::generator::{Construction, Eraser, Generator};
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
static REDUCTIONS: &[&Reduction] = &[&pencilsat_genres::SUBSET_SUM];

/// The genres that `generate` can make.
static GENERATORS: &[&Generator] = &[
    &pencilsat_kakuro::generate::GENERATOR,
    &pencilsat_nurikabe::generate::GENERATOR,
    &pencilsat_genres::choco_banana::generate::GENERATOR,
    &pencilsat_genres::knossos::generate::GENERATOR,
    &pencilsat_genres::hitori::generate::GENERATOR,
    &pencilsat_genres::masyu::generate::GENERATOR,
    &pencilsat_genres::sudoku::generate::GENERATOR,
];

/// The genres in which `solve --why` can name the clues that conflict.
static ERASERS: &[&Eraser] = &[
    &pencilsat_kakuro::generate::ERASER,
    &Eraser::of_numbers(&pencilsat_nurikabe::NURIKABE),
    &Eraser::of_numbers(&pencilsat_genres::KNOSSOS),
    &Eraser::of_cells(&pencilsat_genres::CHOCO_BANANA),
    &Eraser::of_cells(&pencilsat_genres::HITORI),
    &Eraser::of_cells(&pencilsat_genres::HEYAWAKE),
    &Eraser::of_cells(&pencilsat_genres::MASYU),
    &Eraser::of_cells(&pencilsat_genres::SUDOKU),
    &Eraser::of_cells(&pencilsat_genres::KILLER_SUDOKU),
    &Eraser::of_cells(&pencilsat_genres::MAGIC_SQUARE),
    &Eraser::of_cells(&pencilsat_genres::PAIR_SUMS),
];

/// The puzzles that `suite` builds with a known verdict.
static CONSTRUCTIONS: &[&Construction] = &[
    &pencilsat_kakuro::generate::PLANTED,
    &pencilsat_kakuro::generate::ROOMS,
    &pencilsat_kakuro::generate::ROOMS_CHANGED,
    &pencilsat_nurikabe::generate::PLANTED,
];

pub fn genres() -> &'static [&'static Genre] {
    GENRES
}

pub fn reductions() -> impl Iterator<Item = &'static Reduction> {
    REDUCTIONS.iter().copied()
}

pub fn generators() -> impl Iterator<Item = &'static Generator> {
    GENERATORS.iter().copied()
}

pub fn constructions() -> impl Iterator<Item = &'static Construction> {
    CONSTRUCTIONS.iter().copied()
}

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

pub fn generator(genre: &str) -> Result<&'static Generator> {
    let name = find(genre)?.name;
    let found = GENERATORS.iter().copied().find(|generator| generator.genre.name == name);
    found.ok_or_else(|| ErrorKind::Input.because(format!("there is no generator for {name}")))
}

pub fn eraser(genre: &Genre) -> Option<&'static Eraser> {
    ERASERS.iter().copied().find(|eraser| eraser.genre.name == genre.name)
}

/// The name of every encoding that some genre has.
pub fn encodings() -> impl Iterator<Item = &'static str> {
    GENRES.iter().flat_map(|genre| genre.encodings).map(|encoding| encoding.name).unique()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use pencilsat_engine::generate::random;
    use pencilsat_puzzle::generator::Failure;

    use super::*;
    use crate::Deadline;

    #[test]
    fn each_generator_and_construction_reads_the_clock() {
        let passed = Deadline::never().within(Duration::ZERO);
        for generator in GENERATORS {
            let started = (generator.start)(generator.usual_size, &mut random(1, 1), &passed);
            assert!(matches!(started, Err(Failure::Stopped(_))), "{}", generator.genre.name);
        }
        for construction in constructions() {
            let values = construction.parameters.iter().map(|key| key.usual).collect_vec();
            let size = construction.usual_size;
            let built = (construction.build)(size, &values, &mut random(1, 1), &passed);
            assert!(matches!(built, Err(Failure::Stopped(_))), "{}", construction.name);
        }
    }
}
