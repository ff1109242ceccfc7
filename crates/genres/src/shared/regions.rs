//! Rooms and cages: a second grid, in which the cells of one region have one label.

use std::collections::HashMap;

use pencilsat_puzzle::read::{Fault, Format};
use pencilsat_puzzle::{Cell, Document, Grid, ParseError, Shape, write_rows};

/// A picture of the regions is refused by name, as its walls are drawn in too many ways.
pub const DRAWN: Format = Format {
    name: "a drawing of regions",
    has_signature: |lines| {
        let is_broken = ["+ ", "+.", " +-", ".+-"].iter().any(|gap| lines[0].trim().contains(gap));
        is_broken && lines[0].trim().starts_with(['+', '|']) && lines[0].contains("+--")
    },
    read: |lines| {
        let cause =
            "regions that are drawn are not read: write a grid of their labels below the numbers";
        Err(Fault::at(lines[0].trim(), cause))
    },
};

#[derive(Debug)]
pub struct Regions {
    /// Each cell's region, numbered from 0 in reading order.
    pub of: Grid<Option<usize>>,
    /// Each region's cells, in reading order. They need not be connected.
    pub cells: Vec<Vec<Cell>>,
    /// Whether the labels were numbers. They are written back as numbers then, and else as letters.
    is_numbered: bool,
}

impl Regions {
    /// Takes the labels of the regions, which are called `kind`. The label `none` is no region.
    pub fn parse(
        document: &mut Document,
        shape: Shape,
        kind: &str,
        none: Option<&str>,
    ) -> Result<Regions, ParseError> {
        let what = format!("the grid of {kind} labels");
        if document.peek().is_none() {
            return Err(document.error_at_end(format!("expected a blank line and then {what}")));
        }
        let labels = document.grid_like(shape, &what)?;
        if let Some(&blank) =
            labels.values().iter().find(|label| none.is_none() && label.is_blank())
        {
            return Err(document.error(blank, format!("this cell needs the label of its {kind}")));
        }
        let (mut numbers, mut cells) = (HashMap::new(), Vec::<Vec<Cell>>::new());
        let of = Grid::from_fn(shape, |cell| {
            let label = Some(labels[cell].text)
                .filter(|&label| !label.is_empty() && Some(label) != none)?;
            let region = *numbers.entry(label).or_insert(cells.len());
            cells.resize(numbers.len(), Vec::new());
            cells[region].push(cell);
            Some(region)
        });
        let is_numbered =
            numbers.keys().all(|label| label.bytes().all(|byte| byte.is_ascii_digit()));
        Ok(Regions { of, cells, is_numbered })
    }

    /// The puzzle's text, given the lines of its first grid.
    pub fn below(&self, mut lines: Vec<String>) -> Vec<String> {
        let name = |region: usize| {
            if self.is_numbered { (region + 1).to_string() } else { letters(region) }
        };
        let label = |region: &Option<usize>| region.map_or(".".into(), name);
        lines.push(String::new());
        lines.extend(write_rows(&self.of.map(label)));
        lines
    }

    /// The neighbours that a border parts.
    pub fn borders(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.of.shape().edges().filter(|&(a, b)| self.of[a] != self.of[b])
    }
}

/// `a` to `z`, then `aa`, `ab` and so on.
fn letters(number: usize) -> String {
    let mut label = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    label.push(char::from(b'a' + (number % 26) as u8));
    label
}
