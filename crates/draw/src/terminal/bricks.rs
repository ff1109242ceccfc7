//! A board whose rows differ in length and are centred.

use std::iter::repeat_n;

use super::strokes::{Stroke, joint};
use super::{ENTRY, FAINT, Pen, cell, style};
use crate::{Fill, Ruling, Scene, Tile};

/// A row, and its place on the line in characters.
struct Course<'a> {
    tiles: &'a [Tile],
    indent: usize,
    pitch: usize,
}

impl Course<'_> {
    fn end(&self) -> usize {
        self.indent + self.tiles.len() * self.pitch
    }

    fn has_joint_at(&self, x: usize) -> bool {
        (self.indent..=self.end()).contains(&x) && (x - self.indent).is_multiple_of(self.pitch)
    }

    fn middle_of_picked(&self) -> Option<usize> {
        let picked = self.tiles.iter().position(|tile| tile.fill == Fill::Picked)?;
        Some(self.indent + picked * self.pitch + self.pitch / 2)
    }
}

pub fn draw(scene: &Scene, width: usize, mut pen: Pen) -> String {
    // An odd width makes half a step a whole number of characters.
    let (width, pitch) = (width | 1, (width | 1) + 1);
    let course = |row| {
        let row: &[Tile] = row;
        let len = row.iter().take_while(|tile| tile.fill != Fill::Outside).count();
        Course { tiles: &row[..len], indent: (row.len() - len) * pitch / 2, pitch }
    };
    let courses: Vec<Course> = scene.tiles.rows().map(course).collect();
    let bar = Stroke::light_if(scene.ruling == Ruling::Needed).upright();
    for row in 0..=courses.len() {
        let (above, below) = (row.checked_sub(1).map(|row| &courses[row]), courses.get(row));
        match (above, below) {
            _ if scene.ruling == Ruling::Needed => rule(&mut pen, above, below),
            (Some(above), Some(below)) => step(&mut pen, above, below),
            _ => {}
        }
        let Some(course) = below else { break };
        pen.put(FAINT, repeat_n(' ', course.indent).chain([bar]));
        for tile in course.tiles {
            pen.put(style(tile), cell(tile, width).chars());
            pen.put(FAINT, [bar]);
        }
        pen.end_line();
    }
    pen.out
}

fn rule(pen: &mut Pen, above: Option<&Course>, below: Option<&Course>) {
    let Some(longer) = above.into_iter().chain(below).max_by_key(|course| course.end()) else {
        return;
    };
    let meets = |course: Option<&Course>, x| course.is_some_and(|course| course.has_joint_at(x));
    let glyph = |x| {
        let arms = [meets(above, x), x < longer.end(), meets(below, x), x > longer.indent];
        joint(arms.map(Stroke::light_if))
    };
    pen.put(FAINT, repeat_n(' ', longer.indent).chain((longer.indent..=longer.end()).map(glyph)));
    pen.end_line();
}

/// Joins the picked tiles of two rows, if they touch.
fn step(pen: &mut Pen, above: &Course, below: &Course) {
    if let (Some(from), Some(to)) = (above.middle_of_picked(), below.middle_of_picked())
        && from.abs_diff(to) < above.pitch
    {
        pen.put(ENTRY, repeat_n(' ', (from + to) / 2).chain([if from < to { '╲' } else { '╱' }]));
    }
    pen.end_line();
}
