//! Enforces size limits on a DIMACS file while it is read, so that no file can fill the memory.

use std::io::{self, BufRead, Read};

use pencilsat_puzzle::limits::{self, MAX_BYTES};

/// The comments before the header are kept. The largest board has under a million of them.
const MAX_COMMENT_BYTES: usize = 256 << 20;
const MAX_COMMENTS: usize = 2_000_000;
/// On a large board this line is longer than any other may be, so only the total limits it.
const SHOW: &[u8] = b"c p show ";

/// Passes a file through, and fails once a line or the comments at the top are too long.
pub struct Guard<R> {
    input: R,
    /// The bytes of the current line so far.
    column: usize,
    /// Whether it starts as the `c p show` line does, as far as it has come.
    is_show_line: bool,
    /// The lines and bytes so far, as long as neither the header nor the constraints have begun.
    preamble: Option<(usize, usize)>,
}

impl<R: BufRead> Guard<R> {
    pub fn around(input: R) -> impl BufRead {
        io::BufReader::with_capacity(
            1 << 16,
            Guard { input, column: 0, is_show_line: false, preamble: Some((0, 0)) },
        )
    }
}

impl<R: Read> Read for Guard<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let refuse = |cause| Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        let count = self.input.read(buffer)?;
        for piece in buffer[..count].split_inclusive(|&byte| byte == b'\n') {
            if self.column == 0 {
                self.preamble.take_if(|_| matches!(piece, [b'p' | b'v' | b'+' | b'-', ..]));
                self.is_show_line = self.preamble.is_some();
            }
            self.is_show_line &=
                SHOW.iter().skip(self.column).zip(piece).all(|(due, found)| due == found);
            let ends_line = piece.ends_with(b"\n");
            if !self.is_show_line && self.column + piece.len() > MAX_BYTES {
                return refuse(limits::too_long("a line", MAX_BYTES));
            }
            self.column = if ends_line { 0 } else { self.column + piece.len() };
            if let Some((lines, bytes)) = &mut self.preamble {
                (*lines, *bytes) = (*lines + usize::from(ends_line), *bytes + piece.len());
                if *lines > MAX_COMMENTS || *bytes > MAX_COMMENT_BYTES {
                    let most = MAX_COMMENT_BYTES >> 20;
                    return refuse(format!(
                        "its comments pass the limit of {MAX_COMMENTS} lines or {most} MiB"
                    ));
                }
            }
        }
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_show_line_may_pass_the_limit_of_a_line() {
        let passes = |start: &str| {
            let file = start.as_bytes().chain(io::repeat(b'1').take(MAX_BYTES as u64));
            io::copy(&mut Guard::around(io::BufReader::new(file)), &mut io::sink()).is_ok()
        };
        assert!(passes("c t pmc\nc p show "));
        assert!(!passes("c t pmc\nc p "));
        assert!(!passes("p cnf 1 1\nc p show "));
    }
}
