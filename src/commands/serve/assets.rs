//! The page's files, which are part of the binary. No request can name any other.

use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;

use super::refusal::{Refusal, Result};

#[derive(rust_embed::Embed)]
#[folder = "web/page"]
struct Page;

pub async fn answer(uri: Uri) -> Result<impl IntoResponse> {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let file = Page::get(name).ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    Ok(([(header::CONTENT_TYPE, format!("{}; charset=utf-8", file.metadata.mimetype()))], file.data))
}
