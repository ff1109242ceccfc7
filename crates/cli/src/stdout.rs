//! Standard output. In a batch of quick puzzles, a system call for each would take a tenth of the time.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::interrupt;

/// How long a result may wait to be written.
const DELAY: Duration = Duration::from_millis(20);

struct Output {
    buffer: BufWriter<Stdout>,
    may_wait: bool,
}

fn output() -> MutexGuard<'static, Output> {
    static OUTPUT: LazyLock<Mutex<Output>> = LazyLock::new(|| {
        Mutex::new(Output {
            buffer: BufWriter::with_capacity(1 << 15, io::stdout()),
            may_wait: false,
        })
    });
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn write(text: &str) -> io::Result<()> {
    let mut output = output();
    output.buffer.write_all(text.as_bytes())?;
    if output.may_wait { Ok(()) } else { output.buffer.flush() }
}

pub fn flush() -> io::Result<()> {
    output().buffer.flush()
}

/// Lets what `work` writes wait a moment for more. A thread writes it out, so that it does not wait behind a slow puzzle.
pub fn gathered(work: impl FnOnce()) -> io::Result<()> {
    thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        let keep_flushing = move || {
            while ended.recv_timeout(DELAY) == Err(RecvTimeoutError::Timeout) {
                // What was not written stays in the buffer, so the last flush fails too and is reported.
                if flush().is_err() {
                    return interrupt::cancel();
                }
            }
        };
        let flusher = thread::Builder::new().spawn_scoped(scope, keep_flushing);
        output().may_wait = flusher.is_ok();
        work();
        output().may_wait = false;
    });
    flush()
}
