use std::path::PathBuf;

use clap::Args;
use pencilsat_core::{Deadline, Solution};
use pencilsat_engine::{Error, Result};
use pencilsat_puzzle::{Scene, partial, svg};
use pencilsat_sat::Hosted;
use serde_json::{Value as Json, json};

use crate::args::{Inputs, Limits, parse_svg_path};
use crate::batch::{self, Job};
use crate::book::BookOptions;
use crate::check::AnswerFile;
use crate::flags::with_flags;
use crate::output::{self, Target, Wanted};
use crate::report::{Console, Exit, Look, Report, printable};
use crate::verdict;

#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    inputs: Inputs,
    /// Draw the answer in, or two side by side if there are several
    #[arg(long)]
    solved: bool,
    /// Draw this answer in, finished or not, and outline the rules that it breaks
    #[arg(long, value_name = "ANSWER", conflicts_with = "solved")]
    answer: Option<PathBuf>,
    /// The file for a single puzzle [default: standard output]
    #[arg(long, short, value_name = "FILE.svg", conflicts_with = "out_dir", value_parser = parse_output)]
    output: Option<PathBuf>,
    /// The folder for several puzzles [default: cnf-out]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    book: BookOptions,
}

fn parse_output(text: &str) -> std::result::Result<PathBuf, &'static str> {
    if text == "-" { Ok(text.into()) } else { parse_svg_path(text) }
}

/// What to draw, and what to say of it.
struct Subject {
    scenes: Vec<Scene>,
    ending: &'static str,
    exit: Exit,
    notes: Vec<String>,
    /// The same for JSON, under the keys that `solve` and `check` use.
    keys: Vec<(&'static str, Json)>,
}

impl RenderArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (solver, look) = (self.limits.solver(), console.look);
        if let Some(path) = &self.book.book {
            return self.book.write(path, &self.inputs, &solver, console);
        }
        let file = self.output.as_deref().map(|path| (path, "-o"));
        let wanted = Wanted { file, folder: self.out_dir.as_deref(), needs_folder: false };
        let targets = output::targets(&self.inputs, wanted, console)?;
        let answers = self.answer.as_deref().map(|path| (path, AnswerFile::read(path)));
        batch::run_with(&self.inputs, targets, console, |job| {
            let solver = job.solver(&solver);
            let deadline = solver.start_with_grace();
            let subject = match &answers {
                Some((path, answers)) => {
                    of_answer(&job, answers).map_err(|error| error.within(path.display()))?
                }
                None if self.solved => of_solution(&with_flags(solver.solve(job.puzzle)?)),
                None => Subject {
                    scenes: vec![job.puzzle.0.scene([])],
                    ending: "svg",
                    exit: Exit::Done,
                    notes: Vec::new(),
                    keys: Vec::new(),
                },
            };
            report(look, &job, subject, &deadline)
        });
        Ok(())
    }
}

fn of_solution(solution: &Solution) -> Subject {
    let status = solution.status().name();
    let (mut notes, mut keys) = (vec![status.to_owned()], vec![("status", json!(status))]);
    if let Some(reason) = solution.gave_up() {
        notes.push(format!("gave up: {reason}"));
        keys.push(("reason", json!(reason.to_string())));
    }
    let (scenes, exit) = (solution.scenes(), verdict::exit(solution));
    Subject { scenes, ending: "solved.svg", exit, notes, keys }
}

fn of_answer(job: &Job<Target>, answers: &Result<AnswerFile>) -> Result<Subject> {
    let text = answers.as_ref().map_err(Error::clone)?.first(job.puzzle, job.id, job.in_batch)?;
    let (filled, mut broken) = job.puzzle.judge(&text)?;
    let is_draft = filled.contains(&None);
    if is_draft {
        broken = partial::broken(&job.puzzle.0, &filled);
    }
    let mut scene = Scene { is_draft, ..job.puzzle.0.scene(filled) };
    scene.mark(broken.iter().flat_map(|fault| fault.cells.iter().copied()));
    let exit = if broken.is_empty() { Exit::Done } else { Exit::Negative };
    let notes = broken.iter().map(ToString::to_string).collect();
    let keys = vec![("violations", json!(broken))];
    Ok(Subject { scenes: vec![scene], ending: "answer.svg", exit, notes, keys })
}

fn report(look: Look, job: &Job<Target>, subject: Subject, deadline: &Deadline) -> Result<Report> {
    let Subject { scenes, ending, exit, notes, keys } = subject;
    let picture = Picture::put(job, scenes, &job.extra, ending, deadline)?;
    if let (true, Picture::Written(file)) = (look.json, &picture) {
        let mut record = json!({ "id": job.id, "genre": job.puzzle.genre(), "file": file });
        keys.into_iter().for_each(|(key, value)| record[key] = value);
        return Ok(Report::json("written", exit, &record));
    }
    let (stdout, mut stderr) = match picture {
        Picture::Held(text) => (text, String::new()),
        Picture::Written(file) => {
            (String::new(), look.headline(job.id, exit, "written", &format!(" to {file}")))
        }
    };
    stderr.extend(notes.iter().map(|note| format!("  {}\n", printable(note))));
    Ok(Report { stderr, ..Report::text("written", exit, stdout) })
}

pub enum Picture {
    /// The SVG, for standard output.
    Held(String),
    /// The path of its file.
    Written(String),
}

impl Picture {
    pub fn put<T>(
        job: &Job<T>,
        scenes: Vec<Scene>,
        target: &Target,
        ending: &str,
        deadline: &Deadline,
    ) -> Result<Picture> {
        // The largest boards take over a second to draw.
        let (title, cells) = (job.id.to_owned(), job.puzzle.0.shape().area());
        let text = Hosted::new(true, cells, || scenes)?
            .call(deadline, move |scenes| svg::draw(&title, scenes))
            .map_err(|stop| Error::from(stop).within("no picture"))?;
        Ok(match target.save(ending, |out| Ok(out.write_all(text.as_bytes())?))? {
            Some(path) => Picture::Written(path.display().to_string()),
            None => Picture::Held(text),
        })
    }
}
