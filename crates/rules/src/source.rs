//! The text of one rule file, and the little that must be known of it before it is parsed with those that it builds on.

use itertools::Itertools;

use crate::fault::{Outcome, fail_at};
use crate::limits::MAX_NAME_BYTES;
use crate::tree::Span;
use crate::{RuleError, parse};

pub struct Source {
    /// What messages call it.
    pub file: &'static str,
    pub text: &'static str,
    pub heading: Heading,
    /// A shipped one has an example.
    pub example: Option<&'static str>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Heading {
    /// The first is its name.
    pub names: Vec<&'static str>,
    pub is_variant: bool,
    pub on_pzpr: Vec<&'static str>,
    /// The genre that it builds on, and that one's variants.
    pub extends: Vec<&'static str>,
}

/// The calls whose arguments are written out.
pub const HEADING_WORDS: [&str; 4] = ["genre", "variant", "extends", "puzzlink"];

impl Heading {
    pub(crate) fn add(&mut self, word: &str, arguments: impl Iterator<Item = &'static str>) {
        match word {
            "extends" => {
                self.extends.extend(arguments.flat_map(|own| own.split('+')).map(str::trim))
            }
            "puzzlink" => self.on_pzpr.extend(arguments.take(1).flat_map(str::split_whitespace)),
            _ => (self.names, self.is_variant) = (arguments.collect(), word == "variant"),
        }
    }

    fn of(text: &str) -> Outcome<Heading> {
        let (mut heading, calls) = (Heading::default(), parse::heading_calls(text)?);
        let mut naming = calls.iter().filter(|call| ["genre", "variant"].contains(&call.word));
        let is_plain = |name: &&String| {
            name.starts_with(|c: char| c.is_ascii_lowercase())
                && name.len() <= MAX_NAME_BYTES
                && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'))
        };
        match (naming.next(), naming.next()) {
            (_, Some(second)) => {
                return fail_at(second.span.clone(), "a file has only one `genre` or `variant`");
            }
            (Some(only), _) if only.texts.first().filter(is_plain).is_none() => {
                let cause = "a genre's name is written out, in small letters, digits and dashes, such as \"star-battle\"";
                return fail_at(only.span.clone(), cause);
            }
            (None, _) => {
                let cause = "the file does not name its genre: add a line such as `genre(\"norinori\")`, not indented";
                return fail_at(text.find("genre(").map_or(0..0, |at| at..at + 5), cause);
            }
            _ => {}
        }
        for call in calls {
            heading.add(call.word, call.texts.into_iter().map(|own| &*own.leak()));
        }
        Ok(heading)
    }
}

/// One of those calls, with the place of its arguments and the strings that those start with.
pub struct HeadingCall {
    pub word: &'static str,
    pub span: Span,
    pub texts: Vec<String>,
}

impl Source {
    /// Python reads all line ends alike, and passes over a byte order mark.
    pub fn plain(text: &str) -> String {
        text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
    }

    /// A user's file, whose text is [plain](Source::plain). It stays in memory.
    pub fn keep(file: &str, text: String) -> Result<&'static Source, RuleError> {
        let heading = Heading::of(&text).map_err(|fault| fault.in_file(file, &text))?;
        Ok(Box::leak(Box::new(Source {
            file: String::from(file).leak(),
            text: text.leak(),
            heading,
            example: None,
        })))
    }

    /// An error at the first line that starts with this word.
    pub fn fault_at(&self, word: &str, cause: String) -> RuleError {
        let start = self.text.find(&format!("\n{word}")).map_or(0, |at| at + 1);
        fail_at::<()>(start..start + word.len(), cause)
            .expect_err("it fails")
            .in_file(self.file, self.text)
    }

    pub fn name(&self) -> &'static str {
        self.heading.names[0]
    }

    pub fn is_shipped(&self) -> bool {
        self.example.is_some()
    }

    /// Its docstring, as one paragraph.
    pub fn summary(&self) -> String {
        parse::docstring(self.text)
            .replace(pencilsat_read::is_unprintable, " ")
            .split_whitespace()
            .join(" ")
    }
}
