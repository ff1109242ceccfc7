use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::PossibleValuesParser;
use pencilsat_core::registry;
use pencilsat_core::{GenerateRequest, Solver};
use pencilsat_engine::generate::Grade;
use pencilsat_engine::{Result, files};
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::generator::parse_size;

use crate::args::{Jobs, parse_seconds};
use crate::report::{Console, Exit, Look, Report, duration};
use crate::{file_names, interrupt, ordered};

#[derive(Args)]
pub struct GenerateArgs {
    /// The kind of puzzle
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(registry::generators().map(|generator| generator.genre.name)))]
    genre: String,
    /// The board, as it is written in puzzle text [default: a usual one for the genre]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<Shape>,
    /// The grade that `explain` is to give it [default: any but guessing]
    #[arg(long, value_name = "GRADE", value_parser = PossibleValuesParser::new(Grade::all().map(Grade::name)))]
    difficulty: Option<String>,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroU64,
    /// Write each puzzle and its answer to files in this folder
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// Draw each answer too
    #[arg(long)]
    answers: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    jobs: Jobs,
}

impl GenerateArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let mut request = GenerateRequest::new(&self.genre)?.seed(self.seed);
        if let Some(Shape { rows, cols }) = self.size {
            request = request.size(rows, cols);
        }
        if let Some(grade) = &self.difficulty {
            request = request.difficulty(grade)?;
        }
        let solver = self
            .timeout
            .into_iter()
            .fold(Solver::new().deadline(interrupt::deadline()), Solver::timeout);
        if self.out_dir.is_some() {
            interrupt::catch_signals()?;
        }
        let (look, threads) = (console.look, self.jobs.threads());
        let numbers = (1..=self.count.get()).take_while(|_| !interrupt::is_cancelled());
        let work = |number| {
            let request = request.clone().number(number);
            self.make(&solver, &request, number == self.count.get(), look)
                .unwrap_or_else(|error| Report::failure(look, Some(&request.id()), &error))
        };
        ordered::map(numbers, threads, work, Report::bytes, |report| console.print(report));
        Ok(())
    }

    fn make(
        &self,
        solver: &Solver,
        request: &GenerateRequest,
        is_last: bool,
        look: Look,
    ) -> Result<Report> {
        let (id, start) = (&request.id(), Instant::now());
        let made = solver.generate(request)?;
        let (time, text) = (start.elapsed(), made.puzzle().to_string());
        let (answer, grade) = (made.answer(), made.grade());

        let mut file = None;
        if let Some(folder) = &self.out_dir {
            let path = file_names::place(folder, format!("{id}.txt"))?;
            files::save(&path.with_extension("answer"), |out| Ok(write!(out, "{answer}")?))?;
            files::save(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
            file = Some(path.display().to_string());
        }
        if look.json {
            let report = Report::about(id, "unique", Exit::Done, &made).with_seconds(time);
            return Ok(file.iter().fold(report, |report, file| report.with_key("file", file)));
        }
        // Standard output holds puzzle text alone, so that it can be saved or piped.
        let picture = if self.answers { answer.picture() } else { String::new() };
        let place = file.as_ref().map(|file| format!(", written to {file}")).unwrap_or_default();
        let headline = look.headline(
            id,
            Exit::Done,
            "unique",
            &format!(", grade {grade}{place} ({})", duration(time)),
        );
        let gap = if is_last { "" } else { "\n" };
        let stdout = if file.is_some() { String::new() } else { text + gap };
        Ok(Report { stderr: picture + &headline, ..Report::text("unique", Exit::Done, stdout) })
    }
}
