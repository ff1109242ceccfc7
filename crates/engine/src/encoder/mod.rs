//! What turns a puzzle into clauses: a genre's encoding with its parts, or a user's program.

mod program;
mod selection;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Deadline, Format, FormulaStats, Part, Parts};
use pencilsat_puzzle::{Candidates, Encoding, Genre, Puzzle};

use crate::{ErrorKind, Result};
pub use program::{Output, Program};
pub use selection::Selection;

#[derive(Clone)]
pub enum Encoder {
    /// Only `compact` has another format than DIMACS, and is then called like that.
    Encoding(&'static Encoding, Parts, Format),
    Program(Arc<Program>),
}

impl Encoder {
    /// `name` may have parts, as in `compact+amo=ladder`. Without one, this is the genre's default.
    pub fn named(genre: &'static Genre, name: Option<&str>) -> Result<Encoder> {
        let refuse = |cause: String| ErrorKind::Input.because(cause);
        let split = name.map(Parts::split).transpose().map_err(refuse)?;
        let (wanted, parts) = (split.map(|split| split.0), split.unwrap_or_default().1);
        let format = wanted.and_then(Format::of_encoding);
        let wanted = format.map_or(wanted, |_| Some("compact"));
        let found =
            genre.encodings().find(|encoding| wanted.is_none_or(|name| name == encoding.name));
        let encoding = found.ok_or_else(|| {
            let names = genre.encodings().map(|encoding| encoding.name).join(" and ");
            refuse(format!(
                "{} has no encoding {:?}: it has {names}",
                genre.name,
                wanted.unwrap_or_default()
            ))
        })?;
        for (part, _) in parts.iter() {
            if !encoding.is_compact() {
                return Err(refuse(format!(
                    "{} has no parts to choose: only compact has",
                    encoding.name
                )));
            }
            let own = parts_of(genre);
            if !own.contains(&part) {
                let names = if own.is_empty() {
                    "none".into()
                } else {
                    own.iter().map(|part| part.name()).join(", ")
                };
                return Err(refuse(format!(
                    "{} has no part {}: it has {names}",
                    genre.name,
                    part.name()
                )));
            }
        }
        Ok(Encoder::Encoding(encoding, parts, format.unwrap_or_default()))
    }

    /// The name under which files and results record it.
    pub fn name(&self) -> String {
        match self {
            Encoder::Encoding(encoding, parts, Format::Cnf) => format!("{}{parts}", encoding.name),
            Encoder::Encoding(_, parts, format) => format!("{}{parts}", format.name()),
            Encoder::Program(program) => program.name(),
        }
    }

    /// A name that can be part of a file's.
    pub fn file_name(&self) -> String {
        match self {
            Encoder::Encoding(..) => self.name(),
            Encoder::Program(program) => program.file_name(),
        }
    }

    pub fn encoding(&self) -> Option<&'static Encoding> {
        match *self {
            Encoder::Encoding(encoding, ..) => Some(encoding),
            Encoder::Program(_) => None,
        }
    }

    pub fn parts(&self) -> Parts {
        match *self {
            Encoder::Encoding(_, parts, _) => parts,
            Encoder::Program(_) => Parts::default(),
        }
    }

    pub fn format(&self) -> Format {
        match *self {
            Encoder::Encoding(.., format) => format,
            Encoder::Program(_) => Format::Cnf,
        }
    }

    pub fn is_compact(&self) -> bool {
        self.encoding().is_some_and(Encoding::is_compact)
    }

    /// Whether a user wrote it, so that it may be wrong.
    pub fn is_foreign(&self) -> bool {
        self.encoding().is_none_or(Encoding::is_added)
    }
}

/// The parts that the genre's model has: those that come up when its samples are lowered. A genre with no
/// sample may have any.
pub fn parts_of(genre: &'static Genre) -> Vec<Part> {
    static KNOWN: Mutex<BTreeMap<usize, Vec<Part>>> = Mutex::new(BTreeMap::new());
    let find = || {
        let parts_in = |sample: &String| {
            let puzzle = Puzzle::parse(sample, &[genre]).ok()?;
            let (mut stats, never) = (FormulaStats::default(), Deadline::never());
            let mut cnf = Cnf::new(&mut stats, &never).lazy(true);
            puzzle.model().lower(&Candidates::all(puzzle.slots()), &mut cnf).ok()?;
            Some(Part::ALL.map(|part| cnf.has(part)))
        };
        let samples = genre.sample_texts().iter().filter_map(parts_in).collect_vec();
        let comes_up =
            |&part: &Part| samples.is_empty() || samples.iter().any(|has| has[part as usize]);
        Part::ALL.into_iter().filter(comes_up).collect()
    };
    // By address, as a user's genre may have the name of one of ours.
    KNOWN
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(std::ptr::from_ref(genre).addr())
        .or_insert_with(find)
        .clone()
}
