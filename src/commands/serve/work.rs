//! Runs what takes time away from the traffic, a few at once, and drops the work that nobody waits for.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use shannon_game::Solver;
use tokio::sync::Semaphore;

use super::limits::{SEARCH_BYTES, SEARCHES};
use super::refusal::{Refusal, Result};

/// Quick work has a queue of its own, so that searches never hold up a move.
static QUICK: Semaphore = Semaphore::const_new(4);
static SEARCHING: Semaphore = Semaphore::const_new(SEARCHES);

/// Long enough for a cancelled search to make room.
const WAIT_FOR_A_SEARCH: Duration = Duration::from_secs(1);

/// Tells a job when to end. It has a solver with a time limit.
pub struct Clock {
    solver: Solver,
    client: Weak<()>,
    has_stopped: Arc<AtomicBool>,
}

impl Clock {
    fn start(time: Duration, client: Weak<()>) -> Clock {
        let (deadline, has_stopped) = (Instant::now() + time, Arc::new(AtomicBool::new(false)));
        let (flag, waiting) = (has_stopped.clone(), client.clone());
        let solver = Solver::new().with_memory_limit(SEARCH_BYTES).with_stop(move |_| {
            let should_stop = waiting.strong_count() == 0 || Instant::now() >= deadline;
            flag.fetch_or(should_stop, Ordering::Relaxed);
            should_stop
        });
        Clock { solver, client, has_stopped }
    }

    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Whether a search was cut short, so that more time might tell more.
    pub fn has_stopped(&self) -> bool {
        self.has_stopped.load(Ordering::Relaxed)
    }

    /// Whether the client has left, so that nothing of the job is of any use.
    pub fn is_abandoned(&self) -> bool {
        self.client.strong_count() == 0
    }
}

/// Runs `job` with a solver that searches for `time`. The client has left when this future is dropped: a job that
/// waits for its turn then never starts, and one that runs learns of it from its clock.
pub async fn run<T: Send + 'static>(
    time: Duration,
    job: impl FnOnce(Clock) -> Result<T> + Send + 'static,
) -> Result<T> {
    let busy = || {
        let message = format!("{SEARCHES} searches are running already: stop one, or wait for it");
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, message)
    };
    let permit = match time.is_zero() {
        true => QUICK.acquire().await,
        false => tokio::time::timeout(WAIT_FOR_A_SEARCH, SEARCHING.acquire()).await.map_err(|_| busy())?,
    };
    let client = Arc::new(());
    let clock = Clock::start(time, Arc::downgrade(&client));
    let outcome = tokio::task::spawn_blocking(move || {
        let _permit = permit;
        job(clock)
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
                tokio::spawn(run(Duration::ZERO, move |clock| {
                    starts.send(()).unwrap();
                    while !clock.is_abandoned() {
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
