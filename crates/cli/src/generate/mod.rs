mod series;

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use pencilsat_core::registry;
use pencilsat_core::source::{self, Contents, has_extension};
use pencilsat_core::{
    Answer, GenerateRequest, Generated, Puzzle, Reader, RuleFile, Solver, Status,
};
use pencilsat_engine::files::{self, Ledger};
use pencilsat_engine::generate::{Grade, Symmetry};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::generator::parse_size;

use crate::args::{Jobs, MemoryLimit, parse_seconds};
use crate::file_names::Stems;
use crate::fixed::{self, Fixed};
use crate::flags::with_flags;
use crate::input::{self, Item};
use crate::read_options::NotationOptions;
use crate::report::{Console, Exit, Look, Report, duration, quantity};
use crate::verdict::{Files, Shown};
use crate::{interrupt, ordered};
use pencilsat_puzzle::read::answer;

#[derive(Args)]
pub struct GenerateArgs {
    /// The kinds of puzzle, such as kakuro, sudoku+diagonal or FILE.rules. With --from, that of a draft that does not say
    #[arg(value_name = "GENRE", required_unless_present = "from", value_delimiter = ',')]
    genres: Vec<String>,
    /// The board, as it is written in puzzle text [default: a usual one for the genre]
    #[arg(long, value_name = "ROWSxCOLS", value_parser = parse_size)]
    size: Option<Shape>,
    /// The grade that `explain` is to give it; several are taken in turn [default: any that needs no trial]
    #[arg(long, value_name = "GRADE", value_delimiter = ',', ignore_case = true, value_parser = PossibleValuesParser::new(Grade::all().map(Grade::difficulty).chain(Grade::all().map(Grade::name))))]
    difficulty: Vec<String>,
    /// The symmetry of the clues' places
    #[arg(long, value_name = "KIND", num_args = 0..=1, default_missing_value = "half-turn", ignore_case = true, value_parser = PossibleValuesParser::new(Symmetry::ALL.map(|own| own.name)))]
    symmetric: Option<String>,
    /// A picture of the board, with # in just the cells that are to have clues
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,
    /// A part of the answer, as answer text with ? for the rest. Give its --size too
    #[arg(long, value_name = "FILE")]
    part: Option<PathBuf>,
    /// Mend this draft, by the fewest changes of clues that are found to leave one answer
    #[arg(long, value_name = "DRAFT", conflicts_with_all = ["count", "pattern", "part"])]
    from: Option<PathBuf>,
    /// The cells of the draft that must not change, such as r1c2,r4c1-r4c9; or clues, or blanks
    #[arg(long, value_name = "CELLS", value_delimiter = ',', value_parser = fixed::parse, requires = "from")]
    fixed: Vec<Fixed>,
    #[command(flatten)]
    notation: NotationOptions,
    /// Nonogram: take the clues from this picture, in which # is shaded, and say whether it is their only answer
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "size", "difficulty", "count", "seed", "symmetric", "pattern", "part"])]
    picture: Option<PathBuf>,
    /// The same seed gives the same puzzles [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many different puzzles to make of each genre [default: one for each difficulty]
    #[arg(long, value_name = "N")]
    count: Option<NonZeroU64>,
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
    memory: MemoryLimit,
    #[command(flatten)]
    jobs: Jobs,
    #[arg(skip)]
    ledger: Option<Ledger>,
}

/// A finished puzzle.
struct Made<'a> {
    id: &'a str,
    /// What its files are called.
    stem: &'a str,
    puzzle: &'a Puzzle,
    answer: &'a Answer,
    grade: &'a str,
    time: Duration,
}

fn plain_text(path: &Path) -> Result<String> {
    match source::contents(path, input::open(path))? {
        Contents::Text(text) => Ok(text),
        _ => Err(ErrorKind::Input.because("a picture is plain text or CSV")),
    }
}

impl GenerateArgs {
    pub fn run(mut self, console: &mut Console) -> Result<()> {
        let solver = self.memory.solver(self.timeout);
        if let Some(folder) = &self.out_dir {
            self.ledger = Some(Ledger::of(folder));
            interrupt::catch_signals()?;
        }
        let (look, threads) = (console.look, self.jobs.threads());
        let mut has_printed = false;
        let print = |mut report: Report| {
            // A blank line parts one puzzle's text from the next.
            if !look.json && !report.stdout.is_empty() && std::mem::replace(&mut has_printed, true)
            {
                report.stdout.insert(0, '\n');
            }
            console.print(report);
        };
        let or_failure = |id: &str, report: Result<Report>| {
            report.unwrap_or_else(|error| Report::failure(look, Some(id), &error))
        };
        if let Some(path) = &self.picture {
            let id = path.display().to_string();
            let mut print = print;
            print(or_failure(&id, self.read_off(&solver, path, &id, look)));
            return Ok(());
        }
        if let Some(path) = &self.from {
            let mut stems = Stems::default();
            let drafts = input::items(std::slice::from_ref(path), &self.reader()?)
                .map(move |item| (stems.next(&item), item));
            let work = |(stem, item): (String, Item)| {
                or_failure(&item.id, self.mend(&solver, &item, &stem, look))
            };
            ordered::map(
                drafts.take_while(|_| !interrupt::is_cancelled()),
                threads,
                work,
                Report::bytes,
                print,
            );
            return Ok(());
        }
        let mut print = print;
        let count = self.count.map_or(self.difficulty.len().max(1) as u64, NonZeroU64::get);
        let genres = self.genres.iter().unique_by(|genre| genre.to_ascii_lowercase());
        let all: Vec<_> = genres.map(|genre| self.graded(self.request(genre)?)).try_collect()?;
        for requests in all {
            series::make(&solver, &requests, count, threads, |id, made| {
                print(or_failure(
                    id,
                    made.and_then(|(generated, time)| self.announce(id, &generated, time, look)),
                ));
            });
        }
        Ok(())
    }

    fn request(&self, genre: &str) -> Result<GenerateRequest> {
        let mut request = match has_extension(Path::new(genre), &["rules"]) {
            true => GenerateRequest::for_rule_file(RuleFile::load(genre)?)?,
            false => GenerateRequest::new(genre)?,
        };
        let read = |path: &Path, take: &dyn Fn(&str) -> Result<GenerateRequest>| {
            plain_text(path)
                .and_then(|text| take(&text))
                .map_err(|error| error.within(path.display()))
        };
        if let Some(path) = &self.pattern {
            request = read(path, &|text| request.clone().pattern(text))?;
        }
        request =
            self.size.into_iter().fold(request, |request, size| request.size(size.rows, size.cols));
        if let Some(path) = &self.part {
            request = read(path, &|text| request.clone().part_of_answer(text))?;
        }
        Ok(request.seed(self.seed.unwrap_or(1)))
    }

    /// The request with the symmetry, once for each difficulty.
    fn graded(&self, request: GenerateRequest) -> Result<Vec<GenerateRequest>> {
        let request =
            self.symmetric.iter().try_fold(request, |request, name| request.symmetry(name))?;
        match &self.difficulty[..] {
            [] => Ok(vec![request]),
            grades => grades.iter().map(|grade| request.clone().difficulty(grade)).collect(),
        }
    }

    fn reader(&self) -> Result<Reader> {
        let reader = match &self.genres[..] {
            [] => Reader::new(),
            [file] if has_extension(Path::new(file), &["rules"]) => {
                Reader::new().rule_file(RuleFile::load(file)?)
            }
            [genre] => Reader::new().genre(genre)?,
            _ => return Err(ErrorKind::Input.because("--from takes at most one genre")),
        };
        Ok(self
            .size
            .into_iter()
            .fold(self.notation.apply(reader), |reader, size| reader.size(size.rows, size.cols)))
    }

    fn announce(
        &self,
        id: &str,
        generated: &Generated,
        time: Duration,
        look: Look,
    ) -> Result<Report> {
        let made = Made {
            id,
            stem: id,
            puzzle: generated.puzzle(),
            answer: generated.answer(),
            grade: generated.grade(),
            time,
        };
        self.report(&made, Report::about(id, "unique", Exit::Done, generated), "", look)
    }

    fn mend(&self, solver: &Solver, item: &Item, stem: &str, look: Look) -> Result<Report> {
        let (reading, start) = (item.read()?, Instant::now());
        // The changes and the grade share one time limit.
        let (draft, solver) = (reading.puzzle(), solver.clone().deadline(solver.start()));
        let [wanted] = &self.graded(GenerateRequest::of(draft.0.genre))?[..] else {
            return Err(ErrorKind::Input.because("--from takes one difficulty"));
        };
        let mending =
            solver.mend_as(draft, &fixed::cells(&self.fixed, draft), wanted, self.seed)?;
        let (grade, stem) = (solver.grade(mending.puzzle())?, &format!("{stem}-mended"));
        let made = Made {
            id: &item.id,
            stem,
            puzzle: mending.puzzle(),
            answer: mending.answer(),
            grade,
            time: start.elapsed(),
        };
        let record = Report::about(&item.id, "unique", Exit::Done, &mending);
        let record = record
            .with_key("genre", &draft.genre())
            .with_key("status", &"unique")
            .with_key("grade", &grade);
        let changes =
            format!(" after {}", quantity(mending.cells().len() as u64, "change", "changes"));
        let mut report = self.report(&made, record, &changes, look)?;
        if !look.json {
            report.stderr.extend(mending.to_string().lines().flat_map(|line| ["  ", line, "\n"]));
        }
        Ok(report)
    }

    fn read_off(&self, solver: &Solver, path: &Path, id: &str, look: Look) -> Result<Report> {
        let (start, solver) = (Instant::now(), solver.clone().deadline(solver.start()));
        let genre = registry::find(&self.genres[0].to_ascii_lowercase())?;
        let of_picture = genre.of_picture.filter(|_| self.genres.len() == 1);
        let of_picture =
            of_picture.ok_or_else(|| ErrorKind::Input.because("--picture is only for nonogram"))?;
        let puzzle = Puzzle(pencilsat_puzzle::Puzzle::new(
            genre,
            of_picture(&answer::picture(&plain_text(path)?)?),
        ));
        let solution = with_flags(solver.solve(&puzzle)?);
        if let (Status::Unique, Some(answer)) = (solution.status(), solution.answer()) {
            let (grade, stem) = (
                solver.grade(&puzzle)?,
                format!("{}-{}", path.file_stem().unwrap_or_default().display(), genre.name),
            );
            let record = Report::about(id, "unique", Exit::Done, &solution)
                .with_key("puzzle", &puzzle.to_string())
                .with_key("grade", &grade);
            return self.report(
                &Made { id, stem: &stem, puzzle: &puzzle, answer, grade, time: start.elapsed() },
                record,
                "",
                look,
            );
        }
        let shown =
            Shown { id, solution: &solution, time: start.elapsed(), files: Files::default() };
        let mut report = match solver.why(&solution)? {
            Some(diagnosis) => shown.report_with(
                &with_flags(diagnosis),
                Some(solver.mend(&puzzle, &[])),
                look,
                true,
                false,
            ),
            None => shown.report(look, true, false),
        };
        if solution.status() == Status::Multiple && report.exit == Exit::Done {
            report.exit = Exit::Negative;
        }
        if look.json {
            return Ok(report.with_key("puzzle", &puzzle.to_string()));
        }
        report.stderr.insert_str(0, &std::mem::replace(&mut report.stdout, puzzle.to_string()));
        Ok(report)
    }

    /// `record` is the report for JSON, and `remark` follows the verdict.
    fn report(&self, made: &Made, record: Report, remark: &str, look: Look) -> Result<Report> {
        let Made { id, stem, puzzle, answer, grade, time } = *made;
        let (text, mut file) = (puzzle.to_string(), None);
        if let Some(ledger) = &self.ledger {
            let path = ledger.place(&format!("{stem}.txt"))?;
            ledger.commit(vec![
                files::stage(&path.with_extension("answer"), |out| Ok(write!(out, "{answer}")?))?,
                files::stage(&path, |out| Ok(out.write_all(text.as_bytes())?))?,
            ])?;
            file = Some(path.display().to_string());
        }
        if look.json {
            return Ok(file
                .iter()
                .fold(record.with_seconds(time), |report, file| report.with_key("file", file)));
        }
        // Standard output holds puzzle text alone, so that it can be saved or piped.
        let picture = if self.answers { answer.picture() } else { String::new() };
        let difficulty = Grade::named(grade)
            .map(|grade| format!(" ({})", grade.difficulty()))
            .unwrap_or_default();
        let place = file.as_ref().map(|file| format!(", written to {file}")).unwrap_or_default();
        let headline = look.headline(
            id,
            Exit::Done,
            "unique",
            &format!("{remark}, grade {grade}{difficulty}{place} ({})", duration(time)),
        );
        let stdout = if file.is_some() { String::new() } else { text };
        Ok(Report { stderr: picture + &headline, ..Report::text("unique", Exit::Done, stdout) })
    }
}
