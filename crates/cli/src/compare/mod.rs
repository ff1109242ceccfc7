mod growth;
mod overview;
mod plot;
mod puzzle;
mod summary;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use clap::Args;
use itertools::Itertools;
use pencilsat_core::{CompareRequest, ComparisonSummary, Solver};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::generator::parse_size;
use pencilsat_suite::range;

use crate::args::{Encodings, Inputs, Limits, RuleOptions, backend_parser};
use crate::flags::with_flags;
use crate::plot::Plots;
use crate::read_options::Size;
use crate::report::{Console, Exit, Report};
use crate::table::Format;
use crate::{batch, interrupt};
use growth::Growth;
pub use puzzle::bounded;

/// The plain encodings can take hours on a large board, and would hold up the whole table.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(mut_arg("size", |arg| arg.value_parser(parse_sizes).help("A range such as 5..30, or 5..30:5 for every fifth: compare on boards of those sizes, for inputs that name genres or families. One size is that of the puzzles that are read")))]
#[command(mut_arg("timeout", |arg| arg.help("Give up on each run after this long [default: 10]")), after_help = "Without --encoding or --vary, each of the genre's encodings is compared.")]
pub struct CompareArgs {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    encodings: Encodings,
    /// The embedded solvers to run; the first is the default
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = backend_parser(true))]
    backend: Vec<String>,
    /// An external solver to run, such as minisat, 'clasp {opb}' or 'my-solver {puzzle}'; may be repeated
    #[arg(long, value_name = "COMMAND")]
    solver: Vec<String>,
    /// Only measure the formulas
    #[arg(long, conflicts_with_all = ["backend", "solver", "repeat"])]
    sizes: bool,
    /// Stop each run at its first answer
    #[arg(long)]
    first: bool,
    /// Solve this many shuffles of each formula, and report their median and spread
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    repeat: Option<u32>,
    /// The seed of the shuffles, and of the partial answers on which propagation is measured
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print only the summary, also for a single puzzle or as JSON or CSV
    #[arg(long)]
    summary: bool,
    /// For several puzzles, add each one's table and all totals
    #[arg(long)]
    details: bool,
    /// The form of the tables
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    format: Format,
    #[command(flatten)]
    plots: Plots,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    limits: Limits,
}

fn parse_sizes(text: &str) -> std::result::Result<Size, String> {
    match text.contains("..") {
        true => {
            range::values(text)?.iter().map(|own| parse_size(own)).try_collect().map(Size::Range)
        }
        false => parse_size(text).map(Size::One),
    }
}

impl CompareArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (look, format) = (console.look, self.format);
        let solver = self.limits.solver().rules(self.rules.level.name())?;
        if look.json && format != Format::Text {
            return Err(ErrorKind::Input.because("--json and --format cannot be used together"));
        }
        let (request, summary) = (self.request()?, Mutex::new(ComparisonSummary::new()));
        interrupt::catch_signals()?;
        console.carries_data = format != Format::Text || !self.details;
        if let Some(Size::Range(sizes)) = &self.inputs.reading.size {
            return self.growth(sizes, (&solver, &request), console);
        }
        if format == Format::Csv && !self.summary {
            console.print(Report::text("", Exit::Done, puzzle::csv_head()));
        }

        // The table of a puzzle that may yet turn out to be the only one.
        let held = Mutex::new(None);
        batch::run(&self.inputs, console, |job| {
            let comparison = with_flags(solver.compare(job.puzzle, &request)?);
            summary.lock().unwrap_or_else(PoisonError::into_inner).add(&comparison);
            let view = puzzle::View { id: job.id, puzzle: job.puzzle, comparison: &comparison };
            // A run that gives up is a result of the comparison, not a failure of it.
            Ok(match format {
                _ if self.summary => Report::text("compared", Exit::Done, String::new()),
                _ if look.json => Report::about(job.id, "compared", Exit::Done, &comparison),
                Format::Csv => Report::text("compared", Exit::Done, view.csv().csv_rows()),
                _ => {
                    let mut table =
                        format.heading(&view.title()) + &view.table().render(format) + "\n";
                    if !self.details {
                        *held.lock().unwrap_or_else(PoisonError::into_inner) =
                            Some(std::mem::take(&mut table));
                    }
                    Report::text("compared", Exit::Done, table)
                }
            })
        });

        let summary = summary.into_inner().unwrap_or_else(PoisonError::into_inner);
        let is_for_people = !look.json && format != Format::Csv;
        if self.summary || (is_for_people && summary.puzzles() > 1) {
            console.print(match format {
                _ if look.json => Report::json("", Exit::Done, &summary),
                Format::Csv => Report::text("", Exit::Done, summary::csv(&summary).render(format)),
                _ if self.details => {
                    let tables =
                        [overview::table(&summary, format), summary::tables(&summary, format)];
                    Report::text("", Exit::Done, format.heading("Summary") + &tables.join("\n"))
                }
                _ => Report::text("", Exit::Done, overview::table(&summary, format)),
            });
        } else if let Some(table) = held.into_inner().unwrap_or_else(PoisonError::into_inner) {
            console.print(Report::text("", Exit::Done, table));
        }
        match summary.puzzles() > 0 && !interrupt::is_cancelled() {
            true => self.plots.save(&plot::panels(&summary)),
            false => Ok(()),
        }
    }

    fn growth(
        &self,
        sizes: &[Shape],
        with: (&Solver, &CompareRequest),
        console: &mut Console,
    ) -> Result<()> {
        let orders: Vec<_> = self
            .inputs
            .paths
            .iter()
            .map(|name| growth::order(&name.to_string_lossy()))
            .try_collect()?;
        let mut all = Vec::new();
        for order in &orders {
            let growth = Growth::measure(order, sizes, with, self.seed)?;
            match self.format {
                _ if console.look.json => {
                    console.print(Report::json("", Exit::Done, &growth.json()))
                }
                Format::Csv => {}
                format => console.print(Report::text("", Exit::Done, growth.tables(format))),
            }
            all.push(growth);
        }
        if self.format == Format::Csv {
            console.print(Report::text("", Exit::Done, Growth::csv(&all).render(Format::Csv)));
        }
        self.plots.save(&all.iter().flat_map(Growth::panels).collect_vec())
    }

    fn request(&self) -> Result<CompareRequest> {
        let mut request = CompareRequest::new().sizes_only(self.sizes).first(self.first);
        if self.limits.timeout.is_none() {
            request = request.run_limit(DEFAULT_TIMEOUT);
        }
        let Encodings { encoding, encoder, .. } = &self.encodings;
        request = request.repeat(self.repeat.unwrap_or(0)).seed(self.seed);
        request = encoding.iter().fold(request, |request, name| request.encoding(name));
        request =
            self.encodings.varied().try_fold(request, |request, part| request.vary(part.name()))?;
        request = encoder.iter().try_fold(request, |request, command| request.encoder(command))?;
        request = self.backend.iter().try_fold(request, |request, name| request.backend(name))?;
        self.solver.iter().try_fold(request, |request, command| request.external(command))
    }
}
