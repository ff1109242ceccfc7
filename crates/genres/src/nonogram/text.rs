//! The text of a Nonogram: a line of lengths for each row, a blank line, and a line for each column. `0` is no block, and `?` no clue.

use itertools::Itertools;
use pencilsat_puzzle::limits::{self, MAX_SIDE};
use pencilsat_puzzle::read::board_text::{self, ClueKinds};
use pencilsat_puzzle::read::{Notation, cells};
use pencilsat_puzzle::{Board, Clue, Document, Grid, Margins, ParseError, Shape, Token};

use super::{formats, links};

pub const NOTATION: Notation = Notation {
    parse,
    write,
    extensions: &["non", "nin", "mk", "cwd"],
    clues: ClueKinds::NONE,
    cells: cells::NUMBERS.never_packed(),
    tatham: Some(links::PATTERN),
    formats: &[formats::NON],
    file_formats: formats::FILES,
    loose_form: Some(|text| Some(formats::read(text))),
    in_sets: Some(|text| Some(formats::read_in_set(text.lines))),
    ..Notation::PLAIN
};

fn parse(document: &mut Document, _: &Notation) -> Result<Board, ParseError> {
    let start = document.peek().map(|line| line[0]);
    let rows = parse_lines(document)?;
    if document.peek().is_none() {
        return Err(document
            .error_at_end("expected a blank line and the columns' clues after those of the rows"));
    }
    let columns = parse_lines(document)?;
    if let Some(start) = start.filter(|_| starts_with_size(&rows, &columns)) {
        return Err(document.error(start, "this is the board's size, and no clue"));
    }
    let cells = Grid::filled(Shape { rows: rows.len(), cols: columns.len() }, Clue::Empty);
    Ok(Board { margins: Some(Margins::new(rows, columns)), ..Board::new(cells) })
}

/// Whether the first rows give the size of the rest, which shade as many cells as the columns do. As clues they would leave
/// the board with no answer.
fn starts_with_size(rows: &[Vec<Clue>], columns: &[Vec<Clue>]) -> bool {
    let (a, b, rest) = match rows {
        [pair, rest @ ..] if pair.len() == 2 => (pair[0], pair[1], rest),
        [a, b, rest @ ..] if a.len() == 1 && b.len() == 1 => (a[0], b[0], rest),
        _ => return false,
    };
    let sides = [Some(rest.len()), Some(columns.len())];
    let shaded = |lines: &[Vec<Clue>]| {
        lines.iter().flatten().filter_map(|clue| clue.number()).sum::<usize>()
    };
    ([a.number(), b.number()] == sides || [b.number(), a.number()] == sides)
        && rest.len().min(columns.len()) > 2
        && !rest.iter().chain(columns).any(Vec::is_empty)
        && shaded(rest) == shaded(columns)
}

fn parse_lines(document: &mut Document) -> Result<Vec<Vec<Clue>>, ParseError> {
    let lines = document.block()?;
    if let Some(beyond) = lines
        .get(MAX_SIDE)
        .map(|line| line[0])
        .or_else(|| lines.iter().find_map(|line| line.get(MAX_SIDE).copied()))
    {
        return Err(document.error(beyond, limits::too_large()));
    }
    let length = |token: Token, is_alone: bool| match board_text::number::<u32>(
        token,
        "the length of a block",
    ) {
        Ok(0) if !is_alone => Err(document.error(
            token,
            "a block cannot have length 0: a line with no block has a 0 and nothing else",
        )),
        length => length
            .map(|length| Clue::Number(length.into()))
            .map_err(|cause| document.error(token, cause)),
    };
    let clues = |line: &Vec<Token>| {
        line.iter()
            .filter(|token| line.len() > 1 || token.text != "?")
            .map(|&token| length(token, line.len() == 1))
            .collect()
    };
    lines.iter().map(clues).collect()
}

fn write(board: &Board, _: &Notation) -> Vec<String> {
    let Shape { rows, cols } = board.shape();
    let line = |index| {
        if board.line_clues(index).is_empty() {
            "?".into()
        } else {
            board.line_clues(index).iter().join(" ")
        }
    };
    (0..rows).map(line).chain([String::new()]).chain((rows..rows + cols).map(line)).collect()
}
