//! The codes of a URL's body.

use itertools::Itertools;
use pencilsat_board::{Board, Cell, Clue, Direction, Grid, Margins, Shape, Site};

use super::cells::Cells;
use super::rooms::{self, edges};
use super::{Body, Code, blank, block_lengths, fleet, room_for_blocks, sums};
use crate::board_text::ClueKinds;
use crate::{Fault, Notation, layers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The URL may end here.
    Optional,
    Parameter,
    Fleet,
    Borders,
    Holes,
    RoomNumbers,
    Margins(Cells),
    /// Two numbers above each column and beside each row, of which we have the inner one on the opposite side.
    DoubleMargins,
    Blocks,
    Sums,
    Edges,
    /// It fills the first grid, or else the next layer on cells or points.
    Grid(Cells),
}

pub const KINDS: &[(&str, Kind)] = &[
    ("optional", Kind::Optional),
    ("parameter", Kind::Parameter),
    ("fleet", Kind::Fleet),
    ("borders", Kind::Borders),
    ("holes", Kind::Holes),
    ("room-numbers", Kind::RoomNumbers),
    ("margins", Kind::Margins(Cells::Numbers)),
    ("hex-margins", Kind::Margins(Cells::digits(16, 0))),
    ("base32-margins", Kind::Margins(Cells::digits(32, 0))),
    ("double-margins", Kind::DoubleMargins),
    ("blocks", Kind::Blocks),
    ("sums", Kind::Sums),
    ("edges", Kind::Edges),
    ("numbers", Kind::Grid(Cells::Numbers)),
    ("small", Kind::Grid(Cells::Small)),
    ("base36", Kind::Grid(Cells::Base36)),
    ("marks", Kind::Grid(Cells::Marks)),
    ("bits", Kind::Grid(Cells::BITS)),
    ("thirds", Kind::Grid(Cells::THIRDS)),
    ("digits", Kind::Grid(Cells::digits(16, 0))),
    ("decimals", Kind::Grid(Cells::digits(10, 1))),
    ("arrows", Kind::Grid(Cells::Arrows)),
    ("lists", Kind::Grid(Cells::Lists)),
    ("coloured-numbers", Kind::Grid(Cells::ColouredNumbers)),
    ("coloured-arrows", Kind::Grid(Cells::ColouredArrows)),
    ("dots", Kind::Grid(Cells::Dots)),
];

pub fn has_holes(codes: &[Code<Kind>]) -> bool {
    codes.iter().any(|code| code.kind == Kind::Holes)
}

fn in_a_row(cols: usize) -> Shape {
    Shape { rows: 1, cols }
}

fn read_bits<'a>(body: &mut Body<'a>, count: usize) -> Result<Vec<bool>, Fault<'a>> {
    Ok(body.groups(count, 2, 5)?.iter().map(|bit| bit.0 == 1).collect())
}

fn write_bits(bits: impl Iterator<Item = bool>) -> String {
    Body::write_groups(&bits.map(u32::from).collect_vec(), 2, 5)
}

/// puzz.link shows a room's number at the top of its first column.
fn numbered_cell(room: &[Cell]) -> Cell {
    *room.iter().min_by_key(|cell| (cell.col, cell.row)).expect("a room has a cell")
}

/// The side and the line of each number.
fn margin_places(kind: Kind, genre: &Notation, shape: Shape) -> Vec<(Direction, usize)> {
    let lines = |side| 0..shape.lines_at(side).len();
    match kind {
        Kind::DoubleMargins => Margins::sides(2)
            .iter()
            .flat_map(|&side| lines(side).flat_map(move |at| [(side.opposite(), at), (side, at)]))
            .collect(),
        _ => Margins::sides(genre.margin_sides)
            .iter()
            .flat_map(|&side| lines(side).map(move |at| (side, at)))
            .collect(),
    }
}

pub fn read<'a>(
    codes: &[Code<Kind>],
    genre: &Notation,
    body: &mut Body<'a>,
    shape: Shape,
) -> Result<Board, Fault<'a>> {
    let (mut board, mut grids, mut holes) = (blank(shape), genre.grids(), None);
    let in_margins = &genre.margins.unwrap_or(ClueKinds::from(0));
    for code in codes {
        match code.kind {
            Kind::Optional if is_over(body.rest()) => break,
            Kind::Optional => {}
            Kind::Parameter => board.parameter = Some(body.decimal()?.into()),
            Kind::Fleet => board.parameter = Some(fleet::read_url(body)?),
            Kind::Sums => board.cells = sums::read_url(body, shape)?,
            Kind::Holes => holes = Some(Grid::new(shape, read_bits(body, shape.area())?)),
            Kind::Borders => {
                let [beside, above] = edges(shape).map(|places| places.len());
                let borders = [read_bits(body, beside)?, read_bits(body, above)?].concat();
                board.regions = Some(rooms::within(shape, &borders));
            }
            Kind::RoomNumbers => {
                let places = board.regions().iter().map(|room| numbered_cell(room)).collect_vec();
                let numbers =
                    Cells::Numbers.read(code, body, in_a_row(places.len()), &genre.clues)?;
                places.into_iter().zip(numbers).for_each(|(cell, clue)| board.cells[cell] = clue);
            }
            Kind::Margins(_) | Kind::DoubleMargins => {
                let cells =
                    if let Kind::Margins(cells) = code.kind { cells } else { Cells::Numbers };
                let places = margin_places(code.kind, genre, shape);
                let clues = cells.read(code, body, in_a_row(places.len()), in_margins)?;
                let side = |&side: &Direction| {
                    let own = places.iter().zip(&clues).filter(|own| own.0.0 == side);
                    own.map(|(_, &clue)| Vec::from_iter((!clue.is_empty()).then_some(clue)))
                        .collect()
                };
                board.margins = Some(Margins::of_sides(
                    Margins::sides(genre.margin_sides).iter().map(side).collect(),
                ));
            }
            Kind::Blocks => {
                let room = room_for_blocks(shape);
                let count = room.rows * shape.cols + room.cols * shape.rows;
                let places = Cells::Numbers.read(code, body, in_a_row(count), in_margins)?;
                let (above, beside) = places.split_at(room.rows * shape.cols);
                // A line's numbers go outwards from the grid.
                let lines = |places: &[Clue], room| {
                    places
                        .chunks(room)
                        .map(|line| block_lengths(line.iter().rev().copied()))
                        .collect()
                };
                board.margins =
                    Some(Margins::new(lines(beside, room.cols), lines(above, room.rows)));
            }
            Kind::Edges => {
                let (layer, places) = (
                    genre.layer_on(Site::Edges).ok_or_else(|| body.unknown())?,
                    edges(shape).concat(),
                );
                let clues = Cells::THIRDS.read(code, body, in_a_row(places.len()), &layer.clues)?;
                board.layers.push(layer.of_edges(places.into_iter().zip(clues)));
            }
            Kind::Grid(cells) => {
                let layer = grids.next().ok_or_else(|| body.unknown())?;
                let own = layer.site.grid(shape);
                genre.put(
                    &mut board,
                    &layer,
                    Grid::new(own, cells.read(code, body, own, &layer.clues)?),
                );
            }
        }
    }
    holes.into_iter().for_each(|holes| rooms::cut_holes(genre, &mut board, &holes));
    Ok(board)
}

/// A URL takes along the punctuation that stood after it, escaped or not, and a program that took the body for a number adds `.0`.
pub fn is_over(rest: &str) -> bool {
    let is_closing = |byte: u8| b".\"')]>,; \r\n".contains(&byte);
    rest == ".0"
        || !rest.starts_with("..") && percent_encoding::percent_decode_str(rest).all(is_closing)
}

/// The size and the body, or what about the board a URL cannot hold.
pub fn write(
    codes: &[Code<Kind>],
    genre: &Notation,
    board: &Board,
    usual: u128,
) -> Result<(Shape, String), String> {
    let (mut shape, mut body, mut grids) = (board.shape(), String::new(), genre.grids());
    let (mut expected, mut ends) = (board.clone(), Vec::new());
    let is_hole = |cell| has_holes(codes) && rooms::is_hole(genre, board, cell);
    let in_margin = |side, at: usize| {
        board.margins.as_ref().and_then(|own| own.side(side).get(at)).map_or(&[][..], |own| own)
    };
    for code in codes {
        let in_row =
            |cells: Cells, clues: Vec<Clue>| cells.write(code, &clues, in_a_row(clues.len()));
        let lines = margin_places(code.kind, genre, shape)
            .into_iter()
            .map(|(side, at)| (side, in_margin(side, at)));
        let firsts = lines.clone().map(|own| own.1.first().copied().unwrap_or(Clue::Empty));
        body += &match code.kind {
            Kind::Optional => {
                ends.push(body.len());
                continue;
            }
            Kind::Parameter => {
                format!("{}/", expected.parameter.get_or_insert(usual))
            }
            Kind::Fleet => fleet::write_url(*expected.parameter.get_or_insert(usual)),
            Kind::Sums => {
                shape = Shape { rows: shape.rows - 1, cols: shape.cols - 1 };
                sums::write_url(board)?
            }
            Kind::Holes => write_bits(shape.cells().map(is_hole)),
            Kind::Borders => edges(shape)
                .map(|places| write_bits(places.into_iter().map(|(a, b)| board.has_border(a, b))))
                .concat(),
            Kind::RoomNumbers => {
                let mut numbers = Vec::new();
                for room in board.regions() {
                    let own = room.iter().map(|&cell| board[cell]).filter(|clue| !clue.is_empty());
                    let own = own
                        .at_most_one()
                        .map_err(|_| format!("a room with several numbers, as at {}", room[0]))?;
                    room.iter().for_each(|&cell| expected.cells[cell] = Clue::Empty);
                    expected.cells[numbered_cell(room)] =
                        *numbers.push_mut(own.unwrap_or(Clue::Empty));
                }
                in_row(Cells::Numbers, numbers)
            }
            Kind::Margins(cells) => in_row(cells, firsts.collect()),
            Kind::DoubleMargins => in_row(Cells::Numbers, firsts.collect()),
            Kind::Blocks => {
                let places = lines.flat_map(|(side, clues)| {
                    let room = shape.lines_at(side.turned()).len().div_ceil(2);
                    // pzprjs reads no longer block.
                    let lengths = clues
                        .iter()
                        .rev()
                        .copied()
                        .filter(|clue| (Some(1)..Some(256)).contains(&clue.number()));
                    lengths.pad_using(room, |_| Clue::Empty).take(room)
                });
                in_row(Cells::Numbers, places.collect())
            }
            Kind::Edges => {
                let mut clues = vec![Clue::Empty; 2 * shape.area()];
                let own = board.layers.iter().find(|layer| layer.site == Site::Edges);
                own.iter()
                    .flat_map(|layer| &layer.clues)
                    .for_each(|(at, clue)| clues[shape.edge_index(at[0], at[1])] = *clue);
                in_row(
                    Cells::THIRDS,
                    edges(shape)
                        .concat()
                        .into_iter()
                        .map(|(a, b)| clues[shape.edge_index(a, b)])
                        .collect(),
                )
            }
            Kind::Grid(cells) => {
                let name = grids.next().map(|layer| layer.name);
                let own = board
                    .layers
                    .iter()
                    .find(|layer| Some(layer.name) == name && layer.site != Site::Edges);
                let first = || {
                    Grid::from_fn(
                        shape,
                        |cell| if is_hole(cell) { Clue::Empty } else { board[cell] },
                    )
                };
                let grid = own.map_or_else(first, |layer| layers::grid(layer, shape));
                cells.write(code, grid.values(), grid.shape())
            }
        };
    }
    let fault = |body: &str| match read(codes, genre, &mut Body::new(body), shape) {
        Ok(mut again) => {
            layers::complete(genre, &mut again);
            difference(&expected, &again)
        }
        Err(_) => {
            difference(&expected, &Board { cells: expected.cells.clone(), ..blank(board.shape()) })
                .or(Some("these clues".into()))
        }
    };
    body.truncate(
        ends.into_iter().find(|&end| fault(&body[..end]).is_none()).unwrap_or(body.len()),
    );
    fault(&body).map_or(Ok((shape, body)), Err)
}

/// The first thing on a board that another lacks.
fn difference(board: &Board, other: &Board) -> Option<String> {
    let shape = board.shape();
    let in_cell = || {
        let (cell, clue) = board.cells.iter().find(|&(cell, &clue)| other[cell] != clue)?;
        Some(format!("the clue `{clue}` at {cell}"))
    };
    let in_room = || {
        let first = |board: &Board, cell| Some(board.regions()[board.region_of(cell)?][0]);
        let cell = shape.cells().find(|&cell| first(board, cell) != first(other, cell))?;
        let what = if board.region_of(cell).is_some() {
            "a room in several pieces"
        } else {
            "a cell in no room"
        };
        Some(format!("{what}, as at {cell}"))
    };
    let in_layer = || {
        board
            .layers
            .iter()
            .find(|layer| !other.layers.contains(layer))
            .map(|_| "some of these clues".into())
    };
    let in_margin = || {
        (board.margins != other.margins)
            .then(|| "these margins, as a line has no clue, too many or one too large".into())
    };
    let parameter =
        || (board.parameter != other.parameter).then(|| "the number after the genre's name".into());
    in_room().or_else(in_cell).or_else(in_layer).or_else(in_margin).or_else(parameter)
}
