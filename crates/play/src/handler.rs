//! The page's requests: JSON in, JSON out. It uses no thread, file or socket.

use pencilsat_core::{Error, ErrorKind, Puzzle, Solver};
use pencilsat_engine::Result;
use pencilsat_puzzle::svg;
use serde::{Deserialize, Serialize};

use crate::catalogue::{self, Catalogue, Named};
use crate::view::{self, Position};
use crate::{board, formulas, tutor, verdict, workshop};

/// The reply to a request. `page/types.d.ts` has the form of each.
///
/// Give `solver` a deadline rather than a timeout, as one request may make several calls.
pub fn handle(
    catalogue: &Catalogue,
    solver: &Solver,
    route: &str,
    request: &str,
) -> Result<String> {
    let puzzle = || from_json::<Named>(request)?.read(solver);
    let position = || Position::read(from_json(request)?, puzzle()?);
    let describe = |puzzle: Puzzle| {
        let Subject { source, .. } = from_json(request)?;
        board::describe(&puzzle.0, source.as_deref()).map(|board| to_json(&board))
    };
    Ok(match route {
        "catalogue" => to_json(&catalogue.list()),
        "open" => describe(catalogue::read(solver, &from_json(request)?)?)?,
        "generate" => describe(catalogue::generate(solver, &from_json(request)?)?)?,
        "draft" => describe(workshop::draft(solver, from_json(request)?)?)?,
        "source" => {
            to_json(&workshop::source(&from_json::<Subject>(request)?.genre.unwrap_or_default())?)
        }
        "picture" => to_json(&svg::draw("", &[puzzle()?.0.scene([])])),
        "view" => to_json(&view::show(&position()?)),
        "hint" => to_json(&tutor::hint(solver, &position()?)?),
        "trace" => to_json(&tutor::trace(solver, &position()?)?),
        "answer" => to_json(&tutor::answer(solver, &puzzle()?)?),
        "verdict" => to_json(&verdict::verdict(solver, &puzzle()?)?),
        "why" => to_json(&verdict::why(solver, &puzzle()?)?),
        "sizes" => to_json(&formulas::sizes(solver, &puzzle()?)),
        _ => return Err(ErrorKind::Input.because(format!("there is no route {route:?}"))),
    })
}

/// What the page shows of a request that failed.
pub fn in_words(error: &Error) -> String {
    match error.kind() {
        ErrorKind::GaveUp if error.setting() != Some("size") => format!("gave up: {error}"),
        _ => format!("{error:#}"),
    }
}

#[derive(Deserialize)]
struct Subject {
    genre: Option<String>,
    source: Option<String>,
}

pub(crate) fn from_json<'a, T: Deserialize<'a>>(request: &'a str) -> Result<T> {
    serde_json::from_str(request)
        .map_err(|error| ErrorKind::Input.because(error).within("the request"))
}

fn to_json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("replies have only text keys")
}
