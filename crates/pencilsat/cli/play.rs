use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use include_dir::{Dir, File, include_dir};
use pencilsat_engine::{DEFAULT_MAX_CLAUSES, Error, ErrorKind, Result};
use pencilsat_play::{Limits, Server, Shelf, Shelved, playable};
use serde_json::json;

use super::args::{Reading, parse_seconds};
use super::input;
use super::report::{Console, Exit, Report};
use crate::Puzzle;
use crate::registry::{GENERATORS, GENRES};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/puzzles");

/// The page holds them all in one list.
const MOST_INPUTS: usize = 5_000;

#[derive(Args)]
pub struct Play {
    /// Puzzles to offer beside the examples: files, folders, puzz.link URLs or collections
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any that is free. A browser keeps progress for each port
    #[arg(long, value_name = "N", default_value_t = 8457)]
    port: u16,
    /// Give up on a request after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,
    /// Refuse a formula with more clauses than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CLAUSES)]
    max_clauses: u64,
    #[command(flatten)]
    reading: Reading,
}

impl Play {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (reader, look, mut inputs, mut failures) =
            (self.reading.reader(), console.look, Vec::new(), Vec::new());
        for (count, item) in input::items(&self.paths, &reader).enumerate() {
            if count == MOST_INPUTS {
                return Err(ErrorKind::Input
                    .because(format!("the page takes at most {MOST_INPUTS} puzzles")));
            }
            match item.read().and_then(|reading| playable(reading.puzzle)) {
                Ok(puzzle) => inputs.push(Shelved { id: item.id, puzzle }),
                Err(error) => failures.push(Report::failure(look, Some(&item.id), &error)),
            }
        }
        if inputs.is_empty() && !failures.is_empty() {
            failures.into_iter().for_each(|failure| console.print(failure));
            return Ok(());
        }
        let examples = EXAMPLES.files().map(example).collect::<Result<_>>()?;
        let server = Server::bind(self.port).map_err(|error| {
            Error::from(error)
                .within(format_args!("cannot use port {}, so try --port 0", self.port))
        })?;
        console.print(match look.json {
            true => Report::json("", Exit::Done, &json!({ "url": server.url() })),
            false => Report::text("", Exit::Done, server.url() + "\n"),
        });
        failures.into_iter().for_each(|failure| console.print(failure));
        if !look.json {
            console.carries_data = true;
            console.summarise("Open that address in a browser. Ctrl-C stops the server.\n".into());
        }
        let shelf = Shelf { genres: GENRES, generators: GENERATORS, inputs, examples };
        Ok(server.run(shelf, Limits { time: self.timeout, max_clauses: self.max_clauses })?)
    }
}

fn example(file: &File) -> Result<Shelved> {
    let puzzle: Puzzle = String::from_utf8_lossy(file.contents()).parse()?;
    Ok(Shelved { id: file.path().with_extension("").display().to_string(), puzzle: puzzle.0 })
}
