//! What a paper must state about its runs: the solvers' versions and programs, and the machine.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fmt, thread};

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_sat::{Embedded, ExternalSolver, process};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const TIME_FOR_VERSION: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Program {
    pub version: Option<String>,
    /// By the name of each file in its command, so that a wrapper does not hide the solver.
    pub sha256: BTreeMap<String, String>,
}

/// It has nothing that tells whose it is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Machine {
    pub processor: Option<String>,
    pub cores: usize,
    pub memory_bytes: Option<u64>,
    pub system: String,
}

impl Program {
    pub fn embedded(solver: Embedded) -> Program {
        let sha256 = env::current_exe().ok().and_then(|path| hash(&path)).into_iter().collect();
        Program { version: Some(solver.version.into()), sha256 }
    }

    pub fn external(solver: &ExternalSolver) -> Program {
        let files = solver.words.iter().filter_map(|word| {
            process::locate(word).or(Some(word.into())).filter(|path| path.is_file())
        });
        let sha256 = files.filter_map(|path| hash(&path)).collect();
        Program { version: version(solver), sha256 }
    }
}

fn hash(path: &std::path::Path) -> Option<(String, String)> {
    let bytes = Sha256::digest(fs::read(path).ok()?);
    let name = path.file_name()?.to_string_lossy().into_owned();
    Some((name, bytes.iter().map(|byte| format!("{byte:02x}")).join("")))
}

/// The first line with a digit that its command prints, with `--version` in place of its files.
fn version(solver: &ExternalSolver) -> Option<String> {
    // A shell script may take any argument for the name of a file.
    let mut start = Vec::new();
    File::open(process::locate(&solver.words[0])?).ok()?.take(80).read_to_end(&mut start).ok()?;
    let opening = start.split(|&byte| byte == b'\n').next().filter(|line| line.starts_with(b"#!"));
    if opening.unwrap_or(solver.words[0].as_bytes()).ends_with(b"sh") {
        return None;
    }
    let folder = ExternalSolver::folder().ok()?;
    let (output, mut command) = (folder.path().join("version"), Command::new(&solver.words[0]));
    let leading =
        solver.words[1..].iter().take_while(|word| !word.contains('{') && !word.starts_with('-'));
    command.args(leading).arg("--version").stdin(Stdio::null()).stderr(Stdio::null());
    command.stdout(File::create(&output).ok()?);
    let deadline = Deadline::never().within(TIME_FOR_VERSION);
    process::run(&mut command, folder.path(), &deadline)
        .ok()?
        .0
        .filter(|status| status.success())?;
    let text = fs::read_to_string(output).ok()?;
    let line = text
        .lines()
        .find(|line| line.contains(|c: char| c.is_ascii_digit()) && !line.starts_with("v "))?;
    Some(format!("{:.100}", line.trim()))
}

impl Machine {
    /// Only Linux tells the processor and the memory.
    pub fn this() -> Machine {
        let value = |file: &str, key: &str| {
            let text = fs::read_to_string(file).ok()?;
            Some(
                text.lines()
                    .find(|line| line.starts_with(key))?
                    .split_once(':')?
                    .1
                    .trim()
                    .to_owned(),
            )
        };
        let memory = value("/proc/meminfo", "MemTotal");
        let kernel = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
        Machine {
            processor: value("/proc/cpuinfo", "model name"),
            cores: thread::available_parallelism().map_or(1, usize::from),
            memory_bytes: memory
                .and_then(|own| Some(own.strip_suffix(" kB")?.parse::<u64>().ok()? << 10)),
            system: format!("{} {} {kernel}", env::consts::ARCH, env::consts::OS).trim_end().into(),
        }
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hashes = self.sha256.iter().map(|(name, hash)| format!("{name} {hash:.12}")).join(", ");
        write!(f, "{}; SHA-256 of {hashes}", self.version.as_deref().unwrap_or("no version told"))
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let memory =
            self.memory_bytes.map(|bytes| format!("{:.0} GiB", bytes as f64 / f64::from(1 << 30)));
        let parts = [
            self.processor.clone(),
            Some(format!("{} cores", self.cores)),
            memory,
            Some(self.system.clone()),
        ];
        write!(f, "{}", parts.iter().flatten().format(", "))
    }
}
