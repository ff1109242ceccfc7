//! Where the page's puzzles come from: the shelf, pasted text, and the generators.

use itertools::Itertools;
use pencilsat_engine::generate::{self, Grade, Request};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::generator::{Generator, parse_size};
use pencilsat_puzzle::read::{self, Options};
use pencilsat_puzzle::{Genre, Puzzle, Shape};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::workers::Terms;

/// Each move redraws the whole board, which past this size is no longer prompt.
const MOST_CELLS: usize = 5_000;

/// What the page offers.
pub struct Shelf {
    pub genres: &'static [&'static Genre],
    pub generators: &'static [&'static Generator],
    /// The user's own puzzles. The page opens the first.
    pub inputs: Vec<Shelved>,
    pub examples: Vec<Shelved>,
}

pub struct Shelved {
    pub id: String,
    pub puzzle: Puzzle,
}

/// Text in any notation, with what the command line's options would say of it.
#[derive(Deserialize)]
pub(crate) struct Pasted {
    text: String,
    genre: Option<String>,
    size: Option<String>,
    #[serde(default)]
    across_first: bool,
}

#[derive(Deserialize)]
pub(crate) struct Wish {
    genre: String,
    size: String,
    difficulty: Option<String>,
    seed: u64,
}

/// Refuses a puzzle that is too large for the page.
pub fn playable(puzzle: Puzzle) -> Result<Puzzle> {
    match puzzle.rules.shape() {
        shape if shape.area() > MOST_CELLS => Err(ErrorKind::Input.because(format!(
            "the board is {shape}, but the page takes at most {MOST_CELLS} cells"
        ))),
        _ => Ok(puzzle),
    }
}

impl Shelf {
    pub(crate) fn list(&self) -> Json {
        let genre = |genre: &&Genre| {
            let size = self.generator(genre.name).ok().map(|made| made.usual_size.to_string());
            json!({ "name": genre.name, "usual_size": size })
        };
        let shelved = |Shelved { id, puzzle }: &Shelved| json!({ "id": id, "genre": puzzle.genre.name, "text": puzzle.text() });
        json!({
            "genres": self.genres.iter().map(genre).collect_vec(),
            "grades": Grade::all().map(Grade::name).collect_vec(),
            "inputs": self.inputs.iter().map(shelved).collect_vec(),
            "examples": self.examples.iter().map(shelved).collect_vec(),
        })
    }

    /// Reads the standard text that the page was given.
    pub(crate) fn parse(&self, text: &str) -> Result<Puzzle> {
        playable(Puzzle::parse(text, self.genres, None)?)
    }

    pub(crate) fn read(&self, pasted: &Pasted) -> Result<Puzzle> {
        let genre = |name: &str| {
            let found = self.genres.iter().copied().find(|genre| genre.name == name);
            found.ok_or_else(|| ErrorKind::Input.because(format!("there is no genre {name:?}")))
        };
        let options = Options {
            genre: pasted.genre.as_deref().map(genre).transpose()?,
            size: pasted.size.as_deref().map(size).transpose()?,
            across_first: pasted.across_first,
            ..Options::default()
        };
        playable(read::puzzle(&pasted.text, self.genres, &options)?.puzzle)
    }

    /// The first puzzle that `pencilsat generate` gives for the same wish.
    pub(crate) fn generate(&self, wish: &Wish, terms: &Terms) -> Result<Puzzle> {
        let grade = |name: &str| {
            let found = Grade::all().find(|grade| grade.name() == name);
            found.ok_or_else(|| ErrorKind::Input.because(format!("there is no grade {name:?}")))
        };
        let request = Request {
            generator: self.generator(&wish.genre)?,
            size: size(&wish.size)?,
            grade: wish.difficulty.as_deref().map(grade).transpose()?,
        };
        let random = &mut generate::random(wish.seed, 1);
        playable(generate::generate(request, random, &terms.deadline)?.puzzle)
    }

    fn generator(&self, genre: &str) -> Result<&'static Generator> {
        let found = self.generators.iter().copied().find(|made| made.genre.name == genre);
        found.ok_or_else(|| ErrorKind::Input.because(format!("there is no generator for {genre}")))
    }
}

fn size(text: &str) -> Result<Shape> {
    parse_size(text.trim()).map_err(|cause| ErrorKind::Input.because(format!("the size: {cause}")))
}
