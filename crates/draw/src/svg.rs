//! Writes figures as SVG. Each layer is one element with a class, and has its look in attributes, which every renderer
//! reads and any style sheet overrides.

use std::fmt::Write;

use svg::node::element::{self, Group, Rectangle, Title};
use svg::{Document, Node};

use crate::Scene;
use crate::figure::{
    Cap, Colour, Figure, Frame, Layer, Lettering, Path, Segment, Stroke, Text, WHITE,
};

/// The space between two scenes.
const GAP: f32 = 30.0;

/// One picture of the scenes, side by side.
pub fn draw(title: &str, scenes: &[Scene]) -> String {
    // XML has no way to write most control characters.
    let is_writable = |c: &char| !c.is_control() && !['\u{fffe}', '\u{ffff}'].contains(c);
    let title = Title::new(title.chars().filter(is_writable).collect::<String>());
    let paper = Rectangle::new().set("class", "paper").set("fill", hex(WHITE));
    let mut document =
        Document::new().add(title).add(paper.set("width", "100%").set("height", "100%"));
    let (mut left, mut height) = (0.0, 0.0f32);
    for figure in scenes.iter().map(Figure::new) {
        let mut group = Group::new().set("transform", format!("translate({left})"));
        for layer in figure.layers {
            match layer {
                Layer::Path(own) => group.append(path(own)),
                Layer::Lettering(own) => group.append(lettering(own)),
            }
        }
        document.append(group);
        (left, height) = (left + figure.width + GAP, height.max(figure.height));
    }
    let width = (left - GAP).max(0.0);
    let document = document
        .set("width", width)
        .set("height", height)
        .set("viewBox", (0.0, 0.0, width, height))
        .set("role", "img")
        .set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif")
        .set("text-anchor", "middle");
    format!("{document}\n")
}

/// Greys such as `#111` get the short form.
fn hex(Colour(rgb): Colour) -> String {
    if rgb % 0x111111 == 0 { format!("#{:03x}", rgb & 0xfff) } else { format!("#{rgb:06x}") }
}

fn path(Path { class, segments, fill, stroke, opacity }: Path) -> element::Path {
    let mut data = String::new();
    for segment in segments {
        let _ = match segment {
            Segment::Line((x, y), (to_x, to_y)) => write!(data, "M{x} {y}L{to_x} {to_y}"),
            Segment::Rectangle(Frame { x, y, width, height }) => {
                write!(data, "M{x} {y}h{width}v{height}h-{width}z")
            }
            Segment::Triangle([a, b, c]) => {
                write!(data, "M{} {}L{} {}L{} {}z", a.0, a.1, b.0, b.1, c.0, c.1)
            }
            Segment::Circle { centre: (x, y), radius } => {
                let (left, across) = (x - radius, 2.0 * radius);
                let arc = format_args!("a{radius} {radius} 0 1 0");
                write!(data, "M{left} {y}{arc} {across} 0{arc} -{across} 0z")
            }
        };
    }
    let mut path = element::Path::new()
        .set("class", class)
        .set("d", data)
        .set("fill", fill.map_or("none".into(), hex));
    if let Some(Stroke { colour, width, cap, dashes }) = stroke {
        path = path.set("stroke", hex(colour)).set("stroke-width", width);
        match cap {
            Cap::Butt => {}
            Cap::Square => path.assign("stroke-linecap", "square"),
            Cap::Round => path.assign("stroke-linecap", "round"),
        }
        dashes.inspect(|&[dash, gap]| path.assign("stroke-dasharray", (dash, gap)));
    }
    opacity.inspect(|&opacity| path.assign("opacity", opacity));
    path
}

fn lettering(Lettering { class, colour, size: usual, weight, texts }: Lettering) -> Group {
    let group = Group::new().set("class", class).set("fill", hex(colour));
    let text = |Text { text, at: (x, y), size }| {
        let text = element::Text::new(text).set("x", x).set("y", y);
        if size < usual { text.set("font-size", size) } else { text }
    };
    texts
        .into_iter()
        .map(text)
        .fold(group.set("font-size", usual).set("font-weight", weight), Group::add)
}
