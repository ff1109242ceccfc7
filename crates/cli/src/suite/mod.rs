mod hardness;
mod list;
mod presets;

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{ArgGroup, Args};
use itertools::{Itertools, chain};
use pencilsat_cnf::Part;
use pencilsat_conformance::Auditor;
use pencilsat_core::Reader;
use pencilsat_engine::encoder::{Encoder, Program, Selection};
use pencilsat_engine::{ErrorKind, Result, with_commas};
use pencilsat_puzzle::generator::parse_size;
use pencilsat_puzzle::{Genre, Shape};
use pencilsat_suite::bundle::{Bundle, Finished, Folder, Kept, Written};
use pencilsat_suite::{Instance, Manifest, Measurement, Order, Preset, Problem};
use serde_json::json;

use crate::args::{Encodings, Jobs, Limits};
use crate::bench::OneSolver;
use crate::file_names::{DEFAULT_FOLDER, Stems};
use crate::input::{self, Item};
use crate::read_options::{NotationOptions, parse_genre};
use crate::report::{Console, Exit, Look, Report, printable, quantity};
use crate::{interrupt, ordered};
use hardness::{Hardness, Search};
use presets::PRESETS;
pub use presets::families;

/// How long a puzzle is solved if its verdict is not known, unless `--timeout` says otherwise.
const SOLVING_TIME: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(group = ArgGroup::new("contents").args(["paths", "preset", "family", "list"]).required(true).multiple(true), after_help = "Without --encoding or --encoder, the encoding is compact.")]
pub struct SuiteArgs {
    /// Puzzles of your own: files, folders, .jsonl collections, or - for standard input
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    /// A ready-made choice of families
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(PRESETS.iter().map(|preset| PossibleValue::new(preset.name).help(preset.summary))))]
    preset: Option<String>,
    /// A family, as NAME or NAME:KEY=VALUE,KEY=VALUE, where a value may be a range such as 8..14; may be repeated
    #[arg(long, value_name = "FAMILY")]
    family: Vec<String>,
    /// The sizes for each --family that names none; without one, the size of your own puzzles
    #[arg(long, value_name = "ROWSxCOLS", value_delimiter = ',', value_parser = parse_size)]
    size: Vec<Shape>,
    /// The puzzles of each size for each --family that names no count [default: 1]
    #[arg(long, value_name = "N", requires = "family")]
    count: Option<NonZeroU64>,
    /// Keep only instances that take the solver this many seconds, such as 10..60, and look for --count of each family
    #[arg(long, value_name = "LEAST..MOST", value_parser = hardness::parse, requires = "family", conflicts_with_all = ["preset", "paths", "vary", "encoder"])]
    hardness: Option<Hardness>,
    #[command(flatten)]
    solver: OneSolver,
    #[command(flatten)]
    encodings: Encodings,
    /// The same seed gives the same files
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Rename and negate variables, and shuffle clauses and literals, by the seed
    #[arg(long)]
    scramble: bool,
    /// How to compress the formulas. Many solvers read no xz, which matters under BenchExec
    #[arg(long, value_name = "FORMAT", default_value = "xz", value_parser = ["xz", "gz", "none"])]
    compress: String,
    /// The bundle's folder. A bundle that is already there is replaced
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    out_dir: PathBuf,
    /// List the families with their parameters, and the presets
    #[arg(long, conflicts_with_all = ["paths", "preset", "family"])]
    list: bool,
    /// The genre of your own puzzles whose first line does not say, or a rule file
    #[arg(long, value_name = "NAME", value_parser = parse_genre)]
    genre: Option<Reader>,
    #[command(flatten)]
    notation: NotationOptions,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    limits: Limits,
}

/// The work on one puzzle.
enum Job<'a> {
    Ordered { order: &'a Order, number: u64, measured: Option<&'a Measurement> },
    Own { item: Box<Item>, stem: String },
}

/// What is to be printed about an instance or a failure, and what the manifest is to list.
type Outcome = (Report, Option<Written>);

impl SuiteArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        if self.list {
            console.print(list::list(console.look));
            return Ok(());
        }
        let preset = PRESETS.iter().find(|preset| Some(preset.name) == self.preset.as_deref());
        let (selection, auditor) = (self.selection()?, Auditor::default());
        let orders = self.orders(preset, &selection)?;
        let reader = self.reader()?;
        interrupt::catch_signals()?;
        let bundle = Bundle {
            folder: Folder::open(&self.out_dir)?,
            packing: match &*self.compress {
                "xz" => ".xz",
                "gz" => ".gz",
                _ => "",
            },
            preset: preset.map(|preset| preset.name),
            seed: self.seed,
            scrambled: self.scramble,
            max_clauses: self.limits.solver().settings.max_clauses,
        };

        let (look, mut stems, mut written) = (console.look, Stems::default(), Vec::new());
        let hard = self.hard_instances(&orders, console)?;
        let ordered =
            orders.iter().flatten().filter(|_| self.hardness.is_none()).flat_map(|order| {
                (1..=order.count.unwrap_or(1)).map(move |number| Job::Ordered {
                    order,
                    number,
                    measured: None,
                })
            });
        let ordered = ordered.chain(hard.iter().map(|&(ref order, number, ref measured)| {
            Job::Ordered { order, number, measured: Some(measured) }
        }));
        let own = input::items(&self.paths, &reader)
            .map(|item| Job::Own { stem: stems.next(&item), item: Box::new(item) });
        let jobs = ordered.chain(own).take_while(|_| !interrupt::is_cancelled());
        let weigh =
            |outcomes: &Vec<Outcome>| outcomes.iter().map(|(report, _)| report.bytes()).sum();
        ordered::map(
            jobs,
            self.jobs.threads(),
            |job| self.work(&bundle, (&selection, &auditor), job, look),
            weigh,
            |outcomes| {
                for (report, instance) in outcomes {
                    console.print(report);
                    written.extend(instance);
                }
            },
        );
        if interrupt::is_cancelled() || written.is_empty() {
            return Ok(());
        }
        let finished = bundle.finish(written)?;
        console.carries_data = look.json;
        console.summarise(self.summary(&finished));
        Ok(())
    }

    fn hard_instances(
        &self,
        orders: &[Vec<Order>],
        console: &mut Console,
    ) -> Result<Vec<(Order, u64, Measurement)>> {
        let hardness = match (self.hardness, &self.encodings.encoding[..]) {
            (None, _) if self.solver.is_named() => {
                return Err(ErrorKind::Input.because("a solver is only for --hardness"));
            }
            (None, _) => return Ok(Vec::new()),
            (_, [_, _, ..]) => {
                return Err(ErrorKind::Input.because("--hardness is that of one encoding"));
            }
            (Some(hardness), _) => hardness,
        };
        let (entrant, encoding) = (&self.solver.entrant()?, self.encodings.encoding.first());
        let search =
            Search { hardness, entrant, encoding, seed: self.seed, scrambled: self.scramble };
        orders.iter().map(|ladder| search.find(ladder, console)).flatten_ok().collect()
    }

    fn reader(&self) -> Result<Reader> {
        let reader = self.notation.apply(self.genre.clone().unwrap_or_default());
        match (&self.size[..], self.family.is_empty()) {
            ([], _) | (_, false) => Ok(reader),
            ([size], true) if !self.paths.is_empty() => Ok(reader.size(size.rows, size.cols)),
            _ => Err(ErrorKind::Input
                .because("--size needs a --family, or is the one size of your own puzzles")),
        }
    }

    /// For each family of the preset and of the user, its orders with the options filled in.
    fn orders(&self, preset: Option<&Preset>, selection: &Selection) -> Result<Vec<Vec<Order>>> {
        let (families, mut all) = (families(), Vec::new());
        for text in preset.iter().flat_map(|preset| preset.orders) {
            let mut orders = Order::parse(text, &families)?;
            if !self.encodings.encoding.is_empty() || !selection.programs.is_empty() {
                orders.iter_mut().for_each(|order| order.encoding = None);
            }
            all.push(orders);
        }
        for text in &self.family {
            let mut orders = Vec::new();
            for mut order in Order::parse(text, &families)? {
                order.count = order.count.or(self.count.map(NonZeroU64::get));
                if order.size.is_some()
                    || self.size.is_empty()
                    || order.family.usual_size().is_none()
                {
                    orders.push(order);
                    continue;
                }
                for &size in &self.size {
                    order.size = Some(size);
                    orders.push(order.clone());
                }
            }
            all.push(orders);
        }
        all.iter().flatten().try_for_each(|order| {
            encoders(selection, order.family.genre(), order.encoding.as_ref()).map(drop)
        })?;
        Ok(all)
    }

    fn selection(&self) -> Result<Selection> {
        let Encodings { encoding, encoder, .. } = &self.encodings;
        let (mut names, varied) = (encoding.clone(), self.encodings.varied().collect_vec());
        if names.is_empty() && (encoder.is_empty() || !varied.is_empty()) {
            names.push("compact".into());
        }
        let programs =
            encoder.iter().map(|command| Program::new(command).map(Arc::new)).try_collect()?;
        Ok(Selection { names, varied, programs })
    }

    /// Each instance has the whole time limit. Making or solving a puzzle counts towards its first.
    fn work(
        &self,
        bundle: &Bundle,
        (selection, auditor): (&Selection, &Auditor),
        job: Job,
        look: Look,
    ) -> Vec<Outcome> {
        let solver = self.limits.solver();
        let deadline = solver.start();
        let (id, encoding, problem, own_stem) = match job {
            Job::Ordered { order, number, measured } => {
                let problem =
                    Problem::ordered(order, self.seed, number, &deadline).map(|mut problem| {
                        problem.measured = measured.cloned();
                        problem
                    });
                (order.name(self.seed, number), order.encoding.as_ref(), problem, None)
            }
            Job::Own { item, stem } => {
                let problem = item.read().map(|reading| Problem::own(&stem, &reading.puzzle().0));
                (item.id, None, problem, Some(stem))
            }
        };
        let failure = |error| (Report::failure(look, Some(&id), &error), None);
        let write = |mut problem: Problem| {
            let encodings = encoders(selection, problem.puzzle.genre, encoding)?;
            for encoder in &encodings {
                auditor.check(&problem.puzzle, encoder, &|| solver.start())?;
            }
            // The checks of a user's encoder do not count towards the limit.
            let deadline = if encodings.iter().any(Encoder::is_foreign) {
                solver.start()
            } else {
                deadline.clone()
            };
            // Solving may take all the time that is left, so the first formula comes before it.
            let mut first = Some(bundle.store(&problem, &encodings[0], &deadline));
            let solving = deadline.clone().within(self.limits.timeout.unwrap_or(SOLVING_TIME));
            let second = problem.settle(own_stem.as_deref(), &solving)?;
            let each = chain!([&problem], &second).cartesian_product(&encodings).map(
                |(problem, encoding)| {
                    let stored = first
                        .take()
                        .unwrap_or_else(|| bundle.store(problem, encoding, &solver.start()));
                    stored
                        .and_then(|stored| bundle.describe(problem, stored))
                        .map_or_else(failure, |written| {
                            (announce(&written.instance, look), Some(written))
                        })
                },
            );
            Ok(each.collect())
        };
        problem.and_then(write).unwrap_or_else(|error| vec![failure(error)])
    }

    fn summary(&self, Finished { manifest, duplicates, replaced, kept }: &Finished) -> String {
        let instances = |count: usize| quantity(count as u64, "instance", "instances");
        let mut text = format!(
            "{} in {}",
            instances(manifest.instances.len()),
            Manifest::path(&self.out_dir).display()
        );
        if *duplicates > 0 {
            text +=
                &format!("; left out {} with the same clauses as another", instances(*duplicates));
        }
        if *replaced > 0 {
            text += &format!("; removed {} of the bundle that was there", instances(*replaced));
        }
        let kept = kept.iter().map(|Kept { name, beside }| {
            let path = self.out_dir.join(name);
            let ours = beside.iter().map(|name| format!("; the new one is {name}")).join("");
            format!("kept {}, which was edited or is not known to be ours{ours}", path.display())
        });
        chain([text], kept).map(|line| printable(&line) + "\n").collect()
    }
}

/// An order's own encoding takes the place of those of the options. A file cannot hold lazy cuts, so varying
/// connectivity leaves them out.
fn encoders(
    selection: &Selection,
    genre: &'static Genre,
    ordered: Option<&String>,
) -> Result<Vec<Encoder>> {
    let names = ordered.map_or(selection.names.clone(), |name| vec![name.clone()]);
    let mut encoders = Selection { names, ..selection.clone() }.encoders(genre)?;
    encoders.retain(|encoder| {
        !(encoder.parts().has_cuts() && selection.varied.contains(&Part::Connectivity))
    });
    Ok(encoders)
}

fn announce(instance: &Instance, look: Look) -> Report {
    if look.json {
        let mut record = json!(instance);
        record["id"] = instance.name.as_str().into();
        return Report::json("written", Exit::Done, &record);
    }
    let [variables, clauses] =
        [instance.variables.into(), instance.clauses.into()].map(with_commas);
    let size = format!(", {variables} variables, {clauses} clauses");
    Report::text(
        "written",
        Exit::Done,
        look.headline(&instance.name, Exit::Done, instance.expected.name(), &size),
    )
}
