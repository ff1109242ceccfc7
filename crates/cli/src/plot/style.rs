//! Each series of a panel has a colour, a marker and a line that no other has together.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::{Area, Drawn};

pub const FONT: &str = "sans-serif";

/// Okabe and Ito's colours and three of Paul Tol's, which stay distinct under colour blindness.
const COLOURS: [RGBColor; 10] = [
    RGBColor(0, 0, 0),
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(136, 34, 85),
    RGBColor(153, 153, 51),
    RGBColor(51, 34, 136),
];

/// The corners of each marker, around its centre.
const MARKERS: [&[(i32, i32)]; 5] = [
    &[(-2, -4), (2, -4), (4, -2), (4, 2), (2, 4), (-2, 4), (-4, 2), (-4, -2)],
    &[(0, -5), (5, 4), (-5, 4)],
    &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
    &[(0, -5), (5, 0), (0, 5), (-5, 0)],
    &[(0, 5), (5, -4), (-5, -4)],
];

pub struct Style {
    colour: RGBColor,
    corners: &'static [(i32, i32)],
    /// Once the colours have run out, lines are dashed and markers hollow.
    is_second: bool,
}

impl Style {
    pub fn nth(index: usize) -> Style {
        let round = index / COLOURS.len();
        Style {
            colour: COLOURS[index % COLOURS.len()],
            corners: MARKERS[(index + 2 * round) % MARKERS.len()],
            is_second: round % 2 == 1,
        }
    }

    pub fn line(
        &self,
        area: &Area<impl DrawingBackend<ErrorType: 'static>>,
        pixels: &[(i32, i32)],
    ) -> Drawn {
        let stroke = self.colour.stroke_width(2);
        match self.is_second {
            true => area.draw(&DashedPathElement::new(pixels.to_vec(), 6, 4, stroke))?,
            false => area.draw(&PathElement::new(pixels, stroke))?,
        }
        Ok(())
    }

    pub fn marker(
        &self,
        area: &Area<impl DrawingBackend<ErrorType: 'static>>,
        (x, y): (i32, i32),
    ) -> Drawn {
        let corners = self.corners.iter().map(|(right, down)| (x + right, y + down));
        let fill = if self.is_second { WHITE } else { self.colour };
        area.draw(&Polygon::new(corners.clone().collect::<Vec<_>>(), fill))?;
        if self.is_second {
            let outline: Vec<_> = corners.cycle().take(self.corners.len() + 1).collect();
            area.draw(&PathElement::new(outline, self.colour))?;
        }
        Ok(())
    }
}
