//! Hands the pages to the PDF library.

use krilla::Document;
use krilla::color::rgb;
use krilla::error::KrillaError;
use krilla::geom::{self, PathBuilder, Rect, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{self, Fill, LineCap, Paint, StrokeDash};
use krilla::surface::Surface;
use krilla::text::TextDirection;
use pencilsat_draw::figure::{Cap, Colour, Frame, Layer, Path, Point, Segment, Stroke, Text};

use crate::pages::{Item, Style};
use crate::{Book, Typeface};

/// How far along its tangents a cubic curve has its control points, to be a quarter of the unit circle.
const QUARTER_CIRCLE: f32 = 0.552_284_8;

pub fn write(
    book: &Book,
    pages: &[Vec<Item>],
    regular: &Typeface,
    bold: &Typeface,
) -> Result<Vec<u8>, String> {
    let (mut document, rulers) =
        (Document::new(), [regular, bold].map(|typeface| (typeface, typeface.ruler())));
    document.set_metadata(Metadata::new().title(book.title.clone()).creator("pencilsat".into()));
    for items in pages {
        let size =
            PageSettings::from_wh(book.paper.0, book.paper.1).ok_or("the paper has no size")?;
        let mut page = document.start_page_with(size);
        let surface = &mut page.surface();
        for item in items {
            let (figure, (x, y), scale) = match *item {
                Item::Figure { figure, corner, scale } => (figure, corner, scale),
                Item::Text { ref text, style, start } => {
                    draw_text(surface, text, style, start);
                    continue;
                }
            };
            surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
            for layer in &figure.layers {
                match layer {
                    Layer::Path(path) => draw_path(surface, path),
                    Layer::Lettering(lettering) => {
                        let (typeface, width) = &rulers[usize::from(lettering.weight > 400)];
                        for &Text { ref text, at: (x, y), size } in &lettering.texts {
                            let style = Style { typeface, size, colour: lettering.colour };
                            draw_text(surface, text, style, (x - size * width(text) / 2.0, y));
                        }
                    }
                }
            }
            surface.pop();
        }
    }
    document.finish().map_err(|error| match error {
        KrillaError::Font(_, cause) => format!("a font cannot be embedded: {cause}"),
        other => format!("{other:?}"),
    })
}

fn paint(Colour(colour): Colour) -> Paint {
    let [_, red, green, blue] = colour.to_be_bytes();
    rgb::Color::new(red, green, blue).into()
}

fn draw_text(surface: &mut Surface, text: &str, style: Style, (x, y): Point) {
    surface.set_stroke(None);
    surface.set_fill(Some(Fill { paint: paint(style.colour), ..Fill::default() }));
    surface.draw_text(
        geom::Point::from_xy(x, y),
        style.typeface.font.clone(),
        style.size,
        text,
        false,
        TextDirection::Auto,
    );
}

fn draw_path(surface: &mut Surface, path: &Path) {
    let opacity = path.opacity.and_then(NormalizedF32::new).unwrap_or(NormalizedF32::ONE);
    surface.set_fill(path.fill.map(|colour| Fill {
        paint: paint(colour),
        opacity,
        ..Fill::default()
    }));
    surface.set_stroke(path.stroke.map(|Stroke { colour, width, cap, dashes }| paint::Stroke {
        paint: paint(colour),
        width,
        line_cap: match cap {
            Cap::Butt => LineCap::Butt,
            Cap::Square => LineCap::Square,
            Cap::Round => LineCap::Round,
        },
        dash: dashes.map(|lengths| StrokeDash { array: lengths.into(), offset: 0.0 }),
        ..paint::Stroke::default()
    }));
    let mut outline = PathBuilder::new();
    path.segments.iter().for_each(|&segment| trace(&mut outline, segment));
    outline.finish().inspect(|outline| surface.draw_path(outline));
}

fn trace(outline: &mut PathBuilder, segment: Segment) {
    match segment {
        Segment::Line(from, to) => {
            outline.move_to(from.0, from.1);
            outline.line_to(to.0, to.1);
        }
        Segment::Rectangle(Frame { x, y, width, height }) => {
            Rect::from_xywh(x, y, width, height).inspect(|&rectangle| outline.push_rect(rectangle));
        }
        Segment::Triangle([first, rest @ ..]) => {
            outline.move_to(first.0, first.1);
            rest.into_iter().for_each(|(x, y)| outline.line_to(x, y));
            outline.close();
        }
        Segment::Circle { centre: (x, y), radius } => {
            outline.move_to(x + radius, y);
            for (right, down) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
                // So far along the radius at which the quarter starts, and along the one at which it ends.
                let at = |start: f32, end: f32| {
                    (x + start * right - end * down, y + start * down + end * right)
                };
                let [a, b, c] = [at(1.0, QUARTER_CIRCLE), at(QUARTER_CIRCLE, 1.0), at(0.0, 1.0)];
                outline.cubic_to(a.0, a.1, b.0, b.1, c.0, c.1);
            }
            outline.close();
        }
    }
}
