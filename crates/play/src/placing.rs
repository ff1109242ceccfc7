//! Setting a puzzle by clicks: the layers that a board has, and what a click does to each.

use itertools::Itertools;
use pencilsat_engine::generate::{At, Spot, Spots};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::{
    Board, Cell, Clue, Direction, Grid, Margins, Puzzle, Regions, Shape, Site, Token,
};
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// So many of a layer's clues are suggested.
const MOST_SUGGESTED: usize = 40;

#[derive(Clone, Copy)]
enum Tool {
    /// A layer of the [`Spots`], and for margins one side of it.
    Clues(usize, Option<Direction>),
    Sums,
    Rooms,
    Paths(&'static str),
}

#[derive(Deserialize)]
pub struct Click {
    layer: usize,
    cell: usize,
    /// From the cell's middle, in cells.
    right: f32,
    down: f32,
    clue: String,
}

fn tools(puzzle: &Puzzle) -> Option<(Spots, Vec<Tool>)> {
    let (stated, file) = puzzle.genre.as_stated()?;
    let spots = Spots::new(stated, file, puzzle.shape(), puzzle.board().parameter);
    let of_layer = |at: usize| match spots.layers[at].0 {
        own if own.site == Site::Margins => {
            Margins::sides(own.sides).iter().map(|&side| Tool::Clues(at, Some(side))).collect()
        }
        _ => vec![Tool::Clues(at, None)],
    };
    let tools = itertools::chain!(
        file.declared.has_sums.then_some(Tool::Sums),
        (0..spots.layers.len()).flat_map(of_layer),
        file.declared.regions.map(|_| Tool::Rooms),
        spots.paths.iter().map(|own| Tool::Paths(own.name)),
    );
    let tools = tools.collect();
    Some((spots, tools))
}

/// Each with its `name`, how it is used, and some `clues`, of which rooms and paths have none.
pub fn layers(puzzle: &Puzzle) -> Vec<Json> {
    const AGAIN: &str = "The same clue again takes it out.";
    let Some((spots, tools)) = tools(puzzle) else { return Vec::new() };
    let describe = |tool: Tool| match tool {
        Tool::Clues(at, side) => {
            let (layer, clues) = &spots.layers[at];
            let (name, target) = match (layer.site, side) {
                (_, Some(side)) => {
                    (format!("clues at the {}", side.side()), "any cell of its line")
                }
                (Site::Points, _) => ("clues on points".into(), "near a cell's corner"),
                (Site::Edges, _) => ("clues on edges".into(), "near a cell's side"),
                _ if layer.name.is_empty() => ("clues in cells".into(), "a cell"),
                _ => (layer.name.into(), "a cell"),
            };
            let clues = clues.iter().take(MOST_SUGGESTED).map(Clue::to_string).collect_vec();
            json!({ "name": name, "help": format!("Click {target}. {AGAIN}"), "clues": clues })
        }
        Tool::Sums => {
            json!({ "name": "black cells", "help": format!("Write DOWN\\ACROSS, and click a cell. {AGAIN}"), "clues": ["\\", "4\\", "\\3", "4\\3"] })
        }
        Tool::Rooms => json!({
            "name": "rooms", "clues": [],
            "help": "Click near a cell's side. The cell joins the room on that side, or leaves it for one of its own.",
        }),
        Tool::Paths(name) => json!({
            "name": name, "clues": [],
            "help": "Click near a cell's side to go on from the cell that way. A click elsewhere on a path takes it out.",
        }),
    };
    tools.into_iter().map(describe).collect()
}

/// The board after a click.
pub fn placed(
    puzzle: &Puzzle,
    &Click { layer, cell, right, down, ref clue }: &Click,
) -> Result<Board> {
    let refuse = |cause: &str| ErrorKind::Input.because(cause);
    let (shape, mut board) = (puzzle.shape(), puzzle.board().clone());
    let found = tools(puzzle).filter(|own| layer < own.1.len() && cell < shape.area());
    let (spots, tools) = found.ok_or_else(|| refuse("the click does not fit the puzzle"))?;
    let cell = shape.cell(cell);
    let way = match right.abs() > down.abs() {
        true => [Direction::Left, Direction::Right][usize::from(right > 0.0)],
        false => [Direction::Up, Direction::Down][usize::from(down > 0.0)],
    };
    let next = shape.next(cell, way).ok_or_else(|| refuse("there is no cell on that side"));
    match tools[layer] {
        Tool::Clues(layer, side) => {
            let own = spots.layers[layer].0;
            let at = match (own.site, side) {
                (_, Some(side)) => At::Margin(
                    side as usize,
                    if (side as usize).is_multiple_of(2) { cell.col } else { cell.row },
                ),
                (Site::Points, _) => At::Grid(Cell {
                    row: cell.row + usize::from(down > 0.0),
                    col: cell.col + usize::from(right > 0.0),
                }),
                (Site::Edges, _) => next.map(|next| At::Edge(cell.min(next), cell.max(next)))?,
                _ => At::Grid(cell),
            };
            let read = |word| own.clues.read(Token::of(word)).map_err(|cause| refuse(&cause));
            let mut clues: Vec<_> = clue.split_whitespace().map(read).try_collect()?;
            clues.retain(|own| !own.is_empty());
            if clues.len() > 1 && !own.has_lists {
                return Err(refuse("there is room for only one clue there"));
            }
            let spot = Spot { layer, at };
            spots.set(
                &mut board,
                spot,
                if spots.get(puzzle.board(), spot) == clues { &[] } else { &clues },
            );
        }
        Tool::Sums => {
            let sum =
                |text: &str| if text.is_empty() { Some(None) } else { text.parse().ok().map(Some) };
            let black = clue.trim().split_once('\\').and_then(|(down, across)| {
                Some(Clue::Black { down: sum(down)?, across: sum(across)? })
            });
            let black =
                black.ok_or_else(|| refuse("write a black cell as DOWN\\ACROSS, such as 4\\3"))?;
            board.cells[cell] = if board[cell] == black { Clue::Empty } else { black };
        }
        Tool::Rooms => {
            let (next, mut labels) = (
                next?,
                board.regions.as_ref().map_or(Grid::filled(shape, None), |own| own.of.clone()),
            );
            labels[cell] =
                if labels[cell] == labels[next] { Some(usize::MAX) } else { labels[next] };
            board.regions = Some(Regions::new(&labels, true));
        }
        Tool::Paths(name) => {
            for paths in
                board.layers.iter_mut().filter(|own| own.name == name).map(|own| &mut own.clues)
            {
                match paths.iter().position(|own| own.0.contains(&cell)) {
                    None => paths.push((vec![cell, next.clone()?], Clue::Empty)),
                    Some(at) => match next.clone() {
                        Ok(next)
                            if paths[at].0.last() == Some(&cell)
                                && !paths[at].0.contains(&next) =>
                        {
                            paths[at].0.push(next)
                        }
                        _ => drop(paths.remove(at)),
                    },
                }
            }
        }
    }
    Ok(board)
}

/// With no clue, and all in one room.
pub fn blank(spots: &Spots, shape: Shape, has_rooms: bool) -> Board {
    Board {
        regions: has_rooms.then(|| Regions::new(&Grid::filled(shape, Some(0)), false)),
        ..spots.blank()
    }
}
