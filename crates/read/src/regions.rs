//! Rooms and cages: a second grid, in which the cells of one region have one label.

use pencilsat_board::{Regions, Shape};

use crate::{Document, Fault, Format, ParseError, write_rows};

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
    let tokens = document.grid_like(shape, &what)?;
    if let Some(&blank) = tokens.values().iter().find(|label| none.is_none() && label.is_blank()) {
        return Err(document.error(blank, format!("this cell needs the label of its {kind}")));
    }
    let labels = tokens
        .map(|token| Some(token.text).filter(|&label| !label.is_empty() && Some(label) != none));
    let is_numbered = labels
        .values()
        .iter()
        .flatten()
        .all(|label| label.bytes().all(|byte| byte.is_ascii_digit()));
    Ok(Regions::new(&labels, is_numbered))
}

pub fn write(regions: &Regions) -> Vec<String> {
    let name = |region: usize| {
        if regions.is_numbered { (region + 1).to_string() } else { letters(region) }
    };
    write_rows(&regions.of.map(|region| region.map_or(".".into(), name)))
}

/// `a` to `z`, then `aa`, `ab` and so on.
fn letters(number: usize) -> String {
    let mut label = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    label.push(char::from(b'a' + (number % 26) as u8));
    label
}
