//! The lines that readers look at.

use itertools::Itertools;

use crate::limits::{self, MAX_LINE_BYTES, MAX_LINES, MAX_SIDE};
use crate::{Fault, prose};

/// `#` may be a black cell, so this many lines at each end of a run of comments may be rows.
const MAX_COMMENTED_ROWS: usize = 2 * MAX_SIDE;

/// The lines of a text, with a row of a nested list counted as one, and without the middle of a
/// long run of comments.
pub fn of(text: &str) -> Result<Vec<&str>, Fault<'_>> {
    let mut lines = Vec::new();
    let is_void = |line: &&str| line.trim().is_empty() || prose::is_comment(line);
    for (is_void, mut run) in &text.lines().chunk_by(is_void) {
        if is_void {
            lines.extend(run.by_ref().take(MAX_COMMENTED_ROWS));
            lines.extend(run.tail(MAX_COMMENTED_ROWS));
        } else {
            run.take(MAX_LINES + 1).for_each(|line| push_rows(&mut lines, line));
        }
        if let Some(line) = lines.get(MAX_LINES) {
            let cause = format!("the text has more than the limit of {MAX_LINES} lines");
            return Err(Fault::at(line, cause));
        }
    }
    match lines.iter().find(|line| line.len() > MAX_LINE_BYTES) {
        Some(line) => Err(Fault::at(&line[..0], limits::too_long("the line", MAX_LINE_BYTES))),
        None => Ok(lines),
    }
}

/// Adds a line or, if it is a part of a nested list such as `grid = [[1, 0], [0, 1]]`, each inner list.
fn push_rows<'a>(lines: &mut Vec<&'a str>, line: &'a str) {
    let (opens, closes) = (['[', '{'], [']', '}']);
    let Some((name, _)) = line.split_once(opens) else { return lines.push(line) };
    let (mut rows, mut before_rows) = (Vec::new(), Vec::new());
    for part in line[name.len()..].split_inclusive(closes) {
        let (before, row) = part.split_at(part.rfind(opens).unwrap_or(part.len()));
        if !before.chars().all(|c| " \t,;[]{})".contains(c))
            || !row.is_empty() && !row.ends_with(closes)
        {
            return lines.push(line);
        }
        if !row.is_empty() {
            rows.push(row);
            before_rows.push(before);
        }
    }
    let is_nested = before_rows.first().is_some_and(|before| before.contains(opens));
    let is_list = before_rows.iter().skip(1).all(|before| before.trim() == ",");
    let is_name = name.trim().is_empty() || is_nested && name.trim_end().ends_with(['=', ':', '(']);
    match is_name && is_list && (is_nested || rows.len() > 1 || line.trim_end().ends_with(')')) {
        true => lines.extend(rows),
        false => lines.push(line),
    }
}
