//! Finds an equation among its titles and comments: on a line, over several, or in a column.

use itertools::Itertools;

use crate::{Fault, Field, Quoted, Sheet, prose};

const SIGNS: [char; 6] = ['+', '-', '*', '=', '/', '÷'];
/// What a spreadsheet or a document puts around a line.
const PADDING: [char; 6] = [' ', '\t', '"', ',', ';', '`'];

pub fn find<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let written = lines.iter().filter(|line| !prose::is_comment(line) || is_rule(line));
    let lines =
        written.map(|line| prose::without_remark(line).trim_end_matches(PADDING)).collect_vec();
    let is_part = |line: &&str| !line.is_empty() && !is_rule(line) && !is_title(line);
    // Only what stands above and below the equation may be a title or a drawn line.
    let Some((first, last)) =
        lines.iter().copied().positions(|line| is_part(&line)).minmax().into_option()
    else {
        return Ok(Sheet::default());
    };
    let above = first.checked_sub(1).map(|index| lines[index]);
    let lines = lines[first..=last].iter().copied().filter(|line| !line.is_empty()).collect_vec();
    let is_total = |line: &&str| line.trim_start_matches(PADDING).starts_with('=');
    let bar = lines.iter().position(|line| is_rule(line) || is_total(line));
    let rows = match bar.filter(|&bar| lines[..bar].iter().all(|line| Row::of(line).is_some())) {
        Some(bar) if bar > 0 => column(above, &lines[..bar], &lines[bar..])?,
        _ => lines.into_iter().map(running_text).filter(|row| !row.is_empty()).collect(),
    };
    Ok(Sheet { blocks: vec![rows], ..Sheet::default() })
}

/// A line without a label such as `Puzzle 3:` or `3.` in front.
pub fn without_label(line: &str) -> &str {
    let line = line.trim_matches(PADDING);
    let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = numbered.strip_prefix(['.', ')']).filter(|rest| rest.starts_with([' ', '\t']));
    let labelled =
        line.split_once(':').filter(|(label, _)| !label.contains('=')).map(|(_, rest)| rest);
    numbered.or(labelled).unwrap_or(line).trim_start_matches(PADDING)
}

fn running_text(line: &str) -> Vec<Field<'_>> {
    let words =
        without_label(line).split(PADDING).filter(|word| !word.is_empty() && !is_rule(line));
    words.map(Field::verbatim).collect()
}

fn is_rule(line: &str) -> bool {
    let strokes = line.split(PADDING).flat_map(str::chars);
    strokes.clone().nth(1).is_some()
        && strokes.clone().all(|c| "-_=─━═".contains(c))
        && line.trim() != "=="
}

/// Words with no sign between them, a label, a date or a link.
fn is_title(line: &str) -> bool {
    let is_word = |word: &str| word.contains(char::is_alphanumeric) && !word.contains(SIGNS);
    let has_phrase = line.split_whitespace().tuple_windows().any(|(a, b)| is_word(a) && is_word(b));
    let is_part = line.contains(['+', '=']) && !line.contains("://") || Row::of(line).is_some();
    let is_part = is_part || line.trim().starts_with(['-', '*']) || line.ends_with(['-', '*']);
    prose::is_date(line) || !is_part && (has_phrase || line.contains(':'))
}

/// A line of a column: one word, whose letters may stand apart, and perhaps a sign beside it.
struct Row<'a> {
    line: &'a str,
    sign: Option<Field<'a>>,
    /// Whether the sign stands on the right.
    is_trailing: bool,
    word: &'a str,
}

impl<'a> Row<'a> {
    fn of(line: &'a str) -> Option<Row<'a>> {
        let text = line.trim_matches(PADDING);
        let word = text.trim_matches(SIGNS).trim_matches(PADDING);
        let signs = text.matches(SIGNS).at_most_one().ok()?;
        let is_trailing = text.ends_with(SIGNS);
        let row = Row { line, sign: signs.map(Field::verbatim), is_trailing, word };
        let is_times = word.starts_with(['x', 'X']) && row.pieces().count() == 2;
        let is_word =
            row.pieces().count() == 1 || row.pieces().all(|piece| piece.chars().count() == 1);
        let is_plain = row.pieces().flat_map(str::chars).all(char::is_alphanumeric);
        (is_plain && !word.is_empty() && (is_word || is_times && row.pieces().next()?.len() == 1))
            .then_some(row)
    }

    fn pieces(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.word.split(PADDING).filter(|piece| !piece.is_empty())
    }

    /// Takes an `x` that stands apart in front as the sign.
    fn with_times(self) -> Row<'a> {
        match self.word.strip_prefix(['x', 'X']).filter(|rest| rest.starts_with(PADDING)) {
            Some(rest) => Row {
                sign: Some(Field::new(&self.word[..1], "*")),
                word: rest.trim_start_matches(PADDING),
                ..self
            },
            None => self,
        }
    }

    fn field(&self) -> Result<Field<'a>, Fault<'a>> {
        match self.pieces().count() {
            1 => Ok(Field::verbatim(self.word)),
            _ if self.pieces().all(|piece| piece.chars().count() == 1) => {
                Ok(Field::new(self.word, self.pieces().join("")))
            }
            _ => Err(Fault::at(self.word, "expected one word on each line of a column")),
        }
    }

    /// The columns at which the word starts and ends.
    fn edges(&self) -> [usize; 2] {
        let span = prose::span(self.line, self.word);
        let is_sheet = self.line.contains([',', ';']);
        let column = |before: &str| before.matches(|c| !is_sheet || c == ',' || c == ';').count();
        [span.start, span.end].map(|edge| column(&self.line[..edge]))
    }
}

/// The words of a column: its `operands`, and the `rest` from the bar on. `above` is the line before.
fn column<'a>(
    above: Option<&'a str>,
    operands: &[&'a str],
    rest: &[&'a str],
) -> Result<Vec<Vec<Field<'a>>>, Fault<'a>> {
    let mut rows = operands.iter().filter_map(|line| Row::of(line)).collect_vec();
    if rows.iter().all(|row| row.sign.as_ref().is_none_or(|sign| sign.raw == "*")) {
        rows = rows
            .into_iter()
            .enumerate()
            .map(|(i, row)| if i > 0 { row.with_times() } else { row })
            .collect();
    }
    let case = |text: &str| {
        prose::words(text)
            .next()
            .map(|word| (word.contains(char::is_lowercase), word.contains(char::is_uppercase)))
    };
    if let Some(title) = above.filter(|title| {
        case(title).is_some() && rows.iter().any(|row| case(row.word) == case(title))
    }) {
        let cause =
            "this line may be a title or a part of the column: if it is a title, start it with `#`";
        return Err(Fault::at(title.trim(), cause));
    }
    let total = match rest {
        [total] | [_, total] if !is_rule(total) => *total,
        [_, _, .., last] if rest[1..].iter().any(|line| is_rule(line)) => {
            let cause = "the partial products of a long multiplication are not implemented";
            return Err(Fault::at(last.trim(), cause));
        }
        _ => return Err(Fault::at(rest[rest.len() - 1].trim(), "expected one line below the bar")),
    };
    let total =
        match Row::of(total).filter(|row| row.sign.as_ref().is_none_or(|sign| sign.raw == "=")) {
            Some(row) => vec![row.field()?],
            None => running_text(total.trim_start_matches(PADDING).trim_start_matches('=')),
        };

    let signs = signs(&rows)?;
    let mut lines = Vec::new();
    for (row, sign) in rows.iter().zip(signs) {
        lines.push(sign.into_iter().chain([row.field()?]).collect_vec());
    }
    let equals = Field::new(rest[0].trim_matches(PADDING), "=");
    lines.push([equals].into_iter().chain(total).collect());
    Ok(lines)
}

/// The sign before each operand. People write one `+` for a whole column.
fn signs<'a>(rows: &[Row<'a>]) -> Result<Vec<Option<Field<'a>>>, Fault<'a>> {
    // A sign on the right of the last operand is meant for that operand, and not for the next.
    let shifts = rows.last().is_some_and(|last| !last.is_trailing);
    let own =
        |index: usize| rows[index].sign.clone().filter(|_| !(shifts && rows[index].is_trailing));
    let above = |index: usize| {
        let row = rows.get(index.checked_sub(1)?)?;
        row.sign.clone().filter(|_| shifts && row.is_trailing)
    };
    let shared = rows.iter().filter_map(|row| row.sign.as_ref()).map(Field::text).all_equal_value();
    let is_aligned = (0..2).any(|side| rows.iter().map(|row| row.edges()[side]).all_equal());
    let cases = rows.iter().filter(|row| row.word.contains(char::is_alphabetic));
    let is_alike = cases.map(|row| row.word.contains(char::is_lowercase)).all_equal();
    let sign = |index: usize| match (own(index), above(index), shared) {
        (Some(own), Some(_), _) => Err(Fault::at(own.raw, "the line above ends with a sign too")),
        (Some(own), _, _) if index == 0 && own.raw == "+" && rows.len() > 1 => Ok(None),
        (Some(sign), _, _) | (_, Some(sign), _) => Ok(Some(sign)),
        _ if index == 0 => Ok(None),
        (_, _, Ok(sign @ ("+" | "*"))) if is_aligned && is_alike => {
            Ok(Some(Field::new(&rows[index].word[..0], sign.to_owned())))
        }
        _ => {
            let [above, word] = [index - 1, index].map(|index| Quoted(rows[index].word));
            let cause = format!(
                "expected a sign between {above} and {word}: if one of them is a title, start it with `#`"
            );
            Err(Fault::at(rows[index].word, cause))
        }
    };
    (0..rows.len()).map(sign).collect()
}
