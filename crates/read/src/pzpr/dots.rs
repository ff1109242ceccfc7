//! Dots in the middles of cells, on their sides and on their corners, which make a grid of half steps.
//!
//! To us each is a number in a cell: 0 for its middle, 1 for its right side, 2 for its lower side and 3 for the corner between those.

use pencilsat_board::{Cell, Clue, Grid, Shape};

use super::{Body, Saved, digit};
use crate::{Fault, Field};

fn half_steps(shape: Shape) -> Shape {
    Shape { rows: 2 * shape.rows - 1, cols: 2 * shape.cols - 1 }
}

fn put<'a>(cells: &mut Grid<Field<'a>>, place: Cell, raw: &'a str) -> Result<(), Fault<'a>> {
    let own = Field::new(raw, (2 * (place.row % 2) + place.col % 2).to_string());
    let cell = Cell { row: place.row / 2, col: place.col / 2 };
    match std::mem::replace(&mut cells[cell], own).text() {
        "." => Ok(()),
        _ => Err(Fault::at(raw, format!("two dots touch the cell {cell}"))),
    }
}

/// A digit is a dot, and half of it the empty places that follow. The letters from `g` are runs of empty places.
pub fn read_url<'a>(body: &mut Body<'a>, shape: Shape) -> Result<Vec<Field<'a>>, Fault<'a>> {
    let (places, mut at) = (half_steps(shape), 0);
    let mut cells = Grid::filled(shape, Field::new(body.item(), "."));
    while at < places.area() {
        let first = body.begin()?;
        let value = body.value(first, 36)? as usize;
        if value < 16 {
            put(&mut cells, places.cell(at), body.item())?;
        }
        at += if value < 16 { value / 2 + 1 } else { value - 15 };
    }
    Ok(cells.values().into())
}

pub fn write_url(clues: &[Clue], shape: Shape) -> String {
    let has_dot = |Cell { row, col }| {
        let clue = clues[shape.index(Cell { row: row / 2, col: col / 2 })];
        clue.number() == Some(2 * (row % 2) + col % 2)
    };
    let dots: Vec<bool> = half_steps(shape).cells().map(has_dot).collect();
    let (mut items, mut at) = (Vec::new(), 0);
    while let Some(&is_dot) = dots.get(at) {
        let is_empty = |&step: &usize| is_dot && dots.get(at + step) != Some(&true);
        let taken = (1..=7).take_while(is_empty).count();
        items.push(is_dot.then(|| digit(2 * taken as u32).into()));
        at += 1 + taken;
    }
    Body::write_cells(items, 'g')
}

/// A character for each place, with nothing between them. `X` is a hole.
pub fn read_file<'a>(saved: &mut Saved<'a>) -> Result<Grid<Field<'a>>, Fault<'a>> {
    let (places, start) = (half_steps(saved.shape), saved.peek().unwrap_or_default());
    let mut cells = Grid::filled(saved.shape, Field::new(start, "."));
    for row in 0..places.rows {
        let line = saved.line()?;
        if line.chars().count() != places.cols {
            return Err(Fault::at(
                line,
                format!("expected {} characters in this row", places.cols),
            ));
        }
        for (col, raw) in line.matches(|_| true).enumerate() {
            match raw {
                "." => {}
                "X" => cells[Cell { row: row / 2, col: col / 2 }] = Field::new(raw, "#"),
                _ if raw.parse::<u8>().is_ok() => put(&mut cells, Cell { row, col }, raw)?,
                _ => return Err(Saved::unknown(raw)),
            }
        }
    }
    Ok(cells)
}
