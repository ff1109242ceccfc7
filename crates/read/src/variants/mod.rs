//! Titles and comments that state other rules than the genre's.
//!
//! A title that names a shipped variant selects it. Any other line that surely does is refused. One that only may is a doubt, which takes a solver to settle:
//! a variant read under the plain rules hardly ever has exactly one answer.

mod qualifiers;
mod titles;

pub use qualifiers::Standing;
pub use titles::Title;

use itertools::{Itertools, chain};
use pencilsat_board::Domain;

use crate::{Fault, Notation, Options, PuzzleData, Quoted, names, prose};

/// The setting that overrules all of this.
pub const PLAIN_RULES: &str = "plain-rules";

/// Names that leave no doubt, as in `Diagonal Sudoku`. They may be written as two words.
const VARIANTS: &str = "antiking antiknight arrow comparison consecutive diagonal diagonals evenodd \
    gapped greaterthan hex hexagonal hyper inequality irregular jigsaw kropki leadingzero \
    leadingzeroes leadingzeros littlekiller miracle nonconsecutive oddeven palindrome renban samurai \
    sandwich skyscraper squiggly thermo toroidal ura whispers windoku xv";

/// The titles that name variants which are shipped. Any other line that names one is refused.
pub(crate) fn titles<'a>(
    lines: &[&'a str],
    genres: &[&'static Notation],
    options: &Options,
) -> Result<Vec<Title<'a>>, Fault<'a>> {
    let mut found = Vec::new();
    for &line in lines.iter().filter(|_| !options.plain_rules) {
        match titles::read(line, genres) {
            Some(title) => found.push(title),
            None => refuse([line], genres, options)?,
        }
    }
    Ok(found)
}

/// Refuses lines that name a variant.
pub fn refuse<'a>(
    lines: impl IntoIterator<Item = &'a str>,
    genres: &[&'static Notation],
    options: &Options,
) -> Result<(), Fault<'a>> {
    // A title may repeat the user's word.
    let is_granted = |line: &str| {
        let granted = options.genre.map_or(&[][..], |genre| genre.variants);
        titles::read(line, genres).is_some_and(|title| {
            title.variants.iter().all(|own| granted.contains(&own.1))
                && title
                    .genre
                    .zip(options.genre)
                    .is_none_or(|(own, given)| own.1.name == given.name)
        })
    };
    let mut lines = lines.into_iter().take_while(|_| !options.plain_rules);
    let Some(variant) = lines.find_map(|line| named_in(line, genres).filter(|_| !is_granted(line)))
    else {
        return Ok(());
    };
    let shipped = genres
        .iter()
        .find_map(|genre| genre.loader)
        .and_then(|loader| (loader.variant_called)(variant));
    let cause = match shipped {
        Some(name) => format!(
            "the variant {} is named, but not by a puzzle's own title: add `+ {name}` to the genre, or ask for the plain rules if they are meant",
            Quoted(variant)
        ),
        None => format!(
            "the variant {} is not implemented: ask for the plain rules if they are meant",
            Quoted(variant)
        ),
    };
    Err(Fault::at(variant, cause).settled_by(PLAIN_RULES))
}

/// The doubt that a line raises about a puzzle of one of the `genres`.
pub fn doubt<'a>(
    line: &'a str,
    standing: Standing,
    genres: &[&'static Notation],
    options: &Options,
) -> Option<Fault<'a>> {
    if options.plain_rules {
        return None;
    }
    let word = qualifiers::find(line, standing, genres).or_else(|| named_in(line, genres))?;
    let cause = format!("{} may ask for other rules than the usual ones", Quoted(word));
    Some(Fault::at(word, cause).settled_by(PLAIN_RULES))
}

fn named_in<'a>(line: &'a str, genres: &[&'static Notation]) -> Option<&'a str> {
    // The letters of a link are no words.
    let line = line.split_once("://").map_or(line, |(before, _)| before);
    if !names::is_short(line) || !prose::has_long_word(line) || line.contains('?') {
        return None;
    }
    declared_in(line).or_else(|| {
        let variant = variant_in(line)?;
        let is_all = prose::words(line).eq(prose::words(variant));
        let has_key = prose::words(line).take(1).any(qualifiers::is_key);
        (is_all || has_key || names::mentioned(line, genres).is_some()).then_some(variant)
    })
}

/// The name in `variant: asterisk`.
fn declared_in(line: &str) -> Option<&str> {
    let (key, value) = line.split_once([':', '='])?;
    let is_key = prose::words(key).map(|word| word.eq_ignore_ascii_case("variant")).eq([true]);
    prose::words(value).next().filter(|word| is_key && !qualifiers::is_ordinary(word))
}

fn variant_in(line: &str) -> Option<&str> {
    let is_listed = |name: &str| prose::is_in(VARIANTS, name);
    let is_number = |word: &str| word.starts_with(char::is_numeric);
    let both = |word, after| &line[prose::span(line, word).start..prose::span(line, after).end];
    chain!([""], qualifiers::uncredited(line), [""]).tuple_windows().find_map(
        |(before, word, after)| {
            // Between two numbers it is a size, and an X-Wing is a way to solve.
            let is_x = word.eq_ignore_ascii_case("x")
                && !(is_number(before) && is_number(after))
                && !prose::is_one_of(
                    after,
                    &["wing", "wings", "cycle", "cycles", "chain", "chains"],
                );
            let is_base = word.eq_ignore_ascii_case("base") && is_number(after) && after != "10";
            match word {
                _ if prose::is_one_of(before, &["no", "not", "without"]) => None,
                _ if is_listed(word) || is_x => Some(word),
                _ => (is_base || is_listed(&[word, after].concat())).then(|| both(word, after)),
            }
        },
    )
}

/// Refuses a line such as `digits 0-9` unless those are the numbers that the puzzle is filled with.
pub fn refuse_other_digits<'a>(line: &'a str, puzzle: &PuzzleData) -> Result<(), Fault<'a>> {
    let Some(Domain::Number { min, max }) = puzzle.slots.first().map(|slot| slot.domain) else {
        return Ok(());
    };
    let says = |words: &[&str]| prose::words(line).any(|word| prose::is_one_of(word, words));
    // Such a line tells how the cells are written.
    if !names::is_short(line) || says(&["empty", "blank", "blanks"]) {
        return Ok(());
    }
    let is_about_digits = says(&["digits", "numbers", "values", "ziffern", "zahlen"]);
    for (first, last) in prose::numbers(line).tuple_windows() {
        let (from, to) = (prose::span(line, first), prose::span(line, last));
        let is_range = ["-", "..", "to", "bis"].contains(&line[from.end..to.start].trim());
        let is_stated =
            is_about_digits || first == "0" && names::mentioned(line, &[puzzle.genre]).is_some();
        if is_range && is_stated && [first, last] != [min, max].map(|end| end.to_string()) {
            let cause = format!(
                "this {} is filled with {min} to {max}: a variant with {first} to {last} is not implemented",
                puzzle.genre.name
            );
            return Err(Fault::at(&line[from.start..to.end], cause).settled_by(PLAIN_RULES));
        }
    }
    Ok(())
}
