//! `POST /api/1/move`: the engine's move, with a sentence that says why.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use serde::Deserialize;
use serde_json::{Value, json};
use shannon_game::Player;

use super::explain::{explained, name};
use super::refusal::Result;
use super::{limits, view, work};
use crate::commands::play::Level;

#[derive(Deserialize)]
pub struct Request {
    record: String,
    /// The engine keeps to a strategy that these show, so that its moves match the picture.
    #[serde(default)]
    overlays: Vec<String>,
    #[serde(default)]
    level: Level,
    #[serde(default = "one_second")]
    seconds: f64,
    #[serde(default)]
    seed: u64,
}

fn one_second() -> f64 {
    1.0
}

pub async fn answer(body: std::result::Result<Json<Request>, JsonRejection>) -> Result<Json<Value>> {
    let request = body?.0;
    work::run(limits::search_time(request.seconds)?, move |clock| {
        let game = limits::replay(&request.record)?;
        let shown = view::overlays(&request.overlays)?;
        let mut rng = fastrand::Rng::with_seed(request.seed);
        let is_slip = rng.f64() < request.level.slip_rate();
        let player = Player::new().with_solver(clock.solver().clone()).with_seed(rng.u64(..));
        let mut player = player.with_slip_rate(is_slip.into());
        let item = player.choose(&game, game.position().to_move())?;
        let (item, reason) = match is_slip {
            true => (item, format!("{} is a random move, as the engine is going easy.", name(&game, item))),
            false => explained(&game, item, player.is_proved(), &shown, clock.solver())?,
        };
        let item = game.position().board().item_name(item).to_string();
        Ok(Json(json!({ "move": item, "reason": reason })))
    })
    .await
}
