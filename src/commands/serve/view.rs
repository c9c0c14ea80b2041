//! `POST /api/1/view` and `/api/1/draw`: a game's state, verdict and picture.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};
use shannon_game::{Game, Method, Overlay, Picture, Side, Solver};

use super::refusal::Result;
use super::{explain, limits, work};
use crate::{describe, png};

#[derive(Deserialize)]
pub struct Request {
    record: String,
    /// One more move, by any name that a user may type.
    play: Option<String>,
    /// Those that do not apply are left out, so that the page can keep its choice as the game goes on.
    #[serde(default)]
    overlays: Vec<String>,
    #[serde(default)]
    seconds: f64,
    #[serde(default)]
    format: FileFormat,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum FileFormat {
    #[default]
    Svg,
    Png,
    Tex,
}

impl Request {
    fn game(&self) -> Result<Game> {
        let mut game = limits::replay(&self.record)?;
        match self.play.as_deref().map(str::trim) {
            Some("pass") => game.pass()?,
            Some(name) => game.play(game.position().item(name)?)?,
            None => {}
        }
        Ok(game)
    }
}

type Body = std::result::Result<Json<Request>, JsonRejection>;

pub async fn answer(body: Body) -> Result<Json<Value>> {
    let request = body?.0;
    work::run(limits::search_time(request.seconds)?, move |clock| {
        let game = request.game()?;
        let (position, board) = (game.position(), game.position().board());
        let verdict = clock.solver().solve(position)?;
        let applicable = Picture::of_game(&game).overlays();
        let wanted = overlays(&request.overlays)?;
        let svg =
            picture(&game, &wanted, &applicable, clock.solver()).with_stop(&|| clock.is_abandoned()).svg()?;
        let last = game.moves().next_back();
        Ok(Json(json!({
            "goal": describe::goal(board),
            "items": describe::item_nouns(board)[1],
            "to_move": position.to_move().as_str(),
            "moves_left": position.moves_left(),
            "may_pass": position.rules().response().is_some() && game.clone().pass().is_ok(),
            "may_swap": game.winner().is_none() && position.may_swap(),
            "last": last.map(|(_, item)| board.item_name(item).to_string()),
            "winner": verdict.winner().map(Side::as_str),
            "method": verdict.method().map(Method::as_str),
            "reason": explain::verdict(&game, &verdict, &wanted),
            "overlays": applicable.iter().map(|overlay| overlay.as_str()).collect::<Vec<_>>(),
            "stopped": clock.has_stopped(),
            "svg": svg,
        })))
    })
    .await
}

pub async fn draw(body: Body) -> Result<impl IntoResponse> {
    let request = body?.0;
    work::run(limits::search_time(request.seconds)?, move |clock| {
        let game = request.game()?;
        let applicable = Picture::of_game(&game).overlays();
        let (wanted, should_stop) = (overlays(&request.overlays)?, || clock.is_abandoned());
        let picture = picture(&game, &wanted, &applicable, clock.solver()).with_stop(&should_stop);
        let (kind, file) = match request.format {
            FileFormat::Svg => ("image/svg+xml", picture.svg()?.into_bytes()),
            FileFormat::Png => ("image/png", png::render(&picture.svg()?, None, &should_stop)?),
            FileFormat::Tex => ("text/plain; charset=utf-8", picture.tikz()?.into_bytes()),
        };
        Ok(([(header::CONTENT_TYPE, kind)], file))
    })
    .await
}

pub fn overlays(names: &[String]) -> Result<Vec<Overlay>> {
    names.iter().map(|name| Ok(name.parse()?)).collect()
}

fn picture<'a>(game: &'a Game, wanted: &[Overlay], applicable: &[Overlay], solver: &Solver) -> Picture<'a> {
    let shown = wanted.iter().copied().filter(|overlay| applicable.contains(overlay));
    shown.fold(Picture::of_game(game).with_solver(solver.clone()), Picture::with_overlay)
}
