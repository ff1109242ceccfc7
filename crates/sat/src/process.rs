//! Runs a program so that nothing of it outlives the call.

use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use pencilsat_cnf::Deadline;

use crate::BackendError;

const LONGEST_NAP: Duration = Duration::from_millis(10);

/// Splits `command` as a shell would, and makes sure that its program exists. `role` is what errors
/// call it.
pub fn words(command: &str, role: &str) -> Result<Vec<String>, BackendError> {
    let cause = match shlex::split(command).filter(|words| !words.is_empty()) {
        Some(words) if is_installed(Path::new(&words[0])) => return Ok(words),
        Some(words) => {
            format!("the {role} {:?} was not found: install it, or give its path", words[0])
        }
        None => format!("the {role} command {command:?} is empty or has an open quote"),
    };
    Err(BackendError::new(cause))
}

fn is_installed(program: &Path) -> bool {
    let exists = |path: &Path| {
        path.is_file()
            || path.with_extension(std::env::consts::EXE_EXTENSION).is_file() && cfg!(windows)
    };
    if program.components().count() > 1 {
        return exists(program);
    }
    std::env::var_os("PATH").is_some_and(|folders| {
        std::env::split_paths(&folders).any(|folder| exists(&folder.join(program)))
    })
}

/// Runs `command` to its end, or returns `None` if the deadline passes first.
pub fn run(command: &mut Command, deadline: &Deadline) -> io::Result<Option<ExitStatus>> {
    // In a group of its own, so that the children of a wrapper script can be ended with it.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let mut running = Running(command.spawn()?);
    let start = Instant::now();
    while !deadline.has_passed() {
        if let Some(status) = running.0.try_wait()? {
            return Ok(Some(status));
        }
        // Sleeps in proportion to the time so far add at most a few percent to it.
        std::thread::sleep((start.elapsed() / 16).clamp(Duration::from_micros(100), LONGEST_NAP));
    }
    Ok(None)
}

/// Whether the program was ended by a limit of its own: `timeout` around it, or `ulimit -St`.
pub fn ran_out_of_time(status: ExitStatus) -> bool {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status)
        == Some(rustix::process::Signal::XCPU.as_raw())
    {
        return true;
    }
    status.code() == Some(124)
}

struct Running(Child);

impl Drop for Running {
    /// Each call fails if there is nothing left to end, which is fine.
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
