//! The `pencilsat` program: one file a command, over shared input, batching and reporting.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod analyze;
mod args;
mod batch;
mod bench;
mod book;
mod check;
mod combos;
mod compare;
mod completions;
mod convert;
mod count;
mod counters;
mod decode;
mod encode;
mod encodings;
mod explain;
mod file_names;
mod fixed;
mod flags;
mod generate;
mod genres;
mod input;
mod interrupt;
mod ordered;
mod output;
mod play;
mod plot;
mod read_options;
mod reduce;
mod render;
mod report;
mod solve;
mod suite;
mod sweep;
mod table;
mod test;
mod verdict;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use report::{Console, Report};

/// Compiles pencil puzzles to SAT, solves them, and checks the grid.
#[derive(Parser)]
#[command(name = "pencilsat", version, after_help = args::closing_help(), max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line, one line a puzzle
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Find an answer and settle whether it is the only one
    Solve(solve::SolveArgs),
    /// Count a puzzle's answers
    Count(count::CountArgs),
    /// Write puzzles as DIMACS CNF, OPB, KNF or MiniZinc
    Encode(encode::EncodeArgs),
    /// Turn a SAT solver's output back into a checked grid
    Decode(decode::DecodeArgs),
    /// Name every rule that an answer breaks
    Check(check::CheckArgs),
    /// Try a rule file on your own puzzles and answers
    Test(test::TestArgs),
    /// Solve by deduction, and say each step in words
    Explain(explain::ExplainArgs),
    /// Draw puzzles as SVG, blank or solved, or make a booklet as PDF
    Render(render::RenderArgs),
    /// Serve a page on which to play puzzles and watch the solver
    Play(play::PlayArgs),
    /// List the genres and variants, or print the rule file of one
    Genres(genres::GenresArgs),
    /// List each genre's encodings, and the parts that can be chosen in them
    Encodings(encodings::EncodingsArgs),
    /// Put encodings, backends and deduction side by side
    Compare(compare::CompareArgs),
    /// Read a puzzle's sums as linear equations
    Analyze(analyze::AnalyzeArgs),
    /// List the sets of digits that make a sum
    Combos(combos::CombosArgs),
    /// Print puzzles in the standard form, or as puzz.link URLs
    Convert(convert::ConvertArgs),
    /// Pose a formula or a problem about numbers as a puzzle, and read the solution from its answer
    Reduce(reduce::ReduceArgs),
    /// Make puzzles that have exactly one answer
    Generate(generate::GenerateArgs),
    /// Write a bundle of SAT benchmarks with known verdicts
    Suite(suite::SuiteArgs),
    /// Run SAT solvers over a bundle, check what they say, and rank them
    Bench(bench::BenchArgs),
    /// Measure a family's hardness, and its share of satisfiable instances, along a parameter
    Sweep(sweep::SweepArgs),
    /// Print a shell's completion script
    Completions(completions::CompletionsArgs),
}

/// Runs the command that the arguments name, and returns its exit status.
pub fn run(arguments: Vec<OsString>) -> u8 {
    let Cli { command, json } = Cli::parse_from(arguments);
    // glibc hands memory back to the system after each puzzle, unless it has once seen a block of this size freed.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
    let mut console = Console::new(json);
    let result = match command {
        Command::Solve(command) => command.run(&mut console),
        Command::Count(command) => command.run(&mut console),
        Command::Encode(command) => command.run(&mut console),
        Command::Decode(command) => command.run(&mut console),
        Command::Check(command) => command.run(&mut console),
        Command::Test(command) => command.run(&mut console),
        Command::Explain(command) => command.run(&mut console),
        Command::Render(command) => command.run(&mut console),
        Command::Play(command) => command.run(&mut console),
        Command::Genres(command) => command.run(&mut console),
        Command::Encodings(command) => command.run(&mut console),
        Command::Compare(command) => command.run(&mut console),
        Command::Analyze(command) => command.run(&mut console),
        Command::Combos(command) => command.run(&mut console),
        Command::Convert(command) => command.run(&mut console),
        Command::Reduce(command) => command.run(&mut console),
        Command::Generate(command) => command.run(&mut console),
        Command::Suite(command) => command.run(&mut console),
        Command::Bench(command) => command.run(&mut console),
        Command::Sweep(command) => command.run(&mut console),
        Command::Completions(command) => command.run(&mut console),
    };
    interrupt::exit_if_signalled();
    if let Err(error) = result {
        console.print(Report::failure(console.look, None, &error));
    }
    console.exit_status()
}
