//! Draws scenes as SVG, the way puzzle books do. Printed in grey, a picture reads the same.

mod areas;
mod highlights;
mod ink;
mod labels;
mod layout;
mod lines;

use svg::node::element::{Group, Rectangle, Title};
use svg::{Document, Node};

use crate::Scene;
pub use layout::{Frame, Layout};

/// The space between two scenes.
const GAP: f32 = 30.0;

/// One picture of the scenes, side by side.
pub fn draw(title: &str, scenes: &[Scene]) -> String {
    // XML has no way to write most control characters.
    let is_writable = |c: &char| !c.is_control() && !['\u{fffe}', '\u{ffff}'].contains(c);
    let title = Title::new(title.chars().filter(is_writable).collect::<String>());
    let paper = Rectangle::new().set("class", "paper").set("fill", ink::WHITE);
    let mut document =
        Document::new().add(title).add(paper.set("width", "100%").set("height", "100%"));
    let (mut left, mut height) = (0.0, 0.0f32);
    for scene in scenes {
        let layout = Layout::new(scene);
        let mut group = Group::new().set("transform", format!("translate({left})"));
        let paths = areas::draw(scene, &layout)
            .chain(highlights::tints(scene, &layout))
            .chain(lines::draw(scene, &layout));
        paths.for_each(|path| group.append(path));
        labels::draw(scene, &layout)
            .chain(highlights::labels(scene, &layout))
            .for_each(|label| group.append(label));
        document.append(group);
        (left, height) = (left + layout.width + GAP, height.max(layout.height));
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
