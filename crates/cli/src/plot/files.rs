//! A plot as SVG or PDF, or its points as CSV.

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use pencilsat_book::sheet;
use pencilsat_core::source::has_extension;
use pencilsat_engine::{ErrorKind, Result, files};
use plotters::prelude::*;

use super::pdf::Marks;
use super::{CHART, Drawn, Kind, Panel};
use crate::table::{Entry, Format, Table};

#[derive(Args)]
pub struct Plots {
    /// Draw the plot as FILE.svg or FILE.pdf, or write its points as FILE.csv; may be repeated
    #[arg(id = "plot", long, value_name = "FILE", value_parser = parse_path)]
    pub paths: Vec<PathBuf>,
}

/// Any other name is more likely a puzzle that was meant as an input, or another kind of picture.
fn parse_path(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    has_extension(&path, &["svg", "pdf", "csv"])
        .then_some(path)
        .ok_or("the name must end in .svg, .pdf or .csv")
}

impl Plots {
    pub fn save(&self, panels: &[Panel]) -> Result<()> {
        self.paths.iter().try_for_each(|path| {
            let bytes = contents(path, panels)?;
            files::save(path, |out| Ok(out.write_all(&bytes)?))
        })
    }
}

/// In the format that the `path` ends in.
pub fn contents(path: &Path, panels: &[Panel]) -> Result<Vec<u8>> {
    if has_extension(path, &["csv"]) {
        return Ok(points(panels).render(Format::Csv).into());
    }
    let panels = panels.iter().flat_map(Panel::split).collect_vec();
    let width = panels.iter().map(Panel::width).max().unwrap_or(CHART.0);
    let size = (width, panels.iter().map(Panel::height).sum::<u32>().max(1));
    let (mut svg, mut marks) = (String::new(), Vec::new());
    let bytes = match has_extension(path, &["pdf"]) {
        true => paint(Marks { size, marks: &mut marks }, &panels)
            .and_then(|()| Ok(sheet::pdf((size.0 as f32, size.1 as f32), &marks)?)),
        false => paint(SVGBackend::with_string(&mut svg, size), &panels).map(|()| svg.into()),
    };
    bytes.map_err(|error| ErrorKind::Input.because(format!("cannot draw the plot: {error}")))
}

fn paint(backend: impl DrawingBackend<ErrorType: 'static>, panels: &[Panel]) -> Drawn {
    let page = backend.into_drawing_area();
    page.fill(&WHITE)?;
    let mut rest = page.clone();
    for panel in panels {
        let (own, below) = rest.split_vertically(panel.height());
        panel.draw(&own)?;
        rest = below;
    }
    Ok(page.present()?)
}

fn points(panels: &[Panel]) -> Table {
    let mut table = Table::new(["panel", "series", "x_axis", "x", "y_axis", "y"]);
    for panel in panels {
        for (series, &(x, y)) in
            panel.series.iter().flat_map(|own| own.points.iter().map(move |point| (own, point)))
        {
            let y = match &panel.kind {
                Kind::Rows(names) => Entry::text(&names[names.len() - y as usize]),
                _ => Entry::Number(y),
            };
            let [title, name, across, up] =
                [&panel.title, &series.name, &panel.x.title, &panel.y.title].map(Entry::text);
            table.rows.push(vec![title, name, across, Entry::Number(x), up, y]);
        }
    }
    table
}
