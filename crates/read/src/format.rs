//! Formats that write a whole puzzle in a way of their own, and are known by a signature.

use itertools::Itertools;

use super::names::NameLine;
use crate::input::Input;
use crate::{Fault, Notation, ParseError, Reading, Sheet, prose};

#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// As a message has it: "a game ID of Simon Tatham's".
    pub name: &'static str,
    /// Whether the format starts on the first of these lines. There is at least one.
    pub has_signature: fn(lines: &[&str]) -> bool,
    /// Reads from that line on. What it does not put on the sheet is left over.
    pub read: for<'a> fn(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>>,
}

/// The puzzle in the first format whose signature the text has, or `None` if it has none. If the
/// genre is `stated`, only its formats count.
pub(super) fn read<'a>(
    input: &Input<'a>,
    lines: &[&'a str],
    stated: Option<&'static Notation>,
    named: Option<&NameLine<'a>>,
) -> Option<Result<Reading, ParseError>> {
    let genres = stated.as_slice();
    let genres = if genres.is_empty() { input.genres } else { genres };
    let formats =
        genres.iter().flat_map(|&genre| genre.formats.iter().map(move |format| (genre, format)));
    let mut starts = (0..lines.len()).filter(|&start| !prose::is_comment(lines[start]));
    let (lines, signed) = starts.find_map(|start| {
        let signed = formats.clone().filter(|(_, format)| (format.has_signature)(&lines[start..]));
        // Where two of a genre's signatures match, the earlier one is the more exact.
        let signed = signed.dedup_by(|a, b| a.0.name == b.0.name);
        Some((&lines[start..], signed.collect_vec())).filter(|(_, signed)| !signed.is_empty())
    })?;

    let read = |&(genre, format): &(&'static Notation, &Format)| {
        let mut sheet = (format.read)(lines).map_err(|fault| input.locate(fault))?;
        sheet.used.extend(named.map(|line| line.name));
        input.finish(genre, &sheet)
    };
    let (mut readings, mut errors): (Vec<_>, Vec<_>) = signed.iter().map(read).partition_result();
    let (genres, name) = (signed.iter().map(|(genre, _)| genre.name).join(", "), signed[0].1.name);
    let fit = match readings.len() {
        1 => return readings.pop().map(Ok),
        0 if errors.iter().all_equal() => return errors.pop().map(Err),
        0 => "none",
        _ => "several",
    };
    let cause = format!("this looks like {name}, and it fits {fit} of {genres}: give the genre");
    Some(Err(input.locate(Fault::at(lines[0].trim(), cause).settled_by("genre"))))
}

/// The error for a text that is no puzzle of the `stated` genre, if it is one of another genre.
pub(super) fn of_other_genre<'a>(
    input: &Input<'a>,
    lines: &[&'a str],
    stated: &Notation,
) -> Option<ParseError> {
    let found = read(input, lines, None, None)?.ok()?.puzzle.genre.name;
    let cause = format!("this is a {found}, and no {}: give that as the genre", stated.name);
    Some(input.locate(Fault::at(input.text.trim().lines().next()?, cause).settled_by("genre")))
}
