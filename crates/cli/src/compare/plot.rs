//! The summary as one SVG: clauses against board size, and under it puzzles solved against time.

use std::error::Error;

use itertools::{Itertools, chain};
use pencilsat_core::ComparisonSummary;
use pencilsat_engine::{ErrorKind, Result};
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::report::printable;

pub type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = std::result::Result<(), Box<dyn Error>>;
pub type Series = (String, Vec<(f64, f64)>);

pub const PANEL: (u32, u32) = (820, 400);
pub const FONT: &str = "sans-serif";
/// A curve keeps about this many of its points.
const POINTS: usize = 120;

/// Okabe and Ito's colours, which stay distinct under colour blindness.
pub const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

pub fn draw(summary: &ComparisonSummary) -> Result<String> {
    let sizes = summary.formulas().map(|formulas| {
        let sorted = formulas.sizes.iter().sorted().collect_vec();
        let medians = sorted.chunk_by(|a, b| a.0 == b.0).map(|alike| alike[alike.len() / 2]);
        (
            format!("{} {}", formulas.genre, formulas.encoding),
            medians.map(|&(cells, clauses)| (cells.max(1) as f64, clauses.max(1) as f64)).collect(),
        )
    });
    let times = summary.runs().filter(|runs| !runs.finished.is_empty()).map(|runs| {
        let (count, stride) = (runs.finished.len(), runs.finished.len().div_ceil(POINTS));
        let points = (1..)
            .zip(runs.finished.iter().sorted())
            .filter(|(solved, _)| (solved - 1) % stride == 0 || solved + 10 > count);
        let backend = printable(&runs.backend);
        let name = chain!([runs.genre], runs.encoding, [&*backend]).join(" ");
        (name, points.map(|(solved, time)| (time.as_secs_f64().max(1e-6), solved as f64)).collect())
    });
    let (sizes, times): (Vec<Series>, Vec<Series>) = (sizes.collect(), times.collect());

    let (mut svg, rows) = (String::new(), if times.is_empty() { 1 } else { 2 });
    let paint = |svg: &mut String| -> Drawn {
        let page = SVGBackend::with_string(svg, (PANEL.0, PANEL.1 * rows)).into_drawing_area();
        page.fill(&WHITE)?;
        let panels = page.split_evenly((rows as usize, 1));
        size_panel(&panels[0], &sizes)?;
        panels.get(1).map_or(Ok(()), |panel| time_panel(panel, &times))?;
        Ok(page.present()?)
    };
    paint(&mut svg)
        .map_err(|error| ErrorKind::Input.because(format!("cannot draw the plot: {error}")))?;
    Ok(svg)
}

/// The powers of ten around one coordinate of all points.
pub fn decades(series: &[Series], coordinate: fn(&(f64, f64)) -> f64) -> std::ops::Range<f64> {
    let (low, high) = series
        .iter()
        .flat_map(|(_, points)| points)
        .map(coordinate)
        .minmax()
        .into_option()
        .unwrap_or((1.0, 1.0));
    10f64.powf(low.log10().floor())..10f64.powf(high.log10().floor() + 1.0)
}

fn short(value: &f64) -> String {
    let (unit, suffix) = [(1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|(unit, _)| *value >= unit * 0.999)
        .unwrap_or((1.0, ""));
    format!("{:.0}{suffix}", value / unit)
}

pub fn seconds(value: &f64) -> String {
    let (unit, suffix) = [(1.0, "s"), (1e-3, "ms")]
        .into_iter()
        .find(|(unit, _)| *value >= unit * 0.999)
        .unwrap_or((1e-6, "µs"));
    format!("{:.0} {suffix}", value / unit)
}

pub fn frame<'a, 'b, 'c>(
    panel: &'a Panel<'c>,
    title: &str,
) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut builder = ChartBuilder::on(panel);
    builder
        .caption(title, (FONT, 20))
        .margin(14)
        .margin_right(LEGEND)
        .x_label_area_size(44)
        .y_label_area_size(64);
    builder
}

/// The width of the margin that holds the series' names.
const LEGEND: u32 = 220;

pub fn legend(panel: &Panel, series: &[Series]) -> Drawn {
    for ((name, _), (row, colour)) in series.iter().zip((0..).zip(COLOURS.iter().cycle())) {
        let (x, y) = ((PANEL.0 - LEGEND + 24) as i32, 56 + 20 * row);
        panel.draw(&Circle::new((x, y), 4, colour.filled()))?;
        panel.draw(&Text::new(name.as_str(), (x + 10, y - 5), (FONT, 15)))?;
    }
    Ok(())
}

fn size_panel(panel: &Panel, series: &[Series]) -> Drawn {
    let (x, y) = (decades(series, |point| point.0), decades(series, |point| point.1));
    let mut chart =
        frame(panel, "Size against board size").build_cartesian_2d(x.log_scale(), y.log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.1)).label_style((FONT, 14)).x_labels(6);
    mesh.x_desc("cells")
        .y_desc("clauses (median)")
        .x_label_formatter(&short)
        .y_label_formatter(&short)
        .draw()?;
    for ((_, points), colour) in series.iter().zip(COLOURS.iter().cycle()) {
        chart.draw_series(points.iter().map(|&point| Circle::new(point, 3, colour.filled())))?;
    }
    legend(panel, series)
}

fn time_panel(panel: &Panel, series: &[Series]) -> Drawn {
    let most =
        series.iter().flat_map(|(_, points)| points).fold(5.0, |most, point| point.1.max(most));
    let x = decades(series, |point| point.0);
    let mut chart =
        frame(panel, "Solved against time").build_cartesian_2d(x.log_scale(), 0.0..most * 1.04)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.1)).label_style((FONT, 14)).y_labels(6);
    mesh.x_desc("time for one puzzle")
        .y_desc("puzzles solved")
        .x_label_formatter(&seconds)
        .y_label_formatter(&|count| format!("{count:.0}"))
        .draw()?;
    for ((_, points), colour) in series.iter().zip(COLOURS.iter().cycle()) {
        chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
        chart.draw_series(points.last().map(|&point| Circle::new(point, 3, colour.filled())))?;
    }
    legend(panel, series)
}
