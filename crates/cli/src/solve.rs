use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{ArgGroup, Args};
use pencilsat_core::Solver;
use pencilsat_core::source::has_extension;
use pencilsat_engine::{ErrorKind, ProofFormat, Result};

use crate::args::{Inputs, SolverOptions};
use crate::batch::{self, Job};
use crate::fixed::{self, Fixed};
use crate::flags::with_flags;
use crate::input;
use crate::output::{self, Target, Wanted};
use crate::render::Picture;
use crate::report::{Console, Look, Report, printable};
use crate::verdict::{Files, Shown};

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.required(false).required_unless_present("svg")))]
#[command(group = ArgGroup::new("files").multiple(true))]
pub struct SolveArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// Stop at the first answer
    #[arg(long)]
    first: bool,
    /// With no answer, name a minimal set of clues that conflict; with several, show what is open. Then
    /// suggest changes that leave one answer
    #[arg(long, conflicts_with = "first")]
    why: bool,
    /// The cells that --why must not change, such as r1c2,r4c1-r4c9; or clues, or blanks
    #[arg(long, value_name = "CELLS", value_delimiter = ',', value_parser = fixed::parse, requires = "why")]
    fixed: Vec<Fixed>,
    /// Print each verdict without its grid
    #[arg(long, short)]
    quiet: bool,
    /// Draw as SVG: one puzzle to standard output or to FILE.svg, several to --out-dir
    #[arg(long, value_name = "FILE.svg", group = "files")]
    svg: Option<Option<PathBuf>>,
    /// Keep a formula and a proof for each verdict of unique or unsat
    #[arg(long, conflicts_with = "first", group = "files")]
    proof: bool,
    /// The format of the proof. LRAT is larger, and much quicker to check
    #[arg(long, value_name = "FORMAT", value_parser = ["drat", "lrat"], requires = "proof")]
    proof_format: Option<String>,
    /// The folder for --svg and --proof [default: cnf-out]
    #[arg(long, value_name = "DIR", requires = "files")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverOptions,
}

impl SolveArgs {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        self.recover_input()?;
        let (solver, look) = (self.solver.solver()?, console.look);
        let work = |job: Job<Option<Target>>| self.solve(&solver, look, &job);
        if self.svg.is_none() && !self.proof {
            let items = self.inputs.items().map(|item| (item, None));
            batch::run_with(&self.inputs, items, console, work);
            return Ok(());
        }
        let file = self.svg.iter().flatten().map(|path| (path.as_path(), "--svg")).next();
        let wanted = Wanted { file, folder: self.out_dir.as_deref(), needs_folder: self.proof };
        let targets = output::targets(&self.inputs, wanted, console)?;
        batch::run_with(&self.inputs, targets.map(|(item, to)| (item, Some(to))), console, work);
        Ok(())
    }

    /// In `--svg PUZZLE`, what looks like the option's value is an input, and must not be written to.
    fn recover_input(&mut self) -> Result<()> {
        let paths = &mut self.inputs.paths;
        let is_output = |path: &Path| {
            has_extension(path, &["svg"]) || (path == Path::new("-") && !paths.is_empty())
        };
        if let Some(path) = self.svg.as_mut().and_then(|svg| svg.take_if(|path| !is_output(path))) {
            if !paths.is_empty() && !path.exists() && input::url(&path).is_none() {
                return Err(ErrorKind::Input.because(format!(
                    "{}: the file of --svg must end in .svg; for a folder, give --out-dir",
                    path.display()
                )));
            }
            paths.insert(0, path);
        }
        match paths.is_empty() {
            true => Err(ErrorKind::Input.because("--svg needs a puzzle")),
            false => Ok(()),
        }
    }

    fn solve(&self, solver: &Solver, look: Look, job: &Job<Option<Target>>) -> Result<Report> {
        let mut solver = job.solver(solver);
        // A proof's files must not depend on which thread was first.
        if !job.in_batch && !self.proof && self.inputs.jobs.threads() > 1 {
            solver.to_mut().settings.second_core = true;
        }
        let (began, start, mut files) = (job.start(), Instant::now(), Files::default());
        let (drawing, mut warning) = (solver.start_with_grace(), None);
        let solution = match &job.extra {
            Some(target) if self.proof => {
                let encoder = solver.settings.encoder_for(job.puzzle.0.genre)?;
                let formula = target.in_folder(&format!(
                    "{}.proved.{}",
                    encoder.name(),
                    encoder.format().name()
                ))?;
                let in_lrat = self.proof_format.as_deref() == Some("lrat");
                let proofs =
                    ProofFormat::EXTENSIONS.map(|extension| formula.with_extension(extension));
                proofs.iter().chain([&formula]).try_for_each(|path| target.ledger.guard(path))?;
                let (solution, format) = solver.prove(job.puzzle, &formula, in_lrat)?;
                if let Some(format) = format {
                    let proof = formula.with_extension(format.extension());
                    [&formula, &proof]
                        .into_iter()
                        .try_for_each(|path| target.ledger.enter(path))?;
                    warning = unusual_proof(format, if in_lrat { "LRAT" } else { "DRAT" }, &proof)
                        .filter(|_| encoder.format() == pencilsat_cnf::Format::Cnf);
                    [files.formula, files.proof] =
                        [formula, proof].map(|path| Some(path.display().to_string()));
                }
                solution
            }
            _ if self.first => solver.solve_first(job.puzzle)?,
            _ => solver.solve(job.puzzle)?,
        };
        let solution = with_flags(solution);
        let diagnosis = match self.why {
            true => solver.after(start.elapsed()).why(&solution)?.map(with_flags),
            false => None,
        };
        let mending = match diagnosis.as_ref().filter(|diagnosis| {
            diagnosis.calls_for_mending() && job.puzzle.0.genre.erased.is_some()
        }) {
            Some(_) => match solver
                .after(start.elapsed())
                .mend(job.puzzle, &fixed::cells(&self.fixed, job.puzzle))
            {
                Err(error) if error.kind() != ErrorKind::GaveUp => return Err(error),
                outcome => Some(outcome),
            },
            None => None,
        };
        let (time, mut held) = (began.elapsed(), None);
        if let (Some(target), Some(_)) = (&job.extra, &self.svg) {
            let examined = diagnosis.as_ref().map(|diagnosis| vec![diagnosis.scene()]);
            let scenes = examined.unwrap_or_else(|| solution.scenes());
            match Picture::put(job, scenes, target, "solved.svg", &drawing)? {
                Picture::Held(text) => held = Some(text),
                Picture::Written(path) => files.svg = Some(path),
            }
        }
        let (shown, with_grids) = (
            Shown { id: job.id, solution: &solution, time, files },
            !self.quiet && self.svg.is_none(),
        );
        let mut report = match diagnosis {
            Some(diagnosis) => {
                shown.report_with(&diagnosis, mending, look, with_grids, job.in_batch)
            }
            None => shown.report(look, with_grids, job.in_batch),
        };
        if let Some(picture) = held {
            report.stderr = std::mem::replace(&mut report.stdout, picture);
        }
        report.stderr.extend(warning);
        Ok(report)
    }
}

fn unusual_proof(format: ProofFormat, wanted: &str, path: &Path) -> Option<String> {
    let (name, path) = (format.title(), printable(&path.display().to_string()));
    (name != wanted).then(|| {
        format!("warning: {path}: the solver wrote its proof in {name}, not in {wanted}\n")
    })
}
