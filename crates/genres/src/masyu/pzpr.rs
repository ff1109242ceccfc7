//! Masyu on puzz.link, where a cell is 0, 1 for white or 2 for black. A URL has three to a character.
//! Only a saved file can hold a `?`.

use itertools::Itertools;
use pencilsat_puzzle::pzpr::{Blocks, Body, Pzpr, Saved};
use pencilsat_puzzle::read::{Block, Fault, Field, Progress, Sheet};
use pencilsat_puzzle::{Cell, Grid, Shape};

use super::text::WAYS;

pub const PZPR: Pzpr = Pzpr {
    names: &["mashu", "masyu", "pearl"],
    variants: &[("f", "the loop visits every cell")],
    border: 0,
    read_url,
    write_url,
    read_file,
    answer_lines: |Shape { rows, cols }| if cols > 1 { 2 * rows - 1 } else { rows - 1 },
    read_answer,
};

const PEARLS: [&str; 4] = [".", "w", "b", "?"];

fn read_url<'a>(body: &mut Body<'a>, shape: Shape) -> Blocks<'a> {
    let cells = body.groups(shape.area(), 3, 3)?.into_iter();
    let cells = cells.map(|(pearl, text)| Field::new(text, PEARLS[pearl as usize]));
    Ok(vec![Sheet::rows(cells, shape)])
}

fn write_url(grids: &[Grid<&str>]) -> Result<String, String> {
    if let Some((cell, _)) = grids[0].iter().find(|&(_, &word)| word == "?") {
        return Err(format!("a pearl of unknown colour, as at {cell}"));
    }
    let value = |word| PEARLS.iter().position(|pearl| pearl == word).unwrap_or(0) as u32;
    Ok(Body::write_groups(&grids[0].values().iter().map(value).collect_vec(), 3, 3))
}

fn read_file<'a>(saved: &mut Saved<'a>) -> Blocks<'a> {
    let pearl =
        |word| [".", "1", "2", "-"].iter().position(|&known| known == word).map(|at| PEARLS[at]);
    Ok(vec![saved.cells(pearl)?])
}

/// Between two cells, 1 is a line, -1 a cross, and 0 nothing yet.
fn read_answer<'a>(saved: &mut Saved<'a>, progress: Progress) -> Result<Block<'a>, Fault<'a>> {
    let (pearls, shape) = (read_file(saved)?.remove(0), saved.shape);
    let [beside, above] = saved.between()?;
    let ways = |cell: Cell| {
        let link = |&(way, down, right): &(char, isize, isize)| {
            let first = cell.min(shape.step(cell, down, right)?);
            Some((way, if down == 0 { &beside } else { &above }[first.row][first.col].raw))
        };
        let links = || WAYS.iter().filter_map(link);
        let ways: String = links().filter(|&(_, link)| link == "1").map(|(way, _)| way).collect();
        let is_open =
            progress == Progress::Partial && ways.len() < 2 && links().any(|(_, link)| link == "0");
        let word = if is_open {
            "?".into()
        } else if ways.is_empty() {
            ".".into()
        } else {
            ways
        };
        Field::new(pearls[cell.row][cell.col].raw, word)
    };
    Ok(Sheet::rows(shape.cells().map(ways), shape))
}
