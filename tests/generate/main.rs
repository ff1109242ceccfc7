//! `generate`, `solve --why`, `suite` and `bench`, run as their users run them.

#[cfg(unix)]
mod bench;
mod puzzles;
mod suite;
mod why;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use pencilsat::{Puzzle, Solver, Status};
use serde_json::{Value, json};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_pencilsat");

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// A solver that shares nothing with the propagation solver, by which puzzles are generated.
fn second_opinion() -> Solver {
    Solver::new().backend("varisat").unwrap().presolve(false)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is no text"))
}

fn json_lines(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// An empty folder to run the program in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
    }

    /// `arguments` are split as a shell would.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// Standard output, once the exit status is `code` and either stream has `expected` in it.
    #[track_caller]
    fn run(&self, arguments: &str, code: i32, expected: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(
            output.status.code() == Some(code)
                && (stdout.contains(expected) || stderr.contains(expected)),
            "{arguments}: {}\n{stdout}\n{stderr}",
            output.status
        );
        stdout
    }

    #[track_caller]
    fn records(&self, arguments: &str, code: i32) -> Vec<Value> {
        json_lines(&self.run(&format!("{arguments} --json"), code, ""))
    }
}
