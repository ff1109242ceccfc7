//! CodinGame's text: each row's givens with a letter for each cell's cage beside them, and below the
//! rows the sums, as in `a=12 b=7`.

use itertools::Itertools;
use pencilsat_puzzle::read::{Fault, Field, Format, Sheet, cells};
use pencilsat_puzzle::{Quoted, Shape};

pub const FORMAT: Format = Format {
    name: "a Killer Sudoku with lettered cages",
    has_signature: |lines| {
        let rows = lines.iter().take_while(|line| row(line).is_some()).count();
        let mut below = lines[rows..].iter().filter(|line| !line.trim().is_empty());
        rows > 0 && below.next().is_some_and(|line| sums(line).is_some())
    },
    read,
};

fn row(line: &str) -> Option<(&str, &str)> {
    let (givens, cages) = line.split_whitespace().collect_tuple()?;
    let is_row = givens.len() == cages.len()
        && givens.chars().all(|c| c.is_ascii_digit() || c == '.')
        && cages.chars().all(|c| c.is_ascii_alphabetic() || c == '.');
    is_row.then_some((givens, cages))
}

/// Each letter with its sum.
fn sums(line: &str) -> Option<Vec<(&str, &str)>> {
    let entries = line.split([' ', '\t', ',']).filter(|entry| !entry.is_empty());
    entries.map(|entry| entry.split_once('=').filter(|(cage, _)| cage.len() == 1)).collect()
}

fn read<'a>(lines: &[&'a str]) -> Result<Sheet<'a>, Fault<'a>> {
    let rows = lines.iter().map_while(|line| row(line)).collect_vec();
    let shape = Shape { rows: rows.len(), cols: rows.len() };
    if let Some((givens, _)) = rows.iter().find(|(givens, _)| givens.len() != shape.cols) {
        let cause =
            format!("this row has {} cells, but there are {} rows", givens.len(), shape.rows);
        return Err(Fault::at(givens, cause));
    }
    let given = |raw| Field { raw, word: (cells::ENTRIES.spell)(raw) };
    let givens = rows.iter().flat_map(|(givens, _)| givens.matches(|_| true)).map(given).collect();
    let labels = rows.iter().flat_map(|(_, cages)| cages.matches(|_| true)).collect_vec();

    let mut clues = labels.iter().map(|label| Field::new(label, ".")).collect_vec();
    let mut used = Vec::new();
    for (cage, sum) in lines[shape.rows..].iter().map_while(|line| sums(line)).flatten() {
        let first = labels.iter().position(|&label| label == cage);
        let first = first
            .ok_or_else(|| Fault::at(cage, format!("no cell is in the cage {}", Quoted(cage))))?;
        if clues[first].text() != "." {
            return Err(Fault::at(cage, format!("the cage {} has a sum already", Quoted(cage))));
        }
        clues[first] = Field::verbatim(sum);
        used.push(cage);
    }
    let labels = Sheet::rows(labels.into_iter().map(Field::verbatim), shape);
    let blocks =
        [Sheet::rows(clues, shape), labels].into_iter().chain(super::given_blocks(givens, shape));
    Ok(Sheet { blocks: blocks.collect(), used, ..Sheet::default() })
}
