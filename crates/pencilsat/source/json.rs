//! JSON input: one object a line, or one object in all, such as a set of puzzlekit-dataset.

use std::fmt;
use std::io::{BufRead, Read};

use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::limits::{self, MOST_BYTES};
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Input, unreadable};

/// More blank lines in a row, or more of an overlong line, are no slip but a file of something else.
const MOST_BLANK_LINES: usize = 100_000;
const MOST_SKIPPED: u64 = 3 * MOST_BYTES as u64;

/// Whether text starts as a JSON object does.
pub fn is_object(start: &[u8]) -> bool {
    let after_brace = without_bom(start).trim_ascii_start().strip_prefix(b"{");
    after_brace.is_some_and(|rest| matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]))
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// The text of one object, or why there is none.
pub struct Record {
    /// The line on which it starts.
    pub line: usize,
    bytes: Result<Vec<u8>>,
}

impl Record {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        let bytes = without_bom(self.bytes.as_ref().map_err(Clone::clone)?).trim_ascii_end();
        serde_json::from_slice(bytes).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let (line, column) = (self.line + error.line().saturating_sub(1), error.column());
            ErrorKind::Input.because(format!(
                "line {line}, column {column}: expected one JSON object a line: {cause:.200}"
            ))
        })
    }

    pub fn size(&self) -> usize {
        self.bytes.as_ref().map_or(0, Vec::len)
    }
}

/// The objects of a file, which is read as they are needed.
pub struct Records<'a> {
    /// There is none once reading has failed.
    input: Option<Input<'a>>,
    line: usize,
    /// Whether each line is known to be an object of its own.
    has_lines: bool,
}

impl<'a> Records<'a> {
    pub fn new(input: Input<'a>, has_lines: bool) -> Records<'a> {
        Records { input: Some(input), line: 0, has_lines }
    }

    fn read(&mut self, input: &mut Input) -> Result<Option<Record>> {
        let refusal = |line, cause| ErrorKind::Input.because(format!("line {line}: {cause}"));
        let (mut bytes, mut room) = (Vec::new(), MOST_BYTES as u64 + 1);
        for _ in 0..MOST_BLANK_LINES {
            bytes.clear();
            self.line += 1;
            room -= input.take(room).read_until(b'\n', &mut bytes).map_err(unreadable)? as u64;
            if bytes.is_empty() {
                return Ok(None);
            }
            if room > 0 && without_bom(&bytes).trim_ascii().is_empty() {
                continue;
            }
            let is_whole_file =
                room > 0 && !std::mem::replace(&mut self.has_lines, true) && goes_on(&bytes, input);
            if is_whole_file {
                room -= input.take(room).read_to_end(&mut bytes).map_err(unreadable)? as u64;
            }
            if room > 0 {
                return Ok(Some(Record { line: self.line, bytes: Ok(bytes) }));
            }
            let error = refusal(
                self.line,
                limits::too_long(if is_whole_file { "the object" } else { "the line" }, MOST_BYTES),
            );
            let mut skip = || {
                input
                    .take(MOST_SKIPPED)
                    .skip_until(b'\n')
                    .is_ok_and(|skipped| (skipped as u64) < MOST_SKIPPED)
            };
            let can_go_on = !is_whole_file && (bytes.ends_with(b"\n") || skip());
            return if can_go_on {
                Ok(Some(Record { line: self.line, bytes: Err(error) }))
            } else {
                Err(error)
            };
        }
        Err(refusal(self.line, format!("there are {MOST_BLANK_LINES} blank lines in a row")))
    }
}

/// Whether the first line is the start of an object that is spread over several.
fn goes_on(first: &[u8], input: &mut Input) -> bool {
    serde_json::from_slice::<IgnoredAny>(without_bom(first)).is_err_and(|error| error.is_eof())
        && input.fill_buf().is_ok_and(|next| !next.starts_with(b"{"))
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let mut input = self.input.take()?;
        match self.read(&mut input) {
            Ok(record) => {
                self.input = Some(input);
                record
            }
            Err(error) => Some(Record { line: self.line, bytes: Err(error) }),
        }
    }
}

/// A file of puzzlekit-dataset.
#[derive(Deserialize)]
pub struct Set {
    pub name: String,
    /// By id, in the file's order.
    #[serde(deserialize_with = "in_order")]
    pub data: Vec<(String, Member)>,
}

#[derive(Deserialize)]
pub struct Member {
    pub problem: Option<String>,
    pub solution: Option<String>,
}

fn in_order<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<Vec<(String, Member)>, D::Error> {
    struct Members;

    impl<'de> Visitor<'de> for Members {
        type Value = Vec<(String, Member)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("puzzles by id")
        }

        fn visit_map<A: MapAccess<'de>>(
            self,
            mut map: A,
        ) -> std::result::Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    deserializer.deserialize_map(Members)
}

/// Any value, of which only a plain one is kept: a tree of values takes dozens of times the memory
/// of its text.
pub enum Scalar {
    Text(String),
    /// A number or a truth value.
    Other(String),
    Nested,
}

impl Scalar {
    pub fn into_text(self) -> Option<String> {
        match self {
            Scalar::Text(text) | Scalar::Other(text) => Some(text),
            Scalar::Nested => None,
        }
    }
}

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Scalar, D::Error> {
        deserializer.deserialize_any(ScalarVisitor)
    }
}

struct ScalarVisitor;

type Visited<E> = std::result::Result<Scalar, E>;

impl<'de> Visitor<'de> for ScalarVisitor {
    type Value = Scalar;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_str<E>(self, text: &str) -> Visited<E> {
        Ok(Scalar::Text(text.to_owned()))
    }

    fn visit_u64<E>(self, number: u64) -> Visited<E> {
        Ok(Scalar::Other(number.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Visited<E> {
        Ok(Scalar::Other(number.to_string()))
    }

    fn visit_f64<E>(self, number: f64) -> Visited<E> {
        Ok(Scalar::Other(format!("{number:?}")))
    }

    fn visit_bool<E>(self, truth: bool) -> Visited<E> {
        Ok(Scalar::Other(truth.to_string()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Visited<A::Error> {
        IgnoredAny.visit_seq(list).map(|_| Scalar::Nested)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Visited<A::Error> {
        IgnoredAny.visit_map(map).map(|_| Scalar::Nested)
    }
}
