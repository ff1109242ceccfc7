//! Runs a command over many puzzles, with a progress bar and a summary for people.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use pencilsat_cnf::memory;
use pencilsat_core::source::Origin;
use pencilsat_core::{Puzzle, Reading, Solver};
use pencilsat_engine::Result;

use crate::args::Inputs;
use crate::input::{self, Item};
use crate::report::{Console, Exit, Report, duration};
use crate::{interrupt, ordered};

/// What a puzzle can take for each cell before its work first looks at a deadline, and the board from which that matters.
const BYTES_PER_CELL: u64 = 4_000;
const LARGE_BOARD: usize = 10_000;

/// A command's work on one puzzle.
pub struct Job<'a, T> {
    pub id: &'a str,
    pub puzzle: &'a Puzzle,
    pub reading: &'a Reading,
    /// What the command prepared for it, in the input's order.
    pub extra: T,
    /// Whether it is known to be one of several.
    pub in_batch: bool,
    spent: Duration,
}

impl<T> Job<'_, T> {
    /// `solver` with the time that is left after parsing and any earlier attempt.
    pub fn solver<'s>(&self, solver: &'s Solver) -> Cow<'s, Solver> {
        solver.after(self.spent)
    }

    /// When the solving began. To run a rule file is a part of that, and happens as the puzzle is read.
    pub fn start(&self) -> Instant {
        Instant::now() - if self.puzzle.0.rules().is_some() { self.spent } else { Duration::ZERO }
    }
}

pub fn run(
    inputs: &Inputs,
    console: &mut Console,
    work: impl Fn(Job<()>) -> Result<Report> + Sync,
) {
    run_with(inputs, inputs.items().map(|item| (item, ())), console, work);
}

pub fn run_with<T: Clone + Send>(
    inputs: &Inputs,
    mut items: impl Iterator<Item = (Item, T)> + Send,
    console: &mut Console,
    work: impl Fn(Job<T>) -> Result<Report> + Sync,
) {
    run_erased(inputs, &mut items, console, &work);
}

/// It is compiled once, and not for each command.
fn run_erased<T: Clone + Send>(
    inputs: &Inputs,
    items: &mut (dyn Iterator<Item = (Item, T)> + Send),
    console: &mut Console,
    work: &(dyn Fn(Job<T>) -> Result<Report> + Sync),
) {
    let (start, look) = (Instant::now(), console.look);
    let mut items = items.take_while(|_| !interrupt::is_cancelled()).peekable();
    let in_batch = !is_single(inputs, items.peek().map(|(item, _)| item));
    let threads = if in_batch { inputs.jobs.threads() } else { 1 };
    let bar = (in_batch && !look.json && io::stderr().is_terminal()).then(|| progress_bar(inputs));

    let memory = SharedMemory { threads, in_use: RwLock::new(()) };
    let job = |(item, extra): (Item, T)| {
        let parsing = Instant::now();
        let report = item.read().map(|reading| {
            let (id, puzzle, mut spent) = (&item.id, reading.puzzle(), parsing.elapsed());
            memory.run(puzzle, || {
                let (began, extra) = (Instant::now(), extra.clone());
                let job = Job { id, puzzle, reading: &reading, extra, in_batch, spent };
                let report =
                    work(job).unwrap_or_else(|error| Report::failure(look, Some(id), &error));
                spent += began.elapsed();
                report
            })
        });
        report.unwrap_or_else(|error| Report::failure(look, Some(&item.id), &error))
    };
    let mut tally: BTreeMap<&str, u64> = BTreeMap::new();
    ordered::map(items, threads, job, Report::bytes, |report| {
        *tally.entry(report.outcome).or_default() += 1;
        match &bar {
            Some(bar) => {
                bar.suspend(|| console.print(report));
                bar.inc(1);
            }
            None => console.print(report),
        }
    });
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }

    let total: u64 = tally.values().sum();
    if in_batch && !look.json {
        let commonest_first = tally.iter().sorted_by_key(|&(_, &count)| std::cmp::Reverse(count));
        let parts = commonest_first.map(|(outcome, count)| format!("{count} {outcome}")).join(", ");
        let puzzles = if total == 1 { "puzzle" } else { "puzzles" };
        let colon = if total == 0 { "" } else { ": " };
        console.summarise(format!(
            "{total} {puzzles} in {}{colon}{parts}\n",
            duration(start.elapsed())
        ));
    }
}

/// The puzzles that are worked on at once share one memory, but none should fail for another's sake.
struct SharedMemory {
    threads: usize,
    /// Held for writing by a puzzle that is worked on alone.
    in_use: RwLock<()>,
}

impl SharedMemory {
    /// Does the `work` beside the others. If they leave it too little memory, it waits for them and does it alone.
    fn run(&self, puzzle: &Puzzle, mut work: impl FnMut() -> Report) -> Report {
        let cells = puzzle.0.shape().area();
        let is_crowded = || (cells * self.threads) as u64 * BYTES_PER_CELL > memory::free();
        if self.threads > 1 && (cells < LARGE_BOARD || !is_crowded()) {
            let _shared = self.in_use.read().unwrap_or_else(PoisonError::into_inner);
            let (shortages, report) = (memory::shortages(), work());
            if report.exit != Exit::GaveUp || memory::shortages() == shortages {
                return report;
            }
        }
        let _alone = self.in_use.write().unwrap_or_else(PoisonError::into_inner);
        work()
    }
}

/// Whether the input is one URL, or one file with one puzzle, given its first item.
pub fn is_single(inputs: &Inputs, first: Option<&Item>) -> bool {
    matches!(&inputs.paths[..], [path] if !path.is_dir())
        && first.is_some_and(|item| matches!(item.origin, Origin::File | Origin::Url))
}

fn progress_bar(inputs: &Inputs) -> ProgressBar {
    // A pipe can be read only once, so its puzzles cannot be counted in advance.
    let is_stored = |path: &Path| path.is_file() || path.is_dir() || input::url(path).is_some();
    let rereadable = inputs.paths.iter().all(|path| path != Path::new("-") && is_stored(path));
    let (bar, template) = match rereadable {
        true => {
            (ProgressBar::new(inputs.items().count() as u64), "{wide_bar} {pos}/{len} {elapsed}")
        }
        false => (ProgressBar::no_length(), "{spinner} {pos} {elapsed}"),
    };
    bar.set_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
