use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use pencilsat_engine::generate::{self, Generated, Grade, Request};
use pencilsat_engine::{Result, files};
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::generator::parse_size;
use serde_json::json;

use super::args::{Jobs, parse_seconds};
use super::report::{Console, Exit, Look, Report, duration, seconds};
use super::{file_names, interrupt, ordered};
use crate::registry::{self, GENERATORS};
use crate::{Answer, Deadline, Puzzle};

#[derive(Args)]
pub struct Generate {
    /// The kind of puzzle
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(GENERATORS.iter().map(|generator| generator.genre.name)))]
    genre: String,
    /// The board, as it is written in puzzle text [default: a usual one for the genre]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<Shape>,
    /// The grade that `explain` is to give it [default: any but guessing]
    #[arg(long, value_name = "GRADE", value_parser = grade_parser())]
    difficulty: Option<Grade>,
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

fn grade_parser() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new(Grade::all().map(Grade::name))
        .try_map(|name| Grade::all().find(|grade| grade.name() == name).ok_or("no such grade"))
}

impl Generate {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let generator = registry::generator(&self.genre)?;
        let request = Request {
            generator,
            size: self.size.unwrap_or(generator.usual_size),
            grade: self.difficulty,
        };
        if self.out_dir.is_some() {
            interrupt::catch_signals()?;
        }
        let (look, threads) = (console.look, self.jobs.threads());
        let numbers = (1..=self.count.get()).take_while(|_| !interrupt::is_cancelled());
        let work = |number| {
            let Request { size: Shape { rows, cols }, grade, .. } = request;
            let grade = grade.map(|grade| format!("-{grade}")).unwrap_or_default();
            let id =
                format!("{}-{rows}x{cols}{grade}-{}-{number}", generator.genre.name, self.seed);
            self.make(request, number, &id, look)
                .unwrap_or_else(|error| Report::failure(look, Some(&id), &error))
        };
        ordered::map(numbers, threads, work, Report::bytes, |report| console.print(report));
        Ok(())
    }

    fn make(&self, request: Request, number: u64, id: &str, look: Look) -> Result<Report> {
        let (start, deadline) = (
            Instant::now(),
            self.timeout.into_iter().fold(interrupt::deadline(), Deadline::within),
        );
        let Generated { puzzle, answer, grade } =
            generate::generate(request, &mut generate::random(self.seed, number), &deadline)?;
        let (time, text) = (start.elapsed(), puzzle.text());
        let answer = Answer { puzzle: Puzzle(puzzle), values: answer };

        let mut file = None;
        if let Some(folder) = &self.out_dir {
            let path = file_names::place(folder, format!("{id}.txt"))?;
            files::save(&path.with_extension("answer"), |out| Ok(write!(out, "{answer}")?))?;
            files::save(&path, |out| Ok(out.write_all(text.as_bytes())?))?;
            file = Some(path.display().to_string());
        }
        if look.json {
            let mut record = json!({
                "id": id, "genre": answer.puzzle.genre(), "status": "unique", "puzzle": text,
                "answer": answer.rows(), "grade": grade.name(), "seconds": seconds(time),
            });
            if let Some(file) = file {
                record["file"] = file.into();
            }
            return Ok(Report::json("unique", Exit::Done, &record));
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
        let gap = if number < self.count.get() { "\n" } else { "" };
        let stdout = if file.is_some() { String::new() } else { text + gap };
        Ok(Report { stderr: picture + &headline, ..Report::text("unique", Exit::Done, stdout) })
    }
}
