//! A `problem` of puzzlekit-dataset: a line with the size, perhaps a parameter and a variant; a line for each margin; and the grids.

use std::borrow::Cow;

use itertools::{Itertools, chain};
use pencilsat_board::{Cell, Margins, Place, Shape, Site};

use crate::board_text::CORNER;
use crate::{Fault, Field, FieldRows, Notation, Sheet, Text, Words};

/// How a genre's set differs from its text.
#[derive(Debug)]
pub struct Puzzlekit {
    pub problem: Words,
    pub solution: Words,
    /// The variant whose rules the set follows.
    pub variant: Option<&'static str>,
}

/// A `solution` in our words. A word may stand for one of several, as in `o=e|s`: then there is a text for each choice.
pub fn solutions(genre: &'static Notation, text: &str) -> Vec<String> {
    let Some(words) = genre.puzzlekit.map(|own| &own.solution).filter(|own| !own.is_empty()) else {
        return vec![text.into()];
    };
    let row = |line: &str, choice: usize| {
        let ours = |word| words.ours(word).unwrap_or(word.into());
        let chosen = |word: Cow<str>| word.split('|').take(choice + 1).last().map(String::from);
        line.split_whitespace().map(ours).filter_map(chosen).join(" ")
    };
    let with = |choice| text.trim().lines().skip(1).map(|line| row(line, choice)).join("\n");
    (0..MAX_CHOICES).map(with).dedup().collect()
}

const MAX_CHOICES: usize = 8;

/// With the cells in the genre's usual spellings.
pub fn read<'a>(text: &Text<'a, '_>) -> Result<Sheet<'a>, Fault<'a>> {
    read_with(text, |_| None)
}

/// `spell` knows some more.
pub fn read_with<'a>(
    &Text { lines, genre, options, .. }: &Text<'a, '_>,
    spell: impl Fn(&str) -> Option<&'static str>,
) -> Result<Sheet<'a>, Fault<'a>> {
    let fault = || Fault::at(lines[0], "expected the size, and cells that fit it");
    let mut rows = lines.iter().map(|line| line.split_whitespace().collect_vec());
    let heading = rows.next().unwrap_or_default();
    let mut rows = rows.filter(|row| !row.is_empty()).collect_vec();
    let side = |at: usize| {
        heading.get(at)?.parse().ok().filter(|side| (1..=u32::MAX as usize / 2).contains(side))
    };
    let shape = Shape { rows: side(0).ok_or_else(fault)?, cols: side(1).ok_or_else(fault)? };
    let own = genre.puzzlekit.filter(|_| options.is_in_set);
    let (parameter, mut variants) = parameter(genre, &heading[2..]);
    variants.extend(own.and_then(|own| own.variant));

    let sides = if genre.margins.is_some() { Margins::sides(genre.margin_sides) } else { &[] };
    let first = genre.first_grid().grid(shape);
    let listed =
        genre.layer_on(Site::Edges).or(genre.layer_on(Site::Paths)).filter(|_| options.is_in_set);
    let further = shape.rows * (usize::from(genre.has_regions) + usize::from(listed.is_some()));
    // A first grid with no clue may be left out.
    let may_lack_first = genre.has_only_regions() || options.is_in_set && !sides.is_empty();
    let has_first = !may_lack_first || rows.len() > sides.len() + further;
    let widths = chain!(
        sides.iter().map(|&side| shape.lines_at(side).len()),
        std::iter::repeat_n(first.cols, if has_first { first.rows } else { 0 }),
        std::iter::repeat_n(shape.cols, further),
    );
    if !rows.iter().map(Vec::len).eq(widths) {
        return Err(fault());
    }

    let in_margin = |&raw: &&'a str| Field {
        raw,
        word: spell(raw).map(Cow::from).or_else(|| genre.cells.word(raw)),
    };
    let in_cell = |raw: &&'a str| match own.and_then(|own| own.problem.ours(raw)) {
        Some(word) => Field::new(raw, word),
        None => in_margin(raw),
    };
    let label = |&raw: &&'a str| {
        Field::new(raw, if genre.has_gaps && ["@", "#", "-"].contains(&raw) { "." } else { raw })
    };
    let list = listed.map(|layer| {
        let words = rows.split_off(rows.len() - shape.rows).concat();
        let cells = shape.cells().zip(words);
        let sign = layer.clues.symbols.first().map_or("?", |own| own.word);
        let body = if layer.site == Site::Edges { edges(cells, sign) } else { paths(cells) };
        [vec![vec![Field::new(lines[0], layer.name)]], body]
    });
    let labels = rows.split_off(rows.len() - shape.rows * usize::from(genre.has_regions));
    let grid = match rows.split_off(sides.len()) {
        _ if !has_first && !sides.is_empty() => {
            vec![vec![Field::new(&lines[0][..0], "."); shape.cols]; shape.rows]
        }
        rows => rows.iter().map(|row| row.iter().map(in_cell).collect()).collect(),
    };
    let margins = rows.iter().map(|row| row.iter().map(in_margin).collect()).collect();
    let labels = labels.iter().map(|row| row.iter().map(label).collect()).collect();
    let blocks = chain!([framed(margins, grid), labels], list.into_iter().flatten());
    Ok(Sheet {
        parameter,
        variants,
        blocks: blocks.filter(|block| !block.is_empty()).collect(),
        used: if listed.is_some() { lines.into() } else { vec![lines[0]] },
        ..Sheet::default()
    })
}

/// What follows the size: a parameter and variants. Several numbers are the parameter's digits from the last, and a letter counts
/// the genre's letters up to it.
fn parameter<'a>(genre: &Notation, words: &[&'a str]) -> (Option<Field<'a>>, Vec<&'a str>) {
    let number =
        |word: &&'a str| match genre.clues.symbols.iter().position(|own| own.is_written(word)) {
            Some(at) if genre.has_total => Ok((at + 1).to_string()),
            _ if word.starts_with(|c: char| c.is_ascii_digit()) => Ok(word.to_string()),
            _ => Err(*word),
        };
    let (numbers, variants): (Vec<_>, _) = words.iter().rev().map(number).partition_result();
    let is_spare = numbers.is_empty() || !genre.has_total && genre.puzzlekit.is_some();
    ((!is_spare).then(|| Field::new(words[0], numbers.concat())), variants)
}

/// A cell's number has the bit 1 for a sign on its right, and 2 for one below. The others repeat that from the neighbours.
fn edges<'a>(cells: impl Iterator<Item = (Cell, &'a str)>, sign: &'static str) -> FieldRows<'a> {
    let own = |(cell, raw): (Cell, &'a str)| {
        let Ok(bits) = raw.replace('-', "0").parse::<u8>() else {
            return vec![vec![Field::verbatim(raw)]];
        };
        let ends =
            [(1, Cell { col: cell.col + 1, ..cell }), (2, Cell { row: cell.row + 1, ..cell })];
        let line = |(_, next)| {
            vec![Field::new(raw, Place::Between(cell, next).to_string()), Field::new(raw, sign)]
        };
        ends.into_iter().filter(|end| bits & end.0 != 0).map(line).collect()
    };
    cells.flat_map(own).collect()
}

/// `3.2` is the second cell of the third path.
fn paths<'a>(cells: impl Iterator<Item = (Cell, &'a str)>) -> FieldRows<'a> {
    let place = |(cell, raw): (Cell, &'a str)| {
        let numbers = raw.split('.').map(|own| own.parse::<u32>().ok()).collect_tuple();
        match numbers.and_then(|(path, step)| path.zip(step)) {
            Some(place) => (place, Field::new(raw, cell.to_string())),
            None => ((0, 0), Field::verbatim(raw)),
        }
    };
    let steps =
        cells.filter(|own| own.1 != "-").map(place).sorted_by_key(|own| own.0).collect_vec();
    steps
        .chunk_by(|a, b| a.0.0 == b.0.0)
        .map(|path| path.iter().map(|own| own.1.clone()).collect())
        .collect()
}

/// The standard form's grid, from the margins in the order of [`Margins::sides`].
pub fn framed<'a>(margins: FieldRows<'a>, mut grid: FieldRows<'a>) -> FieldRows<'a> {
    let (columns, rows) = margins.split_at(margins.len() / 2);
    for (far, (above, beside)) in columns.iter().zip(rows).enumerate() {
        for (row, clue) in grid[far..].iter_mut().zip(beside) {
            row.insert(far * row.len(), clue.clone());
        }
        let corner = || Field::new(&above[0].raw[..0], CORNER);
        let line = chain!([corner()], above.iter().cloned(), (rows.len() > 1).then(corner));
        grid.insert(far * grid.len(), line.collect());
    }
    grid
}
