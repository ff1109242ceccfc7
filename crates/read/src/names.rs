//! Which genre a text is.

use itertools::Itertools;

use crate::{Fault, Notation, Options, Quoted, prose};

/// How far down a genre is looked for, comments aside.
pub const HEADING_LINES: usize = 30;

/// What may stand before the name, as in `puzzle nurikabe` or `type: nurikabe`.
const KEYS: [&str; 4] = ["puzzle", "genre", "type", "game"];

impl Notation {
    /// Whether `name` is one of the genre's names, however it is spaced or capitalised.
    pub fn is_called(&self, name: &str) -> bool {
        let on_pzpr = self.pzpr.iter().flat_map(|pzpr| pzpr.names);
        let mut names = [&self.name].into_iter().chain(self.names).chain(on_pzpr);
        *self.name == *name || names.any(|known| are_alike(known, name))
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.is_called(extension)
            || self.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
    }
}

/// Whether two names differ only in spaces, dashes and capitals.
pub fn are_alike(a: &str, b: &str) -> bool {
    letters(a).eq(letters(b))
}

/// The variants after the first `+` of a line.
pub fn variants(line: &str) -> impl Iterator<Item = &str> {
    line.split('+').skip(1).map(|name| name.trim_matches([' ', '\t', '\r', ',', ';', '"']))
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// The line that says nothing but a genre's name, and perhaps some numbers.
pub struct NameLine<'a> {
    pub genre: &'static Notation,
    pub index: usize,
    pub name: &'a str,
    /// What follows the name, up to any variants.
    pub rest: &'a str,
}

pub fn name_line<'a>(lines: &[&'a str], genres: &[&'static Notation]) -> Option<NameLine<'a>> {
    let is_written = |line: &str| !line.trim().is_empty() && !prose::is_comment(line);
    let read = |(index, &line): (usize, &&'a str)| {
        let has_variants = variants(line).all(|name| name.starts_with(char::is_alphabetic));
        let line = &line[..line.find('+').filter(|_| has_variants).unwrap_or(line.len())];
        // A digit with letters on both sides is a part of the name, unless it begins a size.
        let is_inside = |at: usize| {
            line[..at].ends_with(char::is_alphabetic)
                && line[at + 1..].starts_with(|c: char| c.is_alphabetic() && !"xX".contains(c))
        };
        let mut digits = line.match_indices(|c: char| c.is_ascii_digit()).map(|own| own.0);
        let end = digits.find(|&at| !is_inside(at)).unwrap_or(line.len());
        let name = line[..end].trim_end_matches(|c: char| !c.is_alphabetic());
        let (key, rest) = (prose::words(name).next()?, &line[name.len()..]);
        if prose::words(rest).any(|word| !word.eq_ignore_ascii_case("x")) {
            return None;
        }
        let bare = if prose::is_one_of(key, &KEYS) { name.split_once(key)?.1 } else { name };
        let genre = genres.iter().find(|genre| genre.is_called(bare))?;
        // Above a list of cells, it heads a variant's section.
        let next = lines[index + 1..].iter().find(|line| is_written(line));
        let is_section = next.is_some_and(|line| starts_with_cell(line));
        (!is_section).then_some(NameLine { genre, index, name, rest })
    };
    let heading = lines.iter().enumerate().filter(|(_, line)| is_written(line)).take(HEADING_LINES);
    heading.filter(|(_, line)| is_short(line)).find_map(read)
}

/// Such as `r1c2`.
fn starts_with_cell(line: &str) -> bool {
    let signs = line
        .trim_start_matches([' ', '"'])
        .chars()
        .map(|c| if c.is_ascii_digit() { '1' } else { c.to_ascii_lowercase() });
    signs.dedup().take(4).eq("r1c1".chars())
}

/// The genre by the strongest word on it: a line with its name, the user's, the file's extension, and
/// last a title.
pub fn stated(
    lines: &[&str],
    named: Option<&NameLine>,
    genres: &[&'static Notation],
    options: &Options,
) -> Option<&'static Notation> {
    let titles = lines.iter().filter(|line| !line.trim().is_empty() && is_short(line)).take(3);
    let by_title = || titles.into_iter().find_map(|line| mentioned(line, genres));
    named.map(|line| line.genre).or(options.genre).or(options.likely_genre).or_else(by_title)
}

/// The one genre whose cells the lines have.
pub fn by_look<'a>(
    lines: &[&'a str],
    genres: &[&'static Notation],
) -> Result<&'static Notation, Fault<'a>> {
    let written = || lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let rows = || written().filter(|line| !prose::is_remark(line)).take(HEADING_LINES);
    let fits = |genre: &&Notation| rows().any(genre.is_unmistakable);
    genres.iter().copied().filter(fits).exactly_one().map_err(|_| {
        let first = rows().chain(written()).next().unwrap_or(lines[0]);
        let is_name =
            first.chars().all(|c| c.is_alphabetic() || c == '-') && prose::has_long_word(first);
        let cause = match is_name {
            true => format!("{} is not a genre", Quoted(first)),
            false => "the text does not say which genre it is".into(),
        };
        Fault::at(first, format!("{cause}: start with a name such as `kakuro`, or give the genre; `pencilsat genres` lists them"))
            .settled_by("genre")
    })
}

pub fn is_short(line: &str) -> bool {
    line.len() <= 1000
}

/// The one genre that a title speaks of. The longest name counts: `Killer Sudoku` is no Sudoku.
pub fn mentioned(line: &str, genres: &[&'static Notation]) -> Option<&'static Notation> {
    let words = prose::words(line).take(20).collect_vec();
    let is_equation_or_link = line.contains('=') || line.contains(".html#");
    let named_in = |length: usize| {
        let phrases = words.windows(length).map(<[&str]>::concat);
        let found =
            phrases.filter_map(|phrase| genres.iter().find(|genre| genre.is_called(&phrase)));
        Some(found.copied().unique_by(|genre| genre.name).collect_vec())
            .filter(|all| !all.is_empty())
    };
    let found = [3, 2, 1].into_iter().filter(|_| !is_equation_or_link).find_map(named_in)?;
    found.into_iter().exactly_one().ok()
}
