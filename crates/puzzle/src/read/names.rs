//! Which genre a text is.

use itertools::{Itertools, chain};

use super::{Fault, Options, prose};
use crate::Genre;
use crate::Quoted;

/// How far down a genre is looked for.
const HEADING_LINES: usize = 30;

/// What may stand before the name, as in `puzzle nurikabe` or `type: nurikabe`.
const KEYS: [&str; 4] = ["puzzle", "genre", "type", "game"];

/// Names that change a genre's rules, as in `Diagonal Sudoku`. They may be written as two words.
const VARIANTS: &str = "antiking antiknight arrow comparison consecutive diagonal diagonals evenodd \
    greaterthan hex hexagonal hyper inequality irregular jigsaw kropki littlekiller miracle \
    nonconsecutive oddeven palindrome renban samurai sandwich skyscraper thermo toroidal whispers \
    windoku xv";

impl Genre {
    /// Whether `name` is one of the genre's names, however it is spaced or capitalised.
    pub fn is_called(&self, name: &str) -> bool {
        let on_pzpr = self.notation.pzpr.iter().flat_map(|pzpr| pzpr.names);
        let mut names = [&self.name].into_iter().chain(self.notation.names).chain(on_pzpr);
        *self.name == *name || names.any(|known| letters(known).eq(letters(name)))
    }

    fn has_extension(&self, extension: &str) -> bool {
        self.is_called(extension)
            || self.notation.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The line that says nothing but a genre's name, and perhaps some numbers.
pub struct NameLine<'a> {
    pub genre: &'static Genre,
    pub index: usize,
    /// What follows the name.
    pub rest: &'a str,
}

pub fn name_line<'a>(lines: &[&'a str], genres: &[&'static Genre]) -> Option<NameLine<'a>> {
    let read = |(index, &line): (usize, &&'a str)| {
        let end = line.find(|c: char| c.is_ascii_digit()).unwrap_or(line.len());
        let name = line[..end].trim_end_matches(|c: char| !c.is_alphabetic());
        let (key, rest) = (prose::words(name).next()?, &line[name.len()..]);
        if prose::is_comment(line) || prose::words(rest).any(|word| !word.eq_ignore_ascii_case("x"))
        {
            return None;
        }
        let name = if prose::is_one_of(key, &KEYS) { name.split_once(key)?.1 } else { name };
        let genre = genres.iter().find(|genre| genre.is_called(name))?;
        Some(NameLine { genre, index, rest })
    };
    lines.iter().enumerate().take(HEADING_LINES).filter(|(_, line)| is_short(line)).find_map(read)
}

/// The genre by the strongest sign of it: a line with its name, the user's word, the file's
/// extension, a title, and last the look of the cells.
pub fn identify<'a>(
    lines: &[&'a str],
    named: Option<&'static Genre>,
    genres: &[&'static Genre],
    options: &Options,
) -> Result<&'static Genre, Fault<'a>> {
    let filled = || lines.iter().copied().filter(|line| !line.trim().is_empty());
    let heading = || filled().take(HEADING_LINES).filter(|line| is_short(line));
    if options.genre.is_none() {
        heading().try_for_each(|line| refuse_variant(line, genres))?;
    }
    let by_extension = || {
        let extension = options.extension?;
        genres.iter().copied().find(|genre| genre.has_extension(extension))
    };
    let by_title = || heading().take(3).find_map(|line| mentioned(line, genres));
    let by_look = || {
        let cells = || filled().take(HEADING_LINES).filter(|line| !prose::is_remark(line));
        let fits = |genre: &&Genre| cells().any(genre.notation.is_unmistakable);
        genres.iter().copied().filter(fits).exactly_one().ok()
    };
    let found = named.or(options.genre).or_else(by_extension).or_else(by_title).or_else(by_look);
    found.ok_or_else(|| {
        let first = filled().flat_map(str::split_whitespace).next().unwrap_or(lines[0]);
        let names = genres.iter().map(|genre| genre.name).join(", ");
        let cause =
            format!("{} is not a genre: start with one of {names}, or give --genre", Quoted(first));
        Fault::at(first, cause)
    })
}

fn is_short(line: &str) -> bool {
    line.len() <= 1000
}

/// The one genre that a title speaks of. The longest name counts: `Killer Sudoku` is no Sudoku.
fn mentioned(line: &str, genres: &[&'static Genre]) -> Option<&'static Genre> {
    let words = prose::words(line).take(20).collect_vec();
    let is_equation = line.contains('=');
    let named_in = |length: usize| {
        let phrases = words.windows(length).map(<[&str]>::concat);
        let found =
            phrases.filter_map(|phrase| genres.iter().find(|genre| genre.is_called(&phrase)));
        Some(found.copied().unique_by(|genre| genre.name).collect_vec())
            .filter(|all| !all.is_empty())
    };
    let found = [3, 2, 1].into_iter().filter(|_| !is_equation).find_map(named_in)?;
    found.into_iter().exactly_one().ok()
}

fn variant_in(line: &str) -> Option<&str> {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_listed = |name: &str| VARIANTS.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let is_number = |word: &str| word.starts_with(char::is_numeric);
    let offset = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
    chain!([""], words, [""]).tuple_windows().find_map(|(before, word, after)| {
        // Between two numbers, it is a size.
        let is_x = word.eq_ignore_ascii_case("x") && !(is_number(before) && is_number(after));
        match is_listed(word) || is_x {
            true => Some(word),
            false => is_listed(&[word, after].concat())
                .then(|| &line[offset(word)..offset(after) + after.len()]),
        }
    })
}

fn refuse_variant<'a>(line: &'a str, genres: &[&'static Genre]) -> Result<(), Fault<'a>> {
    let Some(variant) = variant_in(line) else { return Ok(()) };
    let is_key = |word| prose::is_one_of(word, &["variant", "options"]);
    if !prose::words(line).take(1).any(is_key) && mentioned(line, genres).is_none() {
        return Ok(());
    }
    let cause = format!(
        "the variant {} is not implemented: give --genre to read the puzzle under the plain rules",
        Quoted(variant)
    );
    Err(Fault::at(variant, cause))
}
