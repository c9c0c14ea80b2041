//! The app's calls as HTTP routes.

use axum::body::Bytes;
use axum::extract::Query;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use shannon_app::{Call, Draw, EngineMove, Layout, Lessons, NewGame, Open, Reinforce, View};

use super::refusal::{Refusal, Result};
use super::work;

type Body<C> = std::result::Result<Json<C>, JsonRejection>;

pub fn all() -> Router {
    Router::new()
        .route("/api/1/open", post(open))
        .route("/api/1/new", post(json::<NewGame>))
        .route("/api/1/layout", post(json::<Layout>))
        .route("/api/1/reinforce", post(json::<Reinforce>))
        .route("/api/1/lessons", post(json::<Lessons>))
        .route("/api/1/view", post(json::<View>))
        .route("/api/1/draw", post(draw))
        .route("/api/1/move", post(json::<EngineMove>))
}

async fn answer<C: Call>(call: C) -> Result<C::Reply> {
    work::run(call.searches(), |stopwatch| Ok(call.answer(&stopwatch)?)).await
}

async fn json<C: Call>(body: Body<C>) -> Result<Json<C::Reply>> {
    answer(body.map_err(|why| Refusal::unreadable(why.status(), why.body_text()))?.0).await.map(Json)
}

async fn draw(body: Body<Draw>) -> Result<impl IntoResponse> {
    let Json((media_type, file)) = json(body).await?;
    Ok(([(header::CONTENT_TYPE, media_type)], file))
}

async fn open(
    query: std::result::Result<Query<Open>, QueryRejection>,
    file: std::result::Result<Bytes, BytesRejection>,
) -> Result<impl IntoResponse> {
    let Query(call) = query.map_err(|why| Refusal::unreadable(why.status(), why.body_text()))?;
    let file = file.map_err(|why| Refusal::unreadable(why.status(), why.body_text()))?;
    answer(call.with_file(file.into())).await.map(Json)
}
