use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use pencilsat_core::{Reading, registry};
use pencilsat_engine::{DEFAULT_MAX_CLAUSES, Error, ErrorKind, Result};
use pencilsat_play::{Catalogue, JobLimits, NamedPuzzle, Server, playable};
use serde_json::json;

use crate::args::parse_seconds;
use crate::input;
use crate::read_options::ReadOptions;
use crate::report::{Console, Exit, Report};

/// The page holds them all in one list.
const MAX_INPUTS: usize = 5_000;

#[derive(Args)]
pub struct PlayArgs {
    /// Puzzles to offer beside the examples: files, folders, puzz.link URLs or collections
    #[arg(value_name = "INPUT")]
    paths: Vec<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any that is free. A browser keeps progress for each port
    #[arg(long, value_name = "N", default_value_t = 8457)]
    port: u16,
    /// Give up on a request after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,
    /// Refuse a formula with more clauses than this
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_CLAUSES)]
    max_clauses: u64,
    #[command(flatten)]
    reading: ReadOptions,
}

impl PlayArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let (reader, look, mut inputs, mut failures) =
            (self.reading.reader(), console.look, Vec::new(), Vec::new());
        for (count, item) in input::items(&self.paths, &reader).enumerate() {
            if count == MAX_INPUTS {
                return Err(ErrorKind::Input
                    .because(format!("the page takes at most {MAX_INPUTS} puzzles")));
            }
            let offer = |reading: Reading| {
                // The page sends each puzzle back as text, which names its genre.
                reading
                    .puzzle()
                    .rule_file()
                    .iter()
                    .try_for_each(|file| registry::register(file.0))?;
                playable(reading.puzzle().clone())
            };
            match item.read().and_then(offer) {
                Ok(puzzle) => inputs.push(NamedPuzzle { id: item.id, puzzle }),
                Err(error) => failures.push(Report::failure(look, Some(&item.id), &error)),
            }
        }
        if inputs.is_empty() && !failures.is_empty() {
            failures.into_iter().for_each(|failure| console.print(failure));
            return Ok(());
        }
        let catalogue = Catalogue::new(inputs);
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
        Ok(server
            .run(catalogue, JobLimits { time: self.timeout, max_clauses: self.max_clauses })?)
    }
}
