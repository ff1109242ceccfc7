//! Links to the solver of sudokuwiki.org: `sudoku.htm?bd=` and the board.
//!
//! The board is 81 digits, or `S9B` and two digits in base 36 for each cell: 1 to 9 are the givens,
//! and all greater values are the player's entries and pencil marks.

use itertools::Itertools;
use pencilsat_puzzle::read::{Fault, Field, Format, Sheet};
use pencilsat_puzzle::{Quoted, Shape};

use super::line;

pub const FORMAT: Format = Format {
    name: "a link to sudokuwiki.org",
    has_signature: |lines| link(lines[0]).is_some(),
    read: |lines| read(lines[0]),
};

fn link(line: &str) -> Option<&str> {
    let mut words = line.split(|c: char| c.is_whitespace() || "\"'<>()[],".contains(c));
    words.find(|word| word.contains("sudokuwiki.org/") && word.contains("bd=") && word.is_ascii())
}

fn read(line: &str) -> Result<Sheet<'_>, Fault<'_>> {
    let link = link(line).unwrap_or(line);
    let (address, query) = link.split_once('?').unwrap_or((link, link));
    let page = address.rsplit('/').next().unwrap_or(address);
    if !page.split('.').next().is_some_and(|name| name.eq_ignore_ascii_case("sudoku")) {
        let cause = format!(
            "the page {} is for a variant or another genre, which is not read",
            Quoted(page)
        );
        return Err(Fault::at(page, cause));
    }
    let board = query.split(['&', '#']).find_map(|part| part.strip_prefix("bd=")).unwrap_or(query);
    let rows = match (board.len(), board.strip_prefix("S9B")) {
        (81, None) => line::cells(board)?,
        (165, Some(packed)) => {
            let cells: Vec<Field> =
                (0..81).map(|at| given(&packed[2 * at..][..2])).try_collect()?;
            Sheet::rows(cells, Shape { rows: 9, cols: 9 })
        }
        _ => {
            return Err(Fault::at(board, "expected 81 cells, or `S9B` and 81 pairs of characters"));
        }
    };
    Ok(Sheet { blocks: vec![rows], used: vec![link], ..Sheet::default() })
}

fn given(pair: &str) -> Result<Field<'_>, Fault<'_>> {
    match u16::from_str_radix(pair, 36) {
        Ok(digit @ 1..=9) => Ok(Field::new(pair, digit.to_string())),
        Ok(_) => Ok(Field::new(pair, ".")),
        Err(_) => Err(Fault::at(pair, format!("{} is no cell of this link", Quoted(pair)))),
    }
}
