//! What people write around a puzzle.

/// The runs of letters in a line.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// The runs of digits in a line.
pub fn numbers(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
}

pub fn is_one_of(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a line starts as comments do. It may still be a row, as `#` is often a black cell.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    ["#", "//", "%", "; ", ";;", "-- ", "!", "/*"].iter().any(|mark| line.starts_with(mark))
}

/// Whether a line is a comment with a word in it, and so no row.
pub fn is_remark(line: &str) -> bool {
    is_comment(line) && has_long_word(line)
}

pub fn has_long_word(text: &str) -> bool {
    words(text).any(|word| word.len() >= 3)
}

/// A line without the remark at its end, if it has one.
pub fn without_remark(line: &str) -> &str {
    let start = [" # ", "\t# ", " //", "\t//"].iter().filter_map(|mark| line.rfind(mark)).max();
    let is_remark = |text: &str| {
        let first = text.split_whitespace().flat_map(words).take(3).collect::<Vec<_>>();
        text.trim_start_matches([' ', '\t', '#', '/']).starts_with(char::is_alphabetic)
            && first.into_iter().any(|word| word.len() > 3)
    };
    start.filter(|&start| is_remark(&line[start..])).map_or(line, |start| line[..start].trim_end())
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
    let is_error_code = field.starts_with('#') && field.ends_with(['!', '?']);
    is_error_code
        || is_one_of(field, &["#n/a", "n/a", "na", "nan", "inf", "infinity", "null", "none"])
}
