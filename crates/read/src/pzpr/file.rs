//! The codes of a saved file. Its grids hold the puzzle and the player's work, some of them both.

use itertools::Itertools;
use pencilsat_board::{Board, Cell, Clue, Direction, Grid, Margins, Shape};

use super::compound::ARROWS;
use super::entries::Entries;
use super::{Code, Saved, blank, block_lengths, edges, room_for_blocks, rooms, sums};
use crate::board_text::ClueKinds;
use crate::{Fault, Field, Notation};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The size is given once.
    Square,
    Parameter,
    Rooms,
    Sums,
    Clues,
    /// The colours that the player gave the cells, from version 1 on.
    Colours,
    /// Clues and entries in one grid, with any margins around it.
    Mixed,
    /// The same with room in the margins for the lengths of blocks.
    Blocks,
    Entries,
    /// What is drawn between the cells, or along all their sides.
    Lines,
    Fences,
}

pub const KINDS: &[(&str, Kind)] = &[
    ("square", Kind::Square),
    ("parameter", Kind::Parameter),
    ("rooms", Kind::Rooms),
    ("sums", Kind::Sums),
    ("clues", Kind::Clues),
    ("colours", Kind::Colours),
    ("mixed", Kind::Mixed),
    ("blocks", Kind::Blocks),
    ("entries", Kind::Entries),
    ("lines", Kind::Lines),
    ("fences", Kind::Fences),
];

pub fn is_square(codes: &[Code<Kind>]) -> bool {
    codes.iter().any(|code| code.kind == Kind::Square)
}

/// The player's work may be missing as a whole.
pub fn read<'a>(
    codes: &'static [Code<Kind>],
    genre: &Notation,
    saved: &mut Saved<'a>,
) -> Result<(Board, Entries<'a>), Fault<'a>> {
    let (shape, mut grids) = (saved.shape, genre.grids());
    let (mut board, mut entries) = (blank(shape), Entries::default());
    for code in codes {
        let is_work = matches!(code.kind, Kind::Entries | Kind::Lines | Kind::Fences);
        if is_work && entries.start.is_none() {
            entries.start = saved.peek();
        }
        match code.kind {
            _ if is_work && entries.start.is_none() => {}
            Kind::Square => {}
            Kind::Colours => drop((saved.version > 0).then(|| saved.words(shape)).transpose()?),
            Kind::Parameter => {
                let line = saved.line()?;
                board.parameter =
                    Some(line.parse::<u32>().map_err(|_| Saved::unknown(line))?.into());
            }
            Kind::Rooms => board.regions = Some(rooms(shape, &borders(saved)?)),
            Kind::Sums => board.cells = sums::read_file(saved)?,
            Kind::Clues => {
                let layer =
                    grids.next().ok_or_else(|| Saved::unknown(saved.peek().unwrap_or_default()))?;
                let words = saved.words(layer.site.grid(shape))?;
                let clues =
                    words.values().iter().map(|raw| clue(code, raw, &layer.clues)).try_collect()?;
                genre.put(&mut board, &layer, Grid::new(words.shape(), clues));
            }
            Kind::Mixed | Kind::Blocks => {
                entries.cells = Some(mixed(code, genre, saved, &mut board)?)
            }
            Kind::Entries => entries.cells = Some(saved.words(shape)?.map(|&raw| entry(code, raw))),
            Kind::Lines => entries.links = Some(saved.between(shape)?),
            Kind::Fences => {
                let upright = saved.words(Shape { rows: shape.rows, ..shape.corners() })?;
                entries.links =
                    Some([saved.words(Shape { cols: shape.cols, ..shape.corners() })?, upright]);
            }
        }
    }
    // Many genres let the player draw lines that are no part of the answer.
    if saved.peek().is_some() && entries.links.is_none() {
        saved.between(shape)?;
    }
    Ok((board, entries))
}

/// The first version of the file has a count of the rooms and their labels, and later ones borders.
fn borders<'a>(saved: &mut Saved<'a>) -> Result<Vec<bool>, Fault<'a>> {
    if saved.version == 0 {
        let labels = saved.line().and_then(|_| saved.words(saved.shape))?;
        return Ok(edges(saved.shape)
            .concat()
            .into_iter()
            .map(|(a, b)| labels[a] != labels[b])
            .collect());
    }
    let read = |&raw: &&'a str| match raw {
        "0" | "1" => Ok(raw == "1"),
        _ => Err(Saved::unknown(raw)),
    };
    saved.between(saved.shape)?.iter().flat_map(Grid::values).map(read).try_collect()
}

/// `-` is a `?`, commas part the numbers of a list, and an arrow comes before its number. A `c` says that the player has ticked it off.
fn clue<'a>(code: &Code<Kind>, raw: &'a str, kinds: &ClueKinds) -> Result<Clue, Fault<'a>> {
    let plain = raw.trim_start_matches(['c', 'q']).replace('-', "?");
    let arrow = |(arrow, number): (&str, &str)| {
        Some(number.to_owned() + ARROWS.get(arrow.parse::<usize>().ok()?)?)
    };
    let word = match plain.split_once(',').filter(|_| !kinds.tags.is_empty()).and_then(arrow) {
        _ if code.ours(raw).is_some() => raw.into(),
        pointing => pointing.unwrap_or(plain.replace(',', ":")),
    };
    code.clue(&Field::new(raw, word), kinds)
}

/// Without its pencil marks, as in `.[1,2,,]`.
fn entry<'a>(code: &'static Code<Kind>, raw: &'a str) -> Field<'a> {
    let word = raw.split('[').next().unwrap_or(raw);
    Field::new(raw, code.ours(word).unwrap_or(word))
}

fn mixed<'a>(
    code: &'static Code<Kind>,
    genre: &Notation,
    saved: &mut Saved<'a>,
    board: &mut Board,
) -> Result<Grid<Field<'a>>, Fault<'a>> {
    let shape = saved.shape;
    let (depth, sides) = match (code.kind, genre.margins) {
        (Kind::Blocks, _) => (room_for_blocks(shape), 1),
        (_, margins) => (Shape { rows: 1, cols: 1 }, margins.map_or(0, |_| genre.margin_sides / 2)),
    };
    let words = saved.words(Shape {
        rows: shape.rows + sides * depth.rows,
        cols: shape.cols + sides * depth.cols,
    })?;
    let (top, left) = if sides == 0 { (0, 0) } else { (depth.rows, depth.cols) };
    if sides > 0 {
        let plain = Code { kind: code.kind, words: Vec::new() };
        let line = |side: Direction, at: usize| {
            let places = match side {
                Direction::Up => (0..top).map(|row| (row, left + at)).collect(),
                Direction::Left => (0..left).map(|col| (top + at, col)).collect(),
                Direction::Down => vec![(top + shape.rows, left + at)],
                Direction::Right => vec![(top + at, left + shape.cols)],
            };
            let kinds = genre.margins.unwrap_or(ClueKinds::from(0));
            let clues =
                places.into_iter().map(|(row, col)| clue(&plain, words[Cell { row, col }], &kinds));
            clues.process_results(|clues| match code.kind {
                Kind::Blocks => block_lengths(clues),
                _ => clues.filter(|clue| !clue.is_empty()).collect(),
            })
        };
        let side = |&side: &Direction| {
            (0..shape.lines_at(side).len()).map(|at| line(side, at)).try_collect()
        };
        board.margins =
            Some(Margins::of_sides(Margins::sides(2 * sides).iter().map(side).try_collect()?));
    }
    let mut entries = Vec::new();
    for cell in shape.cells() {
        let raw = words[Cell { row: top + cell.row, col: left + cell.col }];
        let own = entry(code, raw);
        // Where numbers are filled in, a given one has a `q` before it.
        let is_entry = match own.text() {
            "." | "+" => true,
            "#" => code.ours(raw).is_none(),
            word if word.starts_with(|c: char| c.is_ascii_digit()) => code.ours("q").is_some(),
            word => {
                code.ours(raw).is_some()
                    && !genre.clues.symbols.iter().any(|symbol| symbol.word == word)
            }
        };
        if !is_entry {
            board.cells[cell] = clue(code, raw, &genre.clues)?;
        }
        entries.push(if is_entry { own } else { Field::new(raw, "+") });
    }
    Ok(Grid::new(shape, entries))
}
