//! Hitori on puzz.link: a digit in base 36 for each cell, or `-` and two of them.

use pencilsat_puzzle::pzpr::{Blocks, Body, NUMBERS, Pzpr, digit};
use pencilsat_puzzle::read::Sheet;
use pencilsat_puzzle::{Grid, Shape};

pub const PZPR: Pzpr = Pzpr { names: &["hitori"], read_url, write_url, ..NUMBERS };

fn read_url<'a>(body: &mut Body<'a>, shape: Shape) -> Blocks<'a> {
    let cells = body.cells(shape.area(), |body, first| {
        let word = match first {
            '.' => ".".into(),
            '@' | '%' => "?".into(),
            '-' => body.number(2, 36)?.to_string(),
            _ => body.value(first, 36)?.to_string(),
        };
        Ok((word, 1))
    })?;
    Ok(vec![Sheet::rows(cells, shape)])
}

fn write_url(grids: &[Grid<&str>]) -> Result<String, String> {
    let write = |&word: &&str| match word.parse() {
        Err(_) => Ok(if word == "?" { "@" } else { "." }.into()),
        Ok(number @ 0..36) => Ok(digit(number).to_string()),
        Ok(number @ 36..1296) => {
            Ok(String::from_iter(['-', digit(number / 36), digit(number % 36)]))
        }
        Ok(number) => Err(format!("a number as large as {number}")),
    };
    grids[0].values().iter().map(write).collect()
}
