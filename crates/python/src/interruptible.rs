//! Long work that other threads and Ctrl-C need not wait for.
//!
//! Python runs its signal handlers only when its main thread asks. So the work goes to a thread of its
//! own, and the caller's thread asks while it waits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use pencilsat::{Deadline, Error};
use pyo3::prelude::*;

use crate::error::raised;

const POLL: Duration = Duration::from_millis(50);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` without the GIL. Its deadline passes when a signal handler raises an exception.
pub fn run<T: Send>(
    python: Python<'_>,
    work: impl FnOnce(Deadline) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    let deadline = Deadline::never().or_when(Arc::clone(&is_interrupted));
    python.detach(|| {
        thread::scope(|scope| {
            let (working, ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _held = working;
                    work(deadline)
                })?;
            while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                // There is no Python to ask while it shuts down around a daemon thread.
                if let Some(Err(exception)) = Python::try_attach(|python| python.check_signals()) {
                    is_interrupted.store(true, Ordering::Relaxed);
                    return Err(exception);
                }
            }
            worker.join().unwrap_or_else(|fault| panic::resume_unwind(fault)).map_err(raised)
        })
    })
}
