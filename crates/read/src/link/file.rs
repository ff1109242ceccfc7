//! A saved file: `pzprv3`, the genre, the rows, the columns, and then grids of words. The puzzle's
//! come first, and the answer so far after them.

use itertools::Itertools;
use pencilsat_board::Shape;

use super::{Linked, find_genre, refuse_flag, side};
use crate::answer::Filled;
use crate::pzpr::{Entries, Saved, file};
use crate::{Fault, Notation, ParseError, Progress, PuzzleData, prose};

const MAGIC: &str = "pzprv3";

pub fn is_saved(text: &str) -> bool {
    let mut lines =
        text.trim_start().splitn(3, ['\n', '/']).skip_while(|line| line.starts_with("v:"));
    lines
        .next()
        .and_then(|line| line.get(..MAGIC.len()))
        .is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub fn read<'a>(text: &'a str, genres: &[&'static Notation]) -> Result<Linked<'a>, Fault<'a>> {
    open(text, genres).map(|(linked, _)| linked)
}

pub fn read_answer(text: &str, puzzle: &PuzzleData, progress: Progress) -> Filled {
    let (genre, locate) = (puzzle.genre, |fault| ParseError::locate(text, fault));
    if !text.trim_start().split(['\n', '/']).take(3).any(|line| genre.is_called(line)) {
        return Err(locate(Fault::at(
            &text[..0],
            format!("this is not a saved {} puzzle", genre.name),
        )));
    }
    let (Linked { board, .. }, entries) = open(text, &[genre]).map_err(locate)?;
    if board.shape() != puzzle.board.shape() {
        let cause =
            format!("the answer is {}, but the puzzle is {}", board.shape(), puzzle.board.shape());
        return Err(locate(Fault::at(&text[..0], cause)));
    }
    entries.values(text, puzzle, progress)
}

fn open<'a>(
    text: &'a str,
    genres: &[&'static Notation],
) -> Result<(Linked<'a>, Entries<'a>), Fault<'a>> {
    let mut saved = Saved::new(text);
    let first = saved.line()?;
    if first.starts_with("v:") {
        return Err(refuse_flag(first));
    }
    saved.version = first.split_once('.').and_then(|(_, number)| number.parse().ok()).unwrap_or(0);
    let name = saved.line()?;
    let (genre, pzpr) = find_genre(name, genres)?;
    let rows = side(saved.line()?, "rows")?;
    let cols = if file::is_square(pzpr.saved) { rows } else { side(saved.line()?, "columns")? };
    saved.shape = Shape { rows, cols };
    let mut variants = Vec::new();
    while let Some(&(_, variant)) =
        saved.peek().and_then(|line| pzpr.flags.iter().find(|flag| flag.0 == line))
    {
        saved.line()?;
        variants.extend(variant);
    }
    let (board, entries) = file::read(&pzpr, genre, &mut saved)?;
    if let Some(line) = saved.peek() {
        return Err(Fault::at(line, "the file goes on after the puzzle and its answer"));
    }
    let rest = saved.lines.filter(|line| !line.trim().is_empty()).collect_vec();
    if let Some(line) = rest.iter().find(|line| line.starts_with(MAGIC)) {
        return Err(Fault::at(line, "a second puzzle starts here: give each a file of its own"));
    }
    let end = entries
        .start
        .or(rest.first().copied())
        .map_or(text.len(), |line| prose::span(text, line).start);
    Ok((
        Linked { genre, variants, board, name, used: &text[..end], set_aside: &text[end..] },
        entries,
    ))
}
