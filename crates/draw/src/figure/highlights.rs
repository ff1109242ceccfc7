//! The tints and labels of a reduction's parts.

use super::Layer;
use super::ink::{BLACK, Colour, Lettering, Path, Trace, WHITE};
use super::layout::{Frame, Layout, UNIT};
use crate::{Highlight, Scene, Tint};

fn frame(layout: &Layout, highlight: &Highlight) -> Frame {
    let (first, (right, bottom)) =
        (layout.tile(highlight.first), layout.tile(highlight.last).at(1.0, 1.0));
    Frame { width: right - first.x, height: bottom - first.y, ..first }
}

/// In grey, a true signal is darker than a false one.
pub fn tints(scene: &Scene, layout: &Layout) -> impl Iterator<Item = Path> {
    let looks = [
        (Tint::Variable, "variable", Colour(0x3b8eea), 0.25),
        (Tint::Clause, "clause", Colour(0xcc79a7), 0.25),
        (Tint::Wire, "wire", Colour(0xffc400), 0.45),
        (Tint::False, "false", Colour(0xffc400), 0.35),
        (Tint::True, "true", Colour(0x00a05a), 0.55),
    ];
    looks.into_iter().filter_map(|(tint, class, colour, opacity)| {
        let mut trace = Trace::default();
        let own = scene.highlights.iter().filter(|highlight| highlight.tint == tint);
        own.for_each(|highlight| trace.rectangle(frame(layout, highlight)));
        Some(Path { opacity: Some(opacity), ..trace.filled(class, colour)? })
    })
}

/// Each is at the left end of its row, and leaves the middle of the row free.
pub fn labels(scene: &Scene, layout: &Layout) -> impl Iterator<Item = Layer> {
    let (mut patches, mut texts) = (Trace::default(), Lettering::new("label", WHITE, 24.0, 700));
    for highlight in &scene.highlights {
        let (Some(label), Frame { x, y, width, .. }) = (&highlight.label, frame(layout, highlight))
        else {
            continue;
        };
        let patch = Frame {
            x: x - UNIT + 4.0,
            y: y - UNIT + 4.0,
            width: width / 2.0 + UNIT / 2.0 - 8.0,
            height: UNIT - 8.0,
        };
        patches.rectangle(patch);
        texts.put(label, patch.centre(), patch.width - 4.0);
    }
    let patches = patches.filled("label-ground", BLACK).map(Layer::Path);
    patches.into_iter().chain(texts.finish().map(Layer::Lettering))
}
