//! A rectangular board, with its walls, cages and lines.

use std::iter::repeat_n;

use anstyle::Style;
use pencilsat_board::{Cell, Clue, Direction, Shape};

use super::strokes::{Stroke, joint};
use super::{CLUE, ENTRY, FAINT, Pen, cell, style, text};
use crate::{Label, Ruling, Scene, Side};

struct Sketch<'a> {
    scene: &'a Scene,
    shape: Shape,
    width: usize,
    walled: bool,
    caged: bool,
    /// Whether there is room between the cells.
    spaced: bool,
    /// The clues to the left of each row.
    margin: Vec<String>,
}

pub fn draw(scene: &Scene, width: usize, mut pen: Pen) -> String {
    let any = |has: fn(Side) -> bool| {
        scene.tiles.values().iter().any(|tile| has(tile.right) || has(tile.below))
    };
    let mut board = Sketch {
        scene,
        shape: scene.tiles.shape(),
        width,
        walled: any(|side| side.wall),
        caged: any(|side| side.cage),
        spaced: scene.ruling == Ruling::Needed
            || any(|side| side.wall || side.cage || side.line)
            || !scene.border.is_empty(),
        margin: Vec::new(),
    };
    if let Some(margins) = &scene.margins {
        board.margin = margins
            .rows
            .iter()
            .map(|clues| clues.iter().map(|clue| format!("{clue} ")).collect())
            .collect();
        board.top_margin(&mut pen, &margins.columns);
    }
    let noted = scene.tiles.values().iter().any(|tile| tile.note.is_some());
    for row in 0..board.shape.rows {
        board.rule(&mut pen, row);
        if noted {
            board.row(&mut pen, row, true);
        }
        board.row(&mut pen, row, false);
    }
    board.rule(&mut pen, board.shape.rows);
    pen.out
}

impl Sketch<'_> {
    /// The side above a cell, which may lie just below the board. A frame has none.
    fn above(&self, row: usize, col: usize) -> Option<Side> {
        match row.checked_sub(1).map(|row| Cell { row, col }) {
            None => self.border(Cell { row, col }, Direction::Up),
            Some(last) if row == self.shape.rows => self.border(last, Direction::Down),
            Some(before) => Some(self.scene.tiles[before].below),
        }
    }

    fn left_of(&self, row: usize, col: usize) -> Option<Side> {
        match col.checked_sub(1).map(|col| Cell { row, col }) {
            None => self.border(Cell { row, col }, Direction::Left),
            Some(last) if col == self.shape.cols => self.border(last, Direction::Right),
            Some(before) => Some(self.scene.tiles[before].right),
        }
    }

    fn border(&self, cell: Cell, side: Direction) -> Option<Side> {
        self.scene.border.get(&(cell, side)).copied()
    }

    /// Starts a line with the clues of `row`, or with as much blank space.
    fn left_margin(&self, pen: &mut Pen, row: Option<usize>) {
        if let Some(width) = self.margin.iter().map(|clues| clues.chars().count()).max() {
            pen.put(CLUE, format!("{:>width$}", row.map_or("", |row| &self.margin[row])).chars());
        }
    }

    fn top_margin(&self, pen: &mut Pen, columns: &[Vec<Clue>]) {
        for height in (0..columns.iter().map(Vec::len).max().unwrap_or(0)).rev() {
            self.left_margin(pen, None);
            for (col, clues) in columns.iter().enumerate() {
                let clue = clues.iter().nth_back(height).map(Clue::to_string).unwrap_or_default();
                pen.put(CLUE, self.has_gap(col).then_some(' '));
                pen.put(CLUE, format!("{clue:^0$}", self.width).chars());
            }
            pen.end_line();
        }
    }

    /// Cages take the place of the lines between cells, and break a wall that they cross.
    fn stroke(&self, side: Option<Side>) -> Stroke {
        match side {
            None if self.walled => Stroke::Heavy,
            None => Stroke::Light,
            Some(Side { wall: true, cage: false, .. }) if self.caged => Stroke::Broken,
            Some(Side { wall: true, .. }) => Stroke::Heavy,
            Some(side) => Stroke::light_if(if self.caged {
                side.cage
            } else {
                self.scene.ruling == Ruling::Needed
            }),
        }
    }

    /// The top left corner of a cell.
    fn corner(&self, row: usize, col: usize) -> [Stroke; 4] {
        [
            (row > 0).then(|| self.left_of(row - 1, col)),
            (col < self.shape.cols).then(|| self.above(row, col)),
            (row < self.shape.rows).then(|| self.left_of(row, col)),
            (col > 0).then(|| self.above(row, col - 1)),
        ]
        .map(|arm| arm.map_or(Stroke::None, |side| self.stroke(side)))
    }

    fn has_gap(&self, col: usize) -> bool {
        self.spaced || col == 0 || col == self.shape.cols
    }

    /// What lies above a row.
    fn rule(&self, pen: &mut Pen, row: usize) {
        if !self.spaced && (1..self.shape.rows).contains(&row) {
            return;
        }
        self.left_margin(pen, None);
        for col in 0..=self.shape.cols {
            let corner = self.corner(row, col);
            if self.has_gap(col) {
                let is_dot = self.scene.ruling == Ruling::Dots && corner == [Stroke::None; 4];
                pen.put(ink(&corner), [if is_dot { '·' } else { joint(corner) }]);
            }
            if col == self.shape.cols {
                pen.end_line();
            } else if is_line(self.above(row, col)) {
                pen.put(ENTRY, format!("{:^1$}", '┃', self.width).chars());
            } else {
                pen.put(ink(&corner[1..2]), repeat_n(corner[1].across(), self.width));
            }
        }
    }

    fn row(&self, pen: &mut Pen, row: usize, notes: bool) {
        self.left_margin(pen, (!notes).then_some(row));
        for col in 0..=self.shape.cols {
            let side = self.left_of(row, col);
            if is_line(side) {
                pen.put(ENTRY, ['━']);
            } else if self.has_gap(col) {
                pen.put(ink(&[self.stroke(side)]), [self.stroke(side).upright()]);
            }
            if col == self.shape.cols {
                pen.end_line();
            } else if notes {
                let note = self.scene.tiles[Cell { row, col }].note.as_deref().unwrap_or("");
                let width = self.width;
                let note =
                    if self.caged { format!("{note:<width$}") } else { format!("{note:^width$}") };
                pen.put(FAINT, note.chars());
            } else {
                self.tile(pen, Cell { row, col });
            }
        }
    }

    fn tile(&self, pen: &mut Pen, at @ Cell { row, col }: Cell) {
        let tile = &self.scene.tiles[at];
        let sides =
            [self.above(row, col), Some(tile.right), Some(tile.below), self.left_of(row, col)];
        let arms = sides.map(|side| if is_line(side) { Stroke::Heavy } else { Stroke::None });
        if arms == [Stroke::None; 4] {
            return pen.put(style(tile), cell(tile, self.width).chars());
        }
        let (middle, middle_style) = match tile.label {
            Label::Point => (joint(arms).to_string(), ENTRY),
            _ => (text(tile), style(tile)),
        };
        if tile.marked {
            return pen.put(style(tile), format!("[{middle:^0$}]", self.width - 2).chars());
        }
        let spare = self.width - middle.chars().count();
        pen.put(ENTRY, repeat_n(arms[3].across(), spare / 2));
        pen.put(middle_style, middle.chars());
        pen.put(ENTRY, repeat_n(arms[1].across(), spare - spare / 2));
    }
}

fn is_line(side: Option<Side>) -> bool {
    side.is_some_and(|side| side.line)
}

fn ink(strokes: &[Stroke]) -> Style {
    let heavy = strokes.iter().any(|stroke| matches!(stroke, Stroke::Heavy | Stroke::Broken));
    if heavy { Style::new() } else { FAINT }
}
