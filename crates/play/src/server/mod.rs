//! The local server. Its routes under `/internal` are only for the page of the same release.

mod download;
mod guard;
mod workers;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use include_dir::{Dir, include_dir};
use pencilsat_core::{Error, ErrorKind};
use serde_json::value::RawValue;

use crate::{Catalogue, handle, in_words};
pub use workers::JobLimits;
use workers::Workers;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
static EDITOR: Dir = include_dir!("$OUT_DIR/editor");

const MAX_REQUEST_BYTES: usize = 1 << 20;

/// A port on this machine's loopback address that is ready to serve the page.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Port 0 takes any that is free.
    pub fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Server { port: listener.local_addr()?.port(), listener })
    }

    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves until the process ends.
    pub fn run(self, catalogue: Catalogue, limits: JobLimits) -> io::Result<()> {
        let router = Router::new()
            .route("/", get(async || asset("index.html")))
            .route("/{name}", get(async |Path(name): Path<String>| asset(&name)))
            .route("/internal/dimacs", post(formula))
            .route("/internal/{route}", post(reply))
            .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(self.port, guard::admit))
            .with_state(Arc::new(App { catalogue, workers: Workers::new(limits) }));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await
        })
    }
}

struct App {
    catalogue: Catalogue,
    workers: Workers,
}

async fn reply(
    State(app): State<Arc<App>>,
    Path(route): Path<String>,
    Json(request): Json<Box<RawValue>>,
) -> Response {
    let shared = Arc::clone(&app);
    let reply =
        app.workers.run(move |solver| handle(&shared.catalogue, solver, &route, request.get()));
    reply
        .await
        .map(|json| ([(CONTENT_TYPE, "application/json")], json))
        .map_err(refusal)
        .into_response()
}

async fn formula(State(app): State<Arc<App>>, Json(request): Json<Box<RawValue>>) -> Response {
    let measured = app.workers.run_and_hold(move |solver| crate::formula(solver, request.get()));
    let reply = measured.await.map_err(refusal).map(|(dimacs, cancel)| {
        let headers = [
            (CONTENT_TYPE, "text/plain; charset=utf-8".to_owned()),
            (CONTENT_LENGTH, dimacs.0.size().bytes.to_string()),
        ];
        (headers, download::stream(dimacs, cancel))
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
    let file = PAGE
        .get_file(name)
        .or_else(|| EDITOR.get_file(name))
        .ok_or((StatusCode::NOT_FOUND, "there is no such file"));
    file.map(|file| ([(CONTENT_TYPE, kind)], file.contents())).into_response()
}

fn refusal(error: Error) -> (StatusCode, String) {
    let status = match error.kind() {
        ErrorKind::Input => StatusCode::BAD_REQUEST,
        ErrorKind::GaveUp => StatusCode::UNPROCESSABLE_ENTITY,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    };
    (status, in_words(&error))
}
