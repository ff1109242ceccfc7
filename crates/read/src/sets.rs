//! A `problem` of puzzlekit-dataset: a line with the size, perhaps a parameter and a variant; a line for each margin; and the grids.

use std::borrow::Cow;

use itertools::{Itertools, chain};
use pencilsat_board::{Margins, Shape};

use crate::board_text::CORNER;
use crate::{Fault, Field, FieldRows, Sheet, Text};

/// With the cells in the genre's usual spellings.
pub fn read<'a>(text: &Text<'a, '_>) -> Result<Sheet<'a>, Fault<'a>> {
    read_with(text, |_| None)
}

/// `spell` knows some more.
pub fn read_with<'a>(
    &Text { lines, genre, .. }: &Text<'a, '_>,
    spell: impl Fn(&str) -> Option<&'static str>,
) -> Result<Sheet<'a>, Fault<'a>> {
    let fault = || Fault::at(lines[0], "expected the size, and cells that fit it");
    let mut rows = lines.iter().map(|line| line.split_whitespace().collect_vec());
    let heading = rows.next().unwrap_or_default();
    let rows = rows.filter(|row| !row.is_empty()).collect_vec();
    let side = |at: usize| {
        heading.get(at)?.parse().ok().filter(|side| (1..=u32::MAX as usize / 2).contains(side))
    };
    let shape = Shape { rows: side(0).ok_or_else(fault)?, cols: side(1).ok_or_else(fault)? };
    let (numbers, variants): (Vec<_>, _) =
        heading[2..].iter().partition(|word| word.starts_with(|c: char| c.is_ascii_digit()));

    let sides = if genre.margins.is_some() { Margins::sides(genre.margin_sides) } else { &[] };
    let first = genre.first_grid().grid(shape);
    // Where there are only rooms, the grid of dots may be left out.
    let has_first = !genre.has_only_regions() || rows.len() > sides.len() + shape.rows;
    let widths = chain!(
        sides.iter().map(|&side| shape.lines_at(side).len()),
        std::iter::repeat_n(first.cols, if has_first { first.rows } else { 0 }),
        std::iter::repeat_n(shape.cols, if genre.has_regions { shape.rows } else { 0 }),
    );
    if !rows.iter().map(Vec::len).eq(widths) || numbers.len() > 1 {
        return Err(fault());
    }

    let field = |&raw: &&'a str| Field {
        raw,
        word: spell(raw).map(Cow::from).or_else(|| genre.cells.word(raw)),
    };
    let label = |&raw: &&'a str| {
        Field::new(raw, if genre.has_gaps && ["@", "#", "-"].contains(&raw) { "." } else { raw })
    };
    let (clues, labels) = rows.split_at(sides.len() + if has_first { first.rows } else { 0 });
    let mut margins: FieldRows = clues.iter().map(|row| row.iter().map(field).collect()).collect();
    let grid = margins.split_off(sides.len());
    let labels = labels.iter().map(|row| row.iter().map(label).collect()).collect();
    Ok(Sheet {
        parameter: numbers.first().copied().map(Field::verbatim),
        variants,
        blocks: [framed(margins, grid), labels]
            .into_iter()
            .filter(|block| !block.is_empty())
            .collect(),
        used: vec![lines[0]],
        ..Sheet::default()
    })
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
