//! The options that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use itertools::{Itertools, chain};
use pencilsat_cnf::{Format, Part, Parts};
use pencilsat_core::Solver;
use pencilsat_core::registry;
use pencilsat_core::source::has_extension;
use pencilsat_engine::{DEFAULT_MAX_CLAUSES, Method, Result};
use pencilsat_puzzle::deduction::Level;

use crate::read_options::ReadOptions;
use crate::{input, interrupt};

#[derive(Args)]
pub struct Inputs {
    /// Puzzle files, workbooks, folders, URLs, collections, or - for standard input
    #[arg(required = true, value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadOptions,
    #[command(flatten)]
    pub jobs: Jobs,
}

#[derive(Args)]
pub struct Jobs {
    /// How many puzzles to work on at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Inputs {
    pub fn items(&self) -> input::Items {
        input::items(&self.paths, &self.reading.reader())
    }
}

impl Jobs {
    pub fn threads(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(1024)
    }
}

#[derive(Args)]
pub struct SolverOptions {
    /// How to compile the puzzle, such as direct, opb or compact+amo=ladder; see `pencilsat encodings` [default: compact]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    pub encoding: Option<String>,
    /// The embedded solver; the first is the default
    #[arg(long, value_name = "NAME", value_parser = backend_parser(true))]
    backend: Option<String>,
    /// An external solver, such as 'kissat -q', 'minisat {cnf} {result}' or 'clasp {opb}'
    #[arg(long, value_name = "COMMAND", conflicts_with = "backend")]
    solver: Option<String>,
    /// Deduce first, even with --encoding, --backend or --solver, each of which turns that off
    #[arg(long)]
    pub presolve: bool,
    /// Deduce nothing before the SAT solver
    #[arg(long, conflicts_with = "presolve")]
    no_presolve: bool,
    #[command(flatten)]
    rules: RuleOptions,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Args)]
pub struct RuleOptions {
    /// The hardest rules that deduction may use
    #[arg(long = "rules", value_name = "LEVEL", default_value = "trial", value_parser = level_parser())]
    pub level: Level,
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).map(|name| {
        Level::ALL.into_iter().find(|level| level.name() == name).unwrap_or(Level::Trial)
    })
}

#[derive(Args)]
pub struct Limits {
    /// Give up on a puzzle after this long, encoding included
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub timeout: Option<Duration>,
    /// Refuse a formula with more clauses than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CLAUSES)]
    max_clauses: u64,
    #[command(flatten)]
    memory: MemoryLimit,
}

#[derive(Args)]
pub struct MemoryLimit {
    /// Give up when the program holds this much memory, such as 500M or 4G; Linux only [default: two thirds of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_bytes)]
    max_memory: Option<u64>,
}

impl Limits {
    pub fn solver(&self) -> Solver {
        self.memory.solver(self.timeout).max_clauses(self.max_clauses)
    }
}

impl MemoryLimit {
    pub fn solver(&self, timeout: Option<Duration>) -> Solver {
        let solver = Solver::new().deadline(interrupt::deadline());
        let solver = self.max_memory.into_iter().fold(solver, Solver::max_memory);
        timeout.into_iter().fold(solver, Solver::timeout)
    }
}

impl SolverOptions {
    pub fn solver(&self) -> Result<Solver> {
        let mut solver = self.limits.solver().rules(self.rules.level.name())?;
        if self.presolve || self.no_presolve {
            solver = solver.presolve(self.presolve);
        }
        if let Some(name) = &self.encoding {
            solver = solver.encoding(name);
        }
        if let Some(name) = &self.backend {
            solver = solver.backend(name)?;
        }
        if let Some(command) = &self.solver {
            interrupt::catch_signals()?;
            solver = solver.external(command)?;
        }
        Ok(solver)
    }
}

/// An encoding that some genre has, with any parts. Each puzzle then sees whether its own genre has them.
pub fn parse_encoding(text: &str) -> std::result::Result<String, String> {
    let (name, parts) = Parts::split(text)?;
    match name {
        _ if Format::of_encoding(name).is_some() => Ok(format!("{name}{parts}")),
        _ if registry::encodings().all(|known| known != name) => Err(format!(
            "there is no encoding {name:.40?}: the encodings are {}, and the formats opb, knf and mzn",
            registry::encodings().join(", ")
        )),
        "compact" => Ok(format!("{name}{parts}")),
        _ if parts.iter().next().is_none() => Ok(name.to_owned()),
        _ => Err(format!("{name} has no parts to choose: only compact has")),
    }
}

/// The options that choose several encodings.
#[derive(Args)]
pub struct Encodings {
    /// Of these, a puzzle gets the ones that its genre has: `all`, or names such as direct, opb or compact+amo=ladder
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = |text: &str| if text == "all" { Ok(text.into()) } else { parse_encoding(text) })]
    pub encoding: Vec<String>,
    /// Add each choice for these parts to compact, one part at a time
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = PossibleValuesParser::new(chain(Part::ALL.map(Part::name), ["all"])))]
    vary: Vec<String>,
    /// A program that reads puzzle text and writes DIMACS with `c slot` comments; may be repeated
    #[arg(long, value_name = "COMMAND")]
    pub encoder: Vec<String>,
}

impl Encodings {
    pub fn varied(&self) -> impl Iterator<Item = Part> {
        let is_varied =
            |part: &Part| self.vary.iter().any(|name| name == part.name() || name == "all");
        Part::ALL.into_iter().filter(is_varied)
    }
}

/// Any other name is more likely a puzzle that was meant as an input, or another kind of picture.
pub fn parse_svg_path(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    has_extension(&path, &["svg"]).then_some(path).ok_or("the name must end in .svg")
}

pub fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}

pub fn parse_limit(text: &str) -> std::result::Result<Duration, &'static str> {
    Some(parse_seconds(text)?).filter(|limit| !limit.is_zero()).ok_or("the limit must be above 0")
}

/// It knows the solvers that this build lacks, so that the error can name their feature.
pub fn backend_parser(has_propagation: bool) -> impl TypedValueParser<Value = String> {
    let built = Solver::backends().filter(|&name| has_propagation || name != "propagation");
    let lacking = ["cadical", "kissat"].into_iter().filter(|name| Method::named(name).is_err());
    let all = built
        .map(PossibleValue::new)
        .chain(lacking.map(|name| PossibleValue::new(name).hide(true)));
    PossibleValuesParser::new(all).try_map(|name| Method::named(&name).map(|_| name))
}

/// A bare number is refused, as some programs take it for bytes and others for megabytes.
fn parse_bytes(text: &str) -> std::result::Result<u64, &'static str> {
    let lower = text.to_ascii_lowercase();
    let short = lower.strip_suffix("ib").or(lower.strip_suffix('b')).unwrap_or(&lower);
    let bytes =
        [('k', 10), ('m', 20), ('g', 30), ('t', 40)].into_iter().find_map(|(unit, bits)| {
            Some(short.strip_suffix(unit)?.trim().parse::<f64>().ok()? * (1u64 << bits) as f64)
        });
    let bytes = bytes.filter(|bytes| bytes.is_finite() && *bytes >= 1.0);
    bytes.map(|bytes| bytes as u64).ok_or("expected a size with its unit, such as 500M or 4G")
}

pub fn closing_help() -> &'static str {
    "`pencilsat genres` lists the genres and their variants, and `pencilsat encodings` their encodings.\n\n\
     Exit status: 0 done, 1 no answer or a broken rule, 2 bad input or usage, 3 gave up."
}
