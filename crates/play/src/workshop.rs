//! The view in which rules are written: a shipped file to start from, and a board under the user's own.

use pencilsat_core::{Puzzle, RuleFile, Solver, registry};
use pencilsat_engine::generate::{self, Request, Spots};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::{Board, Genre};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::catalogue::{self, Named, playable};
use crate::placing::{self, Click};

#[derive(Deserialize)]
pub struct Draft {
    source: String,
    puzzle: String,
    /// Asks for a blank board.
    size: Option<String>,
    click: Option<Click>,
}

/// A shipped genre's rule file.
pub fn source(genre: &str) -> Result<Json> {
    let source = registry::find(genre)?.source;
    Ok(json!(
        source.ok_or_else(|| ErrorKind::Input.because(format!("{genre} has no rule file")))?.text
    ))
}

pub fn draft(solver: &Solver, Draft { source, puzzle, size, click }: Draft) -> Result<Puzzle> {
    let RuleFile(genre) = source.parse()?;
    if let Some(size) = size {
        return blank(genre, &size);
    }
    // The puzzle follows a change of the genre's name.
    let rest = puzzle.trim_start().trim_start_matches(|c: char| !c.is_whitespace());
    let is_named = puzzle.trim_start().starts_with(char::is_alphabetic) && !puzzle.contains("://");
    let puzzle =
        if is_named && !genre.is_variant() { format!("{}{rest}", genre.name) } else { puzzle };
    let puzzle = Named { puzzle, source: Some(source) }.read(solver)?;
    match click {
        Some(click) => reread(puzzle.0.genre, placing::placed(&puzzle.0, &click)?),
        None => Ok(puzzle),
    }
}

fn reread(genre: &'static Genre, board: Board) -> Result<Puzzle> {
    Ok(Puzzle(pencilsat_puzzle::Puzzle::reread(genre, genre, board)?))
}

/// If the file refuses one with no clue and one room, it is any that a generator would start from.
fn blank(genre: &'static Genre, size: &str) -> Result<Puzzle> {
    let size = catalogue::size(size)?;
    let file = genre.rule_file.ok_or_else(|| {
        ErrorKind::Input.because("a variant has no board of its own: write one as text")
    })?;
    let spots = Spots::new(genre, file, size, file.declared.style.parameter.map(u128::from));
    let any = |error| {
        generate::any_board(&Request { size, ..Request::new(genre) }).map(Puzzle).or(Err(error))
    };
    playable(
        reread(genre, placing::blank(&spots, size, file.declared.regions.is_some()))
            .or_else(any)?,
    )
}
