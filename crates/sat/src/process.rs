//! Runs a program so that nothing of it outlives the call, or this process.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use pencilsat_cnf::{Deadline, memory};
use wait4::Wait4;

use crate::BackendError;

const LONGEST_NAP: Duration = Duration::from_millis(10);

/// A shell script that is told a process, and waits for one more line, or for the end of its input if we are killed. Unless
/// that line is `done`, it then ends that process with its descendants and their groups, since a wrapper such as
/// `timeout` makes a group of its own, and removes the folder that is its argument. Last it ends its own group, in which the
/// process starts, as we may be killed before we have told it.
const GUARD: &str = r#"
end() {
    kill -s STOP "$1"
    for child in $(cat /proc/"$1"/task/*/children); do end "$child"; done
    kill -s KILL -- "-$1" "$1"
}
trap '' HUP
read -r process
read -r word
[ "$word" = done ] && exit
[ "$process" -gt 1 ] && end "$process"
rm -rf -- "$1"
kill -s KILL 0
"#;

/// Splits `command` as a shell would, and makes sure that its program exists. `role` is what errors
/// call it.
pub fn words(command: &str, role: &str) -> Result<Vec<String>, BackendError> {
    let cause = match shlex::split(command).filter(|words| !words.is_empty()) {
        Some(words) if locate(&words[0]).is_some() => return Ok(words),
        Some(words) => {
            format!("the {role} {:?} was not found: install it, or give its path", words[0])
        }
        None => format!("the {role} command {command:?} is empty or has an open quote"),
    };
    Err(BackendError::new(cause))
}

/// The file that a command's first word means.
pub fn locate(program: &str) -> Option<PathBuf> {
    let existing = |path: PathBuf| {
        let whole = path.with_extension(std::env::consts::EXE_EXTENSION);
        [path].into_iter().chain(cfg!(windows).then_some(whole)).find(|path| path.is_file())
    };
    if Path::new(program).components().count() > 1 {
        return existing(program.into());
    }
    std::env::split_paths(&std::env::var_os("PATH")?)
        .find_map(|folder| existing(folder.join(program)))
}

/// What a run has taken, as far as that is known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub wall_time: Duration,
    pub cpu_time: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

/// The CPU time of this process so far.
pub fn cpu_time() -> Option<Duration> {
    #[cfg(unix)]
    return rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().ok();
    #[cfg(not(unix))]
    None
}

/// Runs `command` to its end. There is no status if the deadline passes first, and its temporary `folder` is then removed.
pub fn run(
    command: &mut Command,
    folder: &Path,
    deadline: &Deadline,
) -> io::Result<(Option<ExitStatus>, Usage)> {
    let mut guard = Guard::start(folder);
    let group = guard.0.as_ref().map_or(0, |shell| shell.id() as i32);
    let start = Instant::now();
    let program = in_group(command, group).spawn()?;
    guard.tell(program.id());
    let (mut running, mut usage) =
        (Running { program, guard, group, is_reaped: false }, Usage::default());
    let mut is_stopped = false;
    loop {
        if let Some(ended) = running.program.try_wait4()? {
            running.is_reaped = true;
            running.guard.dismiss("done");
            usage.cpu_time = Some(ended.rusage.utime + ended.rusage.stime);
            // Linux counts what we held when it started as the program's own.
            if Some(ended.rusage.maxrss) > memory::peak("self") {
                usage.peak_bytes = Some(ended.rusage.maxrss);
            }
            usage.wall_time = if is_stopped { usage.wall_time } else { start.elapsed() };
            return Ok(((!is_stopped).then_some(ended.status), usage));
        }
        usage.peak_bytes = usage.peak_bytes.max(memory::peak(running.program.id()));
        if !is_stopped && deadline.has_passed() {
            (is_stopped, usage.wall_time) = (true, start.elapsed());
            running.kill();
        }
        // Sleeps in proportion to the time so far add at most a few percent to it.
        std::thread::sleep((start.elapsed() / 16).clamp(Duration::from_micros(100), LONGEST_NAP));
    }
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

/// So that the children of a wrapper script can be ended with it, and Ctrl-C reaches only us. The `group` 0 is a new one.
#[cfg_attr(not(unix), expect(unused_variables))]
fn in_group(command: &mut Command, group: i32) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, group);
    command
}

/// The process that runs [`GUARD`], on a system that has a shell.
struct Guard(Option<Child>);

impl Guard {
    fn start(folder: &Path) -> Guard {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GUARD, "pencilsat-guard"]).arg(folder);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Guard(cfg!(unix).then(|| in_group(&mut shell, 0).spawn().ok()).flatten())
    }

    fn tell(&mut self, word: impl std::fmt::Display) {
        if let Some(input) = self.0.as_mut().and_then(|shell| shell.stdin.as_mut()) {
            let _ = writeln!(input, "{word}");
        }
    }

    /// Closing its input would not be enough, as a fork of this process may hold that open.
    fn dismiss(&mut self, last_word: &str) {
        self.tell(last_word);
        let _ = self.0.take().map(|mut shell| shell.wait());
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Two lines, as it may not have been told a process.
        self.dismiss("end\nend");
    }
}

struct Running {
    program: Child,
    guard: Guard,
    /// The one that the program started in. It may have made its own since.
    #[cfg_attr(not(unix), expect(dead_code))]
    group: i32,
    /// Its number may then be another program's.
    is_reaped: bool,
}

impl Running {
    /// Each call fails if there is nothing left to end, which is fine.
    fn kill(&mut self) {
        // The guard goes first, as it finds the descendants through their parents.
        self.guard.dismiss("end");
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            for group in
                Pid::from_raw(self.group).into_iter().chain([Pid::from_child(&self.program)])
            {
                let _ = kill_process_group(group, Signal::KILL);
            }
        }
        if !self.is_reaped {
            let _ = self.program.kill();
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.kill();
        if !self.is_reaped {
            let _ = self.program.wait();
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn a_guard_ends_a_program_that_it_was_never_told_of() {
        let folder = tempfile::tempdir().unwrap();
        let mut shell = Guard::start(folder.path()).0.take().unwrap();
        let mut sleeper =
            in_group(Command::new("sleep").arg("20"), shell.id() as i32).spawn().unwrap();
        // This closes its input, as our death would.
        shell.wait().unwrap();
        assert_eq!(sleeper.wait().unwrap().signal(), Some(9));
    }
}
