//! The cactus plot: for each solver, how long it may take on one instance to solve so many.

use pencilsat_engine::{ErrorKind, Result};
use pencilsat_suite::bench::Standing;
use plotters::prelude::*;

use crate::compare::plot::{
    COLOURS, Drawn, FONT, PANEL, Panel, Series, decades, frame, legend, seconds,
};
use crate::report::{printable, quantity};

/// The characters of a solver's name that fit in the legend.
const LONGEST_NAME: usize = 24;
/// The axis is logarithmic, so a time must be above 0.
const LEAST_SECONDS: f64 = 1e-6;

pub fn cactus(standings: &[Standing], instances: usize, limit: f64) -> Result<String> {
    let curve = |standing: &Standing| {
        let points = (1..)
            .zip(&standing.times)
            .map(|(solved, time)| (f64::from(solved), time.max(LEAST_SECONDS)));
        (shortened(&printable(&standing.solver)), points.collect())
    };
    let (series, mut svg) = (standings.iter().map(curve).collect::<Vec<Series>>(), String::new());
    let drawn = draw(
        &SVGBackend::with_string(&mut svg, PANEL).into_drawing_area(),
        &series,
        instances,
        limit,
    );
    drawn.map_err(|error| ErrorKind::Input.because(format!("cannot draw the plot: {error}")))?;
    Ok(svg)
}

/// Keeps the end of a long command, where commands differ.
fn shortened(name: &str) -> String {
    match name.chars().count().checked_sub(LONGEST_NAME) {
        None | Some(0) => name.to_owned(),
        Some(excess) => "…".chars().chain(name.chars().skip(excess + 1)).collect(),
    }
}

fn draw(panel: &Panel, series: &[Series], instances: usize, limit: f64) -> Drawn {
    panel.fill(&WHITE)?;
    let title = format!("{}, {limit} s each", quantity(instances as u64, "instance", "instances"));
    let (solved, times) = (0.0..instances.max(1) as f64 * 1.02, decades(series, |point| point.1));
    let mut chart = frame(panel, &title).build_cartesian_2d(solved, times.log_scale())?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.1)).label_style((FONT, 14));
    mesh.x_labels(instances.clamp(1, 10) + 1)
        .x_desc("instances solved")
        .x_label_formatter(&|count| format!("{count:.0}"));
    mesh.y_labels(8).y_desc("time for one instance").y_label_formatter(&seconds).draw()?;
    for ((_, points), colour) in series.iter().zip(COLOURS.iter().cycle()) {
        chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
        chart.draw_series(points.iter().map(|&point| Circle::new(point, 3, colour.filled())))?;
    }
    legend(panel, series)?;
    Ok(panel.present()?)
}
