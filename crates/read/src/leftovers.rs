//! The one rule for what a reader did not use: it is plainly no part of a board, or it is refused.
//!
//! Plainly no part are a comment, a drawn rule, a line of prose, and what a format itself sets apart,
//! such as a solution. None of them may state other rules than the puzzle's.

use std::ops::{Range, RangeInclusive};

use itertools::{Itertools, chain};

use super::characters::{NOT_UTF_8, UNDECODED};
use crate::input::Input;
use crate::variants::{self, Standing};
use crate::{Fault, PuzzleData, Quoted, Reading, Sheet, prose};

/// Text that is no part of the puzzle: a part of a line, or a run of lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassedOver {
    /// Counted from 1.
    pub lines: RangeInclusive<usize>,
    /// The start of it.
    pub text: String,
}

/// How many characters of what is passed over are kept.
const MAX_SHOWN: usize = 80;

impl PassedOver {
    /// Adds `text` of the line `number` to a report. If it `joins`, it may extend the last run.
    pub(super) fn add(report: &mut Vec<PassedOver>, number: usize, text: &str, joins: bool) {
        match report.last_mut().filter(|last| joins && last.lines.end() + 1 == number) {
            Some(last) => last.lines = *last.lines.start()..=number,
            None => report.push(PassedOver {
                lines: number..=number,
                text: text.chars().take(MAX_SHOWN).collect(),
            }),
        }
    }
}

/// The puzzle, with what the input has besides the sheet that it was read from.
pub(crate) fn examine<'a>(
    input: &Input<'a>,
    sheet: &Sheet,
    puzzle: PuzzleData,
) -> Result<Reading, Fault<'a>> {
    let Input { text, options, .. } = *input;
    let cells = sheet.blocks.iter().flatten().flatten().map(|field| field.raw);
    // Two labels that were not decoded would look the same.
    if let Some(cell) = cells.clone().find(|cell| cell.contains(UNDECODED)) {
        return Err(Fault::at(&text[prose::span(text, cell)], NOT_UTF_8));
    }
    let mut used = Spans::new(
        text,
        chain!(
            cells,
            sheet.parameter.iter().map(|field| field.raw),
            sheet.used.iter().copied(),
            input.titles.iter().flat_map(variants::Title::names)
        ),
    );
    let mut set_aside = Spans::new(text, sheet.set_aside.iter().copied());
    let (mut report, mut follows_whole, mut run) = (Vec::new(), false, Vec::new());
    let mut doubt = None;
    for (number, line) in (1..).zip(text.lines()) {
        let (rest, is_set_aside) = (used.subtract(line), set_aside.subtract(line) != [line]);
        let is_whole = rest == [line];
        if is_whole && !is_set_aside && !is_plainly_no_row(line) {
            if !prose::is_prose(line) {
                return Err(Fault::at(line.trim(), not_understood(line, &puzzle)));
            }
            run.push(line);
        } else {
            refuse_second_grid(&std::mem::take(&mut run), &puzzle)?;
        }
        let is_told = |part: &&str| match is_whole {
            true => !prose::is_drawing(part),
            false => part.contains(char::is_alphanumeric),
        };
        let told = rest.into_iter().filter(is_told).collect_vec();
        if told.is_empty() {
            continue;
        }
        if !options.plain_rules {
            variants::refuse_other_digits(line, &puzzle)?;
        }
        let standing = if is_set_aside { Standing::Aside } else { Standing::Heading };
        let doubt_in = |part: &&'a str| variants::doubt(part, standing, &[puzzle.genre], options);
        doubt = doubt.or_else(|| told.iter().find_map(doubt_in));
        let told = told.iter().map(|part| part.trim_matches([' ', '\t', ',', ';', '"'])).join(" ");
        PassedOver::add(&mut report, number, &told, is_whole && follows_whole);
        follows_whole = is_whole;
    }
    refuse_second_grid(&run, &puzzle)?;
    Ok(Reading {
        passed_over: report,
        doubt: doubt.map(|f| input.locate(f)),
        ..Reading::bare(puzzle)
    })
}

fn is_plainly_no_row(line: &str) -> bool {
    prose::is_drawing(line) || prose::is_comment(line)
}

fn not_understood(line: &str, puzzle: &PuzzleData) -> String {
    format!(
        "{} is neither a title nor a part of this {}: is this another format? If it is a remark, start it with `#`",
        Quoted(line.trim()),
        puzzle.genre.name
    )
}

/// Each row of letters may pass for a title, but several below each other are a grid.
fn refuse_second_grid<'a>(run: &[&'a str], puzzle: &PuzzleData) -> Result<(), Fault<'a>> {
    let board = puzzle.board.shape();
    let is_packed = |line: &&str| !line.trim().contains([' ', '\t', ',', ';']);
    let is_grid = |lines: &&[&str]| {
        let width = prose::width(lines[0]);
        let is_tall = lines.len() >= board.rows.clamp(2, 3);
        is_tall && (width == board.cols && width > 2 || lines.iter().all(is_packed))
    };
    let mut alike = run.chunk_by(|above, below| prose::width(above) == prose::width(below));
    let Some(grid) = alike.find(is_grid) else { return Ok(()) };
    let cause = format!(
        "a second grid starts here, which is no part of a {}: jigsaw regions and other variants are not implemented",
        puzzle.genre.name
    );
    Err(Fault::at(grid[0].trim(), cause))
}

/// Parts of a text, which are taken out of its lines from the top down.
struct Spans<'a> {
    text: &'a str,
    /// The last one comes first.
    ranges: Vec<Range<usize>>,
}

impl<'a> Spans<'a> {
    fn new<'p>(text: &'a str, parts: impl Iterator<Item = &'p str>) -> Spans<'a> {
        let ranges = parts.map(|part| prose::span(text, part));
        let ranges = ranges.dedup().sorted_by_key(|range| range.start).rev().collect();
        Spans { text, ranges }
    }

    /// The pieces of a line that lie in none of the parts.
    fn subtract(&mut self, line: &'a str) -> Vec<&'a str> {
        let Range { mut start, end } = prose::span(self.text, line);
        let mut pieces = Vec::new();
        while let Some(range) = self.ranges.pop_if(|range| range.start < end) {
            pieces.extend(self.text.get(start..range.start).filter(|piece| !piece.is_empty()));
            start = start.max(range.end.min(end));
            if range.end > end {
                self.ranges.push(end..range.end);
            }
        }
        pieces.push(&self.text[start..end]);
        pieces
    }
}
