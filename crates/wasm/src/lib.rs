//! The page's calls as a WebAssembly module, which `web/static/js/worker.js` runs.
//!
//! Only bytes and the time cross the border, so it needs no generated bindings, and no tool but Cargo.
#![cfg(target_family = "wasm")]

use std::time::Duration;

use serde::Serialize;
use shannon_app::{Call, Draw, EngineMove, Layout, Lessons, NewGame, Open, Refusal, Reinforce, View};
use shannon_game::{ErrorKind, Result, Stopwatch};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The milliseconds since some fixed moment.
    safe fn now() -> f64;
    /// Downloads the weights of the Hex network as a fourth part of the request, and returns their length.
    safe fn fetch_hex_weights() -> usize;
    /// Copies a part of the request: its route, its JSON or its file.
    fn read(part: usize, start: *mut u8);
    fn reply(is_refusal: bool, start: *const u8, length: usize);
}

/// Answers the request whose three parts have these lengths.
#[unsafe(no_mangle)]
pub extern "C" fn answer(route: usize, question: usize, file: usize) {
    shannon_game::set_hex_weights(|| part(3, fetch_hex_weights()));
    let outcome = dispatch(&part(0, route), &part(1, question), part(2, file));
    let (is_refusal, bytes) = (outcome.is_err(), outcome.unwrap_or_else(|error| json(Refusal::from(error))));
    // SAFETY: the host copies the bytes before it returns.
    unsafe { reply(is_refusal, bytes.as_ptr(), bytes.len()) }
}

fn part(number: usize, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    if length > 0 {
        // SAFETY: the host writes as many bytes as it has announced.
        unsafe { read(number, bytes.as_mut_ptr()) };
    }
    bytes
}

fn dispatch(route: &[u8], question: &[u8], file: Vec<u8>) -> Result<Vec<u8>> {
    let stopwatch = &Stopwatch::with_clock(|| Duration::from_secs_f64(now() / 1000.0));
    match route {
        b"open" => parse::<Open>(question)?.with_file(file).answer(stopwatch).map(json),
        b"new" => parse::<NewGame>(question)?.answer(stopwatch).map(json),
        b"layout" => parse::<Layout>(question)?.answer(stopwatch).map(json),
        b"reinforce" => parse::<Reinforce>(question)?.answer(stopwatch).map(json),
        b"lessons" => parse::<Lessons>(question)?.answer(stopwatch).map(json),
        b"view" => parse::<View>(question)?.answer(stopwatch).map(json),
        b"move" => parse::<EngineMove>(question)?.answer(stopwatch).map(json),
        b"draw" => parse::<Draw>(question)?.answer(stopwatch).map(|(_, file)| file),
        _ => Err(ErrorKind::Invalid.because("there is no such route")),
    }
}

fn parse<C: Call>(question: &[u8]) -> Result<C> {
    serde_json::from_slice(question).map_err(|error| ErrorKind::Invalid.because(error.to_string()))
}

fn json(reply: impl Serialize) -> Vec<u8> {
    serde_json::to_vec(&reply).expect("a reply is JSON")
}
