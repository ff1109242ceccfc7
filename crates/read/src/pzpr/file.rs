//! The codes of a saved file. Its grids hold the puzzle and the player's work, some of them both.

use itertools::Itertools;
use pencilsat_board::{Board, Cell, Clue, Direction, Grid, Margins, Shape, Site};

use super::compound::{self, ARROWS};
use super::entries::Entries;
use super::rooms::{self, edges};
use super::{
    Code, Pzpr, Saved, blank, block_lengths, cells, dots, fleet, room_for_blocks, sums, url,
};
use crate::board_text::ClueKinds;
use crate::{Fault, Field, Notation, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The size is given once.
    Square,
    Parameter,
    Fleet,
    Rooms,
    Sums,
    Clues,
    /// Clues whose last or first part is a colour.
    Coloured,
    Dots,
    Edges,
    /// A line, or a grid of the player's marks, which is passed over if it is there.
    Line,
    Notes,
    /// The colours that the player gave the cells, from version 1 on.
    Colours,
    /// Clues and entries in one grid, with any margins around it.
    Mixed,
    /// The same with room in the margins for the lengths of blocks.
    Blocks,
    /// The same with two numbers for each line, of which we have the inner one on the opposite side.
    Double,
    Entries,
    /// What is drawn between the cells, or along all their sides.
    Lines,
    Fences,
}

pub const KINDS: &[(&str, Kind)] = &[
    ("square", Kind::Square),
    ("parameter", Kind::Parameter),
    ("fleet", Kind::Fleet),
    ("rooms", Kind::Rooms),
    ("sums", Kind::Sums),
    ("clues", Kind::Clues),
    ("coloured", Kind::Coloured),
    ("dots", Kind::Dots),
    ("edges", Kind::Edges),
    ("line", Kind::Line),
    ("notes", Kind::Notes),
    ("colours", Kind::Colours),
    ("mixed", Kind::Mixed),
    ("blocks", Kind::Blocks),
    ("double", Kind::Double),
    ("entries", Kind::Entries),
    ("lines", Kind::Lines),
    ("fences", Kind::Fences),
];

pub fn is_square(codes: &[Code<Kind>]) -> bool {
    codes.iter().any(|code| code.kind == Kind::Square)
}

/// The player's work may be missing as a whole.
pub fn read<'a>(
    pzpr: &Pzpr,
    genre: &Notation,
    saved: &mut Saved<'a>,
) -> Result<(Board, Entries<'a>), Fault<'a>> {
    let (shape, mut grids) = (saved.shape, genre.grids());
    let (mut board, mut entries) = (blank(shape), Entries::default());
    let mut holes = Grid::filled(shape, false);
    for code in pzpr.saved {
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
            Kind::Line => drop(saved.line()),
            Kind::Notes => drop(saved.peek().map(|_| saved.words(shape)).transpose()?),
            Kind::Fleet => board.parameter = Some(fleet::read_file(saved)?),
            Kind::Rooms => board.regions = Some(rooms::within(shape, &borders(code, saved)?)),
            Kind::Sums => board.cells = sums::read_file(saved)?,
            Kind::Clues | Kind::Coloured | Kind::Dots => {
                let layer =
                    grids.next().ok_or_else(|| Saved::unknown(saved.peek().unwrap_or_default()))?;
                let fields = match code.kind {
                    Kind::Dots => {
                        dots::read_file(saved)?.map(|own| code.words.translated(own.clone()))
                    }
                    Kind::Coloured => saved.words(shape)?.map(|raw| coloured(&code.words, raw)),
                    _ => saved
                        .words(layer.site.grid(shape))?
                        .map(|raw| word(&code.words, raw, &layer.clues)),
                };
                let clue = |(cell, field): (Cell, &Field<'a>)| match field.text() {
                    "#" if genre.has_gaps && shape.has(cell) => {
                        holes[cell] = true;
                        Ok(Clue::Empty)
                    }
                    _ => cells::clue(field, &layer.clues),
                };
                let clues = fields.iter().map(clue).try_collect()?;
                genre.put(&mut board, &layer, Grid::new(fields.shape(), clues));
            }
            Kind::Edges => {
                let layer = genre.layer_on(Site::Edges);
                let layer =
                    layer.ok_or_else(|| Saved::unknown(saved.peek().unwrap_or_default()))?;
                let words = saved.between(shape)?;
                let clues: Vec<_> = words
                    .iter()
                    .flat_map(Grid::values)
                    .map(|raw| clue(&code.words, raw, &layer.clues))
                    .try_collect()?;
                board.layers.push(layer.of_edges(edges(shape).concat().into_iter().zip(clues)));
            }
            Kind::Mixed | Kind::Blocks | Kind::Double => {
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
    if url::has_holes(pzpr.url) {
        shape.cells().for_each(|cell| holes[cell] |= rooms::is_hole(genre, &board, cell));
        rooms::cut_holes(genre, &mut board, &holes);
    }
    Ok((board, entries))
}

/// Early versions of the file have a count of the rooms and their labels. The code's option is the first that has borders.
fn borders<'a>(code: &Code<Kind>, saved: &mut Saved<'a>) -> Result<Vec<bool>, Fault<'a>> {
    if saved.version < code.option.and_then(|own| own.to_digit(10)).unwrap_or(1) {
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
fn word<'a>(words: &Words, raw: &'a str, kinds: &ClueKinds) -> Field<'a> {
    let plain = raw.trim_start_matches(['c', 'q']).replace('-', "?");
    let arrow = |(arrow, number): (&str, &str)| {
        Some(number.to_owned() + ARROWS.get(arrow.parse::<usize>().ok()?)?)
    };
    let word = match plain.split_once(',').filter(|_| !kinds.tags.is_empty()).and_then(arrow) {
        _ if words.ours(raw).is_some() => raw.into(),
        _ if raw == "-1" => ".".into(),
        pointing => pointing.unwrap_or(plain.replace(',', ":")),
    };
    words.translated(Field::new(raw, word))
}

fn clue<'a>(words: &Words, raw: &'a str, kinds: &ClueKinds) -> Result<Clue, Fault<'a>> {
    cells::clue(&word(words, raw, kinds), kinds)
}

/// A colour and a number, or an arrow, a number and a colour. To that, 4 is added for the player's tick.
fn coloured<'a>(colours: &Words, raw: &'a str) -> Field<'a> {
    let word = || {
        let (arrow, number, colour) = match raw.split(',').collect_vec()[..] {
            [_, "-1", _] => return Some(".".into()),
            [colour, number] => (None, number, colour),
            [arrow, number, colour] => {
                (Some(*ARROWS.get(arrow.parse::<usize>().ok()?)?), number, colour)
            }
            _ => return None,
        };
        let number = (!number.starts_with('-')).then(|| number.parse()).transpose().ok()?;
        Some(compound::coloured(number, arrow, colour.parse::<u32>().ok()? % 4, colours))
    };
    Field { raw, word: word().map(Into::into) }
}

/// Without its pencil marks, as in `.[1,2,,]`.
fn entry<'a>(code: &Code<Kind>, raw: &'a str) -> Field<'a> {
    code.words.translated(Field::new(raw, raw.split('[').next().unwrap_or(raw)))
}

fn mixed<'a>(
    code: &Code<Kind>,
    genre: &Notation,
    saved: &mut Saved<'a>,
    board: &mut Board,
) -> Result<Grid<Field<'a>>, Fault<'a>> {
    let shape = saved.shape;
    let (depth, sides) = match (code.kind, genre.margins) {
        (Kind::Blocks, _) => (room_for_blocks(shape), 1),
        (Kind::Double, _) => (Shape { rows: 2, cols: 2 }, 1),
        (_, margins) => (Shape { rows: 1, cols: 1 }, margins.map_or(0, |_| genre.margin_sides / 2)),
    };
    let words = saved.words(Shape {
        rows: shape.rows + sides * depth.rows,
        cols: shape.cols + sides * depth.cols,
    })?;
    let (top, left) = if sides == 0 { (0, 0) } else { (depth.rows, depth.cols) };
    if sides > 0 {
        // Numbers are translated here only where the margins have letters.
        let kinds = genre.margins.unwrap_or(ClueKinds::from(0));
        let letters = if kinds.numbers.is_some() { &Words::default() } else { &code.words };
        let line = |side: Direction, at: usize| {
            let places = match side {
                _ if code.kind == Kind::Double => match side {
                    Direction::Up | Direction::Down => {
                        vec![(usize::from(side == Direction::Down), left + at)]
                    }
                    _ => vec![(top + at, usize::from(side == Direction::Right))],
                },
                Direction::Up => (0..top).map(|row| (row, left + at)).collect(),
                Direction::Left => (0..left).map(|col| (top + at, col)).collect(),
                Direction::Down => vec![(top + shape.rows, left + at)],
                Direction::Right => vec![(top + at, left + shape.cols)],
            };
            let clues = places
                .into_iter()
                .map(|(row, col)| clue(letters, words[Cell { row, col }], &kinds));
            clues.process_results(|clues| match code.kind {
                Kind::Blocks => block_lengths(clues),
                _ => clues.filter(|clue| !clue.is_empty()).collect(),
            })
        };
        let side = |&side: &Direction| {
            (0..shape.lines_at(side).len()).map(|at| line(side, at)).try_collect()
        };
        board.margins = Some(Margins::of_sides(
            Margins::sides(genre.margin_sides).iter().map(side).try_collect()?,
        ));
    }
    let fields = Grid::from_fn(shape, |cell| {
        parts(code, genre, words[Cell { row: top + cell.row, col: left + cell.col }])
    });
    for (at, layer) in genre.grids().enumerate().filter(|own| own.1.site == Site::Cells) {
        let clue = |parts: &Vec<Field<'a>>| {
            parts[..parts.len() - 1]
                .get(at)
                .map_or(Ok(Clue::Empty), |own| cells::clue(own, &layer.clues))
        };
        genre.put(board, &layer, Grid::new(shape, fields.values().iter().map(clue).try_collect()?));
    }
    Ok(fields.map(|parts| parts[parts.len() - 1].clone()))
}

/// What a word gives to each layer of clues, and last to the answer. A translation may list those, as in `5=w,#`.
fn parts<'a>(code: &Code<Kind>, genre: &Notation, raw: &'a str) -> Vec<Field<'a>> {
    let (own, is_translated) = (entry(code, raw), code.words.ours(raw).is_some());
    if is_translated && own.text().contains(',') {
        return own.text().split(',').map(|part| Field::new(raw, part.to_owned())).collect();
    }
    let is_entry = match own.text() {
        "." | "+" => true,
        "#" => !is_translated,
        // Where numbers are filled in, a given one has a `q` before it.
        _ if code.words.ours("q").is_some() => !raw.starts_with('q'),
        word if word.starts_with(|c: char| c.is_ascii_digit()) => false,
        word => is_translated && !genre.clues.symbols.iter().any(|symbol| symbol.word == word),
    };
    if is_entry {
        vec![own]
    } else {
        vec![word(&code.words, raw, &genre.clues), Field::new(raw, "+")]
    }
}
