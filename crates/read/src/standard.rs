//! The short way for text in the standard form, which is most of what is ever read.

use super::characters::UNDECODED;
use crate::limits::MAX_WORDS;
use crate::{Document, Filling, Notation, Options, ParseError, PuzzleData, names};

/// What the genre's parser makes of the text as it stands, unless it may well be in another form.
pub fn puzzle(
    text: &str,
    genres: &[&'static Notation],
    options: &Options,
) -> Option<Result<PuzzleData, ParseError>> {
    let name = text.split_ascii_whitespace().next()?;
    let is_told_otherwise =
        options.size.is_some() || options.first.is_some() || options.empty.is_some();
    if is_told_otherwise || options.is_worksheet || text.contains(UNDECODED) {
        return None;
    }
    let mut genre = *genres.iter().find(|genre| genre.name == name)?;
    let heading = text.trim_ascii_start().split('\n').next()?;
    if genre.is_entry || heading.contains('+') {
        genre =
            genre.with_variants(&Vec::from_iter(names::variants(heading)), options.variant).ok()?;
    }
    // Without a `.` in sight, white space may stand for empty cells, and a number for a row.
    if !text.contains('.') {
        let has_empty_cells = genre.cells.filling != Filling::All;
        let is_untidy = || ["\t", "  ", " \n", " \r", "\n "].iter().any(|gap| text.contains(gap));
        if has_empty_cells && (!text.is_ascii() || is_untidy())
            || could_be_packed(genre, text.lines().skip(1))
        {
            return None;
        }
    }
    // Regions with empty cells below a full grid are more likely the clues below the regions.
    let mut first_grid = text.lines().skip(1).take_while(|line| !line.trim().is_empty());
    if genre.has_regions
        && !genre.has_only_regions()
        && text.contains('.')
        && !first_grid.any(|row| row.contains('.'))
    {
        return None;
    }
    let mut document = document(text)?.across_first(options.across_first);
    document.take_heading();
    Some(PuzzleData::take(genre, document))
}

/// The text split at white space, unless it has more words than any puzzle.
pub fn document(text: &str) -> Option<Document<'_>> {
    let fits = text.len() < 2 * MAX_WORDS || text.split_whitespace().nth(MAX_WORDS).is_none();
    fits.then(|| Document::new(text))
}

/// Whether a column of large numbers could as well be rows of packed digits, as in `123`, `231`.
pub fn could_be_packed<'a>(genre: &Notation, lines: impl Iterator<Item = &'a str>) -> bool {
    let (mut rows, mut longest) = (0, 0);
    for line in
        lines.map(str::trim).skip_while(|line| line.is_empty()).take_while(|line| !line.is_empty())
    {
        if !line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'?') {
            return false;
        }
        (rows, longest) = (rows + 1, line.len().max(longest));
    }
    genre.cells.may_be_packed && rows >= 2 && longest >= 3
}
