//! The formats of a formula. All but DIMACS CNF keep some constraints [whole](crate::Whole).

pub mod knf;
pub mod minizinc;
pub mod opb;

use std::io::{self, Write};

use crate::{Digest, Formula, Linear, Part, dimacs};

/// The comment that holds a checksum of the constraints.
pub const DIGEST: &str = "digest";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Format {
    #[default]
    Cnf,
    Opb,
    Knf,
    MiniZinc,
}

impl Format {
    pub const ALL: [Format; 4] = [Format::Cnf, Format::Opb, Format::Knf, Format::MiniZinc];

    /// Its files' extension. But for `cnf`, it is also the name of an encoding.
    pub fn name(self) -> &'static str {
        ["cnf", "opb", "knf", "mzn"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["DIMACS", "OPB", "KNF", "MiniZinc"][self as usize]
    }

    pub fn named(name: &str) -> Option<Format> {
        Format::ALL.into_iter().find(|format| format.name() == name)
    }

    pub fn of_encoding(name: &str) -> Option<Format> {
        Format::named(name).filter(|&format| format != Format::Cnf)
    }

    pub fn comment_mark(self) -> char {
        ['c', '*', 'c', '%'][self as usize]
    }

    pub(crate) fn keeps(self, part: Part) -> bool {
        match self {
            Format::Cnf => false,
            Format::Knf => matches!(part, Part::Amo | Part::Cardinality),
            Format::Opb => matches!(part, Part::Amo | Part::Cardinality | Part::Sum),
            Format::MiniZinc => true,
        }
    }

    /// The constraint on a line of OPB or KNF.
    pub fn read_line(self, line: &str) -> Option<Linear> {
        if self == Format::Opb { opb::read(line) } else { knf::read(line) }
    }
}

/// Writes a whole file. Unless that is DIMACS, a `digest` among the `comments` gets its value here.
pub fn write(
    out: &mut dyn Write,
    comments: &[String],
    variables: u32,
    formula: &Formula,
) -> io::Result<()> {
    let (format, count) = (formula.format, formula.len() + formula.wholes.len());
    let mut digest = Digest::default();
    let body = match format {
        Format::Cnf => String::new(),
        Format::Opb => opb::constraints(formula),
        Format::Knf => knf::constraints(formula),
        Format::MiniZinc => minizinc::model(formula),
    };
    body.lines().for_each(|line| digest.add_line(line));
    if format == Format::Opb {
        writeln!(out, "{}", opb::header(variables, count))?;
    }
    for comment in comments {
        match format != Format::Cnf && comment.starts_with(DIGEST) {
            true => writeln!(out, "{} {DIGEST} {digest}", format.comment_mark())?,
            false => writeln!(out, "{} {comment}", format.comment_mark())?,
        }
    }
    if matches!(format, Format::Cnf | Format::Knf) {
        writeln!(out, "p {} {variables} {count}", format.name())?;
    }
    out.write_all(body.as_bytes())?;
    let mut writer = dimacs::Writer::new(out);
    if format == Format::Cnf {
        formula.iter().try_for_each(|clause| writer.line("", clause))?;
    }
    writer.flush()
}
