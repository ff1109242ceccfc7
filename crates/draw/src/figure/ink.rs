//! The kinds of fill, line and lettering. Each has a class, by which a style sheet can find it.

use super::layout::Frame;

/// Red, green and blue, as in `0xd3202f`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

pub const BLACK: Colour = Colour(0x111111);
pub const WHITE: Colour = Colour(0xffffff);
pub const GREY: Colour = Colour(0x888888);
pub const BLUE: Colour = Colour(0x17499c);
pub const RED: Colour = Colour(0xd3202f);

/// As a share of the font's size, and with a little to spare.
pub(super) const DIGIT_WIDTH: f32 = 0.6;

pub type Point = (f32, f32);

#[derive(Clone, Copy)]
pub enum Segment {
    Line(Point, Point),
    Rectangle(Frame),
    Triangle([Point; 3]),
    Circle { centre: Point, radius: f32 },
}

pub struct Path {
    pub class: String,
    pub segments: Vec<Segment>,
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
    pub opacity: Option<f32>,
}

#[derive(Clone, Copy)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    pub cap: Cap,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[f32; 2]>,
}

#[derive(Clone, Copy)]
pub enum Cap {
    Butt,
    Square,
    Round,
}

impl Stroke {
    pub(super) fn new(colour: Colour, width: f32, cap: Cap) -> Stroke {
        Stroke { colour, width, cap, dashes: None }
    }
}

/// A path that has no look yet.
#[derive(Default)]
pub struct Trace(Vec<Segment>);

impl Trace {
    pub fn line(&mut self, from: Point, to: Point) {
        self.0.push(Segment::Line(from, to));
    }

    pub fn rectangle(&mut self, frame: Frame) {
        self.0.push(Segment::Rectangle(frame));
    }

    pub fn triangle(&mut self, corners: [Point; 3]) {
        self.0.push(Segment::Triangle(corners));
    }

    pub fn circle(&mut self, centre: Point, radius: f32) {
        self.0.push(Segment::Circle { centre, radius });
    }

    pub fn cross(&mut self, (x, y): Point, arm: f32) {
        self.line((x - arm, y - arm), (x + arm, y + arm));
        self.line((x - arm, y + arm), (x + arm, y - arm));
    }

    pub fn filled(self, class: &str, colour: Colour) -> Option<Path> {
        let path = |segments| Path {
            class: class.into(),
            segments,
            fill: Some(colour),
            stroke: None,
            opacity: None,
        };
        (!self.0.is_empty()).then(|| path(self.0))
    }

    pub fn stroked(self, class: &str, stroke: Stroke) -> Option<Path> {
        Some(Path { fill: None, stroke: Some(stroke), ..self.filled(class, stroke.colour)? })
    }
}

/// Texts of one look.
pub struct Lettering {
    pub class: &'static str,
    pub colour: Colour,
    pub size: f32,
    /// 400 is regular, and 700 bold.
    pub weight: u16,
    pub texts: Vec<Text>,
}

pub struct Text {
    pub text: String,
    /// The middle of its baseline.
    pub at: Point,
    pub size: f32,
}

impl Lettering {
    pub(super) fn new(class: &'static str, colour: Colour, size: f32, weight: u16) -> Lettering {
        Lettering { class, colour, size, weight, texts: Vec::new() }
    }

    /// Centres `text` on a point, in a smaller size if it would be wider than `room`.
    pub(super) fn put(&mut self, text: &str, centre: Point, room: f32) {
        self.put_at_most(text, centre, room / (DIGIT_WIDTH * text.chars().count() as f32));
    }

    pub(super) fn put_at_most(&mut self, text: &str, (x, y): Point, size: f32) {
        let size = self.size.min(size.floor().max(1.0));
        // Renderers disagree about `dominant-baseline`, so the baseline is placed by hand.
        let at = ((10.0 * x).round() / 10.0, (10.0 * y + 3.6 * size).round() / 10.0);
        self.texts.push(Text { text: text.into(), at, size });
    }

    pub(super) fn finish(self) -> Option<Lettering> {
        (!self.texts.is_empty()).then_some(self)
    }
}
