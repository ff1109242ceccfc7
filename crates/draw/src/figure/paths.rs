//! Printed lines through the middles of cells: diagonals, thermometers and their like.

use super::ink::Trace;
use super::{Cap, Colour, Layout, Path, Point, Stroke};
use crate::{PathStyle, Scene};

const ARROW_CIRCLE: f32 = 16.0;

pub fn draw(scene: &Scene, layout: &Layout) -> impl Iterator<Item = Path> {
    let of_style = |(name, style): (&str, PathStyle)| {
        let mut trace = Trace::default();
        for (_, cells) in scene.paths.iter().filter(|own| own.0 == style) {
            add(&mut trace, style, cells.iter().map(|&cell| layout.tile(cell).centre()).collect());
        }
        let (colour, width) = match style {
            PathStyle::Thin | PathStyle::Arrow => (0xa0a0a0, 2.0),
            PathStyle::Thermometer => (0xcfcfcf, 12.0),
            PathStyle::Green => (0x8fdc9a, 9.0),
            PathStyle::Purple => (0xe0b4f0, 9.0),
        };
        let class = format!("path {}", name.replace(' ', "-"));
        trace.stroked(&class, Stroke::new(Colour(colour), width, Cap::Round))
    };
    PathStyle::ALL.map(of_style).into_iter().flatten()
}

fn add(trace: &mut Trace, style: PathStyle, mut points: Vec<Point>) {
    let [first, second, ..] = points[..] else { return };
    let (before, last) = (points[points.len() - 2], points[points.len() - 1]);
    match style {
        // The stroke is wide enough to fill both.
        PathStyle::Thermometer => {
            [3.0, 9.0].into_iter().for_each(|radius| trace.circle(first, radius))
        }
        PathStyle::Arrow => {
            trace.circle(first, ARROW_CIRCLE);
            points[0] = towards(first, second, ARROW_CIRCLE, 0.0);
            [-0.6, 0.6]
                .into_iter()
                .for_each(|turn| trace.line(last, towards(last, before, 10.0, turn)));
        }
        PathStyle::Thin => {
            let end = points.len() - 1;
            points[0] = (1.5 * first.0 - 0.5 * second.0, 1.5 * first.1 - 0.5 * second.1);
            points[end] = (1.5 * last.0 - 0.5 * before.0, 1.5 * last.1 - 0.5 * before.1);
        }
        PathStyle::Green | PathStyle::Purple => {}
    }
    points.windows(2).for_each(|pair| trace.line(pair[0], pair[1]));
}

/// The point at a distance on the way to another, turned by an angle.
fn towards(from: Point, to: Point, distance: f32, turn: f32) -> Point {
    let (sin, cos) = ((to.1 - from.1).atan2(to.0 - from.0) + turn).sin_cos();
    ((from.0 + distance * cos).round(), (from.1 + distance * sin).round())
}
