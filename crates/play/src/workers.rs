//! Runs the library's work off the server's thread, a few jobs at a time, each against the clock.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use pencilsat_cnf::Deadline;
use pencilsat_engine::{ErrorKind, Result, Settings};
use tokio::sync::Semaphore;

/// A browser opens six connections, so one page cannot keep its own pictures waiting.
const MOST_JOBS: usize = 8;

/// What one request may cost.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub time: Duration,
    pub max_clauses: u64,
}

/// What a job works under.
pub struct Terms {
    pub settings: Settings,
    pub deadline: Deadline,
    /// The time that it had at its start.
    pub time: Duration,
}

pub struct Workers {
    limits: Limits,
    places: Arc<Semaphore>,
}

/// Raises its flag when it is dropped, as it is if the browser hangs up.
pub struct Interest(Arc<AtomicBool>);

impl Drop for Interest {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    pub fn new(limits: Limits) -> Workers {
        Workers { limits, places: Arc::new(Semaphore::new(MOST_JOBS)) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Terms) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        Ok(self.run_and_hold(job).await?.0)
    }

    /// The same, for a result that goes on using its deadline while the [`Interest`] is held.
    pub async fn run_and_hold<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Terms) -> Result<T> + Send + 'static,
    ) -> Result<(T, Interest)> {
        let (Limits { time, max_clauses }, interest) = (self.limits, Interest(Arc::default()));
        let deadline = Deadline::never().within(time).or_when(Arc::clone(&interest.0));
        let terms =
            Terms { settings: Settings { max_clauses, ..Settings::default() }, deadline, time };
        let place = Arc::clone(&self.places).acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            let _held = place;
            job(&terms)
        });
        Ok((done.await.map_err(|fault| ErrorKind::Solver.because(fault))??, interest))
    }
}
