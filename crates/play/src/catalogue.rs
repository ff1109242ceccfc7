//! Where the page's puzzles come from: the catalogue, pasted text, and the generators.

use itertools::Itertools;
use pencilsat_core::{ErrorKind, GenerateRequest, Puzzle, Reader, RuleFile, Solver, registry};
use pencilsat_engine::Result;
use pencilsat_engine::generate::Grade;
use pencilsat_puzzle::generator::parse_size;
use pencilsat_puzzle::library;
use pencilsat_puzzle::{Genre, Shape};
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// Each move redraws the whole board, which is slow past this size.
const MAX_CELLS: usize = 5_000;
const MAX_TRIES: u64 = 3;

/// The puzzles that the page offers.
pub struct Catalogue {
    /// The user's own. The page opens the first.
    inputs: Vec<NamedPuzzle>,
}

pub struct NamedPuzzle {
    pub id: String,
    pub puzzle: Puzzle,
}

/// How a request says which puzzle it is about.
#[derive(Deserialize)]
pub struct Named {
    pub puzzle: String,
    /// The text of the user's own rule file.
    pub source: Option<String>,
}

impl Named {
    pub fn read(&self, solver: &Solver) -> Result<Puzzle> {
        playable(reader(self.source.as_deref(), solver)?.parse(&self.puzzle)?)
    }
}

/// Text in any notation, and the reader's settings for it.
#[derive(Deserialize)]
pub struct PasteForm {
    text: String,
    source: Option<String>,
    genre: Option<String>,
    size: Option<String>,
    #[serde(default)]
    across_first: bool,
    #[serde(default)]
    plain_rules: bool,
}

#[derive(Deserialize)]
pub struct GenerateForm {
    genre: String,
    /// A rule file to take its place.
    source: Option<String>,
    size: String,
    difficulty: Option<String>,
    seed: u64,
}

/// Refuses a puzzle that is too large for the page.
pub fn playable(puzzle: Puzzle) -> Result<Puzzle> {
    within_limit(puzzle.0.shape()).map(|_| puzzle)
}

fn within_limit(shape: Shape) -> Result<Shape> {
    if shape.rows.saturating_mul(shape.cols) > MAX_CELLS {
        return Err(ErrorKind::Input.because(format!(
            "the board is {shape}, but the page takes at most {MAX_CELLS} cells"
        )));
    }
    Ok(shape)
}

impl Catalogue {
    pub const fn new(inputs: Vec<NamedPuzzle>) -> Catalogue {
        Catalogue { inputs }
    }

    pub(crate) fn list(&self) -> Json {
        let genre = |genre: &&'static Genre| {
            let made = Some(*genre).filter(|genre| genre.can_be_generated());
            let grades =
                made.into_iter().flat_map(Grade::made_in).map(Grade::difficulty).collect_vec();
            json!({
                "name": genre.name, "names": genre.notation.names, "rules": genre.summary(), "has_file": genre.source.is_some(),
                "usual_size": made.map(|own| own.usual_size().to_string()), "difficulties": grades,
            })
        };
        let named = |id: &str, puzzle: &Puzzle| json!({ "id": id, "genre": puzzle.genre(), "text": puzzle.to_string() });
        // An example may not fit a user's genre that has taken the place of its own.
        let examples = library::EXAMPLES.files().filter_map(|file| {
            Some(named(file.path().file_stem()?.to_str()?, &file.contents_utf8()?.parse().ok()?))
        });
        let variants = library::VARIANTS.iter().filter_map(|own| {
            let mut example = named(own.name(), &own.example?.parse().ok()?);
            example["rules"] = json!(own.summary());
            Some(example)
        });
        json!({
            "genres": registry::genres().iter().map(genre).collect_vec(),
            "inputs": self.inputs.iter().map(|own| named(&own.id, &own.puzzle)).collect_vec(),
            "examples": examples.collect_vec(), "variants": variants.collect_vec(),
        })
    }
}

fn reader(source: Option<&str>, solver: &Solver) -> Result<Reader> {
    let file = source.map(str::parse::<RuleFile>).transpose()?;
    Ok(file.into_iter().fold(Reader::new().deadline(solver.start()), Reader::rule_file))
}

pub fn read(solver: &Solver, form: &PasteForm) -> Result<Puzzle> {
    let mut reader = reader(form.source.as_deref(), solver)?
        .across_first(form.across_first)
        .plain_rules(form.plain_rules);
    if let Some(genre) = &form.genre {
        reader = reader.genre(genre)?;
    }
    if let Some(Shape { rows, cols }) = form.size.as_deref().map(size).transpose()? {
        reader = reader.size(rows, cols);
    }
    playable(reader.parse(&form.text)?)
}

pub fn generate(solver: &Solver, form: &GenerateForm) -> Result<Puzzle> {
    let Shape { rows, cols } = size(&form.size)?;
    let request = match &form.source {
        Some(source) => GenerateRequest::for_rule_file(source.parse()?)?,
        None => GenerateRequest::new(&form.genre)?,
    };
    let mut request = request.size(rows, cols).seed(form.seed);
    if let Some(grade) = &form.difficulty {
        request = request.difficulty(grade)?;
    }
    // The search for a rare grade sometimes spends its budget, and the next of the series may come easily.
    let mut made = solver.generate(&request);
    for number in 2..=MAX_TRIES {
        if made.as_ref().is_err_and(|error| error.setting() != Some("size")) {
            made = solver.generate(&request.clone().number(number));
        }
    }
    playable(made?.puzzle().clone())
}

pub fn size(text: &str) -> Result<Shape> {
    within_limit(
        parse_size(text).map_err(|cause| ErrorKind::Input.because(format!("the size: {cause}")))?,
    )
}
