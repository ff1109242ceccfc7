use std::fs::File;
use std::path::Path;
use std::str::FromStr;

use pencilsat_puzzle::{Genre, rule_limits};

use crate::registry::genres;
use crate::{Error, source};

/// A genre that is stated in a rule file, as `docs/rules.md` describes it. It parses from the file's text, and
/// [`Reader::rule_file`](crate::Reader::rule_file) reads its puzzles.
///
/// Each different file stays in memory until the process ends.
///
/// ```
/// # use pencilsat_core as pencilsat;
/// use pencilsat::{Reader, RuleFile, Solver};
///
/// let file: RuleFile = r#"
/// genre("rooks")
/// rook = answer(cells, SHADE)
/// for line in rows + columns:
///     rule("one-rook", sum(rook[c] for c in line) == 1, f"{line} has one rook")
/// "#
/// .parse()?;
/// let puzzle = Reader::new().rule_file(file).parse("rooks\n. .\n. .")?;
/// assert!(puzzle.check("# .\n. #")?.is_empty());
/// assert_eq!(puzzle.check("# #\n. .")?[0].rule, "one-rook");
/// # Ok::<(), pencilsat::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RuleFile(#[doc(hidden)] pub &'static Genre);

impl RuleFile {
    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or has a fault that shows without a board. The message has its path and line.
    pub fn load(path: impl AsRef<Path>) -> Result<RuleFile, Error> {
        let name = path.as_ref().display().to_string();
        // Room for UTF-16, and for the compiler to say at which line the limit is passed.
        let most = 64 * rule_limits::MAX_BYTES;
        let text =
            File::open(path).map_err(source::unreadable).and_then(|file| source::text(file, most));
        RuleFile::named(&name, &text.map_err(|error| error.within(&name))?)
    }

    fn named(name: &str, text: &str) -> Result<RuleFile, Error> {
        // A file may build on those of the list.
        genres();
        Ok(RuleFile(Genre::of_rules(name, text)?))
    }

    /// The name of its genre.
    pub fn genre(&self) -> &'static str {
        self.0.name
    }

    /// Its docstring: the rules in words.
    pub fn summary(&self) -> String {
        self.0.summary()
    }

    /// Its text.
    pub fn source(&self) -> &'static str {
        self.0.source.map_or("", |source| source.text)
    }
}

impl FromStr for RuleFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<RuleFile, Error> {
        RuleFile::named("text.rules", text)
    }
}
