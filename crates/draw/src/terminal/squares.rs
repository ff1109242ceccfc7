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
            || scene.is_draft && any(|side| side.is_entry)
            || !scene.border.is_empty()
            || !scene.points.is_empty()
            || !scene.edges.is_empty(),
        margin: Vec::new(),
    };
    if let Some(margins) = &scene.margins {
        board.margin = margins
            .rows
            .iter()
            .map(|clues| clues.iter().map(|clue| format!("{clue} ")).collect())
            .collect();
    }
    board.column_numbers(&mut pen);
    if let Some(margins) = &scene.margins {
        board.column_margin(&mut pen, &margins.columns, true);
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
    if let Some(margins) = &scene.margins {
        board.column_margin(&mut pen, margins.side(Direction::Down), false);
    }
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
        if self.scene.has_rulers {
            let (name, width) =
                (row.map(|row| format!("r{}", row + 1)), self.shape.rows.to_string().len() + 1);
            pen.put(FAINT, format!("{:>width$} ", name.unwrap_or_default()).chars());
        }
        if let Some(width) = self.margin.iter().map(|clues| clues.chars().count()).max() {
            pen.put(CLUE, format!("{:>width$}", row.map_or("", |row| &self.margin[row])).chars());
        }
    }

    fn column_numbers(&self, pen: &mut Pen) {
        if self.scene.has_rulers {
            self.left_margin(pen, None);
            for col in 0..self.shape.cols {
                let lead = if self.shape.cols < 10 || self.spaced && self.shape.cols < 100 {
                    "c"
                } else {
                    ""
                };
                pen.put(FAINT, self.has_gap(col).then_some(' '));
                pen.put(FAINT, format!("{:^1$}", format!("{lead}{}", col + 1), self.width).chars());
            }
            pen.end_line();
        }
    }

    /// Whether it is known to have no line or wall, on a board that shows that.
    fn is_crossed(&self, side: Option<Side>) -> bool {
        self.scene.is_draft
            && side.is_some_and(|own| own.is_entry && !own.line && (!own.wall || own.is_printed))
    }

    fn column_margin(&self, pen: &mut Pen, columns: &[Vec<Clue>], is_above: bool) {
        let depth = columns.iter().map(Vec::len).max().unwrap_or(0);
        for line in 0..depth {
            self.left_margin(pen, None);
            for (col, clues) in columns.iter().enumerate() {
                let clue = if is_above {
                    clues.iter().nth_back(depth - 1 - line)
                } else {
                    clues.get(line)
                };
                let clue = clue.map(Clue::to_string).unwrap_or_default();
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
            // A clue on a point may take some of the side after it.
            let point = self.scene.points.get(&Cell { row, col }).map(Label::text);
            let width = self
                .width
                .saturating_sub(point.as_ref().map_or(1, |text| text.chars().count()) - 1);
            let before =
                row.checked_sub(1).map(|above| (Cell { row: above, col }, Cell { row, col }));
            if let Some(text) = point {
                pen.put(CLUE, text.chars());
            } else if self.has_gap(col) {
                let is_dot = self.scene.ruling == Ruling::Dots && corner == [Stroke::None; 4];
                pen.put(ink(&corner), [if is_dot { '·' } else { joint(corner) }]);
            }
            if col == self.shape.cols {
                pen.end_line();
            } else if let Some(side) = self.above(row, col).filter(|side| side.line) {
                pen.put(
                    ENTRY,
                    format!("{:^width$}", if side.is_double { '║' } else { '┃' }).chars(),
                );
            } else if let Some(label) = before.and_then(|edge| self.scene.edges.get(&edge)) {
                let turned = label.text().replace('<', "∧").replace('>', "∨");
                pen.put(CLUE, format!("{turned:─^width$}").chars());
            } else if self.is_crossed(self.above(row, col)) {
                let half = || repeat_n(corner[1].across(), width / 2);
                pen.put(FAINT, half().chain(['×']).chain(half()).take(width));
            } else {
                pen.put(ink(&corner[1..2]), repeat_n(corner[1].across(), width));
            }
        }
    }

    fn row(&self, pen: &mut Pen, row: usize, notes: bool) {
        self.left_margin(pen, (!notes).then_some(row));
        for col in 0..=self.shape.cols {
            let (side, mut overhang) = (self.left_of(row, col), 0);
            let before =
                col.checked_sub(1).map(|left| (Cell { row, col: left }, Cell { row, col }));
            if is_line(side) {
                pen.put(ENTRY, [across(side)]);
            } else if let Some(label) =
                before.and_then(|edge| self.scene.edges.get(&edge)).filter(|_| !notes)
            {
                let text = label.text();
                pen.put(CLUE, text.chars());
                overhang = text.chars().count() - 1;
            } else if !notes && self.is_crossed(side) {
                pen.put(FAINT, ['×']);
            } else if self.has_gap(col) {
                pen.put(ink(&[self.stroke(side)]), [self.stroke(side).upright()]);
            }
            if col == self.shape.cols {
                let right =
                    self.scene.margins.iter().filter_map(|own| own.side(Direction::Right).get(row));
                right
                    .flatten()
                    .filter(|_| !notes)
                    .for_each(|clue| pen.put(CLUE, format!(" {clue}").chars()));
                pen.end_line();
            } else if notes {
                let note = self.scene.tiles[Cell { row, col }].note.as_deref().unwrap_or("");
                let width = self.width;
                let note =
                    if self.caged { format!("{note:<width$}") } else { format!("{note:^width$}") };
                pen.put(FAINT, note.chars());
            } else {
                self.tile(pen, Cell { row, col }, self.width.saturating_sub(overhang).max(2));
            }
        }
    }

    fn tile(&self, pen: &mut Pen, at @ Cell { row, col }: Cell, width: usize) {
        let tile = &self.scene.tiles[at];
        let sides =
            [self.above(row, col), Some(tile.right), Some(tile.below), self.left_of(row, col)];
        let arms = sides.map(|side| if is_line(side) { Stroke::Heavy } else { Stroke::None });
        if arms == [Stroke::None; 4] {
            return pen.put(style(tile), cell(tile, width).chars());
        }
        let (middle, middle_style) = match tile.label {
            Label::None if sides[0].is_some_and(|side| side.is_double) => ("║".into(), ENTRY),
            Label::None if sides[1].is_some_and(|side| side.is_double) => ("═".into(), ENTRY),
            Label::Point | Label::None => (joint(arms).to_string(), ENTRY),
            _ => (text(tile), style(tile)),
        };
        if tile.marked {
            return pen.put(style(tile), format!("[{middle:^0$}]", width - 2).chars());
        }
        let spare = width.saturating_sub(middle.chars().count());
        pen.put(ENTRY, repeat_n(across(sides[3]), spare / 2));
        pen.put(middle_style, middle.chars());
        pen.put(ENTRY, repeat_n(across(sides[1]), spare - spare / 2));
    }
}

fn across(side: Option<Side>) -> char {
    match side {
        Some(Side { is_double: true, .. }) => '═',
        Some(Side { line: true, .. }) => '━',
        _ => ' ',
    }
}

fn is_line(side: Option<Side>) -> bool {
    side.is_some_and(|side| side.line)
}

fn ink(strokes: &[Stroke]) -> Style {
    let heavy = strokes.iter().any(|stroke| matches!(stroke, Stroke::Heavy | Stroke::Broken));
    if heavy { Style::new() } else { FAINT }
}
