//! What stands below the board: the verdict, the size of each formula, and the formulas themselves.

use std::io::{self, Write};

use axum::body::{Body, Bytes};
use itertools::Itertools;
use pencilsat_engine::dimacs::Export;
use pencilsat_engine::generate::Grade;
use pencilsat_engine::{Result, Settings, explain, solve};
use pencilsat_puzzle::Puzzle;
use serde_json::{Value as Json, json};
use tokio::sync::mpsc;

use crate::workers::{Interest, Terms};

/// How many pieces of a file may wait for the browser.
const PIECES_AHEAD: usize = 4;

pub fn export(puzzle: &Puzzle, encoding: &str, terms: &Terms) -> Result<Export> {
    let encoding = Some(encoding.to_owned());
    let settings = Settings { encoding, presolve: false, ..terms.settings.clone() };
    Export::new(puzzle, &settings, &terms.deadline, None)
}

pub fn sizes(puzzle: &Puzzle, terms: &Terms) -> Json {
    let unlimited = Terms {
        settings: Settings { max_clauses: u64::MAX, ..terms.settings.clone() },
        deadline: terms.deadline.clone(),
        time: terms.time,
    };
    let rows = puzzle.genre.encodings.iter().map(|encoding| {
        let size = export(puzzle, encoding.name, &unlimited).ok().map(|export| export.size());
        json!({
            "name": encoding.name, "summary": encoding.summary,
            "size": size.map(|size| json!({ "variables": size.variables, "clauses": size.clauses, "bytes": size.bytes })),
            "is_too_large": size.is_some_and(|size| size.clauses > terms.settings.max_clauses),
        })
    });
    json!(rows.collect_vec())
}

/// How many answers there are, in words, and the grade of a puzzle that has one.
pub fn verdict(puzzle: &Puzzle, terms: &Terms) -> Result<Json> {
    let Terms { settings, deadline, time } = terms;
    let verdict = solve(puzzle, settings, deadline, 2)?;
    let text = match (verdict.answers.len(), verdict.exhausted) {
        (0, true) => "It has no answer.".into(),
        (0, false) => format!("No answer was found in {time:?}."),
        (1, false) => format!("It has an answer, but {time:?} did not settle whether it has more."),
        (1, true) => match explain::grade(puzzle, settings, deadline).map(Grade::from) {
            Ok(grade) => format!("It has exactly one answer, and the grade “{grade}”."),
            Err(_) => "It has exactly one answer.".into(),
        },
        _ => "It has more than one answer.".into(),
    };
    Ok(Json::String(text))
}

/// The file, made as it is read. If the time runs out it breaks off, which the browser reports.
pub fn stream(export: Export, interest: Interest) -> Body {
    let (sender, mut receiver) = mpsc::channel(PIECES_AHEAD);
    tokio::task::spawn_blocking(move || {
        let _held = interest;
        if let Err(error) = export.write(&mut Pipe(&sender)) {
            let _ = sender.blocking_send(Err(io::Error::other(error)));
        }
    });
    Body::from_stream(futures_util::stream::poll_fn(move |context| receiver.poll_recv(context)))
}

struct Pipe<'a>(&'a mpsc::Sender<io::Result<Bytes>>);

impl Write for Pipe<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.blocking_send(Ok(Bytes::copy_from_slice(bytes)));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
