//! Giving up before the memory runs out.
//!
//! A failed allocation aborts the process, and CaDiCaL's cannot even be counted. So the work watches the size of the whole
//! process, as Linux reports it, and stops while there is still room for a table to double. Other systems have no limit.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};

use web_time::Instant;

/// The share of the free memory that a piece of work may take by default, and the share that it may take at most.
const DEFAULT_SHARE: f64 = 2.0 / 3.0;
const GREATEST_SHARE: f64 = 0.9;
const MILLISECONDS_BETWEEN_LOOKS: u64 = 5;
/// Less growth than this is always allowed, so that small work goes on in a process that is large for other reasons.
const SMALL: u64 = 4 << 20;

static SHORTAGES: AtomicU64 = AtomicU64::new(0);

/// Bytes of each kind that can run out: resident memory, address space (`ulimit -v`) and data (`ulimit -d`).
type Amounts = [u64; 3];

/// The memory limit of one piece of work. It counts from the least that the process has held since the work began, so what
/// was there before is not held against it.
#[derive(Debug)]
pub(crate) struct Watch {
    /// On resident memory, in place of the default.
    limit: Option<u64>,
    start: Instant,
    /// In milliseconds from the start.
    next_look: AtomicU64,
    history: Mutex<Option<History>>,
    passed: OnceLock<u64>,
}

#[derive(Debug)]
struct History {
    least: Amounts,
    /// What was last found to fit.
    allowed: Amounts,
}

impl Watch {
    pub fn new(limit: Option<u64>) -> Watch {
        Watch {
            limit,
            start: Instant::now(),
            next_look: MILLISECONDS_BETWEEN_LOOKS.into(),
            history: Mutex::default(),
            passed: OnceLock::new(),
        }
    }

    /// The limit that was passed, if one was.
    pub fn passed(&self) -> Option<u64> {
        self.passed.get().copied()
    }

    /// Looks at the process, if that is due.
    pub fn poll(&self, now: Instant) {
        let elapsed = now.duration_since(self.start).as_millis() as u64;
        if elapsed >= self.next_look.load(Relaxed) {
            self.next_look.store(elapsed + MILLISECONDS_BETWEEN_LOOKS, Relaxed);
            self.look(0);
        }
    }

    /// Counts the limit as passed if so many `more` bytes would pass it.
    pub fn expect(&self, more: u64) {
        if more >= SMALL {
            self.look(more);
        }
    }

    fn look(&self, more: u64) {
        let Some(used) = used(Path::new("/")) else { return };
        let mut history = self.history.lock().unwrap_or_else(PoisonError::into_inner);
        let History { least, allowed } =
            history.get_or_insert(History { least: used, allowed: used });
        for kind in 0..used.len() {
            least[kind] = least[kind].min(used[kind]);
            allowed[kind] = allowed[kind].min(used[kind]);
        }
        let wanted = used.map(|bytes| bytes.saturating_add(more));
        let has_grown = |kind: &usize| wanted[*kind] >= allowed[*kind] + SMALL;
        if !(0..used.len()).any(|kind| has_grown(&kind)) {
            return;
        }
        let limits = limits(self.limit, *least, used, room(Path::new("/"), used));
        match (0..used.len()).find(|&kind| wanted[kind] > limits[kind].max(least[kind] + SMALL)) {
            Some(kind) if self.passed.set(limits[kind]).is_ok() => {
                _ = SHORTAGES.fetch_add(1, Relaxed)
            }
            Some(_) => {}
            None => *allowed = used,
        }
    }
}

/// How often work in this process has run out of memory.
pub fn shortages() -> u64 {
    SHORTAGES.load(Relaxed)
}

/// The most resident memory that a process has held: `self`, or that of a number.
pub fn peak(process: impl std::fmt::Display) -> Option<u64> {
    number(&read(format!("/proc/{process}/status")), "VmHWM:").map(|kibibytes| kibibytes << 10)
}

/// Has the [`peak`] of this process start again from what it holds now. Returns whether that can be done.
pub fn reset_peak() -> bool {
    fs::write("/proc/self/clear_refs", "5").is_ok()
}

/// How many more bytes this process could take, as far as is known.
pub fn free() -> u64 {
    let root = Path::new("/");
    used(root).and_then(|used| room(root, used).into_iter().min()).unwrap_or(u64::MAX)
}

fn limits(chosen: Option<u64>, least: Amounts, used: Amounts, room: Amounts) -> Amounts {
    let share = if chosen.is_some() { GREATEST_SHARE } else { DEFAULT_SHARE };
    let mut limits: Amounts = std::array::from_fn(|kind| {
        let available = room[kind].saturating_add(used[kind] - least[kind]);
        least[kind].saturating_add((available as f64 * share) as u64)
    });
    limits[0] = limits[0].min(chosen.unwrap_or(u64::MAX));
    limits
}

/// The number after `key` at the start of a line. There is none for "max" or "unlimited".
fn number(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

fn used(root: &Path) -> Option<Amounts> {
    let status = read(root.join("proc/self/status"));
    let bytes = |key| Some(number(&status, key)? << 10);
    Some([bytes("VmRSS:")?, bytes("VmSize:")?, bytes("VmData:")?])
}

/// How much more there is of each kind.
fn room(root: &Path, used: Amounts) -> Amounts {
    let machine = number(&read(root.join("proc/meminfo")), "MemAvailable:").map(|kb| kb << 10);
    let resident = machine.into_iter().chain(room_in_cgroups(root)).min();
    let limits = read(root.join("proc/self/limits"));
    let under = |key, used| number(&limits, key).map(|limit| limit.saturating_sub(used));
    [resident, under("Max address space", used[1]), under("Max data size", used[2])]
        .map(|room| room.unwrap_or(u64::MAX))
}

/// The least room in any control group around this process. Cached files count as room, since the kernel drops them.
fn room_in_cgroups(root: &Path) -> Option<u64> {
    let room = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, limit, taken) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", "anon "),
            "memory" => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let each = Path::new(group).ancestors().filter_map(|group| {
            let folder = root.join(mount).join(group);
            // The first version writes "no limit" as nearly 2⁶³.
            let limit = number(&read(folder.join(limit)), "").filter(|&limit| limit < 1 << 62)?;
            Some(limit.saturating_sub(number(&read(folder.join("memory.stat")), taken)?))
        });
        each.min()
    };
    read(root.join("proc/self/cgroup")).lines().filter_map(room).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room_with(files: &[(&str, &str)]) -> Amounts {
        let root = tempfile::tempdir().unwrap();
        let status = ("proc/self/status", "VmSize:\t 3 kB\nVmRSS:\t 1 kB\nVmData:\t 2 kB\n");
        let machine = ("proc/meminfo", "MemTotal: 900 kB\nMemAvailable:   100 kB\n");
        for (name, text) in files.iter().chain(&[status, machine]) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        room(root.path(), used(root.path()).unwrap())
    }

    #[test]
    fn the_room_is_the_least_that_the_machine_and_each_limit_leave() {
        let limits =
            "Max data size  unlimited  unlimited  bytes\nMax address space  5072  9000  bytes\n";
        assert_eq!(room_with(&[("proc/self/limits", limits)]), [102_400, 2000, u64::MAX]);

        let nested = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon_thp 7\nanon 1000\nfile 3000\n"),
        ];
        assert_eq!(room_with(&nested)[0], 4000);

        // A container sees its own group at the root, under the name that the host gives it.
        let container = [
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/1f\n0::/\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "8000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 500\n"),
        ];
        assert_eq!(room_with(&container)[0], 7500);
    }

    #[test]
    fn work_may_take_a_share_of_what_was_free_before_it() {
        let (least, used, room) = ([1000, 2000, 0], [1100, 2300, 0], [800, 2700, 30]);
        assert_eq!(limits(None, least, used, room), [1600, 4000, 20]);
        assert_eq!(limits(Some(1700), least, used, room), [1700, 4700, 27]);
        assert_eq!(limits(Some(9999), least, used, room)[0], 1810);
    }
}
