//! A file's name must not promise another format than the one that is written to it.

use std::path::Path;

use crate::{ErrorKind, Result};

/// Any other extension says nothing, as in `run.3` or `formula.txt`.
const FORMATS: &str = "aag aig anf asp bench blif btor btor2 cnf cnfp csv dimacs docx drat dzn eps frat fzn gcnf gif \
    htm html icnf jpeg jpg json jsonl knf lp lrat md mps mzn ods opb pb pbo pdf png ps smt smt2 svg \
    tex toml tptp tsv wbo wcnf webp xcnf xcsp xls xlsx xml xnf yaml yml";
const OTHER_PACKINGS: &str = "7z br bz2 lz lz4 lzma rar tar tbz2 tgz txz z zip zst zstd";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Formula(pencilsat_cnf::Format),
    Json,
    Text,
}

impl Format {
    /// Its name, its usual extension, and another.
    fn names(self) -> [&'static str; 3] {
        match self {
            Format::Formula(pencilsat_cnf::Format::Cnf) => ["DIMACS", "cnf", "dimacs"],
            Format::Formula(format) => [format.title(), format.name(), ""],
            Format::Json => ["JSON", "json", "jsonl"],
            Format::Text => ["plain text", "txt", ""],
        }
    }

    /// Fails if the name ends as those of another format do, or of a compression that is not ours.
    pub fn admit(self, path: &Path) -> Result<()> {
        let Some(found) = inner_extension(path) else { return Ok(()) };
        let is_among = |list: &str| list.split(' ').any(|listed| listed == found);
        let cause = if is_among(OTHER_PACKINGS) {
            "only .xz and .gz can be written".to_owned()
        } else if is_among(FORMATS) && !self.names()[1..].contains(&&*found) {
            let [name, usual, _] = self.names();
            format!("what is written is {name}, not .{found}: end the name in .{usual}")
        } else {
            return Ok(());
        };
        Err(ErrorKind::Input.because(cause).within(path.display()))
    }
}

/// The one before any `.xz` or `.gz`.
pub fn inner_extension(path: &Path) -> Option<String> {
    let packed = extension(path).filter(|last| last == "xz" || last == "gz");
    extension(&packed.map_or(path.to_owned(), |_| path.with_extension("")))
}

/// In lower case.
pub(super) fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}
