//! Texts that hold several puzzles: one a line, or each below its genre's name or its number.

use std::ops::Range;

use itertools::Itertools;

use crate::variants::{self, Standing};
use crate::{
    Fault, FileFormat, Notation, Options, ParseError, PassedOver, link, names, prose, tatham,
};

/// A part of a text that should be one puzzle.
#[derive(Clone, Debug)]
pub struct Piece {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    pub bytes: Range<usize>,
    /// With the genre that the list is of.
    pub options: Options,
    /// What stands above it and is in no piece. The last piece also has what stands below.
    pub passed_over: Vec<PassedOver>,
    /// As in a [`Reading`](super::Reading), for the lines around it.
    pub doubt: Option<ParseError>,
}

/// A line that is not blank, and its number.
type Line<'a> = (usize, &'a str);

/// The first and the last line of each puzzle.
type Extents<'a> = Vec<(Line<'a>, Line<'a>)>;

/// Words that a heading such as `Grid 01` may have besides a genre's name.
const HEADINGS: [&str; 12] = [
    "grid", "puzzle", "problem", "board", "game", "level", "no", "nr", "number", "rätsel",
    "grille", "instance",
];

/// The puzzles of a text that has several, or `None`.
pub fn split(
    text: &str,
    genres: &[&'static Notation],
    options: &Options,
) -> Option<Result<Vec<Piece>, ParseError>> {
    let top = lines(text).map(|(_, line)| line).take(names::HEADING_LINES).collect_vec();
    let stated = names::stated(&top, names::name_line(&top, genres).as_ref(), genres, options);
    let extents = FileFormat::of(text, genres)
        .map(|(.., puzzles)| extents_of(text, puzzles))
        .or_else(|| one_a_line(text, genres, stated))
        .or_else(|| links(text))
        .or_else(|| named(text, genres, options))
        .or_else(|| numbered(text, genres))
        .filter(|extents| extents.len() > 1)?;
    Some(pieces(text, &extents, genres, options).map_err(|fault| ParseError::locate(text, fault)))
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let ends = if text.contains('\n') { '\n' } else { '\r' };
    let lines = text.split(ends).map(|line| line.trim_start_matches('\u{feff}'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

fn pieces<'a>(
    text: &'a str,
    extents: &Extents<'a>,
    genres: &[&'static Notation],
    options: &Options,
) -> Result<Vec<Piece>, Fault<'a>> {
    let is_between = |&(number, _): &Line| {
        let next = extents.partition_point(|(_, last)| last.0 < number);
        extents.get(next).is_none_or(|(first, _)| number < first.0)
    };
    let between = || lines(text).filter(is_between);
    variants::refuse(between().map(|(_, line)| line), genres, options)?;
    let titles = lines(text).take_while(is_between).map(|(_, line)| line).collect_vec();
    let stated =
        names::stated(&titles, names::name_line(&titles, genres).as_ref(), genres, options);
    let options = Options { genre: options.genre.and(stated), likely_genre: stated, ..*options };

    let known = if stated.is_some() { stated.as_slice() } else { genres };
    let doubt_in = |(number, line): Line| {
        let fault = variants::doubt(line, Standing::Heading, known, &options)?;
        Some(ParseError { line: number, ..ParseError::locate(line, fault) })
    };
    let shared_doubt = between().find_map(doubt_in);
    // A title above a puzzle's heading has been taken for the end of the puzzle before.
    let own_doubt = |index: usize| {
        let (first, last) = extents[index.checked_sub(1)?];
        let before = &text[prose::span(text, first.1).end..prose::span(text, last.1).end];
        let upwards = (0..=last.0).rev().zip(before.lines().rev());
        upwards.take_while(|(_, line)| is_aside(line)).find_map(doubt_in)
    };

    let mut asides = between().filter(|(_, line)| !prose::is_drawing(line)).peekable();
    let piece = |(index, &(first, last)): (usize, &(Line, Line))| {
        let mut passed_over = Vec::new();
        let belongs = |aside: &Line| aside.0 < first.0 || index + 1 == extents.len();
        for (number, line) in asides.peeking_take_while(belongs) {
            PassedOver::add(&mut passed_over, number, line.trim(), true);
        }
        let bytes = prose::span(text, first.1).start..prose::span(text, last.1).end;
        let doubt = shared_doubt.clone().or_else(|| own_doubt(index));
        Piece { line: first.0, bytes, options, passed_over, doubt }
    };
    Ok(extents.iter().enumerate().map(piece).collect())
}

/// Parts of a text, in their order, as its lines.
fn extents_of<'a>(text: &'a str, parts: Vec<&'a str>) -> Extents<'a> {
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let (mut number, mut counted) = (1, 0);
    let mut number_at = |at: usize| {
        number += text[std::mem::replace(&mut counted, at)..at].matches(line_end).count();
        number
    };
    let extent = |part: &'a str| {
        let start = prose::span(text, part).start;
        ((number_at(start), part), (number_at(start + part.trim_end().len()), part))
    };
    parts.into_iter().map(extent).collect()
}

fn is_aside(line: &str) -> bool {
    prose::is_comment(line) || prose::is_drawing(line) || prose::is_prose(line)
}

/// Whether a line that stands above a list of `count` puzzles is that number.
fn is_count(line: &str, count: usize) -> bool {
    line.trim().parse() == Ok(count)
}

/// In a list of URLs, a line that is no comment or title is kept, to be reported as a bad puzzle.
fn links(text: &str) -> Option<Extents<'_>> {
    let entries = lines(text).filter(|(_, line)| link::is_list_entry(line));
    (text.contains('/') && link::is_list(lines(text).map(|(_, line)| line)))
        .then(|| entries.map(|line| (line, line)).collect())
}

/// If two of the first three entries are puzzles, each other is one too, or is reported as a bad one.
fn one_a_line<'a>(
    text: &'a str,
    genres: &[&'static Notation],
    stated: Option<&'static Notation>,
) -> Option<Extents<'a>> {
    let is_whole = |line: &str| match stated {
        _ if tatham::is_id(line) => true,
        Some(notation) => {
            (notation.is_whole)(line)
                || notation.formats.iter().any(|format| (format.has_signature)(&[line]))
        }
        None => genres.iter().any(|genre| (genre.is_whole)(line)),
    };
    let is_entry = |(_, line): &Line| {
        !prose::is_comment(line) && (is_whole(line) || line.contains(['=', '+']) || !is_aside(line))
    };
    let entries = lines(text).filter(is_entry);
    if entries.clone().take(3).filter(|(_, line)| is_whole(line)).count() < 2 {
        return None;
    }
    let mut extents = entries.map(|line| (line, line)).collect_vec();
    if is_count(extents[0].0.1, extents.len() - 1) {
        extents.remove(0);
    }
    Some(extents)
}

/// The lines from each heading up to the next, and those above the first.
fn below_headings<'a>(
    text: &'a str,
    mut is_heading: impl FnMut(Line<'a>) -> bool,
) -> (Vec<&'a str>, Extents<'a>) {
    let (mut above, mut extents) = (Vec::new(), Extents::new());
    for line in lines(text) {
        match extents.last_mut() {
            _ if is_heading(line) => extents.push((line, line)),
            Some((_, last)) => *last = line,
            None => above.push(line.1),
        }
    }
    (above, extents)
}

/// The standard form, as `convert` prints several: a blank line, and then the next genre's name.
fn named<'a>(
    text: &'a str,
    genres: &[&'static Notation],
    options: &Options,
) -> Option<Extents<'a>> {
    let (mut previous, mut current, mut sections) = (None, None, Vec::new());
    let (above, extents) = below_headings(text, |(number, line)| {
        let follows_gap = previous.replace(number).is_none_or(|previous| number > previous + 1);
        let mut parts = line.trim_end().split(" + ");
        let first = parts.next().unwrap_or_default();
        let (name, rest) = first.split_once(' ').unwrap_or((first, ""));
        let is_meant = |genre: &&&Notation| follows_gap && genre.name == name;
        let Some(&genre) = genres.iter().find(is_meant) else { return false };
        // A section of the puzzle above may be called like a genre.
        let has_section = |(genre, variants): &(&'static Notation, Vec<&str>)| {
            let whole = genre.with_variants(variants, options.variant);
            whole.is_ok_and(|whole| whole.layers.iter().any(|layer| layer.name == line.trim_end()))
        };
        if !sections.contains(&name) && current.as_ref().is_some_and(has_section) {
            sections.push(name);
            return false;
        }
        let is_heading = prose::words(rest).all(|word| word == "x");
        if is_heading {
            (current, sections) = (Some((genre, parts.collect_vec())), Vec::new());
        }
        is_heading
    });
    above.into_iter().all(prose::is_remark).then_some(extents)
}

/// Grids below headings that differ only in a rising number: `Grid 01`, `[1]`, `# Sudoku 1`.
fn numbered<'a>(text: &'a str, genres: &[&'static Notation]) -> Option<Extents<'a>> {
    let heading = |line: &'a str| {
        let line = line.trim_end().trim_end_matches([',', ';']);
        let number = prose::numbers(line).next().filter(|_| line.len() < 100)?;
        let label = line[..prose::span(line, number).start].trim();
        let is_known = |word| prose::is_one_of(word, &HEADINGS);
        let is_alone = prose::numbers(line).count() == 1 && prose::words(line).next().is_none();
        let is_label = is_alone && ["[", "#"].contains(&label)
            || prose::words(label).any(is_known)
            || names::mentioned(label, genres).is_some();
        Some((label, number.parse::<u64>().ok().filter(|_| is_label)?))
    };
    // A title may look like a heading too, but it has no rows right below it.
    let mut pairs = lines(text).tuple_windows();
    let (label, _) =
        pairs.find_map(|(line, below)| heading(line.1).filter(|_| heading(below.1).is_none()))?;
    let mut numbers = Vec::new();
    let (above, extents) = below_headings(text, |(_, line)| {
        let found = heading(line).filter(|&(found, _)| found == label);
        found.inspect(|&(_, number)| numbers.push(number)).is_some()
    });
    let is_list = numbers.is_sorted_by(|a, b| a < b)
        && extents.iter().all(|(first, last)| last.0 > first.0 + usize::from(label.len() == 1))
        && above.iter().all(|line| is_aside(line) || is_count(line, extents.len()));
    // `[1]` and `# 1` could be taken for a row.
    let without_mark = |(first, last): (Line<'a>, Line<'a>)| match label {
        "[" | "#" => ((first.0, &first.1[first.1.len()..]), last),
        _ => (first, last),
    };
    is_list.then(|| extents.into_iter().map(without_mark).collect())
}
