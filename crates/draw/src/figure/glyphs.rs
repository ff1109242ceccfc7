//! The symbols that are drawn, and not written.

use pencilsat_board::Glyph;

use super::ink::{BLACK, BLUE, Cap, Colour, Path, Point, Stroke, Trace};
use super::layout::Frame;

const CIRCLE_RADIUS: f32 = 13.0;

/// Adds one around a point.
pub fn trace(trace: &mut Trace, glyph: Glyph, (x, y): Point) {
    match glyph {
        Glyph::Word | Glyph::Circle | Glyph::Disc | Glyph::Bulb => {
            trace.circle((x, y), CIRCLE_RADIUS)
        }
        Glyph::Mine => {
            trace.circle((x, y), 8.0);
            trace.cross((x, y), 9.0);
            trace.line((x - 13.0, y), (x + 13.0, y));
            trace.line((x, y - 13.0), (x, y + 13.0));
        }
        Glyph::Tent => {
            trace.triangle([(x, y - 12.0), (x + 13.0, y + 12.0), (x - 13.0, y + 12.0)]);
            trace.line((x, y), (x, y + 12.0));
        }
        Glyph::Tree => {
            trace.rectangle(Frame { x: x - 1.5, y: y + 6.0, width: 3.0, height: 8.0 });
            trace.circle((x, y - 4.0), 10.0);
        }
    }
}

/// The path of all those of one kind. A loop shows through a circle.
pub fn finish(trace: Trace, glyph: Glyph, noun: &str) -> Option<Path> {
    let (line, fill) = match glyph {
        Glyph::Word | Glyph::Circle => (BLACK, None),
        Glyph::Disc => (BLACK, Some(BLACK)),
        Glyph::Mine => (BLUE, Some(BLUE)),
        Glyph::Bulb => (BLUE, Some(Colour(0xffe680))),
        Glyph::Tent => (BLUE, Some(Colour(0xc9dcf8))),
        Glyph::Tree => (BLACK, Some(Colour(0x4a9a55))),
    };
    Some(Path {
        fill,
        ..trace.stroked(&noun.replace(' ', "-"), Stroke::new(line, 2.0, Cap::Butt))?
    })
}
