//! The symbols that are drawn, and not written.

use super::UNIT;
use pencilsat_board::Glyph;

use super::ink::{BLACK, BLUE, Cap, Colour, Path, Point, Stroke, Trace};
use super::layout::Frame;

const CIRCLE_RADIUS: f32 = 13.0;
const HALF: f32 = UNIT / 2.0;

/// Adds one around a point.
pub fn trace(trace: &mut Trace, glyph: Glyph, (x, y): Point) {
    // Of the tile, clockwise from the top left.
    let corner = |index: usize| {
        let (right, down) = [(-HALF, -HALF), (HALF, -HALF), (HALF, HALF), (-HALF, HALF)][index % 4];
        (x + right, y + down)
    };
    match glyph {
        Glyph::Star => {
            let at = |tenths: u8, radius: f32| {
                let (sin, cos) = (f32::from(tenths) * std::f32::consts::TAU / 10.0).sin_cos();
                ((x + radius * sin).round(), (y + 1.0 - radius * cos).round())
            };
            // Each tip with the far ends of the two lines that leave it.
            (0..5).for_each(|tip| {
                trace.triangle([at(2 * tip, 16.0), at(2 * tip + 3, 6.1), at(2 * tip + 7, 6.1)])
            });
        }
        Glyph::Square => {
            trace.rectangle(Frame { x: x - HALF, y: y - HALF, width: UNIT, height: UNIT })
        }
        Glyph::Slash => trace.line(corner(1), corner(3)),
        Glyph::Backslash => trace.line(corner(0), corner(2)),
        Glyph::Triangle(side) => trace.triangle([3, 0, 1].map(|turn| corner(side as usize + turn))),
        Glyph::Arrow(way) => {
            let (right, down) = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][way as usize];
            let at = |ahead: f32, aside: f32| {
                (x + ahead * right + aside * down, y + ahead * down + aside * right)
            };
            trace.line(at(-12.0, 0.0), at(6.0, 0.0));
            trace.triangle([at(11.0, 0.0), at(5.0, 2.5), at(5.0, -2.5)]);
        }
        Glyph::Word | Glyph::Sign(_) | Glyph::Circle | Glyph::Disc | Glyph::Bulb => {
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
        Glyph::Star | Glyph::Triangle(_) | Glyph::Square => return trace.filled("entry", BLUE),
        Glyph::Slash | Glyph::Backslash => {
            return trace.stroked("line", Stroke::new(BLUE, 3.0, Cap::Round));
        }
        Glyph::Word | Glyph::Sign(_) | Glyph::Circle => (BLACK, None),
        Glyph::Disc | Glyph::Arrow(_) => (BLACK, Some(BLACK)),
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
