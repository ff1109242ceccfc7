//! What people write around a puzzle.

use std::ops::Range;

use super::characters::UNDECODED;

use itertools::Itertools;

/// Words that are a title by themselves, even where a cell could stand.
pub(crate) const TITLE_WORDS: &str = "title puzzle grid board daily today weekend sheet example sample test \
    untitled draft rätsel easy medium hard expert difficult monday tuesday wednesday thursday friday \
    saturday sunday january february march april may june july august september october november \
    december";
const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// Where `part`, which is a slice of `text`, lies in it.
pub fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    debug_assert!(start <= text.len(), "{part:?} is not a part of the text");
    let start = start.min(text.len());
    start..(start + part.len()).min(text.len())
}

/// The runs of letters in a line.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphabetic() && c != UNDECODED).filter(|word| !word.is_empty())
}

/// The runs of digits in a line.
pub fn numbers(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
}

pub fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a word is in a list that has small letters and single spaces.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').contains(&&*word.to_lowercase())
}

/// Whether a line starts as comments do. It may still be a row, as `#` is often a black cell.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    // Some programs draw a Sudoku's boxes with `!`.
    let is_barred =
        line.matches('!').count() > 1 && line.trim_end().ends_with('!') && !has_long_word(line);
    let is_value = line.split([' ', '\t', ',', ';', '|', '"']).next().is_some_and(is_missing_value)
        || line.starts_with("#N/A");
    ["#", "//", "%", "; ", ";;", "-- ", "!", "/*", "```", "sep="]
        .iter()
        .any(|mark| line.starts_with(mark))
        && !is_barred
        && !is_value
}

/// Whether a line is a comment with a word in it, and so no row.
pub fn is_remark(line: &str) -> bool {
    is_comment(line) && has_long_word(line)
}

pub fn has_long_word(text: &str) -> bool {
    words(text).any(|word| word.len() >= 3)
}

/// Whether a line has only strokes, brackets and separators, or nothing.
pub fn is_drawing(line: &str) -> bool {
    line.chars().all(|c| " \t-=_~*#+|!:,;[]{}()\"'`".contains(c) || ('─'..='╿').contains(&c))
}

/// Whether a line is a date or has words, and is not mostly numbers, cells or places on a board.
pub fn is_prose(line: &str) -> bool {
    let tokens = || line.split([' ', '\t', ',', ';', '|', '"']).filter(|token| !token.is_empty());
    let is_link = |token: &str| token.contains("://");
    let is_time =
        |token: &str| is_date(token) || token.contains(':') && words(token).next().is_none();
    let is_data =
        |token: &&str| numbers(token).next().is_some() && !is_link(token) && !is_time(token);
    let is_word = |token: &&str| !is_data(token) && words(token).any(|word| word.len() > 1);
    let is_place = |token: &str| {
        token
            .as_bytes()
            .windows(4)
            .any(|four| matches!(four, [b'r' | b'R', b'0'..=b'9', b'c' | b'C', b'0'..=b'9']))
    };
    // Languages that put no spaces between words have no ASCII either.
    let is_code = |token: &str| token.is_ascii() && token.len() > 48 || is_place(token);
    let has_words = words(line).any(|word| word.len() > 1) || tokens().any(is_date);
    has_words
        && tokens().filter(is_data).count() <= tokens().filter(is_word).count().max(2)
        && tokens().filter(|token| [".", "_"].contains(token)).count() < 2
        && !tokens().any(|token| is_code(token) && !is_link(token))
}

/// Whether the text of one field is a title, and not a cell that was typed wrong or in words.
pub fn is_caption(text: &str) -> bool {
    let Some(first) = words(text).next() else { return is_date(text) };
    let is_phrase = text.starts_with(first) && first.len() > 1 && text.trim().contains(' ');
    is_in(TITLE_WORDS, first) || is_phrase && !is_in(NUMBER_WORDS, first)
}

/// How many cells a line would have if it were a row.
pub fn width(line: &str) -> usize {
    if let Some(separator) = [';', ',', '\t'].into_iter().find(|&c| line.contains(c)) {
        return line.split(separator).count();
    }
    let runs = line.split([' ', '|']).filter(|run| !run.is_empty());
    runs.exactly_one().map_or_else(Iterator::count, |packed| packed.chars().count())
}

/// A line without the remark at its end, if it has one.
pub fn without_remark(line: &str) -> &str {
    let start = [" # ", "\t# ", " //", "\t//"].iter().filter_map(|mark| line.rfind(mark)).max();
    let is_remark = |text: &str| {
        let first = text.split_whitespace().flat_map(words).take(3).collect::<Vec<_>>();
        text.trim_start_matches([' ', '\t', '#', '/']).starts_with(char::is_alphabetic)
            && first.into_iter().any(|word| word.len() > 3)
    };
    // What is left of a row that starts with `#` would pass for a comment.
    let is_whole = |start: usize| line.starts_with("# ") && width(&line[..start]) < 3;
    start
        .filter(|&start| is_remark(&line[start..]) && !is_whole(start))
        .map_or(line, |start| line[..start].trim_end())
}

/// Whether a line is only a date, as in `2024-02-29` or `29.2.2024`.
pub fn is_date(line: &str) -> bool {
    let lengths = line.trim_matches([' ', '\t', ',', ';', '"']).split(['-', '/', '.']);
    let lengths = lengths.map(|part| part.parse::<u16>().ok().map(|_| part.len())).take(4);
    matches!(
        lengths.collect::<Option<Vec<_>>>().as_deref(),
        Some([4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4])
    )
}

/// Whether a field is what a program leaves in a cell for which it has no value.
pub fn is_missing_value(field: &str) -> bool {
    let is_error_code = field.starts_with('#') && field.len() > 3 && field.ends_with(['!', '?']);
    is_error_code
        || is_one_of(field, &["#n/a", "n/a", "na", "nan", "inf", "infinity", "null", "none"])
}
