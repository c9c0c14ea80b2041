//! The page's files, which are part of the binary. No request can name any other.

use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::refusal::{Refusal, Result};

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../web/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "css/base.css",
    "css/dialogs.css",
    "css/layout.css",
    "css/picture.css",
    "icon.svg",
    "index.html",
    "js/api.js",
    "js/board.js",
    "js/dom.js",
    "js/doubt.js",
    "js/editor.js",
    "js/geometry.js",
    "js/graph.js",
    "js/lessons.js",
    "js/link.js",
    "js/main.js",
    "js/match.js",
    "js/moves.js",
    "js/notice.js",
    "js/opening.js",
    "js/options.js",
    "js/picture.js",
    "js/record.js",
    "js/settings.js",
    "js/setup.js",
    "js/sharing.js",
    "js/shortcuts.js",
    "js/sketch.js",
    "js/status.js",
    "js/storage.js",
    "js/table.js",
    "js/tutor.js",
    "js/viewport.js",
    "js/why.js",
    "js/words.js",
];

pub async fn answer(uri: Uri) -> Result<impl IntoResponse> {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let found = FILES.iter().find(|(name, _)| *name == wanted);
    let (name, text) = found.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *text))
}
