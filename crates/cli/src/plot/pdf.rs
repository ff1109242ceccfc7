//! Collects what plotters draws, for a page of PDF.

use std::convert::Infallible;

use pencilsat_book::sheet::{Mark, Shape};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};

/// plotters gives the height of a line, which is this many times the font's size.
const LINE_HEIGHT: f32 = 1.24;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub struct Marks<'a> {
    pub size: (u32, u32),
    pub marks: &'a mut Vec<Mark>,
}

fn points(pixels: impl IntoIterator<Item = BackendCoord>) -> Vec<(f32, f32)> {
    pixels.into_iter().map(|(x, y)| (x as f32, y as f32)).collect()
}

impl Marks<'_> {
    fn add(&mut self, shape: Shape, colour: BackendColor) -> Drawn {
        self.marks.push(Mark { shape, colour: colour.rgb.into(), opacity: colour.alpha as f32 });
        Ok(())
    }
}

impl DrawingBackend for Marks<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.add(Shape::Line(points([(x, y), (x + 1, y)]), 1.0), colour)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        a: BackendCoord,
        b: BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let corners = [a, (b.0, a.1), b, (a.0, b.1), a];
        if fill { self.fill_polygon(corners, style) } else { self.draw_path(corners, style) }
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.add(Shape::Line(points(path), style.stroke_width() as f32), style.color())
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.add(Shape::Area(points(corners)), style.color())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        (x, y): BackendCoord,
    ) -> Drawn {
        let across = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => 0.0,
            VPos::Center => 0.5,
            VPos::Bottom => 1.0,
        };
        let degrees = match style.transform() {
            FontTransform::None => 0.0,
            FontTransform::Rotate90 => 90.0,
            FontTransform::Rotate180 => 180.0,
            FontTransform::Rotate270 => 270.0,
        };
        let (size, at) = (style.size() as f32 / LINE_HEIGHT, (x as f32, y as f32));
        self.add(
            Shape::Label { text: text.into(), size, at, anchor: (across, down), degrees },
            style.color(),
        )
    }
}
