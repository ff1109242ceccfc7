//! The symbols that are drawn, and not written.

use super::UNIT;
use pencilsat_board::{Direction, Glyph};

use super::ink::{BLACK, BLUE, Cap, Colour, Path, Point, Stroke, Trace, WHITE};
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
    let at = |way: Direction, ahead: f32, aside: f32| {
        let (right, down) = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)][way as usize];
        (x + ahead * right + aside * down, y + ahead * down + aside * right)
    };
    let block = |trace: &mut Trace, way, [behind, ahead, aside]: [f32; 3]| {
        let (a, b) = (at(way, -behind, -aside), at(way, ahead, aside));
        trace.rectangle(Frame {
            x: a.0.min(b.0),
            y: a.1.min(b.1),
            width: (a.0 - b.0).abs(),
            height: (a.1 - b.1).abs(),
        })
    };
    match glyph {
        Glyph::Box => block(trace, Direction::Up, [7.0; 3]),
        Glyph::Block => block(trace, Direction::Up, [CIRCLE_RADIUS; 3]),
        Glyph::Domino(way) => block(trace, way, [15.0, UNIT + 15.0, 15.0]),
        Glyph::End(way) => {
            block(trace, way, [CIRCLE_RADIUS, 0.0, CIRCLE_RADIUS]);
            let rim = |step: u8| {
                let (sin, cos) = (f32::from(step) * std::f32::consts::PI / 12.0).sin_cos();
                rounded(at(way, CIRCLE_RADIUS * sin, CIRCLE_RADIUS * cos))
            };
            (1..12).for_each(|step| trace.triangle([rim(0), rim(step), rim(step + 1)]));
        }
        Glyph::Pipe(ways) => Direction::ALL
            .into_iter()
            .filter(|&way| ways >> way as u8 & 1 == 1)
            .for_each(|way| trace.line((x, y), at(way, HALF, 0.0))),
        Glyph::Delta => trace.triangle([(x, y - 12.0), (x + 13.0, y + 11.0), (x - 13.0, y + 11.0)]),
        Glyph::Cross => trace.cross((x, y), 11.0),
        Glyph::Ringlet => trace.circle((x, y), 6.0),
        Glyph::Dot | Glyph::Bar => trace.circle((x, y), 4.5),
        Glyph::Moon => {
            let rim = |step: u8, depth: f32| {
                let (sin, cos) = (f32::from(step) * std::f32::consts::PI / 10.0).sin_cos();
                rounded((x + 5.0 - depth * sin, y - CIRCLE_RADIUS * cos))
            };
            for step in 0..10 {
                trace.triangle([rim(step, 14.0), rim(step + 1, 14.0), rim(step, 5.0)]);
                trace.triangle([rim(step, 5.0), rim(step + 1, 14.0), rim(step + 1, 5.0)]);
            }
        }
        Glyph::Wave => {
            let crest = |step: u8, down: f32| {
                (x - 12.0 + 6.0 * f32::from(step), y + down - 4.0 * f32::from(step % 2))
            };
            (0..4).for_each(|step| {
                [-2.0, 6.0]
                    .into_iter()
                    .for_each(|down| trace.line(crest(step, down), crest(step + 1, down)))
            });
        }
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
            trace.line(at(way, -12.0, 0.0), at(way, 6.0, 0.0));
            trace.triangle([at(way, 11.0, 0.0), at(way, 5.0, 2.5), at(way, 5.0, -2.5)]);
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

fn rounded((x, y): Point) -> Point {
    ((10.0 * x).round() / 10.0, (10.0 * y).round() / 10.0)
}

/// What a glyph is drawn with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pen {
    Print,
    /// Print on a shaded tile.
    Reversed,
    Entry,
}

/// The path of all those of one kind. A loop shows through a circle.
pub fn finish(trace: Trace, glyph: Glyph, noun: &str, pen: Pen) -> Option<Path> {
    let ink = [BLACK, WHITE, BLUE][pen as usize];
    let class = match (pen, noun.replace(|c: char| !c.is_alphanumeric(), "-"), glyph) {
        (Pen::Reversed, ..) => "clue-on-shade".into(),
        (_, noun, Glyph::Circle | Glyph::Ringlet) => noun + " ring",
        (_, noun, Glyph::Disc) => noun + " disc",
        (_, noun, _) => noun,
    };
    let (line, fill) = match glyph {
        Glyph::Square => return trace.filled("shaded", Colour(0x3d3d3d)),
        Glyph::Star | Glyph::Triangle(_) => return trace.filled("entry", BLUE),
        Glyph::Moon | Glyph::End(_) | Glyph::Block | Glyph::Dot | Glyph::Bar => {
            return trace.filled(["clue", "clue-on-shade", "entry"][pen as usize], ink);
        }
        Glyph::Slash | Glyph::Backslash => {
            return trace.stroked("line", Stroke::new(BLUE, 3.0, Cap::Round));
        }
        Glyph::Pipe(_) => return trace.stroked("wall", Stroke::new(ink, 6.0, Cap::Round)),
        Glyph::Ringlet => (ink, Some(WHITE)),
        Glyph::Circle if pen == Pen::Reversed => (ink, Some(WHITE)),
        Glyph::Disc if pen == Pen::Reversed => (ink, Some(BLACK)),
        Glyph::Disc | Glyph::Arrow(_) => (ink, Some(ink)),
        Glyph::Mine => (BLUE, Some(BLUE)),
        Glyph::Bulb => (BLUE, Some(Colour(0xffe680))),
        Glyph::Tent => (BLUE, Some(Colour(0xc9dcf8))),
        Glyph::Tree => (BLACK, Some(Colour(0x4a9a55))),
        _ => (ink, None),
    };
    Some(Path { fill, ..trace.stroked(&class, Stroke::new(line, 2.0, Cap::Butt))? })
}
