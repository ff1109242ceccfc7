//! Where a scene's tiles lie on the page.

use pencilsat_board::{Cell, Clue, Direction};

use crate::{Fill, Label, Scene};

/// A tile's height. At 96 pixels an inch it prints at about a centimetre.
pub const UNIT: f32 = 40.0;
/// Room for the outer half of the frame.
const MARGIN: f32 = 3.0;
/// Of the circle around a clue on a point.
pub const POINT_RADIUS: f32 = 10.0;
const CAPTION: f32 = 28.0;
/// The width that a brick needs for each digit.
const DIGIT: f32 = 13.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Frame {
    /// The point at these fractions of its width and height.
    pub fn at(self, across: f32, down: f32) -> (f32, f32) {
        (self.x + across * self.width, self.y + down * self.height)
    }

    pub fn centre(self) -> (f32, f32) {
        self.at(0.5, 0.5)
    }
}

pub struct Layout {
    pub width: f32,
    pub height: f32,
    /// All the tiles together.
    pub board: Frame,
    /// Whether rows differ in length, and are centred.
    pub is_brickwork: bool,
    tile_width: f32,
    indents: Vec<f32>,
}

impl Layout {
    pub fn new(scene: &Scene) -> Layout {
        let (shape, tiles) = (scene.tiles.shape(), scene.tiles.values());
        let is_brickwork = tiles.iter().any(|tile| tile.fill == Fill::Outside);
        let digits = tiles.iter().map(|tile| match &tile.label {
            Label::Clue(clue) if is_brickwork => clue.len(),
            _ => 0,
        });
        let tile_width = UNIT.max(DIGIT * (digits.max().unwrap_or(0) + 1) as f32);
        let indents = scene.tiles.rows().map(|row| {
            row.iter().filter(|tile| tile.fill == Fill::Outside).count() as f32 * tile_width / 2.0
        });
        let (width, height) = (shape.cols as f32 * tile_width, shape.rows as f32 * UNIT);
        let caption = scene.caption.as_ref().map_or(0, String::len) as f32;
        let outer = width.max(caption * DIGIT * 0.75);
        let depth =
            |lines: &[Vec<Clue>]| lines.iter().map(Vec::len).max().unwrap_or(0) as f32 * UNIT;
        let is_on_rim = |point: &Cell| {
            point.row.is_multiple_of(shape.rows) || point.col.is_multiple_of(shape.cols)
        };
        let for_points = if !scene.points.keys().any(is_on_rim) { 0.0 } else { POINT_RADIUS };
        let [top, right, bottom, left] = Direction::ALL.map(|side| {
            scene.margins.as_ref().map_or(0.0, |margins| depth(margins.side(side))).max(for_points)
        });
        Layout {
            width: left + outer + right + 2.0 * MARGIN,
            height: top
                + height
                + bottom
                + 2.0 * MARGIN
                + if caption > 0.0 { CAPTION } else { 0.0 },
            board: Frame {
                x: MARGIN + left + (outer - width) / 2.0,
                y: MARGIN + top,
                width,
                height,
            },
            is_brickwork,
            tile_width,
            indents: indents.collect(),
        }
    }

    /// The top left corner of a cell, which may lie just beyond the board.
    pub fn point(&self, Cell { row, col }: Cell) -> (f32, f32) {
        (self.board.x + col as f32 * UNIT, self.board.y + row as f32 * UNIT)
    }

    pub fn tile(&self, Cell { row, col }: Cell) -> Frame {
        Frame {
            x: self.board.x + self.indents[row] + col as f32 * self.tile_width,
            y: self.board.y + row as f32 * UNIT,
            width: self.tile_width,
            height: UNIT,
        }
    }
}
