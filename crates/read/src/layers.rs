//! The further layers of a board, such as a variant's clues. Each is a section below the grids: its name, and then
//!
//! ```text
//! cells, points    a grid
//! edges            r1c1|r1c2 w           a line for each clue
//! paths            r1c1 r1c2 r2c3        a line for each path
//! margins          top . 3 . 12          a line for each side
//! ```

use itertools::Itertools;
use pencilsat_board::{Board, Cell, Clue, Direction, Grid, Layer, Margins, Place, Shape, Site};

use crate::board_text::{self, ClueKinds};
use crate::{Document, Notation, ParseError, Token, regions, write_rows};

/// What a genre says of one such layer.
#[derive(Clone, Copy, Debug)]
pub struct LayerText {
    /// If it is empty, the layer is the first grid.
    pub name: &'static str,
    pub site: Site,
    pub clues: ClueKinds,
    /// Whether its heading must be there. A title alone may have named a variant, and its clues may be in a picture.
    pub is_required: bool,
}

impl LayerText {
    pub fn with(&self, clues: Vec<(Vec<Cell>, Clue)>) -> Layer {
        Layer { name: self.name, site: self.site, clues }
    }

    pub(crate) fn of_edges(&self, clues: impl Iterator<Item = ((Cell, Cell), Clue)>) -> Layer {
        let clues = clues.filter(|own| !own.1.is_empty()).sorted_by_key(|own| own.0);
        self.with(clues.map(|((a, b), clue)| (vec![a, b], clue)).collect())
    }

    pub fn of_grid(&self, grid: &Grid<Clue>) -> Layer {
        let clues = grid.iter().filter(|(_, clue)| !clue.is_empty());
        self.with(clues.map(|(cell, &clue)| (vec![cell], clue)).collect())
    }
}

/// The clues of a layer on cells or points.
pub fn grid(layer: &Layer, board: Shape) -> Grid<Clue> {
    let mut grid = Grid::filled(layer.site.grid(board), Clue::Empty);
    layer.clues.iter().for_each(|(place, clue)| grid[place[0]] = *clue);
    grid
}

/// Takes the sections, in any order.
pub(crate) fn parse(
    document: &mut Document,
    genre: &Notation,
    board: &mut Board,
) -> Result<(), ParseError> {
    let heading = |document: &Document| match document.peek() {
        Some([word]) => genre.layers.iter().find(|layer| layer.name == word.text),
        _ => None,
    };
    let mut seen = Vec::new();
    while let Some(layer) = heading(document).filter(|layer| !seen.contains(&layer.name)) {
        seen.push(layer.name);
        document.skip_line();
        if document.peek().is_none() || heading(document).is_some() {
            continue;
        }
        let shape = board.shape();
        match layer.site {
            Site::Margins => board.margins = Some(margins(document, layer, genre, shape)?),
            Site::Cells | Site::Points => {
                let what = format!("the grid of `{}`", layer.name);
                let tokens = document.grid_like(layer.site.grid(shape), &what)?;
                let clues = document.read(&tokens, |token| layer.clues.read(token))?;
                board.layers.push(layer.of_grid(&clues));
            }
            Site::Edges | Site::Paths => board.layers.push(list(document, layer, shape)?),
        }
    }
    for layer in genre.layers {
        if layer.is_required && !seen.contains(&layer.name) && document.peek().is_none() {
            let cause = format!("expected a line `{}`, with those clues below it", layer.name);
            return Err(document.error_at_end(cause));
        }
    }
    complete(genre, board);
    Ok(())
}

/// Gives a board each of its genre's layers, in their order.
pub(crate) fn complete(genre: &Notation, board: &mut Board) {
    let mut found = std::mem::take(&mut board.layers);
    for layer in genre.layers {
        if layer.site == Site::Margins {
            let shape = board.shape();
            board.margins.get_or_insert_with(|| Margins::of_sides(no_clues(genre, shape)));
        } else {
            let own = found.extract_if(.., |own| own.name == layer.name).next();
            board.layers.push(own.unwrap_or_else(|| layer.with(Vec::new())));
        }
    }
}

fn no_clues(genre: &Notation, shape: Shape) -> Vec<Vec<Vec<Clue>>> {
    let sides = Margins::sides(genre.margin_sides).iter();
    sides.map(|&side| vec![Vec::new(); shape.lines_at(side).len()]).collect()
}

fn margins(
    document: &mut Document,
    layer: &LayerText,
    genre: &Notation,
    shape: Shape,
) -> Result<Margins, ParseError> {
    let (sides, mut clues) = (Margins::sides(genre.margin_sides), no_clues(genre, shape));
    let mut left = (0..sides.len()).collect_vec();
    for line in document.block()? {
        let is_named = |at: &mut usize| sides[*at].side().eq_ignore_ascii_case(line[0].text);
        let found = left.extract_if(.., is_named).next();
        let Some(at) = found else {
            let names = sides.iter().map(|side| format!("`{}`", side.side())).join(", ");
            let cause = format!("expected each of {names} at most once, but found {}", line[0]);
            return Err(document.error(line[0], cause));
        };
        if line.len() != clues[at].len() + 1 {
            let (wanted, found) = (clues[at].len(), line.len() - 1);
            let cause = format!("expected {wanted} clues or dots on this side, but found {found}");
            return Err(document.error(line[0], cause));
        }
        let read = |&token: &Token| board_text::margin(document, token, &layer.clues);
        clues[at] = line[1..].iter().map(read).try_collect()?;
    }
    Ok(Margins::of_sides(clues))
}

fn list(document: &mut Document, layer: &LayerText, shape: Shape) -> Result<Layer, ParseError> {
    let (mut clues, lines) = (Vec::new(), document.block()?);
    for line in &lines {
        clues.push(match (layer.site, &line[..]) {
            (Site::Paths, _) => (path(document, line, shape)?, Clue::Empty),
            (_, &[place, word]) => {
                let (a, b) =
                    regions::edge(place, shape).map_err(|why| document.error(place, why))?;
                let spelt = layer.clues.symbols.iter().find(|own| own.is_written(word.text));
                let clue = layer.clues.read(word).or_else(|why| {
                    spelt.map(|own| Clue::Symbol(own)).ok_or_else(|| document.error(word, why))
                })?;
                (vec![a.min(b), a.max(b)], clue)
            }
            _ => {
                let cause = "expected two cells and their clue, such as `r1c1|r1c2 w`";
                return Err(document.error(line[0], cause));
            }
        });
    }
    if layer.site == Site::Edges {
        if let Some(again) = (0..clues.len()).duplicates_by(|&at| &clues[at].0).next() {
            return Err(document.error(lines[again][0], "this edge has a clue already"));
        }
        clues.retain(|(_, clue)| !clue.is_empty());
        clues.sort_by(|a, b| a.0.cmp(&b.0));
    }
    Ok(layer.with(clues))
}

fn path(document: &Document, line: &[Token], shape: Shape) -> Result<Vec<Cell>, ParseError> {
    let mut cells: Vec<Cell> = Vec::new();
    for &token in line {
        let cause = match (regions::cell(token.text), cells.last()) {
            (None, _) => format!("expected a cell, such as `r1c2`, but found {token}"),
            (Some(cell), _) if !shape.has(cell) => {
                format!("{cell} lies outside the board, which is {shape}")
            }
            (Some(cell), Some(&last)) if !shape.touching(last).contains(&cell) => {
                format!("{cell} does not touch {last}: list each cell on the way")
            }
            _ if line.len() == 1 => "a path has at least two cells".into(),
            (Some(cell), _) => {
                cells.push(cell);
                continue;
            }
        };
        return Err(document.error(token, cause));
    }
    match (0..cells.len()).duplicates_by(|&at| cells[at]).next() {
        Some(again) => Err(document.error(line[again], "the path has this cell already")),
        None => Ok(cells),
    }
}

/// The lines of the sections.
pub(crate) fn write(genre: &Notation, board: &Board) -> Vec<String> {
    let mut lines = Vec::new();
    for LayerText { name, is_required, .. } in
        genre.layers.iter().filter(|own| !own.name.is_empty())
    {
        let body = match board.layers.iter().find(|layer| layer.name == *name) {
            Some(layer) if layer.clues.is_empty() => Vec::new(),
            Some(layer @ Layer { site: Site::Cells | Site::Points, .. }) => {
                write_rows(&grid(layer, board.shape()))
            }
            Some(layer) => {
                let line = |(cells, clue): &(Vec<Cell>, Clue)| match layer.site {
                    Site::Edges => format!("{} {clue}", Place::Between(cells[0], cells[1])),
                    _ => cells.iter().join(" "),
                };
                layer.clues.iter().map(line).collect()
            }
            None => {
                let line = |&side: &Direction| {
                    let clues = board.margins.as_ref()?.side(side).iter();
                    Some(format!(
                        "{} {}",
                        side.side(),
                        clues.map(|own| board_text::listed(own)).join(" ")
                    ))
                };
                Margins::sides(genre.margin_sides).iter().filter_map(line).collect()
            }
        };
        if *is_required || !body.is_empty() {
            lines.extend([String::new(), name.to_string()].into_iter().chain(body));
        }
    }
    lines
}
