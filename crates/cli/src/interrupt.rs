//! Stopping early without leaving a temporary file or a solver's process behind.
//!
//! A signal or a closed pipe only raises a flag. Every deadline watches it, so the work unwinds in
//! the ordinary way, and the program then dies of the signal as its parent expects.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use pencilsat_core::Deadline;

static CANCELLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn deadline() -> Deadline {
    Deadline::never().or_when(Arc::clone(&CANCELLED))
}

pub fn cancel() {
    CANCELLED.store(true, Ordering::SeqCst);
}

pub fn is_cancelled() -> bool {
    CANCELLED.load(Ordering::SeqCst)
}

#[cfg(unix)]
pub use unix::{catch_signals, exit_if_signalled};

#[cfg(not(unix))]
pub fn catch_signals() -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn exit_if_signalled() {}

#[cfg(unix)]
mod unix {
    use std::io::IsTerminal;
    use std::sync::OnceLock;
    use std::time::Duration;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use super::{AtomicBool, Ordering, cancel, io};

    /// How long the work gets to unwind. Slower work is blocked on input, and has no files.
    const GRACE: Duration = Duration::from_secs(2);

    static CATCHING: AtomicBool = AtomicBool::new(false);
    static SIGNAL: OnceLock<i32> = OnceLock::new();

    /// For commands that will have something to clean up. The others can simply die.
    pub fn catch_signals() -> io::Result<()> {
        if CATCHING.swap(true, Ordering::SeqCst) {
            return Ok(());
        }
        // A file that passes `ulimit -f` must fail like one on a full disk, and not end the program.
        signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default())?;
        let hang_up = (!is_under_nohup()).then_some(SIGHUP);
        let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))?;
        let wait = move || {
            if let Some(signal) = signals.forever().next() {
                SIGNAL.get_or_init(|| signal);
                cancel();
                std::thread::sleep(GRACE);
                exit_if_signalled();
            }
        };
        std::thread::Builder::new().spawn(wait).map(drop)
    }

    /// A hang-up must then stay ignored. Safe Rust can ask only Linux whether it is; elsewhere the
    /// sign is that `nohup` leaves no terminal.
    fn is_under_nohup() -> bool {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
            Some(mask) => mask & (1 << (SIGHUP - 1)) != 0,
            None => !io::stderr().is_terminal(),
        }
    }

    pub fn exit_if_signalled() {
        if let Some(&signal) = SIGNAL.get() {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    }
}
