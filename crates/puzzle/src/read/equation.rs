//! Finds an equation among its titles and comments.

use itertools::Itertools;

use super::{Field, Sheet, prose};

pub fn find<'a>(lines: &[&'a str]) -> Sheet<'a> {
    let has_equals = lines.iter().any(|line| line.contains('=') && !prose::is_comment(line));
    let row = |line: &'a str| match line.trim_matches([' ', '\t', '"', ',', ';', '`']) {
        _ if prose::is_comment(line) && !is_rule(line) => Vec::new(),
        // A sum that is written in a column has a rule above its total.
        line if is_rule(line) && (!has_equals || line.contains('=')) => vec![Field::new(line, "=")],
        line if is_rule(line) || is_title(line) => Vec::new(),
        line => prose::without_remark(line).split_whitespace().map(Field::verbatim).collect(),
    };
    let rows = lines.iter().copied().map(row).filter(|row| !row.is_empty());
    Sheet { blocks: vec![rows.collect()], ..Sheet::default() }
}

fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.chars().nth(2).is_some() && line.chars().all(|c| "-_=─".contains(c))
}

/// Words with no sign between them, or a label.
fn is_title(line: &str) -> bool {
    let is_word = |word: &str| word.chars().all(char::is_alphanumeric);
    let has_phrase = line.split_whitespace().tuple_windows().any(|(a, b)| is_word(a) && is_word(b));
    let is_part = line.contains(['+', '=']) || line.starts_with('-') || line.ends_with('-');
    !is_part && (has_phrase || line.contains(':'))
}
