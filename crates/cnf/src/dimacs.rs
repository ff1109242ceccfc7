//! The plain DIMACS CNF format: clause lines out, and whole files in. The other formats are read line by line.

use std::io::{self, BufRead, Write};

use crate::formats::opb;
use crate::{Emitted, Format, Lit, Sink};

/// A sink that writes one clause a line. Give it a buffered writer.
pub struct Writer<W> {
    out: W,
    line: Vec<u8>,
}

impl<W: Write> Writer<W> {
    pub fn new(out: W) -> Writer<W> {
        Writer { out, line: Vec::new() }
    }

    /// Writes `prefix`, the literals and a closing 0. DRAT proofs have lines of this form too.
    pub fn line(&mut self, prefix: &str, literals: &[i32]) -> io::Result<()> {
        self.line.clear();
        self.line.extend_from_slice(prefix.as_bytes());
        for &literal in literals {
            self.line.extend_from_slice(itoa::Buffer::new().format(literal).as_bytes());
            self.line.push(b' ');
        }
        self.line.extend_from_slice(b"0\n");
        self.out.write_all(&self.line)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

impl<W: Write> Sink for Writer<W> {
    fn clause(&mut self, literals: &[i32]) -> Emitted {
        Ok(self.line("", literals)?)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("line {line}: {cause}")]
    Syntax { line: u64, cause: String },
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads a file one clause at a time, holding its header to account.
pub struct Reader<R> {
    input: R,
    /// The lines before the header, without their leading `c `.
    pub comments: Vec<String>,
    pub format: Format,
    /// A MiniZinc model states neither of these.
    pub variables: u32,
    pub clauses: u64,
    text: String,
    line: u64,
}

impl<R: BufRead> Reader<R> {
    /// Reads DIMACS up to and including the header.
    pub fn new(input: R) -> Result<Reader<R>, ReadError> {
        Reader::of(input, &[Format::Cnf])
    }

    /// The same for whichever of the `formats` the file has.
    pub fn of(input: R, formats: &[Format]) -> Result<Reader<R>, ReadError> {
        let (comments, text, format) = (Vec::new(), String::new(), Format::Cnf);
        let mut reader =
            Reader { input, comments, format, variables: 0, clauses: 0, text, line: 0 };
        let bad_header = "expected the header `p cnf VARIABLES CLAUSES`";
        while reader.advance()? {
            let line = reader.text.trim_start_matches('\u{feff}').trim_start();
            let line = line.trim_end_matches(['\r', '\n']);
            let starts = |format: &&Format| line.starts_with(format.comment_mark());
            if let Some(&format) =
                formats.iter().find(starts).filter(|_| reader.comments.is_empty())
            {
                reader.format = format;
                if format == Format::Opb {
                    (reader.variables, reader.clauses) =
                        opb::read_header(line).ok_or_else(|| {
                            reader.fault("expected the header `* #variable= N #constraint= M`")
                        })?;
                }
            }
            if let Some(comment) = line.strip_prefix(reader.format.comment_mark()) {
                reader.comments.push(comment.strip_prefix(' ').unwrap_or(comment).to_owned());
            } else if !line.is_empty() {
                if reader.format == Format::Cnf {
                    let header =
                        formats.iter().find_map(|&own| Some((own, parse_header(own, line)?)));
                    (reader.format, (reader.variables, reader.clauses)) =
                        header.ok_or_else(|| reader.fault(bad_header))?;
                    reader.text.clear();
                }
                return Ok(reader);
            }
        }
        Err(reader.fault(match reader.format {
            Format::Cnf => "the file ends before its `p cnf` header",
            _ => "the file ends before its constraints",
        }))
    }

    /// In another format than DIMACS, shows `visit` each line after the header with its number.
    /// That returns false for a damaged one.
    pub fn for_each_line(
        mut self,
        mut visit: impl FnMut(&str, u64) -> bool,
    ) -> Result<(), ReadError> {
        let (has_count, mut seen) = (self.format != Format::MiniZinc, 0);
        loop {
            let line = self.text.trim();
            if !(line.is_empty() || has_count && line.starts_with(self.format.comment_mark())) {
                seen += 1;
                if !visit(line, self.line) {
                    return Err(self.fault("expected one whole constraint on the line"));
                }
            }
            if !self.advance()? {
                break;
            }
        }
        if has_count && seen != self.clauses {
            let promised = self.clauses;
            let cause =
                format!("the header promises {promised} constraints, but the file has {seen}");
            return Err(self.fault(&cause));
        }
        Ok(())
    }

    /// Shows `visit` each clause with the line on which it ends.
    pub fn for_each_clause(mut self, mut visit: impl FnMut(&[i32], u64)) -> Result<(), ReadError> {
        let (mut clause, mut seen) = (Vec::new(), 0);
        while self.advance()? {
            // The files of SATLIB end with this and a stray 0.
            if self.text.trim_start().starts_with('%') {
                break;
            }
            for word in words(&self.text) {
                match word.parse::<i32>() {
                    Ok(0) => {
                        visit(&clause, self.line);
                        clause.clear();
                        seen += 1;
                    }
                    Ok(literal) if literal.unsigned_abs() <= self.variables => clause.push(literal),
                    _ => {
                        let most = self.variables;
                        let cause = format!("{word:.20?} is no literal of {most} variables");
                        return Err(self.fault(&cause));
                    }
                }
            }
        }
        if !clause.is_empty() && seen + 1 >= self.clauses {
            return Err(
                self.fault("the last clause does not end with 0, so the file may be cut short")
            );
        }
        if seen != self.clauses {
            let promised = self.clauses;
            let cause = format!("the header promises {promised} clauses, but the file has {seen}");
            return Err(self.fault(&cause));
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<bool, ReadError> {
        let mut bytes = std::mem::take(&mut self.text).into_bytes();
        bytes.clear();
        let has_line = self.input.read_until(b'\n', &mut bytes)? > 0;
        // A comment may be in any encoding.
        self.text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        self.line += u64::from(has_line || self.line == 0);
        Ok(has_line)
    }

    fn fault(&self, cause: &str) -> ReadError {
        ReadError::Syntax { line: self.line, cause: cause.to_owned() }
    }
}

/// The words of a line of numbers, up to the `c` that starts a comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split_once('c').map_or(line, |(numbers, _)| numbers).split_whitespace()
}

fn parse_header(format: Format, line: &str) -> Option<(u32, u64)> {
    let numbers = line.strip_prefix('p')?.trim_start().strip_prefix(format.name())?;
    matches!(format, Format::Cnf | Format::Knf).then_some(())?;
    match words(numbers).collect::<Vec<_>>()[..] {
        [variables, clauses] => {
            let variables = variables.parse().ok().filter(|&count| count <= Lit::MAX_VARIABLE)?;
            Some((variables, clauses.parse().ok()?))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Formula, formats};

    fn read(text: &str) -> Result<Vec<Vec<i32>>, String> {
        let mut clauses = Vec::new();
        Reader::new(text.as_bytes())
            .and_then(|reader| reader.for_each_clause(|clause, _| clauses.push(clause.to_vec())))
            .map_err(|error| error.to_string())?;
        Ok(clauses)
    }

    #[test]
    fn a_written_formula_reads_back() {
        let mut formula = Formula::default();
        formula.push(&[1, -12]);
        formula.push(&[]);
        formula.push(&[-13]);
        let mut text = Vec::new();
        formats::write(&mut text, &[], 13, &formula).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert_eq!(text, "p cnf 13 3\n1 -12 0\n0\n-13 0\n");
        assert_eq!(read(&text).unwrap(), [vec![1, -12], vec![], vec![-13]]);
    }

    #[test]
    fn a_comment_may_end_any_line() {
        let text = "p cnf 3 3 c small\n1 -2 0 c not 3 0\n2\tc goes on\n3 0c\n c\n-1 0 c\r\n";
        assert_eq!(read(text).unwrap(), [vec![1, -2], vec![2, 3], vec![-1]]);
        let latin = Reader::new(&b"c \xe4\np cnf 1 1\n1 0 c \xfc\n"[..]).unwrap();
        latin.for_each_clause(|clause, _| assert_eq!(clause, [1])).unwrap();
    }

    #[test]
    fn faults_are_reported_with_their_line() {
        for (text, message) in [
            ("", "line 1: the file ends before its `p cnf` header"),
            ("c hi\n1 2 0\n", "line 2: expected the header `p cnf VARIABLES CLAUSES`"),
            ("p cnf 2 1\n1 3 0\n", "line 2: \"3\" is no literal of 2 variables"),
            ("p cnf 2 3\n1 2 0\n-1", "line 3: the header promises 3 clauses, but the file has 1"),
            (
                "p cnf 2 2\n1 2 0\n-1",
                "line 3: the last clause does not end with 0, so the file may be cut short",
            ),
        ] {
            assert_eq!(read(text).unwrap_err(), message);
        }
    }
}
