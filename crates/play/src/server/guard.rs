//! Keeps other sites out. Any page in the user's browser can send requests to a local port, and
//! one that points its own name at 127.0.0.1 could read the replies too.

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use itertools::Itertools;

const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn admit(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match objection(&request, port) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn objection(request: &Request, port: u16) -> Option<&'static str> {
    let is_ours = |authority: &str| {
        let (name, given) = authority.rsplit_once(':').unwrap_or((authority, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let all = |name| request.headers().get_all(name).iter().map(|v| v.to_str().unwrap_or(""));
    let target = request.uri().authority().map(|authority| authority.as_str());
    if !all(HOST.as_str()).exactly_one().is_ok_and(is_ours) || !target.is_none_or(is_ours) {
        return Some("the Host header must name 127.0.0.1 or localhost, with this port");
    }
    let is_foreign = |origin: &str| !origin.strip_prefix("http://").is_some_and(is_ours);
    // A link or an image on another site sends no Origin. It may lead to the page, but do no work.
    let is_linked = all("sec-fetch-site").any(|site| site != "same-origin" && site != "none");
    (all(ORIGIN.as_str()).any(is_foreign) || (is_linked && request.uri().path() != "/"))
        .then_some("requests from other sites are refused")
}
