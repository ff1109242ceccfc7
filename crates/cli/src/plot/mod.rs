//! Panels of curves, points and ratios, one under another on one page.

mod axes;
mod files;
mod pdf;
mod style;

use std::error::Error;

use itertools::Itertools;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::report::printable;
pub use axes::{Axis, Unit};
pub use files::{Plots, contents};
use style::{FONT, Style};

/// More series than this go on in a further panel.
const MAX_SERIES: usize = 20;
const CHART: (u32, u32) = (640, 400);
/// The height of a line in a legend, and of a row of ratios.
const LINE: u32 = 20;
/// What a title and the lower axis take.
const FRAME: u32 = 110;
/// The pixels that a character of a name takes at most, in common fonts.
const CHARACTER: u32 = 8;
const LONGEST_NAME: usize = 64;
/// A curve gets about this many markers.
const MARKERS: usize = 6;

type Area<B> = DrawingArea<B, Shift>;
type Drawn = std::result::Result<(), Box<dyn Error>>;

#[derive(Clone)]
pub struct Series {
    pub name: String,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone)]
pub enum Kind {
    Curves,
    Points,
    /// Points in rows with these names, which count down from the top.
    Rows(Vec<String>),
}

#[derive(Clone)]
pub struct Panel {
    pub title: String,
    pub kind: Kind,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

/// Keeps both ends of a long name, since commands and encodings differ at either.
fn shortened(name: &str) -> String {
    let characters = printable(name).chars().collect_vec();
    match characters.len().checked_sub(LONGEST_NAME) {
        None | Some(0) => characters.into_iter().collect(),
        Some(excess) => characters[..LONGEST_NAME / 3]
            .iter()
            .chain(&['…'])
            .chain(&characters[LONGEST_NAME / 3 + excess + 1..])
            .collect(),
    }
}

/// A character beyond ASCII may be twice as wide.
fn text_width<'a>(names: impl Iterator<Item = &'a String>) -> u32 {
    let width = |name: &String| {
        name.chars().map(|c| if c.is_ascii() { CHARACTER } else { 2 * CHARACTER }).sum()
    };
    names.map(width).max().unwrap_or(0)
}

impl Panel {
    /// Panels with few enough series to tell apart, on the same axes and with names that fit.
    fn split(&self) -> Vec<Panel> {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let (x, y) = (
            self.x.around(points().map(|point| point.0)),
            self.y.around(points().map(|point| point.1)),
        );
        let labelled = |Series { name, points }: &Series| Series {
            name: shortened(name) + if points.is_empty() { " (none)" } else { "" },
            points: points.clone(),
        };
        let kind = match &self.kind {
            Kind::Rows(names) => Kind::Rows(names.iter().map(|name| shortened(name)).collect()),
            kind => kind.clone(),
        };
        let each = self.series.len().div_ceil(self.series.len().div_ceil(MAX_SERIES).max(1));
        let panel = |series: &[Series]| Panel {
            title: printable(&self.title),
            kind: kind.clone(),
            x: x.clone(),
            y: y.clone(),
            series: series.iter().map(labelled).collect(),
        };
        self.series.chunks(each.max(1)).map(panel).collect()
    }

    /// The width of the labels to the left of the chart.
    fn indent(&self) -> u32 {
        match &self.kind {
            Kind::Rows(names) => text_width(names.iter()) + 10,
            _ => 70,
        }
    }

    fn chart_width(&self) -> u32 {
        (self.indent() + CHART.0 / 2 + 80).max(CHART.0)
    }

    fn width(&self) -> u32 {
        self.chart_width() + 50 + text_width(self.series.iter().map(|series| &series.name))
    }

    fn height(&self) -> u32 {
        let legend = self.series.len() as u32 * LINE + 70;
        match &self.kind {
            Kind::Rows(names) => (names.len() as u32 * LINE + FRAME).max(legend),
            _ => CHART.1.max(legend),
        }
    }

    fn draw(&self, area: &Area<impl DrawingBackend<ErrorType: 'static>>) -> Drawn {
        let (own, legend) = area.split_horizontally(self.chart_width());
        let mut builder = ChartBuilder::on(&own);
        builder.caption(&self.title, (FONT, 20)).margin(14).margin_right(24).x_label_area_size(44);
        let mut chart = builder
            .y_label_area_size(self.indent())
            .build_cartesian_2d(self.x.clone(), self.y.clone())?;
        let row_name = |row: &f64| match &self.kind {
            Kind::Rows(names) => {
                names.get(names.len().wrapping_sub(*row as usize)).cloned().unwrap_or_default()
            }
            _ => self.y.label(*row),
        };
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.1)).label_style((FONT, 15));
        mesh.x_desc(&self.x.title).y_desc(&self.y.title);
        mesh.x_label_formatter(&|value| self.x.label(*value))
            .y_label_formatter(&row_name)
            .draw()?;
        if let Kind::Rows(names) = &self.kind {
            chart.draw_series(LineSeries::new(
                [(1.0, 0.4), (1.0, names.len() as f64 + 0.6)],
                BLACK.mix(0.6),
            ))?;
        }

        for (index, Series { name, points }) in self.series.iter().enumerate() {
            let (style, is_curve) = (Style::nth(index), matches!(self.kind, Kind::Curves));
            let pixels = points.iter().map(|point| chart.backend_coord(point));
            let origin = area.get_base_pixel();
            let pixels = pixels.map(|(x, y)| (x - origin.0, y - origin.1)).dedup().collect_vec();
            let top = 56 + (LINE as usize * index) as i32;
            if is_curve {
                style.line(area, &pixels)?;
                style.line(&legend, &[(0, top), (32, top)])?;
            }
            // Each curve has its markers at other places, so that they show where curves coincide.
            let gap = if is_curve { pixels.len().div_ceil(MARKERS).max(1) } else { 1 };
            let marked = pixels
                .iter()
                .skip(index * gap / self.series.len())
                .step_by(gap)
                .chain(pixels.last());
            marked.dedup().try_for_each(|&pixel| style.marker(area, pixel))?;
            style.marker(&legend, (16, top))?;
            legend.draw(&Text::new(name.as_str(), (40, top - 5), (FONT, 15)))?;
        }
        Ok(())
    }
}
