//! The codes of a URL's body.

use itertools::Itertools;
use pencilsat_board::{Board, Cell, Clue, Grid, Margins, Shape, Site};

use super::{
    Body, Code, blank, block_lengths, compound, edges, numbers, room_for_blocks, rooms, sparse,
    sums,
};
use crate::board_text::ClueKinds;
use crate::{Fault, Field, Notation, layers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Parameter,
    Borders,
    RoomNumbers,
    Margins,
    Blocks,
    Sums,
    /// It fills the first grid, or else the next layer on cells or points.
    Grid(Cells),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    Numbers,
    Small,
    Base36,
    Marks,
    /// A radix, and how many cells share a character.
    Packed(u32, u32),
    Arrows,
    Lists,
}

const BITS: u32 = 5;

pub const KINDS: &[(&str, Kind)] = &[
    ("parameter", Kind::Parameter),
    ("borders", Kind::Borders),
    ("room-numbers", Kind::RoomNumbers),
    ("margins", Kind::Margins),
    ("blocks", Kind::Blocks),
    ("sums", Kind::Sums),
    ("numbers", Kind::Grid(Cells::Numbers)),
    ("small", Kind::Grid(Cells::Small)),
    ("base36", Kind::Grid(Cells::Base36)),
    ("marks", Kind::Grid(Cells::Marks)),
    ("bits", Kind::Grid(Cells::Packed(2, BITS))),
    ("thirds", Kind::Grid(Cells::Packed(3, 3))),
    ("arrows", Kind::Grid(Cells::Arrows)),
    ("lists", Kind::Grid(Cells::Lists)),
];

impl Cells {
    fn read<'a>(self, body: &mut Body<'a>, count: usize) -> Result<Vec<Field<'a>>, Fault<'a>> {
        match self {
            Cells::Numbers => numbers::read(body, count),
            Cells::Small => sparse::read_small_numbers(body, count),
            Cells::Base36 => numbers::read_base36(body, count),
            Cells::Marks => sparse::read_marks(body, count),
            Cells::Arrows => compound::read_arrows(body, count),
            Cells::Lists => compound::read_lists(body, count),
            Cells::Packed(radix, group) => {
                let word = |(value, raw): (u32, _)| {
                    Field::new(raw, if value == 0 { ".".into() } else { value.to_string() })
                };
                Ok(body.groups(count, radix, group)?.into_iter().map(word).collect())
            }
        }
    }

    /// What it cannot hold comes out as something else.
    fn write(self, clues: &[Clue]) -> String {
        match self {
            Cells::Numbers => numbers::write(clues),
            Cells::Small => sparse::write_small_numbers(clues),
            Cells::Base36 => numbers::write_base36(clues),
            Cells::Marks => sparse::write_marks(clues),
            Cells::Arrows => compound::write_arrows(clues),
            Cells::Lists => compound::write_lists(clues),
            Cells::Packed(radix, group) => {
                let values = clues.iter().map(|clue| clue.number().unwrap_or(0) as u32 % radix);
                Body::write_groups(&values.collect_vec(), radix, group as usize)
            }
        }
    }
}

pub fn read<'a>(
    codes: &[Code<Kind>],
    genre: &Notation,
    body: &mut Body<'a>,
    shape: Shape,
) -> Result<Board, Fault<'a>> {
    let (mut board, mut grids) = (blank(shape), genre.grids());
    for code in codes {
        let clues = |body: &mut Body<'a>, cells: Cells, count, kinds: &ClueKinds| {
            let fields = cells.read(body, count)?;
            fields.iter().map(|field| code.clue(field, kinds)).collect::<Result<Vec<_>, _>>()
        };
        let in_margins = genre.margins.unwrap_or(ClueKinds::from(0));
        match code.kind {
            Kind::Parameter => board.parameter = Some(body.decimal()?.into()),
            Kind::Sums => board.cells = sums::read_url(body, shape)?,
            Kind::Borders => {
                let mut borders = Vec::new();
                for places in edges(shape) {
                    borders
                        .extend(body.groups(places.len(), 2, BITS)?.iter().map(|bit| bit.0 == 1));
                }
                board.regions = Some(rooms(shape, &borders));
            }
            Kind::RoomNumbers => {
                // puzz.link shows one at the top of its room's first column.
                let first =
                    |room: &Vec<Cell>| room.iter().copied().min_by_key(|cell| (cell.col, cell.row));
                let places = board.regions().iter().filter_map(first).collect_vec();
                let numbers = clues(body, Cells::Numbers, places.len(), &genre.clues)?;
                places.into_iter().zip(numbers).for_each(|(cell, clue)| board.cells[cell] = clue);
            }
            Kind::Margins => {
                let lengths = Margins::sides(genre.margin_sides)
                    .iter()
                    .map(|&side| shape.lines_at(side).len());
                let all = clues(body, Cells::Numbers, lengths.clone().sum(), &in_margins)?;
                let mut all =
                    all.into_iter().map(|clue| Vec::from_iter((!clue.is_empty()).then_some(clue)));
                board.margins = Some(Margins::of_sides(
                    lengths.map(|len| all.by_ref().take(len).collect()).collect(),
                ));
            }
            Kind::Blocks => {
                let room = room_for_blocks(shape);
                let places = clues(
                    body,
                    Cells::Numbers,
                    room.rows * shape.cols + room.cols * shape.rows,
                    &in_margins,
                )?;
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
            Kind::Grid(cells) => {
                let layer = grids.next().ok_or_else(|| body.unknown())?;
                let own = layer.site.grid(shape);
                genre.put(
                    &mut board,
                    &layer,
                    Grid::new(own, clues(body, cells, own.area(), &layer.clues)?),
                );
            }
        }
    }
    Ok(board)
}

/// The size and the body, or what about the board a URL cannot hold.
pub fn write(
    codes: &[Code<Kind>],
    genre: &Notation,
    board: &Board,
) -> Result<(Shape, String), String> {
    let (mut shape, mut body, mut grids) = (board.shape(), String::new(), genre.grids());
    let mut expected = board.clone();
    for code in codes {
        let theirs = |clues: &[Clue]| clues.iter().map(|&clue| code.theirs(clue)).collect_vec();
        let sides = Margins::sides(genre.margin_sides).iter();
        let lines = sides.flat_map(|&side| {
            board
                .margins
                .iter()
                .flat_map(move |own| own.side(side).iter().map(move |clues| (side, clues)))
        });
        body += &match code.kind {
            Kind::Parameter => {
                format!("{}/", expected.parameter.get_or_insert(genre.usual_parameter.into()))
            }
            Kind::Sums => {
                shape = Shape { rows: shape.rows - 1, cols: shape.cols - 1 };
                sums::write_url(board)?
            }
            Kind::Borders => {
                let bits = |places: Vec<_>| {
                    places.into_iter().map(|(a, b)| u32::from(board.has_border(a, b))).collect_vec()
                };
                edges(shape)
                    .map(|places| Body::write_groups(&bits(places), 2, BITS as usize))
                    .concat()
            }
            Kind::RoomNumbers => {
                let mut numbers = Vec::new();
                for room in board.regions() {
                    let own = room
                        .iter()
                        .map(|&cell| board[cell])
                        .filter(|clue| !clue.is_empty())
                        .at_most_one();
                    let own =
                        own.map_err(|_| format!("a room with several numbers, as at {}", room[0]))?;
                    numbers.push(own.unwrap_or(Clue::Empty));
                    let first = room.iter().min_by_key(|cell| (cell.col, cell.row));
                    room.iter().for_each(|cell| {
                        expected.cells[*cell] =
                            own.filter(|_| Some(cell) == first).unwrap_or(Clue::Empty)
                    });
                }
                numbers::write(&theirs(&numbers))
            }
            Kind::Margins => numbers::write(&theirs(
                &lines.map(|own| own.1.first().copied().unwrap_or(Clue::Empty)).collect_vec(),
            )),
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
                numbers::write(&places.collect_vec())
            }
            Kind::Grid(cells) => {
                let name = grids.next().map(|layer| layer.name);
                let own = board
                    .layers
                    .iter()
                    .find(|layer| Some(layer.name) == name && layer.site != Site::Edges);
                cells.write(&theirs(
                    own.map(|layer| layers::grid(layer, shape))
                        .as_ref()
                        .unwrap_or(&board.cells)
                        .values(),
                ))
            }
        };
    }
    let again = read(codes, genre, &mut Body::new(&body), shape);
    let mut again = again.map_err(|_| {
        difference(&expected, &Board { cells: expected.cells.clone(), ..blank(board.shape()) })
            .unwrap_or("these clues".into())
    })?;
    layers::complete(genre, &mut again);
    difference(&expected, &again).map_or(Ok((shape, body)), Err)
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
        || (board.parameter != other.parameter).then(|| "the total after the genre's name".into());
    in_room().or_else(in_cell).or_else(in_layer).or_else(in_margin).or_else(parameter)
}
