//! The answers that `check`, `explain --hint` and `reduce` are given.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pencilsat_core::Puzzle;
use pencilsat_core::source::json::{Record, Scalar, Set};
use pencilsat_core::source::{self, Contents};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::limits;
use serde::Deserialize;

use crate::input;

/// All the answers of a file are held at once.
const MAX_BYTES: usize = 256 << 20;

/// The answer texts of a file or a folder.
pub enum AnswerFile {
    Text(String),
    ById(HashMap<String, Vec<Written>>),
    /// As `generate --out-dir` writes them: `NAME.answer` for the puzzle `NAME.txt`.
    Folder(PathBuf),
}

#[derive(Clone)]
pub enum Written {
    Text(String),
    /// A `solution` of puzzlekit-dataset.
    InSet(String),
}

/// A line that `solve --json` or `count --print --json` wrote.
#[derive(Deserialize)]
#[serde(expecting = "an object with \"id\" and \"answer\"")]
struct Entry {
    id: Option<Scalar>,
    answer: Option<Rows>,
    answers: Option<Vec<Rows>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an answer must be a list of rows, or one string")]
enum Rows {
    Listed(Vec<String>),
    Whole(String),
}

impl AnswerFile {
    pub fn read(path: &Path) -> Result<AnswerFile> {
        if path.is_dir() {
            return Ok(AnswerFile::Folder(path.to_owned()));
        }
        let records = match source::contents(path, input::open(path))? {
            Contents::Text(text) | Contents::Formula(text, _) => return Ok(AnswerFile::Text(text)),
            Contents::Json(records) => records,
            Contents::Workbook(workbook) => return workbook.answer().map(AnswerFile::Text),
        };
        let (mut by_id, mut bytes) = (HashMap::<_, Vec<_>>::new(), 0);
        for record in records {
            // Each entry takes some memory, however short its line is.
            bytes += record.size().max(100);
            if bytes > MAX_BYTES {
                return Err(ErrorKind::Input.because(limits::too_long("the file", MAX_BYTES)));
            }
            for (id, texts) in entries(&record)? {
                by_id.entry(id).or_default().extend(texts);
            }
        }
        Ok(AnswerFile::ById(by_id))
    }

    /// A puzzle's answers, of which there is at least one. A lone line goes with a lone puzzle,
    /// whatever their ids.
    pub fn all(&self, puzzle: &Puzzle, id: &str, in_batch: bool) -> Result<Vec<String>> {
        let found = match self {
            AnswerFile::Text(_) if in_batch => {
                return Err(ErrorKind::Input
                    .because("several puzzles need JSON lines with \"id\" and \"answer\""));
            }
            AnswerFile::Text(text) => return Ok(vec![text.clone()]),
            AnswerFile::Folder(folder) => {
                let name = Path::new(Path::new(id).file_name().unwrap_or_default())
                    .with_extension("answer");
                let answers = AnswerFile::read(&folder.join(&name));
                return answers
                    .map_err(|error| error.within(name.display()))?
                    .all(puzzle, id, false);
            }
            AnswerFile::ById(by_id) if by_id.len() == 1 && !in_batch => by_id.values().next(),
            AnswerFile::ById(by_id) => by_id.get(id),
        };
        let found = found.filter(|texts| !texts.is_empty());
        let found = found.ok_or_else(|| {
            ErrorKind::Input.because(r#"no line has an "answer" for this puzzle"#)
        })?;
        let text = |own: &Written| match own {
            Written::Text(text) => text.clone(),
            Written::InSet(text) => puzzle.solution_in_set(text),
        };
        Ok(found.iter().map(text).collect())
    }

    pub fn first(&self, puzzle: &Puzzle, id: &str, in_batch: bool) -> Result<String> {
        Ok(self.all(puzzle, id, in_batch)?.swap_remove(0))
    }
}

fn entries(record: &Record) -> Result<Vec<(String, Vec<Written>)>> {
    let Entry { id, answer, answers } = record.parse()?;
    if let (None, Ok(Set { data, .. })) = (&id, record.parse()) {
        let solved = |solution: Option<String>| {
            Vec::from_iter(solution.filter(|text| !text.is_empty()).map(Written::InSet))
        };
        return Ok(data.into_iter().map(|(id, member)| (id, solved(member.solution))).collect());
    }
    let texts = answer.into_iter().chain(answers.into_iter().flatten()).map(|rows| match rows {
        Rows::Listed(rows) => Written::Text(rows.join("\n")),
        Rows::Whole(text) => Written::Text(text),
    });
    Ok(vec![(id.and_then(Scalar::into_text).unwrap_or_default(), texts.collect())])
}
