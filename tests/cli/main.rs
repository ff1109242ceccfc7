//! The program, run as its users run it.

#[cfg(unix)]
mod bench;
mod book;
mod changed_formulas;
mod check;
mod compare;
mod dimacs;
mod docs;
#[cfg(unix)]
mod encoder;
mod experiments;
mod explain;
mod formats;
mod generate;
mod genres;
mod input;
mod kept_files;
mod mend;
mod parts;
mod play;
mod render;
mod rules;
#[cfg(unix)]
mod setting;
mod signals;
mod solve;
mod stored;
mod suite;
mod tools;
#[cfg(unix)]
mod trust;
mod why;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;
use pencilsat::{Puzzle, Solver, Status};
use serde_json::{Value, json};
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_pencilsat");
const KAKURO: &str = include_str!("../../examples/puzzles/kakuro-small.txt");
const NURIKABE: &str = include_str!("../../examples/puzzles/nurikabe.txt");
const TWO_ANSWERS: &str = "nurikabe\n2 .\n. .\n";
const NO_ANSWER: &str = "nurikabe\n. 1 .\n";

/// A board with one huge island, which takes far longer than any test waits.
fn endless() -> String {
    let mut rows = vec![vec!["."; 40]; 40];
    (rows[3][3], rows[20][9], rows[30][30], rows[8][33]) = ("400", "90", "400", "300");
    format!("nurikabe\n{}\n", rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n"))
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn fixture(name: &str) -> PathBuf {
    in_project("tests/fixtures").join(name)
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

#[derive(Debug)]
struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk::new();
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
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

    /// Without the record of what was written there.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != ".pencilsat-written");
        names.sort();
        names
    }

    /// `arguments` are split as a shell would.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    /// Standard output, once the exit status is `code` and either stream has `expected` in it.
    #[track_caller]
    fn output(&self, arguments: &str, code: i32, expected: &str) -> String {
        self.run(arguments).expect(code, expected).stdout
    }

    #[track_caller]
    fn records(&self, arguments: &str, code: i32) -> Vec<Value> {
        json_lines(&self.output(&format!("{arguments} --json"), code, ""))
    }

    fn pipe(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_owned());
        std::thread::spawn(move || stdin.write_all(input.as_bytes()));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    fn records(&self) -> Vec<Value> {
        json_lines(&self.stdout)
    }

    fn record(&self) -> Value {
        let [record] = self.records().try_into().unwrap_or_else(|_| panic!("{self:?}"));
        record
    }

    /// The text under `key` in each record.
    fn column(&self, key: &str) -> Vec<String> {
        self.records()
            .iter()
            .map(|record| record[key].as_str().unwrap_or_default().to_owned())
            .collect()
    }

    #[track_caller]
    fn expect(self, code: i32, text: &str) -> Ran {
        assert!(
            self.code == code && (self.stdout.contains(text) || self.stderr.contains(text)),
            "{self:#?}"
        );
        self
    }
}

fn collection(puzzles: &[(&str, &str)]) -> String {
    puzzles
        .iter()
        .map(|(id, puzzle)| format!("{}\n", serde_json::json!({ "id": id, "puzzle": puzzle })))
        .collect()
}
