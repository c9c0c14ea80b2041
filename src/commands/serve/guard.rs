//! Keeps other sites out. Any page that the user visits can send requests to 127.0.0.1, directly or by
//! pointing a name of its own there.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::{Refusal, Result};

const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    // The files of one version must never meet those of another.
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn admit(request: Request, next: Next) -> Response {
    let mut response = match check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Any port is accepted in the Host, so that the page works through a tunnel.
fn check(headers: &HeaderMap) -> Result<()> {
    let refuse = |message| Err(Refusal::new(StatusCode::FORBIDDEN, message));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    if !OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name)) || port.parse::<u16>().is_err() {
        return refuse("this server answers only to the Host 127.0.0.1 or localhost");
    }
    let own = format!("http://{host}");
    if headers
        .get_all(header::ORIGIN)
        .iter()
        .any(|from| !from.as_bytes().eq_ignore_ascii_case(own.as_bytes()))
    {
        return refuse("this server answers only its own page, and no other Origin");
    }
    Ok(())
}
