//! Hands a solver's proof to a checker that is installed.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use itertools::Itertools;
use pencilsat_cnf::Deadline;
use pencilsat_engine::{ProofFormat, Result};
use pencilsat_sat::process;

/// The lines by which checkers accept a refutation. VeriPB also verifies proofs that conclude nothing.
const ACCEPTED: [&str; 4] =
    ["s VERIFIED", "c VERIFIED", "s VERIFIED UNSAT", "s VERIFIED UNSATISFIABLE"];
const REJECTED: [&str; 3] = ["NOT VERIFIED", "Verification error", "Checking error"];

pub enum Checked {
    /// By this command.
    Verified(String),
    Rejected(String),
    /// For this reason.
    Unverified(String),
}

/// In the order in which they are looked for.
fn checkers(format: ProofFormat) -> &'static [&'static str] {
    match format {
        // Solvers delete unit clauses and go on to use them, as drat-trim allows.
        ProofFormat::Drat => &["drat-trim", "rate --skip-unit-deletions"],
        ProofFormat::Lrat => &["cake_lpr", "lrat-trim", "lrat-check"],
        ProofFormat::BinaryLrat => &["cake_lpr", "lrat-trim"],
        ProofFormat::VeriPb => &["veripb"],
        _ => &[],
    }
}

/// `chosen` is the user's checker, if there is one. Both files are in a temporary folder.
pub fn check(
    formula: &Path,
    proof: &Path,
    chosen: Option<&str>,
    deadline: &Deadline,
) -> Result<Checked> {
    let Ok(format) = ProofFormat::of_file(proof) else {
        return Ok(Checked::Unverified("it wrote no proof".into()));
    };
    let mut known = chosen.into_iter().chain(checkers(format).iter().copied());
    let Some((name, words)) =
        known.find_map(|name| Some((name, process::words(name, "checker").ok()?)))
    else {
        let names = checkers(format).iter().filter_map(|own| own.split(' ').next());
        let advice = names.map(|name| format!("install {name} or ")).join("");
        return Ok(Checked::Unverified(format!(
            "no checker of {}: {advice}give --checker",
            format.title()
        )));
    };
    let files = [("{formula}", formula), ("{proof}", proof)];
    let fill = |word: &String| {
        files
            .iter()
            .fold(word.clone(), |word, (name, path)| word.replace(name, &path.to_string_lossy()))
    };
    let unnamed = files.iter().filter(|file| !name.contains(file.0)).map(|file| file.1);
    let (log, mut command) = (formula.with_file_name("checked"), Command::new(&words[0]));
    let out = File::create(&log)?;
    command.args(words[1..].iter().map(fill)).args(unnamed);
    command.stdin(Stdio::null()).stderr(out.try_clone()?).stdout(out);
    if process::run(&mut command, formula.parent().expect("it is in a folder"), deadline)?
        .0
        .is_none()
    {
        return Ok(Checked::Unverified(format!("{name} ran out of time")));
    }
    let said = String::from_utf8_lossy(&fs::read(log)?).into_owned();
    let mut lines = said.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    Ok(if REJECTED.iter().any(|words| said.contains(words)) {
        Checked::Rejected(format!("{name} rejects its proof"))
    } else if lines.clone().any(|line| ACCEPTED.contains(&line)) {
        Checked::Verified(name.into())
    } else {
        Checked::Unverified(format!(
            "{name} ended with {:.200?}",
            lines.next_back().unwrap_or_default()
        ))
    })
}
