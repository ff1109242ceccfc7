//! Where the page's puzzles come from: the catalogue, pasted text, and the generators.

use crate::board;
use itertools::Itertools;
use pencilsat_core::{ErrorKind, GenerateRequest, Puzzle, Reader, Solver, registry};
use pencilsat_engine::Result;
use pencilsat_engine::generate::Grade;
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::generator::parse_size;
use pencilsat_puzzle::library;
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// Each move redraws the whole board, which is slow past this size.
const MAX_CELLS: usize = 5_000;
const MAX_TRIES: u64 = 3;

/// The puzzles that the page offers.
pub struct Catalogue {
    /// The user's own. The page opens the first.
    inputs: Vec<NamedPuzzle>,
    examples: Vec<NamedPuzzle>,
}

pub struct NamedPuzzle {
    pub id: String,
    pub puzzle: Puzzle,
}

/// Text in any notation, and the reader's settings for it.
#[derive(Deserialize)]
pub struct PasteForm {
    text: String,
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
    size: String,
    difficulty: Option<String>,
    seed: u64,
}

/// Refuses a puzzle that is too large for the page.
pub fn playable(puzzle: Puzzle) -> Result<Puzzle> {
    match puzzle.0.shape() {
        shape if shape.area() > MAX_CELLS => Err(ErrorKind::Input.because(format!(
            "the board is {shape}, but the page takes at most {MAX_CELLS} cells"
        ))),
        _ => Ok(puzzle),
    }
}

impl Catalogue {
    pub fn new(inputs: Vec<NamedPuzzle>) -> Catalogue {
        // An example may not fit a user's genre that has taken the place of its own.
        let examples = library::EXAMPLES.files().filter_map(|file| {
            let puzzle: Puzzle = file.contents_utf8()?.parse().ok()?;
            board::kinds(&puzzle.0).ok()?;
            Some(NamedPuzzle { id: file.path().with_extension("").display().to_string(), puzzle })
        });
        Catalogue { inputs, examples: examples.collect() }
    }

    pub(crate) fn list(&self) -> Json {
        let genre = |name| {
            let genre = registry::find(name).ok().filter(|genre| genre.can_be_generated());
            let grades =
                genre.into_iter().flat_map(Grade::made_in).map(Grade::difficulty).collect_vec();
            json!({ "name": name, "usual_size": genre.map(|own| own.usual_size().to_string()), "difficulties": grades })
        };
        let named = |NamedPuzzle { id, puzzle }: &NamedPuzzle| json!({ "id": id, "genre": puzzle.genre(), "text": puzzle.to_string() });
        json!({
            "genres": Puzzle::genres().map(genre).collect_vec(),
            "inputs": self.inputs.iter().map(named).collect_vec(),
            "examples": self.examples.iter().map(named).collect_vec(),
        })
    }
}

pub fn read(form: PasteForm) -> Result<Puzzle> {
    let mut reader = Reader::new().across_first(form.across_first).plain_rules(form.plain_rules);
    if let Some(genre) = form.genre {
        reader = reader.genre(&genre)?;
    }
    if let Some(Shape { rows, cols }) = form.size.as_deref().map(size).transpose()? {
        reader = reader.size(rows, cols);
    }
    playable(reader.parse(&form.text)?)
}

pub fn generate(solver: &Solver, form: GenerateForm) -> Result<Puzzle> {
    let Shape { rows, cols } = size(&form.size)?;
    let mut request = GenerateRequest::new(&form.genre)?.size(rows, cols).seed(form.seed);
    if let Some(grade) = form.difficulty {
        request = request.difficulty(&grade)?;
    }
    // The search for a rare grade sometimes spends its budget, and the next of the series may come easily.
    let mut made = solver.generate(&request);
    for number in 2..=MAX_TRIES {
        made = made.or_else(|_| solver.generate(&request.clone().number(number)));
    }
    playable(made?.puzzle().clone())
}

fn size(text: &str) -> Result<Shape> {
    parse_size(text).map_err(|cause| ErrorKind::Input.because(format!("the size: {cause}")))
}
