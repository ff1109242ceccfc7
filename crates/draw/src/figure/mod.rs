//! A scene as paths and texts, drawn the way puzzle books do. Printed in grey, it reads the same.

mod areas;
mod glyphs;
mod highlights;
mod ink;
mod labels;
mod layout;
mod lines;
mod paths;

use crate::Scene;
pub use ink::{BLACK, Cap, Colour, Lettering, Path, Point, Segment, Stroke, Text, WHITE};
pub use layout::{Frame, Layout, UNIT};

pub struct Figure {
    pub width: f32,
    pub height: f32,
    /// Each covers those before it.
    pub layers: Vec<Layer>,
}

pub enum Layer {
    Path(Path),
    Lettering(Lettering),
}

impl Figure {
    pub fn new(scene: &Scene) -> Figure {
        let layout = Layout::new(scene);
        let paths = areas::draw(scene, &layout)
            .chain(highlights::tints(scene, &layout))
            .chain(paths::draw(scene, &layout))
            .chain(lines::draw(scene, &layout));
        let labels = labels::draw(scene, &layout).chain(highlights::labels(scene, &layout));
        let layers = paths.map(Layer::Path).chain(labels).collect();
        Figure { width: layout.width, height: layout.height, layers }
    }
}
