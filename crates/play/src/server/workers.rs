//! Runs the library's work off the server's thread, a few jobs at a time, each with a time limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use pencilsat_core::{Deadline, Solver};
use pencilsat_engine::{ErrorKind, Result};
use tokio::sync::Semaphore;

/// More than a browser's six connections, so that one page's long jobs never hold up its pictures.
const MAX_JOBS: usize = 8;

/// What one request may cost.
#[derive(Clone, Copy, Debug)]
pub struct JobLimits {
    pub time: Duration,
    pub max_clauses: u64,
}

pub struct Workers {
    limits: JobLimits,
    places: Arc<Semaphore>,
}

/// Cancels a job when it is dropped, as it is if the browser closes the connection.
pub struct CancelOnDrop(Arc<AtomicBool>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Workers {
    pub fn new(limits: JobLimits) -> Workers {
        Workers { limits, places: Arc::new(Semaphore::new(MAX_JOBS)) }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Solver) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        Ok(self.run_and_hold(job).await?.0)
    }

    /// The same, for a result that goes on using its deadline while the [`CancelOnDrop`] is held.
    pub async fn run_and_hold<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Solver) -> Result<T> + Send + 'static,
    ) -> Result<(T, CancelOnDrop)> {
        let (JobLimits { time, max_clauses }, cancel) = (self.limits, CancelOnDrop(Arc::default()));
        let deadline = Deadline::never().within(time).or_when(Arc::clone(&cancel.0));
        let solver = Solver::new().deadline(deadline).max_clauses(max_clauses);
        let place = Arc::clone(&self.places).acquire_owned().await;
        let done = tokio::task::spawn_blocking(move || {
            let _held = place;
            job(&solver)
        });
        Ok((done.await.map_err(|fault| ErrorKind::Solver.because(fault))??, cancel))
    }
}
