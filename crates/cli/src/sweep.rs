//! `sweep`: a family's hardness and its share of satisfiable instances, along a parameter.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use clap::Args;
use itertools::{Itertools, chain};
use pencilsat_core::Bound;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_suite::bench::{Record, Status};
use pencilsat_suite::{Expected, Order, Problem};
use serde_json::json;

use crate::args::{parse_encoding, parse_limit};
use crate::bench::{OneSolver, progress};
use crate::compare::bounded;
use crate::plot::{Axis, Kind, Panel, Plots, Series, Unit};
use crate::report::{Console, Exit, Report};
use crate::suite::families;
use crate::table::{Entry, Format, Table};
use crate::{interrupt, ordered};

#[derive(Args)]
pub struct SweepArgs {
    /// A family with a range, such as latin-square-mixed:size=16,holes=6..11; `suite --list` has them all
    family: String,
    /// The instances for each value
    #[arg(long, value_name = "N", default_value = "10")]
    count: NonZeroU64,
    #[command(flatten)]
    solver: OneSolver,
    /// How to compile the puzzles [default: compact]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<String>,
    /// The instances are those that `suite` writes for this seed
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Scramble each formula, as `suite` does
    #[arg(long)]
    scramble: bool,
    /// The limit for each run
    #[arg(long, value_name = "SECONDS", value_parser = parse_limit, default_value = "10")]
    timeout: Duration,
    /// How many runs at once. More than one can slow each other down
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// The form of the table
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    format: Format,
    #[command(flatten)]
    plots: Plots,
}

/// The runs for one value, each with the verdict as far as it is known.
struct Point<'a> {
    order: &'a Order,
    runs: Vec<(Expected, Record)>,
}

impl SweepArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (orders, entrant) = (Order::parse(&self.family, &families())?, self.solver.entrant()?);
        if orders[0].ranged.is_empty() {
            return Err(ErrorKind::Input.because(format!(
                "{}: give one of its keys a range, such as size=10..20",
                self.family
            )));
        }
        interrupt::catch_signals()?;
        console.carries_data = true;
        let referee = crate::bench::referee(".".as_ref(), self.timeout, self.jobs.get());
        let encoder = OneSolver::encoder(&entrant, &orders[0], self.encoding.as_ref())?;
        let run = |&(index, number): &(usize, u64)| {
            let problem =
                Problem::ordered(&orders[index], self.seed, number, &interrupt::deadline())
                    .map_err(|error| error.within(orders[index].name(self.seed, number)))?;
            let record =
                referee.try_out(&entrant, (&problem, &encoder), self.seed, self.scramble)?;
            let verdict = match record.status {
                Status::Sat => Expected::Sat,
                Status::Unsat => Expected::Unsat,
                Status::Unknown => problem.expected(),
                _ => return Err(OneSolver::fault(&record)),
            };
            Ok((index, verdict, record))
        };
        let due = (0..orders.len())
            .cartesian_product(1..=orders[0].count.unwrap_or(self.count.get()))
            .collect_vec();
        let mut points = orders.iter().map(|order| Point { order, runs: Vec::new() }).collect_vec();
        let (jobs, mut done) = (due.iter().take_while(|_| !interrupt::is_cancelled()), 0);
        ordered::map(
            jobs,
            self.jobs.get(),
            run,
            |_| 0,
            |outcome: Result<_>| {
                done += 1;
                match outcome {
                    Ok((index, verdict, record)) => {
                        console.print(progress(
                            &record,
                            &format!("[{done}/{}]", due.len()),
                            console.look,
                        ));
                        points[index].runs.push((verdict, record));
                    }
                    Err(error) => console.print(Report::failure(console.look, None, &error)),
                }
            },
        );
        points.retain(|point| !point.runs.is_empty());
        if interrupt::is_cancelled() || points.is_empty() {
            return Ok(());
        }
        let text = match console.look.json {
            true => points.iter().map(|point| format!("{}\n", point.json())).collect(),
            false => table(&points, self.format),
        };
        console.print(Report::text("swept", Exit::Done, text));
        self.plots.save(&panels(&points, &entrant.name))
    }
}

impl Point<'_> {
    fn count(&self, verdict: Expected) -> usize {
        self.runs.iter().filter(|run| run.0 == verdict).count()
    }

    fn unfinished(&self) -> usize {
        self.runs.iter().filter(|run| run.1.status == Status::Unknown).count()
    }

    /// Of those whose verdict is known.
    fn share(&self) -> Option<f64> {
        let [sat, unsat] =
            [Expected::Sat, Expected::Unsat].map(|verdict| self.count(verdict) as f64);
        (sat + unsat > 0.0).then(|| sat / (sat + unsat))
    }

    /// The run at this share of the way from the quickest to the slowest.
    fn run_at(&self, share: f64) -> &Record {
        let sorted =
            self.runs.iter().map(|run| &run.1).sorted_by(|a, b| a.seconds.total_cmp(&b.seconds));
        sorted.as_slice()[((self.runs.len() - 1) as f64 * share).round() as usize]
    }

    fn median_conflicts(&self) -> Option<u64> {
        let all: Option<Vec<u64>> = self.runs.iter().map(|run| run.1.conflicts).collect();
        all?.into_iter().sorted().nth(self.runs.len() / 2)
    }

    fn json(&self) -> serde_json::Value {
        json!({
            "family": self.order.family.name(), "parameters": self.order.parameters(),
            "sat": self.count(Expected::Sat), "unsat": self.count(Expected::Unsat), "unfinished": self.unfinished(),
            "share_sat": self.share(), "median_seconds": self.run_at(0.5).seconds, "median_conflicts": self.median_conflicts(),
            "runs": self.runs.iter().map(|run| &run.1).collect_vec(),
        })
    }
}

fn table(points: &[Point], format: Format) -> String {
    let keys = points[0].order.ranged.iter().map(|(key, _)| &**key);
    let figures = [
        "sat",
        "unsat",
        "unfinished",
        "share sat",
        "median time",
        "longest time",
        "median conflicts",
    ];
    let row = |point: &Point| {
        let values = point
            .order
            .ranged
            .iter()
            .map(|(_, value)| value.parse().map_or(Entry::text(value), Entry::Count));
        let counts = [point.count(Expected::Sat), point.count(Expected::Unsat), point.unfinished()];
        let bound = |share| Bound::of_amount(point.run_at(share).status != Status::Unknown);
        let times = [0.5, 1.0].map(|share| {
            bounded(
                bound(share).on(Some(Duration::from_secs_f64(point.run_at(share).seconds))),
                Entry::Time,
            )
        });
        let conflicts = bounded(bound(0.5).on(point.median_conflicts()), Entry::count);
        chain!(
            values,
            counts.map(|count| Entry::count(count as u64)),
            [point.share().map(Entry::Share).into()],
            times,
            [conflicts]
        )
        .collect()
    };
    let mut table =
        Table { rows: points.iter().map(row).collect(), ..Table::new(chain(keys, figures)) };
    if format == Format::Csv {
        table
            .head
            .iter_mut()
            .for_each(|heading| *heading = heading.replace(" time", " seconds").replace(' ', "_"));
    }
    table.render(format)
}

/// The last range is the axis, and each choice from the others a curve.
fn panels(points: &[Point], solver: &str) -> [Panel; 2] {
    let (family, last) = (points[0].order.family.name(), points[0].order.ranged.len() - 1);
    let panel = |title: &str, y: Axis, figure: &dyn Fn(&Point) -> Option<f64>| {
        let curve = |own: &[Point]| {
            let others =
                own[0].order.ranged[..last].iter().map(|(key, value)| format!("{key}={value}"));
            // Of a size, the longer side counts.
            let x = |point: &Point| {
                point.order.ranged[last]
                    .1
                    .split('x')
                    .filter_map(|side| side.parse().ok())
                    .reduce(f64::max)
            };
            Series {
                name: chain([solver.to_owned()], others).join(", "),
                points: own.iter().filter_map(|point| x(point).zip(figure(point))).collect(),
            }
        };
        let series = points
            .chunk_by(|a, b| a.order.ranged[..last] == b.order.ranged[..last])
            .map(curve)
            .collect();
        Panel {
            title: format!("{title}: {family}"),
            kind: Kind::Curves,
            x: Axis::new(&points[0].order.ranged[last].0, Unit::Parameter, None),
            y,
            series,
        }
    };
    [
        panel(
            "Hardness",
            Axis::new("median time, up to the limit", Unit::Seconds, None),
            &|point| Some(point.run_at(0.5).seconds.max(1e-6)),
        ),
        panel(
            "Satisfiable",
            Axis::new("share of the known verdicts", Unit::Share, None),
            &|point| point.share(),
        ),
    ]
}
