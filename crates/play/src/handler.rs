//! The page's requests: JSON in, JSON out. It uses no thread, file or socket.

use pencilsat_core::{Error, ErrorKind, Puzzle, Solver};
use pencilsat_engine::Result;
use serde::{Deserialize, Serialize};

use crate::catalogue::{self, Catalogue};
use crate::view::{self, Position};
use crate::{board, formulas, tutor, verdict};

/// The reply to a request. `page/types.d.ts` has the form of each.
///
/// Give `solver` a deadline rather than a timeout, as one request may make several calls.
pub fn handle(
    catalogue: &Catalogue,
    solver: &Solver,
    route: &str,
    request: &str,
) -> Result<String> {
    let position = || Position::read(from_json(request)?, puzzle_of(request)?);
    Ok(match route {
        "catalogue" => to_json(&catalogue.list()),
        "open" => to_json(&board::describe(&catalogue::read(from_json(request)?)?.0)?),
        "generate" => {
            to_json(&board::describe(&catalogue::generate(solver, from_json(request)?)?.0)?)
        }
        "view" => to_json(&view::show(&position()?)),
        "hint" => to_json(&tutor::hint(solver, &position()?)?),
        "trace" => to_json(&tutor::trace(solver, &position()?)?),
        "answer" => to_json(&tutor::answer(solver, &puzzle_of(request)?)?),
        "verdict" => to_json(&verdict::verdict(solver, &puzzle_of(request)?)?),
        "why" => to_json(&verdict::why(solver, &puzzle_of(request)?)?),
        "sizes" => to_json(&formulas::sizes(solver, &puzzle_of(request)?)),
        _ => return Err(ErrorKind::Input.because(format!("there is no route {route:?}"))),
    })
}

/// What the page shows of a request that failed.
pub fn in_words(error: &Error) -> String {
    match error.kind() {
        ErrorKind::GaveUp => format!("gave up: {error}"),
        _ => format!("{error:#}"),
    }
}

fn puzzle_of(request: &str) -> Result<Puzzle> {
    #[derive(Deserialize)]
    struct Request {
        puzzle: String,
    }
    catalogue::playable(from_json::<Request>(request)?.puzzle.parse()?)
}

fn from_json<'a, T: Deserialize<'a>>(request: &'a str) -> Result<T> {
    serde_json::from_str(request)
        .map_err(|error| ErrorKind::Input.because(error).within("the request"))
}

fn to_json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("replies have only text keys")
}
