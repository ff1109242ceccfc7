//! How formulas and propagation grow with the board: a curve for each, and the exponent that fits it.

use itertools::{Itertools, chain};
use pencilsat_core::{Bound, CompareRequest, ComparisonSummary, Puzzle, Solver};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::Shape;
use pencilsat_suite::{Order, Problem};
use serde_json::json;

use super::overview;
use crate::interrupt;
use crate::plot::{Axis, Kind, Panel, Series, Unit};
use crate::suite::families;
use crate::table::{Entry, Format, Table};

/// A genre stands for the first of these families that it has.
const ENDINGS: [&str; 3] = ["planted", "holes", "answer"];

/// The comparisons of one family, size by size.
pub struct Growth {
    family: String,
    sizes: Vec<(Shape, ComparisonSummary)>,
}

/// A mean for one puzzle against the cells, on the sizes where it is exact.
struct Curve {
    method: String,
    figure: &'static str,
    points: Vec<(f64, f64)>,
}

/// The order that a genre's or a family's name stands for.
pub fn order(name: &str) -> Result<Order> {
    let families = families();
    let genre = pencilsat_core::registry::find(name).ok().map(|genre| genre.name);
    let own = genre.and_then(|genre| {
        ENDINGS.iter().find_map(|ending| families.find(&format!("{genre}-{ending}")).ok())
    });
    let orders = Order::parse(&own.map_or(name.into(), |family| family.name()), &families);
    match orders
        .map_err(|error| error.within("with a range of sizes, each input is a genre or a family"))?
        .as_slice()
    {
        [order] if order.size.is_none() && order.family.usual_size().is_some() => Ok(order.clone()),
        _ => Err(ErrorKind::Input.because(format!(
            "{name}: only --size may give a size or a range here, and the family must take one"
        ))),
    }
}

impl Growth {
    /// An encoding that gives up on every board of a size is only measured on the larger ones.
    pub fn measure(
        order: &Order,
        sizes: &[Shape],
        (solver, request): (&Solver, &CompareRequest),
        seed: u64,
    ) -> Result<Growth> {
        let (mut growth, mut request) =
            (Growth { family: order.family.name(), sizes: Vec::new() }, request.clone());
        for &size in sizes.iter().take_while(|_| !interrupt::is_cancelled()) {
            let (mut order, mut summary) = (order.clone(), ComparisonSummary::new());
            order.size = Some(size);
            for number in 1..=order.count.unwrap_or(3) {
                let problem = Problem::ordered(&order, seed, number, &interrupt::deadline());
                let comparison =
                    problem.and_then(|problem| solver.compare(&Puzzle(problem.puzzle), &request));
                summary.add(&comparison.map_err(|error| error.within(order.name(seed, number)))?);
            }
            let solved = summary
                .runs()
                .filter(|runs| !runs.finished.is_empty())
                .filter_map(|runs| runs.encoding.as_ref())
                .collect_vec();
            request.unsolved.extend(
                summary
                    .formulas()
                    .map(|own| own.encoding.clone())
                    .filter(|own| !solved.contains(&own)),
            );
            growth.sizes.push((size, summary));
        }
        Ok(growth)
    }

    fn curves(&self) -> Vec<Curve> {
        let mut points = Vec::new();
        for (size, summary) in &self.sizes {
            let mut add = |method: String, figure, total: f64| {
                points.push((
                    (method, figure),
                    (size.area() as f64, total / summary.puzzles() as f64),
                ));
            };
            for formulas in summary.formulas().filter(|formulas| formulas.bound() == Bound::Exact) {
                add(formulas.encoding.clone(), "variables", formulas.variables as f64);
                add(formulas.encoding.clone(), "clauses", formulas.clauses as f64);
            }
            for runs in summary.runs() {
                let method = chain(&runs.encoding, [&runs.backend]).join(", ");
                runs.constraints.inspect(|&total| add(method.clone(), "constraints", total as f64));
                if let Some(total) = runs.total().value.filter(|_| runs.unfinished == 0) {
                    runs.deductions
                        .inspect(|&total| add(method.clone(), "deductions", total as f64));
                    add(method, "seconds", total.as_secs_f64());
                }
            }
        }
        let curve = |key: &(String, &'static str)| {
            let own = points.iter().filter(|point| point.0 == *key && point.1.1 > 0.0);
            Curve {
                method: key.0.clone(),
                figure: key.1,
                points: own.map(|point| point.1).collect(),
            }
        };
        points.iter().map(|point| &point.0).unique().map(curve).collect()
    }

    pub fn panels(&self) -> [Panel; 2] {
        let curves = self.curves();
        let panel = |title: &str, figures: &[&str], y: Axis| {
            let series =
                curves.iter().filter(|curve| figures.contains(&curve.figure)).map(|curve| Series {
                    name: format!("{}: {}", curve.method, curve.figure)
                        + &curve
                            .exponent()
                            .map(|own| format!(", exponent {own:.2}"))
                            .unwrap_or_default(),
                    points: curve.points.clone(),
                });
            let (title, x) =
                (format!("{title}: {}", self.family), Axis::new("cells", Unit::Size, None));
            Panel { title, kind: Kind::Curves, x, y, series: series.collect() }
        };
        [
            panel(
                "Size",
                &["clauses", "constraints", "deductions"],
                Axis::new("mean for one puzzle", Unit::Size, None),
            ),
            panel("Time", &["seconds"], Axis::new("mean for one puzzle", Unit::Seconds, None)),
        ]
    }

    pub fn json(&self) -> serde_json::Value {
        let curves = self.curves().into_iter().map(|curve| {
            json!({ "method": curve.method, "figure": curve.figure, "exponent": curve.exponent(), "points": curve.points })
        });
        let sizes = self.sizes.iter().map(|(size, summary)| json!({ "rows": size.rows, "columns": size.cols, "summary": summary }));
        json!({ "family": self.family, "curves": curves.collect_vec(), "sizes": sizes.collect_vec() })
    }

    /// A row for each point of a curve.
    pub fn csv(all: &[Growth]) -> Table {
        let mut table = Table::new(["family", "method", "figure", "exponent", "cells", "mean"]);
        for (growth, curve) in
            all.iter().flat_map(|own| own.curves().into_iter().map(move |curve| (own, curve)))
        {
            let names = [&growth.family, &curve.method, curve.figure].map(Entry::text);
            let row = |&(x, y): &(f64, f64)| {
                chain(
                    names.clone(),
                    [curve.exponent(), Some(x), Some(y)].map(|own| own.map(Entry::Number).into()),
                )
            };
            table.rows.extend(curve.points.iter().map(|point| row(point).collect()));
        }
        table
    }

    pub fn tables(&self, format: Format) -> String {
        let mut table = overview::head(["size"]);
        for (size, summary) in &self.sizes {
            let rows = overview::rows(summary).into_iter();
            table.rows.extend(rows.map(|row| {
                chain([Entry::text(size.to_string())], row.into_iter().skip(1)).collect()
            }));
        }
        let (figures, curves) =
            (["variables", "clauses", "constraints", "deductions", "seconds"], self.curves());
        let row = |method: &String| {
            let exponent = |figure| {
                curves.iter().find(|own| (&own.method, own.figure) == (method, figure))?.exponent()
            };
            chain(
                [Entry::text(method)],
                figures.map(|figure| exponent(figure).map(Entry::Number).into()),
            )
            .collect()
        };
        let methods = curves.iter().map(|curve| &curve.method).unique();
        let exponents = Table {
            rows: methods.map(row).collect(),
            ..Table::new(chain(["exponent of"], figures))
        };
        format!(
            "{}{}\n{}\n{}\n{}\n",
            format.heading(&self.family),
            table.render(format),
            format.remark(
                &self.sizes.first().map(|first| overview::legend(&first.1)).unwrap_or_default()
            ),
            exponents.render(format),
            format.remark("Each figure grows about as the number of cells to this power."),
        )
    }
}

impl Curve {
    /// The slope of the least-squares line through the logarithms, if there are two sizes.
    fn exponent(&self) -> Option<f64> {
        let logs = self.points.iter().map(|&(x, y)| (x.ln(), y.ln())).collect_vec();
        let centre = logs.iter().map(|point| point.0).sum::<f64>() / logs.len() as f64;
        let spread: f64 = logs.iter().map(|(x, _)| (x - centre).powi(2)).sum();
        (spread > 1e-9).then(|| logs.iter().map(|(x, y)| (x - centre) * y).sum::<f64>() / spread)
    }
}
