//! The genres of this program. Everything else learns of them from here.

use std::borrow::Cow;
use std::sync::{LazyLock, PoisonError, RwLock};

use itertools::Itertools;
use pencilsat_engine::{Error, ErrorKind, Result};
use pencilsat_puzzle::generator::Construction;
use pencilsat_puzzle::read::{Notation, Options};
use pencilsat_puzzle::{Encoding, Genre, Reduction};

/// The genres that Rust states or adds to. Any other is found by its rule file.
static IN_RUST: [&Genre; 18] = [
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
    &pencilsat_genres::NONOGRAM,
    &pencilsat_genres::MINESWEEPER,
    &pencilsat_genres::TENTS,
    &pencilsat_genres::SLITHERLINK,
    &pencilsat_genres::AKARI,
];
static GENRES: LazyLock<RwLock<&[&Genre]>> =
    LazyLock::new(|| RwLock::new(Genre::shipped(&IN_RUST)));

/// Adds a genre to this process. From then on the whole library and the command line know it. It takes the
/// place of a built-in genre of its name.
///
/// # Errors
///
/// If the program has registered another genre of its name, or that is not made of small letters, digits and dashes.
pub fn register(genre: &'static Genre) -> std::result::Result<(), Error> {
    refuse_odd_name(genre.name)?;
    let mut genres = GENRES.write().unwrap_or_else(PoisonError::into_inner);
    let is_built_in =
        |known: &Genre| Genre::shipped(&IN_RUST).iter().any(|&own| std::ptr::eq(own, known));
    match genres.iter().find(|known| known.name == genre.name) {
        Some(&known) if std::ptr::eq(known, genre) => {}
        Some(known) if !is_built_in(known) => {
            return Err(ErrorKind::Input.because(format!("the name {} is taken", genre.name)));
        }
        // Readers keep the list that they have, so the old one is not freed.
        _ => *genres = with(&genres, genre).leak(),
    }
    Ok(())
}

/// It comes before any genre that has its name as a second one.
fn with(genres: &[&'static Genre], added: &'static Genre) -> Vec<&'static Genre> {
    let mut genres = genres.to_vec();
    let place = genres.iter().position(|known| known.notation.is_called(added.name));
    genres.retain(|known| known.name != added.name);
    genres.insert(place.unwrap_or(genres.len()).min(genres.len()), added);
    genres
}

/// The genres that a reader knows: those of the program, and that of the rule file which it was given.
pub fn genres_for(options: &Options) -> Cow<'static, [&'static Genre]> {
    match own_genre(options) {
        Some(own) => with(genres(), own).into(),
        None => genres().into(),
    }
}

/// The genre of the rule file that a reader was given.
pub fn own_genre(options: &Options) -> Option<&'static Genre> {
    options.genre.and_then(Genre::of_notation).filter(|genre| genre.own_file().is_some())
}

pub fn notations_for(options: &Options) -> Vec<&'static Notation> {
    genres_for(options).iter().map(|genre| &genre.notation).collect()
}

/// Gives the genre of this name a further encoding, in this process.
///
/// # Errors
///
/// If there is no such genre, or the encoding's name is taken or is not made of small letters, digits
/// and dashes.
pub fn add_encoding(genre: &str, encoding: &'static Encoding) -> std::result::Result<(), Error> {
    refuse_odd_name(encoding.name)?;
    let genre = find(genre)?;
    match genre.encodings().find(|known| known.name == encoding.name) {
        Some(known) if std::ptr::eq(known, encoding) => Ok(()),
        // These words are for every encoding, and for the other formats.
        None if encoding.name != "all"
            && pencilsat_cnf::Format::of_encoding(encoding.name).is_none() =>
        {
            genre.add_encoding(encoding);
            Ok(())
        }
        _ => Err(ErrorKind::Input
            .because(format!("the name {} is taken in {}", encoding.name, genre.name))),
    }
}

/// Names go into file names, DIMACS comments and the first line of a puzzle.
fn refuse_odd_name(name: &str) -> Result<()> {
    let is_plain = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
    match is_plain {
        true => Ok(()),
        false => Err(ErrorKind::Input.because(format!("the name {name:?} must start with a small letter, and go on with small letters, digits and dashes"))),
    }
}

pub fn genres() -> &'static [&'static Genre] {
    *GENRES.read().unwrap_or_else(PoisonError::into_inner)
}

pub fn reductions() -> impl Iterator<Item = &'static Reduction> {
    genres().iter().flat_map(|genre| genre.reductions).copied()
}

/// The genres that can be generated. They may not be loaded yet.
pub fn generated() -> impl Iterator<Item = &'static Genre> {
    genres().iter().copied().filter(|genre| genre.can_be_generated())
}

pub fn constructions() -> impl Iterator<Item = &'static Construction> {
    genres().iter().flat_map(|genre| genre.constructions).copied()
}

pub fn find(name: &str) -> Result<&'static Genre> {
    let found = genres().iter().find(|genre| genre.name.eq_ignore_ascii_case(name));
    let found = found.or_else(|| genres().iter().find(|genre| genre.notation.is_called(name)));
    found.map(|genre| genre.whole()).ok_or_else(|| {
        ErrorKind::Input
            .because(format!("there is no genre {name:?}; `pencilsat genres` lists them"))
    })
}

pub fn reduction(name: &str) -> Result<&'static Reduction> {
    let found = reductions().find(|reduction| reduction.name == name);
    found.ok_or_else(|| ErrorKind::Input.because(format!("there is no reduction from {name:?}")))
}

/// A genre with any variants after its name, as in `sudoku + diagonal`.
pub fn find_varied(name: &str) -> Result<&'static Genre> {
    let names = name.split('+').map(str::trim).collect_vec();
    find(names[0])?.with_variants(&names[1..]).map_err(|cause| ErrorKind::Input.because(cause))
}

/// The name of every encoding that some genre has.
pub fn encodings() -> impl Iterator<Item = &'static str> {
    genres().iter().flat_map(|genre| genre.encodings()).map(|encoding| encoding.name).unique()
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
        for generator in genres().iter().filter_map(|genre| genre.generator) {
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
