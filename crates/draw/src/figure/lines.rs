//! The grid, walls, cages, the loop, and the outline of what is marked.

use pencilsat_board::{Cell, Direction};

use super::ink::{BLACK, BLUE, Cap, GREY, Path, RED, Stroke, Trace};
use super::layout::{Frame, Layout, UNIT};
use crate::{Fill, Label, Ruling, Scene, Side};

const CAGE_INSET: f32 = 4.0;
const MARK_INSET: f32 = 1.5;

pub fn draw(scene: &Scene, layout: &Layout) -> impl Iterator<Item = Path> {
    let along = |has: fn(Side) -> bool| {
        let pairs = scene.tiles.shape().edges().filter(move |&(a, b)| has(scene.between(a, b)));
        pairs.map(|(a, b)| (layout.tile(a), layout.tile(b)))
    };
    let (mut walls, mut drawn, mut links, mut crosses) = <(Trace, Trace, Trace, Trace)>::default();
    along(|side| side.wall && (side.is_printed || !side.is_entry))
        .for_each(|(a, b)| border(&mut walls, a, b));
    along(|side| side.wall && side.is_entry && !side.is_printed)
        .for_each(|(a, b)| border(&mut drawn, a, b));
    along(|side| side.line && !side.is_double)
        .for_each(|(a, b)| links.line(a.centre(), b.centre()));
    for (a, b) in along(|side| side.is_double) {
        for aside in [0.38, 0.62] {
            let (across, down) = if a.y == b.y { (0.5, aside) } else { (aside, 0.5) };
            links.line(a.at(across, down), b.at(across, down));
        }
    }
    if scene.is_draft {
        for (a, b) in along(|side| side.is_entry && (side.is_printed || !side.wall) && !side.line) {
            crosses.cross(if a.y == b.y { b.at(0.0, 0.5) } else { b.at(0.5, 0.0) }, 3.5);
        }
    }
    for (cell, side) in
        scene.tiles.shape().cells().flat_map(|cell| Direction::ALL.map(|side| (cell, side)))
    {
        if let Some(own) = scene.border.get(&(cell, side)).filter(|side| side.is_entry || side.wall)
        {
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
                .map(|(x, y)| layout.tile(cell).at(x, y));
            let (from, to) = (corners[side as usize], corners[(side as usize + 1) % 4]);
            if own.is_printed {
                walls.line(from, to);
            } else if own.wall {
                drawn.line(from, to);
            } else if scene.is_draft {
                crosses.cross((from.0.midpoint(to.0), from.1.midpoint(to.1)), 2.5);
            }
        }
    }
    let is_there = |cell: Cell| scene.tiles[cell].fill != Fill::Hole;
    let frame = has_holes(scene).then(|| outline(scene, layout, is_there, |_, _| true, 0.0));
    if scene.ruling != Ruling::None
        && !layout.is_brickwork
        && scene.border.is_empty()
        && frame.is_none()
    {
        walls.rectangle(layout.board);
    }
    let is_caged = |cell: Cell| scene.tiles[cell].caged;
    let cages = outline(scene, layout, is_caged, |a, b| !scene.between(a, b).cage, CAGE_INSET);
    let is_marked = |cell: Cell| scene.tiles[cell].marked;
    let mut marks = Trace::default();
    let marks = if scene.has_edges {
        for frame in scene
            .tiles
            .shape()
            .cells()
            .filter(|&cell| is_marked(cell))
            .map(|cell| layout.tile(cell))
        {
            marks.triangle([frame.at(0.66, 0.1), frame.at(0.9, 0.1), frame.at(0.9, 0.34)]);
        }
        marks.filled("fault", RED)
    } else {
        marks = outline(scene, layout, is_marked, |_, _| !layout.is_brickwork, MARK_INSET);
        marks.stroked("fault", Stroke::new(RED, 2.5, Cap::Square))
    };
    let (mut fifths, mut dots) = <(Trace, Trace)>::default();
    let (shape, Frame { x, y, width, height }) = (scene.tiles.shape(), layout.board);
    let (across, down) = (|col: usize| x + col as f32 * UNIT, |row: usize| y + row as f32 * UNIT);
    match scene.ruling {
        Ruling::Fives => {
            (5..shape.rows)
                .step_by(5)
                .for_each(|row| fifths.line((x, down(row)), (x + width, down(row))));
            (5..shape.cols)
                .step_by(5)
                .for_each(|col| fifths.line((across(col), y), (across(col), y + height)));
        }
        Ruling::Dots => shape
            .corners()
            .cells()
            .for_each(|Cell { row, col }| dots.circle((across(col), down(row)), 2.5)),
        _ => {}
    }
    let dashed = Stroke { dashes: Some([3.0, 2.0]), ..Stroke::new(BLACK, 1.0, Cap::Butt) };
    [
        grid(scene, layout).stroked("grid", Stroke::new(GREY, 1.0, Cap::Butt)),
        fifths.stroked("grid", Stroke::new(BLACK, 1.5, Cap::Butt)),
        dots.filled("corner", BLACK),
        cages.stroked("cage", dashed),
        drawn.stroked("line", Stroke::new(BLUE, 4.0, Cap::Square)),
        walls.stroked("wall", Stroke::new(BLACK, 3.0, Cap::Square)),
        frame.and_then(|frame| frame.stroked("wall", Stroke::new(BLACK, 3.0, Cap::Square))),
        links.stroked("line", Stroke::new(BLUE, 4.0, Cap::Round)),
        crosses.stroked("cross", Stroke::new(BLUE, 1.5, Cap::Butt)),
        marks,
    ]
    .into_iter()
    .flatten()
}

/// The side that `second` shares with the tile before it or above it.
fn border(trace: &mut Trace, first: Frame, second: Frame) {
    let end = if first.y == second.y { second.at(0.0, 1.0) } else { second.at(1.0, 0.0) };
    trace.line(second.at(0.0, 0.0), end);
}

fn has_holes(scene: &Scene) -> bool {
    scene.tiles.values().iter().any(|tile| tile.fill == Fill::Hole)
}

fn grid(scene: &Scene, layout: &Layout) -> Trace {
    let (mut trace, shape, board) = (Trace::default(), scene.tiles.shape(), layout.board);
    let is_ruled = !matches!(scene.ruling, Ruling::None | Ruling::Dots);
    if is_ruled && !scene.border.is_empty() {
        trace.rectangle(board);
    }
    let is_piecemeal = layout.is_brickwork || is_ruled && has_holes(scene);
    if is_ruled && !is_piecemeal {
        for y in (1..shape.rows).map(|row| layout.tile(Cell { row, col: 0 }).y) {
            trace.line((board.x, y), (board.x + board.width, y));
        }
        for x in (1..shape.cols).map(|col| layout.tile(Cell { row: 0, col }).x) {
            trace.line((x, board.y), (x, board.y + board.height));
        }
    }
    for (cell, tile) in
        scene.tiles.iter().filter(|(_, tile)| ![Fill::Outside, Fill::Hole].contains(&tile.fill))
    {
        let frame = layout.tile(cell);
        if is_piecemeal || (!is_ruled && tile.note.is_some()) {
            trace.rectangle(frame);
        }
        if let Label::Split { .. } = tile.label {
            trace.line(frame.at(0.0, 0.0), frame.at(1.0, 1.0));
        }
    }
    trace
}

/// A line just inside each area, where an area is the `members` that are `joined` as neighbours.
fn outline(
    scene: &Scene,
    layout: &Layout,
    is_member: impl Fn(Cell) -> bool,
    joined: impl Fn(Cell, Cell) -> bool,
    inset: f32,
) -> Trace {
    let (mut trace, shape) = (Trace::default(), scene.tiles.shape());
    let next = |cell: Cell, (down, right): (isize, isize)| {
        shape.step(cell, down, right).filter(|&other| is_member(other) && joined(cell, other))
    };
    for cell in shape.cells().filter(|&cell| is_member(cell)) {
        let (frame, sides) = (layout.tile(cell), [(-1, 0), (0, 1), (1, 0), (0, -1)]);
        for out in sides.into_iter().filter(|&out| next(cell, out).is_none()) {
            let [from, to] = [(out.1, out.0), (-out.1, -out.0)].map(|way| {
                // An end falls short at an outer corner, and runs on at an inner one.
                let overhang = match next(cell, way) {
                    None => -inset,
                    Some(beside) => next(beside, out).map_or(0.0, |_| inset),
                };
                let offset = |out: isize, way: isize, size: f32| {
                    out as f32 * (size / 2.0 - inset) + way as f32 * (size / 2.0 + overhang)
                };
                let (x, y) = frame.centre();
                (x + offset(out.1, way.1, frame.width), y + offset(out.0, way.0, frame.height))
            });
            trace.line(from, to);
        }
    }
    trace
}
