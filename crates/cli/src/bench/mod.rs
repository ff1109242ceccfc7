mod encoders;
mod one_solver;
mod plot;
mod summary;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use clap::Args;
use itertools::{Itertools, chain};
use pencilsat_core::registry;
use pencilsat_engine::files::{self, Ledger};
use pencilsat_engine::{Error, ErrorKind, Result};
use pencilsat_sat::{EMBEDDED, Embedded};
use pencilsat_suite::bench::{Entrant, Journal, Referee, Results, Shard, Status, standings, takes};
use pencilsat_suite::{Instance, Manifest};

use crate::args::{backend_parser, parse_limit};
use crate::file_names::DEFAULT_FOLDER;
use crate::plot::{Panel, Plots, contents};
use crate::report::{Console, Report, printable, quantity};
use crate::table::Format;
use crate::{interrupt, ordered};
pub use one_solver::OneSolver;
pub use summary::progress;

const DEFAULT_LIMIT: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(after_help = "Without --plot or --shard, the cactus plot goes to BUNDLE/cactus.svg.")]
pub struct BenchArgs {
    /// The folder that `suite` wrote
    #[arg(value_name = "BUNDLE", default_value = DEFAULT_FOLDER)]
    folder: PathBuf,
    /// Embedded solvers [default: all of them, unless --solver is given]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = backend_parser(false))]
    backend: Vec<String>,
    /// An external solver, such as minisat, 'cadical {cnf} {proof}', 'clasp {opb}' or 'my-solver {puzzle}'; may be repeated
    #[arg(long, value_name = "COMMAND")]
    solver: Vec<String>,
    /// Have the embedded solvers write proofs. Every proof is checked
    #[arg(long, conflicts_with = "report")]
    proofs: bool,
    /// The checker of proofs, which gets {formula} and {proof} [default: one that is installed]
    #[arg(long, value_name = "COMMAND", conflicts_with = "report")]
    checker: Option<String>,
    /// Also run on the bundle's puzzles as this program encodes them; may be repeated
    #[arg(long, value_name = "COMMAND")]
    encoder: Vec<String>,
    /// Rank the solvers apart for each value of these
    #[arg(long, visible_alias = "by", value_name = "KEYS", value_delimiter = ',', value_parser = ["family", "encoding", "genre"])]
    group_by: Vec<String>,
    /// The limit for each run [default: 60; with --report, that of the results]
    #[arg(long, value_name = "SECONDS", value_parser = parse_limit)]
    timeout: Option<Duration>,
    /// Run only the Kth of N equal parts of the bundle
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// How many runs at once. More than one can slow each other down
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Run nothing: merge the results that there are, and report on all their solvers
    #[arg(long, conflicts_with_all = ["backend", "solver", "shard", "jobs"])]
    report: bool,
    /// The folder of results files [default: BUNDLE/results]
    #[arg(long, value_name = "DIR")]
    results: Option<PathBuf>,
    #[command(flatten)]
    plots: Plots,
    /// The form of the table
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn referee(folder: &Path, limit: Duration, jobs: usize) -> Referee<'_> {
    Referee {
        folder,
        genres: registry::genres(),
        limit,
        jobs,
        checker: None,
        cancelled: interrupt::deadline(),
    }
}

impl BenchArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        if !Manifest::path(&self.folder).exists() {
            return Err(ErrorKind::Input.because(format!(
                "{} holds no bundle: `pencilsat suite --preset quick` writes one",
                self.folder.display()
            )));
        }
        let manifest = Manifest::read(&self.folder)?;
        let added = encoders::encode(&self.encoder, &manifest, &self.folder)?;
        let all = chain(&manifest.instances, added.iter().flat_map(|added| &added.instances))
            .cloned()
            .collect_vec();
        let instances = match self.shard {
            Some(shard) => shard.take(&all).collect_vec(),
            None => all.iter().collect(),
        };
        // Standard output holds the table alone.
        console.carries_data = true;
        let (results, solvers, limit) =
            if self.report { self.gather(&instances)? } else { self.race(&instances, console)? };
        if interrupt::is_cancelled() {
            return Ok(());
        }

        // An encoder's instances are of no use mixed with the others, nor are those of another format.
        let has_formats = !instances.iter().map(|instance| instance.format()).all_equal();
        let by_encoding = (added.is_some() || has_formats).then(|| "encoding".to_owned());
        let keys = self.group_by.iter().cloned().chain(by_encoding).unique().collect_vec();
        let group_of = |instance: &Instance| {
            let value = |key: &String| match &**key {
                "family" => instance.family.clone(),
                "genre" => instance.genre.clone(),
                _ => instance.encoding.clone(),
            };
            keys.iter().map(value).collect()
        };
        let standings = standings(&solvers, &instances, group_of, &results, limit);
        console.print(summary::table(
            &standings,
            &keys,
            (&instances, &results),
            limit,
            console.look,
            self.format,
        ));
        let cactus = [plot::cactus(&standings, instances.len(), limit)];
        if self.plots.paths.is_empty() && self.shard.is_none() {
            console.summarise(printable(&self.save_usual_plot(&cactus)?) + "\n");
        }
        self.plots.save(&cactus)?;
        for path in &self.plots.paths {
            console
                .summarise(printable(&format!("the cactus plot is in {}", path.display())) + "\n");
        }
        Ok(())
    }

    /// Says what became of the plot. As nobody asked for it, it does not make the run fail.
    fn save_usual_plot(&self, panels: &[Panel]) -> Result<String> {
        let path = self.folder.join("cactus.svg");
        let file = files::stage(&path, |out| Ok(out.write_all(&contents(&path, panels)?)?))?;
        match Ledger::of(&self.folder).commit(vec![file]) {
            Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::AlreadyExists) => {
                Ok(format!("no cactus plot: {error}, or give --plot"))
            }
            saved => saved.map(|()| format!("the cactus plot is in {}", path.display())),
        }
    }

    /// Makes the runs that have no result yet. Gives all results, the solvers and the limit.
    fn race(
        &self,
        instances: &[&Instance],
        console: &mut Console,
    ) -> Result<(Results, Vec<String>, f64)> {
        let (entrants, limit) = (self.entrants()?, self.timeout.unwrap_or(DEFAULT_LIMIT));
        self.checker
            .iter()
            .try_for_each(|command| pencilsat_sat::process::words(command, "checker").map(drop))?;
        let runs_on =
            |entrant: &Entrant, instance: &Instance| takes(&entrant.name, instance, instances);
        if let Some(idle) =
            entrants.iter().find(|entrant| !instances.iter().any(|own| runs_on(entrant, own)))
            && self.shard.is_none()
        {
            let formats =
                instances.iter().map(|instance| instance.format().title()).unique().join(" and ");
            return Err(ErrorKind::Input.because(format!(
                "{} reads none of the instances, which are in {formats}",
                idle.name
            )));
        }
        interrupt::catch_signals()?;
        let name = self.shard.map_or("all".into(), |shard| shard.to_string());
        let journal = Journal::open(&self.results_folder().join(name + ".jsonl"))?;
        let mut results = Results::read(&jsonl_files(&self.results_folder())?)?;

        let (done, due): (Vec<_>, Vec<_>) =
            (instances.iter().unique_by(|instance| &instance.hash).cartesian_product(&entrants))
                .filter(|(instance, entrant)| runs_on(entrant, instance))
                .partition(|(instance, entrant)| {
                    results.has_run(&entrant.name, instance, limit.as_secs_f64())
                });
        if !done.is_empty() {
            console.summarise(format!(
                "resuming: {} done, {} to go\n",
                quantity(done.len() as u64, "run", "runs"),
                due.len()
            ));
        }
        let referee = Referee {
            checker: self.checker.as_deref(),
            ..referee(&self.folder, limit, self.jobs.get())
        };
        let (look, mut count) = (console.look, 0);
        ordered::map(
            due.iter().take_while(|_| !interrupt::is_cancelled()),
            self.jobs.get().min(due.len()),
            |(instance, entrant)| {
                referee
                    .run(entrant, instance)
                    .and_then(|record| journal.append(&record).map(|()| record))
            },
            |_| 0,
            |record| {
                count += 1;
                match record {
                    Ok(record) => {
                        console.print(summary::progress(
                            &record,
                            &format!("[{count}/{}]", due.len()),
                            look,
                        ));
                        results.add(record);
                    }
                    Err(error) => console.print(Report::failure(look, None, &error)),
                }
            },
        );
        // A solver that has only said unsat has yet to show that it can find a model.
        for entrant in entrants.iter().filter(|_| !interrupt::is_cancelled()) {
            let name = &entrant.name;
            let refuted = instances
                .iter()
                .find(|own| results.get(name, own).is_some_and(|own| own.status == Status::Unsat));
            if let Some(instance) = refuted.filter(|_| {
                !results.has_model_by(name)
                    && results.by(name).all(|own| own.status != Status::Wrong)
            }) {
                let record = referee.control(entrant, instance)?;
                journal.append(&record)?;
                console.print(summary::progress(&record, "[control]", look));
                results.add(record);
            }
        }
        Ok((
            results,
            entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            limit.as_secs_f64(),
        ))
    }

    /// The same from the files alone.
    fn gather(&self, instances: &[&Instance]) -> Result<(Results, Vec<String>, f64)> {
        let folder = self.results_folder();
        let results =
            Results::read(&if folder.exists() { jsonl_files(&folder)? } else { Vec::new() })?;
        let records = instances.iter().flat_map(|instance| results.of(instance)).collect_vec();
        let solvers = records.iter().map(|record| record.solver.clone()).sorted().dedup().collect();
        // A run that was solved under a lower limit would have been solved under a higher one.
        let (solved, unsolved): (Vec<_>, Vec<_>) =
            records.into_iter().partition(|record| record.status != Status::Unknown);
        let lowest = unsolved.iter().map(|record| record.limit).min_by(f64::total_cmp);
        let limit = lowest.or(solved.iter().map(|record| record.limit).max_by(f64::total_cmp));
        let limit = limit.ok_or_else(|| {
            ErrorKind::Input
                .because(format!("{} holds no results for this bundle", folder.display()))
        })?;
        Ok((results, solvers, self.timeout.map_or(limit, |limit| limit.as_secs_f64())))
    }

    fn entrants(&self) -> Result<Vec<Entrant>> {
        let takes_all = self.backend.is_empty() && self.solver.is_empty();
        let writes_proofs = |solver: &Embedded| solver.name != "kissat";
        let embedded = EMBEDDED
            .iter()
            .filter(|solver| takes_all || self.backend.iter().any(|name| name == solver.name));
        let external =
            self.solver.iter().map(|command| command.trim()).unique().map(Entrant::external);
        embedded
            .map(|&solver| Ok(Entrant::embedded(solver, self.proofs && writes_proofs(&solver))))
            .chain(external)
            .collect()
    }

    fn results_folder(&self) -> PathBuf {
        self.results.clone().unwrap_or_else(|| self.folder.join("results"))
    }
}

fn jsonl_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| {
        entries.map_ok(|entry| entry.path()).collect::<std::io::Result<Vec<_>>>()
    });
    let paths = entries.map_err(|error| {
        Error::from(error).within(format_args!("cannot read the folder {}", folder.display()))
    })?;
    Ok(paths
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "jsonl"))
        .sorted()
        .collect())
}
