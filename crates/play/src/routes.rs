//! The server's routes. Those under `/internal` serve the page of the same release, and no one else.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use pencilsat_engine::{Error, ErrorKind, Result};
use pencilsat_puzzle::Puzzle;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::shelf::{Pasted, Shelf, Wish};
use crate::view::{self, Position};
use crate::workers::{Limits, Terms, Workers};
use crate::{board, formulas, guard, tutor};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

const MOST_REQUEST_BYTES: usize = 1 << 20;

struct App {
    shelf: Shelf,
    workers: Workers,
}

#[derive(Deserialize)]
struct Named {
    puzzle: String,
}

#[derive(Deserialize)]
struct Download {
    puzzle: String,
    encoding: String,
}

pub fn router(shelf: Shelf, limits: Limits, port: u16) -> Router {
    let internal = Router::new()
        .route("/shelf", get(async |app: State<Arc<App>>| Json(app.shelf.list())))
        .route("/open", job(|shelf, pasted: Pasted, _| Ok(board::describe(&shelf.read(&pasted)?))))
        .route(
            "/generate",
            job(|shelf, wish: Wish, terms| Ok(board::describe(&shelf.generate(&wish, terms)?))),
        )
        .route("/view", on_position(|puzzle, position, _| view::show(puzzle, position)))
        .route(
            "/hint",
            on_position(|puzzle, position, terms| {
                tutor::hint(puzzle, &position.filled(puzzle)?, terms)
            }),
        )
        .route(
            "/trace",
            on_position(|puzzle, position, terms| {
                tutor::trace(puzzle, &position.filled(puzzle)?, terms)
            }),
        )
        .route("/answer", on_puzzle(tutor::answer))
        .route("/verdict", on_puzzle(formulas::verdict))
        .route("/sizes", on_puzzle(|puzzle, terms| Ok(formulas::sizes(puzzle, terms))))
        .route("/dimacs", get(download));
    Router::new()
        .route("/", get(async || asset("index.html")))
        .route("/{name}", get(async |Path(name): Path<String>| asset(&name)))
        .nest("/internal", internal)
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(port, guard::admit))
        .with_state(Arc::new(App { shelf, workers: Workers::new(limits) }))
}

/// A route that takes JSON to a worker, and JSON back.
fn job<T: DeserializeOwned + Send + 'static>(
    work: impl Fn(&Shelf, T, &Terms) -> Result<Value> + Copy + Send + Sync + 'static,
) -> MethodRouter<Arc<App>> {
    post(move |State(app): State<Arc<App>>, Json(request): Json<T>| async move {
        let shared = Arc::clone(&app);
        let reply = app.workers.run(move |terms| work(&shared.shelf, request, terms)).await;
        reply.map(Json).map_err(refusal)
    })
}

fn on_puzzle(work: fn(&Puzzle, &Terms) -> Result<Value>) -> MethodRouter<Arc<App>> {
    job(move |shelf, Named { puzzle }, terms| work(&shelf.parse(&puzzle)?, terms))
}

fn on_position(work: fn(&Puzzle, &Position, &Terms) -> Result<Value>) -> MethodRouter<Arc<App>> {
    job(move |shelf, position: Position, terms| {
        work(&shelf.parse(&position.puzzle)?, &position, terms)
    })
}

async fn download(State(app): State<Arc<App>>, Query(wanted): Query<Download>) -> Response {
    let shared = Arc::clone(&app);
    let measured = app.workers.run_and_hold(move |terms| {
        let puzzle = shared.shelf.parse(&wanted.puzzle)?;
        Ok((puzzle.genre.name, formulas::export(&puzzle, &wanted.encoding, terms)?))
    });
    let reply = measured.await.map_err(refusal).map(|((genre, export), interest)| {
        let headers = [
            (CONTENT_TYPE, "text/plain; charset=utf-8".to_owned()),
            (CONTENT_LENGTH, export.size().bytes.to_string()),
            (
                CONTENT_DISPOSITION,
                format!("attachment; filename=\"{genre}.{}.cnf\"", export.encoding()),
            ),
        ];
        (headers, formulas::stream(export, interest))
    });
    reply.into_response()
}

fn asset(name: &str) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    let file = PAGE.get_file(name).ok_or((StatusCode::NOT_FOUND, "there is no such file"));
    file.map(|file| ([(CONTENT_TYPE, kind)], file.contents())).into_response()
}

fn refusal(error: Error) -> (StatusCode, String) {
    match error.kind() {
        ErrorKind::Input => (StatusCode::BAD_REQUEST, format!("{error:#}")),
        ErrorKind::GaveUp => (StatusCode::UNPROCESSABLE_ENTITY, format!("gave up: {error}")),
        _ => (StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
    }
}
