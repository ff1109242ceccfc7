//! A formula's file in memory.

use std::io::{self, BufRead, BufWriter, Write};

use itertools::Itertools;
use md5::{Digest, Md5};
use pencilsat_cnf::dimacs::{Reader, Writer};
use pencilsat_cnf::{Deadline, Emitted, Format, Formula, formats, paced};
use pencilsat_engine::Result;

pub struct FormulaFile {
    /// The lines before the header, without their leading `c `.
    pub comments: Vec<String>,
    pub variables: u32,
    pub formula: Formula,
}

impl FormulaFile {
    /// Only DIMACS is read back.
    pub fn read(input: impl BufRead) -> Result<FormulaFile> {
        let (mut reader, mut formula) = (Reader::new(input)?, Formula::default());
        let (comments, variables) = (std::mem::take(&mut reader.comments), reader.variables);
        reader.for_each_clause(|clause, _| formula.push(clause))?;
        Ok(FormulaFile { comments, variables, formula })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        formats::write(&mut out, &self.comments, self.variables, &self.formula)
    }

    /// The hash by which the Global Benchmark Database knows the formula: the MD5 of the numbers in
    /// its clauses, with a space between each two.
    pub fn hash(&self, deadline: &Deadline) -> Emitted<String> {
        let (mut hasher, mut text) = (Md5::new(), Vec::new());
        if self.formula.format != Format::Cnf {
            self.write(&mut text)?;
            return Ok(hash_of_text(&String::from_utf8_lossy(&text), self.formula.format));
        }
        for (index, clause) in paced(self.formula.iter(), deadline).enumerate() {
            text.clear();
            Writer::new(&mut text)
                .line(if index == 0 { "" } else { " " }, clause?)
                .expect("memory can be written to");
            hasher.update(text.trim_ascii_end());
        }
        Ok(in_hex(hasher))
    }
}

/// The same for another format: of all words but those of comments and the header.
pub fn hash_of_text(text: &str, format: Format) -> String {
    let is_kept = |line: &&str| !line.starts_with(format.comment_mark()) && !line.starts_with("p ");
    in_hex(Md5::new_with_prefix(
        text.lines().filter(is_kept).flat_map(str::split_whitespace).join(" "),
    ))
}

fn in_hex(hasher: Md5) -> String {
    format!("{:032x}", u128::from_be_bytes(hasher.finalize().into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hash_sees_only_the_clauses() {
        for text in ["p cnf 3 2\n1 -2 0\n2 3 0\n", "c hello\np cnf 4 2\n1\n-2 0  2 3 0"] {
            assert_eq!(
                FormulaFile::read(text.as_bytes()).unwrap().hash(&Deadline::never()).unwrap(),
                "5c199826eee734c6484e691f3c129214"
            );
        }
    }
}
