//! The page's handler as WebAssembly. `crates/play/serverless/worker.js` calls it.

#![cfg(target_family = "wasm")]

use std::io::{self, Write};
use std::time::Duration;

use js_sys::{Array, Uint8Array};
use pencilsat_core::{Deadline, Solver};
use pencilsat_play::{Catalogue, in_words};
use wasm_bindgen::prelude::*;

/// Work can be stopped by hand, so this is only for a page that was left alone.
const TIME_LIMIT: Duration = Duration::from_secs(60);
/// A quarter of the usual limit, as a browser gives WebAssembly 4 GB at most, and a phone far less.
const MAX_CLAUSES: u64 = 5_000_000;

fn solver() -> Solver {
    Solver::new().deadline(Deadline::never().within(TIME_LIMIT)).max_clauses(MAX_CLAUSES)
}

/// The reply to a request, both as JSON. It throws words for the user.
#[wasm_bindgen]
pub fn handle(route: &str, request: &str) -> Result<String, String> {
    pencilsat_play::handle(&Catalogue::new(Vec::new()), &solver(), route, request)
        .map_err(|error| in_words(&error))
}

/// A DIMACS file, as a list of pieces.
#[wasm_bindgen]
pub fn formula(request: &str) -> Result<Array, String> {
    let pieces = Array::new();
    pencilsat_play::formula(&solver(), request)
        .and_then(|dimacs| dimacs.write(Pieces(&pieces)))
        .map(|()| pieces)
        .map_err(|error| in_words(&error))
}

/// Takes bytes out of WebAssembly's memory, which never shrinks.
struct Pieces<'a>(&'a Array);

impl Write for Pieces<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(&Uint8Array::from(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
