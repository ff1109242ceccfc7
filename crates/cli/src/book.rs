//! `render --book`: many puzzles in one PDF.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::{Args, ValueEnum};
use itertools::Itertools;
use pencilsat_book::{Book, Chapter, Entry, Paper, Typeface};
use pencilsat_core::source::{Origin, has_extension, unreadable};
use pencilsat_core::{Answer, GenerateRequest, Puzzle, Solver, Status};
use pencilsat_engine::generate::Grade;
use pencilsat_engine::{ErrorKind, Result, files};
use pencilsat_puzzle::figure::Figure;
use pencilsat_puzzle::{Clue, Tile, library};
use serde_json::json;

use crate::args::Inputs;
use crate::batch::{self, Job};
use crate::flags::with_flags;
use crate::input::Item;
use crate::report::{Console, Exit, Look, Report, printable, quantity};
use crate::{interrupt, verdict};

/// One that a setter is unlikely to have used for the booklet's own puzzles.
const EXAMPLE_SEED: u64 = u64::MAX;

#[derive(Args)]
#[command(next_help_heading = "Booklet")]
pub struct BookOptions {
    /// Make one booklet of all the puzzles, with the rules, and the answers at the back
    #[arg(long, value_name = "FILE.pdf", conflicts_with_all = ["solved", "answer", "output", "out_dir"], value_parser = parse_pdf_path)]
    pub book: Option<PathBuf>,
    /// The title, on the first page and at the foot of the others
    #[arg(long, value_name = "TEXT", default_value = "Puzzles", requires = "book")]
    title: String,
    /// The size of its pages
    #[arg(long, value_name = "SIZE", ignore_case = true, default_value = "a4", requires = "book")]
    paper: PaperSize,
    /// How many puzzles stand side by side [default: 2, or 1 for a wide board]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4), requires = "book")]
    columns: Option<u8>,
    /// Leave out the answers
    #[arg(long, requires = "book")]
    no_answers: bool,
    /// Leave out the solved example of each genre
    #[arg(long, requires = "book")]
    no_examples: bool,
    /// The author of each puzzle that has no "author" in its collection
    #[arg(long, value_name = "NAME", requires = "book")]
    author: Option<String>,
    /// Give points by its difficulty and size to each puzzle that has no "points" in its collection
    #[arg(long, requires = "book")]
    points: bool,
    /// Leave out the small name beside each puzzle
    #[arg(long, requires = "book")]
    no_names: bool,
    /// A TrueType or OpenType font for the title and the names
    #[arg(long, value_name = "FILE", requires = "book")]
    font: Option<PathBuf>,
}

#[derive(Clone)]
struct Caption {
    /// Among the inputs.
    place: usize,
    /// With the author.
    name: String,
    points: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperSize {
    A4,
    Letter,
}

fn parse_pdf_path(text: &str) -> std::result::Result<PathBuf, &'static str> {
    has_extension(Path::new(text), &["pdf"]).then(|| text.into()).ok_or("the file must end in .pdf")
}

impl BookOptions {
    pub fn write(
        &self,
        path: &Path,
        inputs: &Inputs,
        solver: &Solver,
        console: &mut Console,
    ) -> Result<()> {
        let (typeface, look, entries) = (self.typeface()?, console.look, Mutex::new(Vec::new()));
        interrupt::catch_signals()?;
        let items = inputs.items().enumerate().map(|(place, item)| {
            let author = item
                .author
                .as_ref()
                .or(self.author.as_ref())
                .map(|own| format!("by {}", one_line(own)));
            let name = (!self.no_names).then(|| name(&item)).filter(|own| !own.is_empty());
            let caption = Caption {
                place,
                name: name.into_iter().chain(author).join(", "),
                points: item.points.as_deref().map(one_line),
            };
            (item, caption)
        });
        batch::run_with(inputs, items, console, |job| {
            let (report, entry) = self.entry(&job, solver, look)?;
            let entry = entry.map(|entry| (job.extra.place, job.puzzle.clone(), entry));
            entries.lock().unwrap_or_else(PoisonError::into_inner).extend(entry);
            Ok(report)
        });
        let entries = entries.into_inner().unwrap_or_else(PoisonError::into_inner);
        if entries.is_empty() || interrupt::is_cancelled() {
            let stderr = format!(
                "{} is not written, as it would have no puzzle\n",
                printable(&path.display().to_string())
            );
            console.print(Report { stderr, ..Report::text("", Exit::Done, String::new()) });
            return Ok(());
        }

        let (title, puzzles) = (one_line(&self.title), entries.len());
        let own_text = entries.iter().map(|(.., entry)| &entry.name).chain([&title]).join("");
        let mut stderr = match typeface.lacking(&own_text) {
            lacking if lacking.is_empty() => lacking,
            lacking => {
                format!("warning: the font has no {lacking}; name one that does with --font\n")
            }
        };
        let columns = self.columns.map(usize::from);
        let chapters =
            chapters(
                entries,
                |puzzle| if self.no_examples { None } else { example(puzzle, solver) },
            );
        let book = Book {
            title,
            paper: self.paper(),
            columns,
            typeface,
            has_answers: !self.no_answers,
            chapters,
        };
        let (bytes, pages) = book
            .pdf()
            .map_err(|cause| ErrorKind::Input.because(format!("no PDF could be made: {cause}")))?;
        files::save(path, |out| Ok(out.write_all(&bytes)?))?;
        if !look.json {
            let size = format!(
                ", {} on {}",
                quantity(puzzles as u64, "puzzle", "puzzles"),
                quantity(pages as u64, "page", "pages")
            );
            stderr += &look.headline(&path.display().to_string(), Exit::Done, "written", &size);
        }
        console.print(Report { stderr, ..Report::text("", Exit::Done, String::new()) });
        Ok(())
    }

    fn paper(&self) -> Paper {
        match self.paper {
            PaperSize::A4 => Paper::A4,
            PaperSize::Letter => Paper::LETTER,
        }
    }

    fn typeface(&self) -> Result<Typeface> {
        let Some(path) = &self.font else { return Ok(Typeface::regular()) };
        let data = std::fs::read(path).map_err(unreadable);
        let refusal = || ErrorKind::Input.because("this is no TrueType or OpenType font");
        data.and_then(|data| Typeface::new(data).ok_or_else(refusal))
            .map_err(|error| error.within(path.display()))
    }

    /// A puzzle with no answer, or with none that is known, is left out.
    fn entry(
        &self,
        job: &Job<Caption>,
        solver: &Solver,
        look: Look,
    ) -> Result<(Report, Option<Entry>)> {
        let (solver, puzzle) = (job.solver(solver), Figure::new(&job.puzzle.0.scene([])));
        if !self.paper().holds(&puzzle) {
            let cause =
                format!("a board of {} is too large to be read on one page", job.puzzle.0.shape());
            return Err(ErrorKind::Input.because(cause));
        }
        // The answer and the grade share one time limit.
        let solver = solver.as_ref().clone().deadline(solver.start());
        let solution = with_flags(solver.solve(job.puzzle)?);
        if let Some(reason) = solution.gave_up() {
            return Err(reason.clone());
        }
        let (status, exit) = (solution.status(), verdict::exit(&solution));
        let (grade, difficulty) =
            (status == Status::Unique).then(|| solver.rate(job.puzzle)).transpose()?.unzip();
        let earned =
            difficulty.filter(|_| self.points).map(|own| points(own, job.puzzle).to_string());
        let points = job.extra.points.clone().or(earned);
        let entry = solution.answer().map(|answer| Entry {
            name: job.extra.name.clone(),
            difficulty: grade
                .and_then(Grade::named)
                .map_or("Several answers".into(), |grade| capitalised(grade.difficulty()))
                + &points
                    .as_ref()
                    .map(|own| {
                        format!(", {own:.12} {}", if own == "1" { "point" } else { "points" })
                    })
                    .unwrap_or_default(),
            puzzle,
            answer: answer_figure(job.puzzle, answer),
        });
        if look.json {
            let file = self
                .book
                .iter()
                .filter(|_| entry.is_some())
                .map(|path| path.display().to_string())
                .next();
            let record = json!({ "id": job.id, "genre": job.puzzle.genre(), "status": status, "grade": grade, "file": file });
            return Ok((Report::json(status.name(), exit, &record), entry));
        }
        let stderr = match status {
            Status::Unsat => look.headline(job.id, exit, "unsat", ", so it is left out"),
            Status::Multiple => format!(
                "warning: {}: it has several answers, and the booklet shows one\n",
                printable(job.id)
            ),
            _ => String::new(),
        };
        Ok((Report { stderr, ..Report::text(status.name(), exit, String::new()) }, entry))
    }
}

fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().join(" "))
}

/// A fifth of the cells times the difficulty, in steps of five.
fn points(difficulty: f64, puzzle: &Puzzle) -> u64 {
    5 * (difficulty * puzzle.0.shape().area() as f64 / 25.0).round().max(1.0) as u64
}

/// A small puzzle of the same rules, and its answer. It is the shipped one, or else one that is made from the rule file.
fn example(of: &pencilsat_puzzle::Puzzle, solver: &Solver) -> Option<[Figure; 2]> {
    let shipped = library::EXAMPLES.get_file(format!("{}.txt", of.genre.name));
    let shipped = shipped.and_then(|file| file.contents_utf8()?.parse::<Puzzle>().ok());
    let made = || {
        let request = GenerateRequest::of(of.genre).seed(EXAMPLE_SEED);
        Some(solver.generate(&request).ok()?.puzzle().clone())
    };
    let puzzle = shipped
        .filter(|own| std::ptr::eq(own.0.genre, of.genre) && own.0.board() != of.board())
        .or_else(made)?;
    let answer = answer_figure(&puzzle, solver.solve(&puzzle).ok()?.answer()?);
    Some([Figure::new(&puzzle.0.scene([])), answer])
}

/// Answers are printed small, where cages would hide the digits.
fn answer_figure(puzzle: &Puzzle, answer: &Answer) -> Figure {
    let mut scene = puzzle.0.scene(answer.values.iter().copied().map(Some));
    scene.tiles = scene.tiles.map(|tile| Tile {
        caged: false,
        note: tile.note.clone().filter(|_| !tile.caged),
        ..tile.clone()
    });
    Figure::new(&scene)
}

/// A file's folder and a URL mean nothing to a reader.
fn name(item: &Item) -> String {
    let path = Path::new(&item.id);
    let name = match item.origin {
        Origin::Url => None,
        Origin::File => path.file_stem().filter(|_| item.id != "-"),
        Origin::Line(_) => path.file_name(),
        Origin::Member => Some(path.as_os_str()),
    };
    printable(&name.unwrap_or_default().to_string_lossy())
}

/// Genres come in the order of their first puzzles.
fn chapters(
    mut entries: Vec<(usize, Puzzle, Entry)>,
    example: impl Fn(&pencilsat_puzzle::Puzzle) -> Option<[Figure; 2]>,
) -> Vec<Chapter> {
    const UNKNOWN: &str = " A ? is a clue that could be any.";
    entries.sort_by_key(|&(place, ..)| place);
    let mut chapters: Vec<Chapter> = Vec::new();
    for (_, Puzzle(puzzle), entry) in entries {
        let names = [&puzzle.genre.name].into_iter().chain(puzzle.genre.notation.variants);
        let heading = names.map(|name| name.split('-').map(capitalised).join(" ")).join(" + ");
        let place =
            chapters.iter().position(|chapter| chapter.heading == heading).unwrap_or_else(|| {
                chapters.push(Chapter {
                    heading,
                    rules: puzzle.genre.summary(),
                    example: example(&puzzle),
                    entries: Vec::new(),
                });
                chapters.len() - 1
            });
        let Chapter { rules, entries, .. } = &mut chapters[place];
        if puzzle.board().cells.values().contains(&Clue::Unknown) && !rules.ends_with(UNKNOWN) {
            *rules += UNKNOWN;
        }
        entries.push(entry);
    }
    chapters
}

fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}
