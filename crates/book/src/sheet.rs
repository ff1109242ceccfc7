//! One page of lines, areas and labels, such as a plot.

use krilla::Document;
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, Stroke};
use krilla::text::TextDirection;

use crate::Typeface;

/// The height of a capital letter, at size 1.
const CAP_HEIGHT: f32 = 0.73;

pub struct Mark {
    pub shape: Shape,
    pub colour: [u8; 3],
    pub opacity: f32,
}

pub enum Shape {
    /// With its width.
    Line(Vec<(f32, f32)>, f32),
    Area(Vec<(f32, f32)>),
    /// `anchor` is the point of the text that lies `at`, as shares of its width and height. It is turned clockwise about that.
    Label {
        text: String,
        size: f32,
        at: (f32, f32),
        anchor: (f32, f32),
        degrees: f32,
    },
}

/// The bytes of a PDF of this size in points, or why the PDF library refused it.
pub fn pdf((width, height): (f32, f32), marks: &[Mark]) -> Result<Vec<u8>, String> {
    let (mut document, typeface) = (Document::new(), Typeface::regular());
    let mut page = document
        .start_page_with(PageSettings::from_wh(width, height).ok_or("the page has no size")?);
    let (mut surface, ruler) = (page.surface(), typeface.ruler());
    for &Mark { ref shape, colour: [red, green, blue], opacity } in marks {
        let (paint, opacity) = (
            rgb::Color::new(red, green, blue).into(),
            NormalizedF32::new(opacity).unwrap_or(NormalizedF32::ONE),
        );
        if let &Shape::Line(_, width) = shape {
            surface.set_fill(None);
            surface.set_stroke(Some(Stroke { paint, opacity, width, ..Stroke::default() }));
        } else {
            surface.set_stroke(None);
            surface.set_fill(Some(Fill { paint, opacity, ..Fill::default() }));
        }
        match shape {
            Shape::Line(points, _) | Shape::Area(points) => {
                let mut outline = PathBuilder::new();
                points.iter().take(1).for_each(|&(x, y)| outline.move_to(x, y));
                points.iter().skip(1).for_each(|&(x, y)| outline.line_to(x, y));
                outline.finish().inspect(|outline| surface.draw_path(outline));
            }
            &Shape::Label { ref text, size, at: (x, y), anchor, degrees } => {
                let (sin, cos) = degrees.to_radians().sin_cos();
                surface.push_transform(&Transform::from_row(cos, sin, -sin, cos, x, y));
                let start = Point::from_xy(
                    -anchor.0 * size * ruler(text),
                    (1.0 - anchor.1) * size * CAP_HEIGHT,
                );
                surface.draw_text(
                    start,
                    typeface.font.clone(),
                    size,
                    text,
                    false,
                    TextDirection::Auto,
                );
                surface.pop();
            }
        }
    }
    surface.finish();
    page.finish();
    document.finish().map_err(|error| format!("{error:?}"))
}
