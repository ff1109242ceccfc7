//! The kinds of fill, line and lettering. Each is one element with a class, and has its look in
//! attributes, which every renderer reads and any style sheet overrides.

use std::fmt::Write;

use svg::node::element::{Group, Path, Text};

use super::layout::Frame;

pub const BLACK: &str = "#111";
pub const WHITE: &str = "#fff";
pub const GREY: &str = "#888";
pub const BLUE: &str = "#17499c";
pub const RED: &str = "#d3202f";

pub type Point = (f32, f32);

/// The data of a path.
#[derive(Default)]
pub struct Trace(String);

impl Trace {
    pub fn line(&mut self, (x, y): Point, (to_x, to_y): Point) {
        let _ = write!(self.0, "M{x} {y}L{to_x} {to_y}");
    }

    pub fn rectangle(&mut self, Frame { x, y, width, height }: Frame) {
        let _ = write!(self.0, "M{x} {y}h{width}v{height}h-{width}z");
    }

    pub fn circle(&mut self, (x, y): Point, radius: f32) {
        let (left, across) = (x - radius, 2.0 * radius);
        let arc = format_args!("a{radius} {radius} 0 1 0");
        let _ = write!(self.0, "M{left} {y}{arc} {across} 0{arc} -{across} 0z");
    }

    pub fn cross(&mut self, (x, y): Point, arm: f32) {
        self.line((x - arm, y - arm), (x + arm, y + arm));
        self.line((x - arm, y + arm), (x + arm, y - arm));
    }

    pub fn filled(self, class: &str, colour: &str) -> Option<Path> {
        let path = || Path::new().set("class", class).set("fill", colour);
        (!self.0.is_empty()).then(|| path().set("d", self.0))
    }

    pub fn stroked(self, class: &str, colour: &str, width: f32) -> Option<Path> {
        let path = self.filled(class, "none")?;
        Some(path.set("stroke", colour).set("stroke-width", width))
    }
}

/// Texts of one look.
pub struct Lettering {
    group: Group,
    size: f32,
    is_used: bool,
}

impl Lettering {
    pub fn new(class: &str, colour: &str, size: f32, weight: u16) -> Lettering {
        let group = Group::new().set("class", class).set("fill", colour);
        let group = group.set("font-size", size).set("font-weight", weight);
        Lettering { group, size, is_used: false }
    }

    /// Centres `text` on a point, in a smaller size if it would be wider than `room`.
    pub fn put(&mut self, text: &str, (x, y): Point, room: f32) {
        let size = self.size.min((room / (0.6 * text.chars().count() as f32)).floor().max(1.0));
        // Renderers disagree about `dominant-baseline`, so the baseline is placed by hand.
        let baseline = (10.0 * y + 3.6 * size).round() / 10.0;
        let mut text = Text::new(text).set("x", (10.0 * x).round() / 10.0).set("y", baseline);
        if size < self.size {
            text = text.set("font-size", size);
        }
        svg::Node::append(&mut self.group, text);
        self.is_used = true;
    }

    pub fn finish(self) -> Option<Group> {
        self.is_used.then_some(self.group)
    }
}
