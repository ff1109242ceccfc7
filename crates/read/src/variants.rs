//! Titles and comments that state other rules than the genre's.

use itertools::{Itertools, chain};
use pencilsat_board::Domain;

use crate::{Fault, Notation, Options, PuzzleData, Quoted, names, prose};

/// Names that change a genre's rules, as in `Diagonal Sudoku`. They may be written as two words.
const VARIANTS: &str = "antiking antiknight arrow comparison consecutive diagonal diagonals evenodd \
    gapped greaterthan hex hexagonal hyper inequality irregular jigsaw kropki leadingzero \
    leadingzeroes leadingzeros littlekiller miracle nonconsecutive oddeven palindrome renban samurai \
    sandwich skyscraper squiggly thermo toroidal ura whispers windoku xv";

/// Words that introduce rules, as in `Rules: diagonals`.
const KEYS: [&str; 6] = ["variant", "options", "rule", "rules", "constraint", "constraints"];

/// Refuses lines that name a variant. If the user has given the genre, that asks for its plain
/// rules, and the result is a warning.
pub fn refuse_or_warn<'a>(
    mut lines: impl Iterator<Item = &'a str>,
    genres: &[&'static Notation],
    options: &Options,
) -> Result<Option<String>, Fault<'a>> {
    let Some(variant) = lines.find_map(|line| named_in(line, genres)) else { return Ok(None) };
    let cause = format!("the variant {} is not implemented", Quoted(variant));
    match options.genre {
        Some(_) => Ok(Some(format!("{cause}, so the plain rules apply, as the genre is given"))),
        None => Err(Fault::at(
            variant,
            format!("{cause}: give the genre to read the puzzle under the plain rules"),
        )
        .settled_by("genre")),
    }
}

fn named_in<'a>(line: &'a str, genres: &[&'static Notation]) -> Option<&'a str> {
    // The letters of a link are no words.
    let line = line.split_once("://").map_or(line, |(before, _)| before);
    if !names::is_short(line) || !prose::has_long_word(line) || line.contains('?') {
        return None;
    }
    let variant = variant_in(line)?;
    let is_all = prose::words(line).eq(prose::words(variant));
    let has_key = prose::words(line).take(1).any(|word| prose::is_one_of(word, &KEYS));
    (is_all || has_key || names::mentioned(line, genres).is_some()).then_some(variant)
}

fn variant_in(line: &str) -> Option<&str> {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_listed = |name: &str| VARIANTS.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let is_number = |word: &str| word.starts_with(char::is_numeric);
    let both = |word, after| &line[prose::span(line, word).start..prose::span(line, after).end];
    chain!([""], words, [""]).tuple_windows().find_map(|(before, word, after)| {
        // Between two numbers it is a size, and an X-Wing is a way to solve.
        let is_x = word.eq_ignore_ascii_case("x")
            && !(is_number(before) && is_number(after))
            && !prose::is_one_of(after, &["wing", "wings", "cycle", "cycles", "chain", "chains"]);
        let is_base = word.eq_ignore_ascii_case("base") && is_number(after) && after != "10";
        match word {
            _ if prose::is_one_of(before, &["no", "not", "without"]) => None,
            _ if is_listed(word) || is_x => Some(word),
            _ => (is_base || is_listed(&[word, after].concat())).then(|| both(word, after)),
        }
    })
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
            return Err(Fault::at(&line[from.start..to.end], cause));
        }
    }
    Ok(())
}
