//! Runs what takes time away from the traffic, a few at once, and drops the work that nobody waits for.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use shannon_game::Stopwatch;
use tokio::sync::Semaphore;

use super::refusal::{Refusal, Result};

const SEARCHES: usize = 3;
/// Quick work has a queue of its own, so that searches never hold up a move.
static QUICK: Semaphore = Semaphore::const_new(4);
static SEARCHING: Semaphore = Semaphore::const_new(SEARCHES);

/// Long enough for a cancelled search to make room.
const WAIT_FOR_A_SEARCH: Duration = Duration::from_secs(1);

/// Runs `job`. The client has left when this future is dropped: a job that waits for its turn then never starts,
/// and one that runs learns of it from its stopwatch.
pub async fn run<T: Send + 'static>(
    searches: bool,
    job: impl FnOnce(Stopwatch) -> Result<T> + Send + 'static,
) -> Result<T> {
    let busy = || {
        let message = format!("{SEARCHES} searches are running already: stop one, or wait for it");
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
    };
    let permit = match searches {
        false => QUICK.acquire().await,
        true => tokio::time::timeout(WAIT_FOR_A_SEARCH, SEARCHING.acquire()).await.map_err(|_| busy())?,
    };
    let (client, stopwatch) = (Arc::new(()), Stopwatch::new());
    let waiting = Arc::downgrade(&client);
    stopwatch.cancel_when(move || waiting.strong_count() == 0);
    let outcome = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        job(stopwatch)
    });
    outcome.await.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?
}

#[cfg(test)]
mod tests {
    use std::thread;

    use tokio::sync::mpsc;

    use super::*;

    #[test]
    fn jobs_whose_clients_have_left_end_or_never_start() {
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let (places, (starts, mut started)) = (QUICK.available_permits(), mpsc::unbounded_channel());
            let ask = |starts: mpsc::UnboundedSender<()>| {
                tokio::spawn(run(false, move |stopwatch| {
                    starts.send(()).unwrap();
                    while !stopwatch.is_cancelled() {
                        thread::yield_now();
                    }
                    Ok(())
                }))
            };
            let clients: Vec<_> = vec![starts; 2 * places].into_iter().map(ask).collect();
            for _ in 0..places {
                started.recv().await.unwrap();
            }
            clients.iter().for_each(|client| client.abort());
            assert_eq!(started.recv().await, None);
        });
    }
}
