//! What is wrong with a rule file, on its way to becoming a message.

use std::fmt::Display;

use itertools::Itertools;
use pencilsat_model::expression::Exhausted;
use pencilsat_read::ParseError;

use crate::Source;
use crate::limits::MAX_STEPS;
use crate::tree::Span;

/// How many of the loops and calls around a fault its message names.
const MAX_CIRCUMSTANCES: usize = 4;

/// Why a rule file gives no rules.
#[derive(Clone, Debug)]
pub enum RuleError {
    /// `file` is the name by which it was loaded.
    Fault {
        file: String,
        error: Box<ParseError>,
    },
    /// The board is no puzzle of a shipped genre.
    Unfit(String),
    OutOfTime,
}

pub type Outcome<T> = Result<T, Box<Fault>>;

pub struct Fault {
    pub cause: String,
    /// That of the innermost expression.
    pub span: Option<Span>,
    /// What the loops and calls around it were at, innermost first: "c is r2c3".
    pub circumstances: Vec<String>,
    pub exhausted: Option<Exhausted>,
    /// Whether its guards have been found to let it happen.
    pub is_possible: bool,
    /// Whether it is the puzzle's, and not the file's.
    pub is_of_board: bool,
}

impl Fault {
    /// Its span is in the text of all the `sources`.
    pub fn in_sources(mut self, sources: &[&Source]) -> RuleError {
        let mut span = self.span.take().unwrap_or_default();
        let [earlier @ .., last] = sources else { unreachable!("there is a file") };
        let is_within = |source: &&&Source| {
            let length = source.text.len() + 1;
            span.start < length || {
                span = span.start - length..span.end - length;
                false
            }
        };
        match *earlier.iter().find(is_within).unwrap_or(last) {
            source
                if source.is_shipped()
                    && self.is_of_board
                    && self.exhausted != Some(Exhausted::Time) =>
            {
                RuleError::Unfit(self.cause)
            }
            source => Fault { span: Some(span), ..self }.in_file(source.file, source.text),
        }
    }

    pub fn in_file(self, file: &str, source: &str) -> RuleError {
        let Fault { cause, span, circumstances, exhausted, .. } = self;
        if exhausted == Some(Exhausted::Time) {
            return RuleError::OutOfTime;
        }
        let cause = match circumstances
            .into_iter()
            .unique_by(|own| own.split(" is ").next().map(str::to_owned))
            .take(MAX_CIRCUMSTANCES)
            .join(", ")
            .replace(", where", ", and")
        {
            none if none.is_empty() => cause,
            circumstances => {
                format!("{cause} ({})", circumstances.replacen("answers, and", "answers, where", 1))
            }
        };
        let Span { start, end } = span.unwrap_or_default();
        let start = source.floor_char_boundary(start);
        let end = source[start..]
            .find('\n')
            .map_or(source.len(), |length| start + length)
            .min(source.floor_char_boundary(end.max(start)));
        RuleError::Fault {
            file: file.into(),
            error: Box::new(ParseError::new(
                source,
                start..end,
                cause.replace(pencilsat_read::is_unprintable, " "),
            )),
        }
    }
}

#[cold]
pub fn fail<T>(cause: impl Display) -> Outcome<T> {
    let cause = cause.to_string();
    Err(Box::new(Fault {
        cause,
        span: None,
        circumstances: Vec::new(),
        exhausted: None,
        is_possible: false,
        is_of_board: false,
    }))
}

pub fn unfit<T>(cause: impl Display) -> Outcome<T> {
    fail(cause).map_err(|fault| Box::new(Fault { is_of_board: true, ..*fault }))
}

pub fn fail_at<T>(span: Span, cause: impl Display) -> Outcome<T> {
    fail(cause).at(&span)
}

pub trait Located {
    /// Gives a fault this place, unless it has one.
    fn at(self, span: &Span) -> Self;
}

impl<T> Located for Outcome<T> {
    #[inline]
    fn at(mut self, span: &Span) -> Self {
        if let Err(fault) = &mut self {
            fault.span.get_or_insert(span.clone());
        }
        self
    }
}

impl From<Exhausted> for Box<Fault> {
    #[cold]
    fn from(exhausted: Exhausted) -> Box<Fault> {
        let cause = format!(
            "the rules take over {} million steps on this board, which is the limit",
            MAX_STEPS / 1_000_000
        );
        Box::new(Fault {
            cause,
            span: None,
            circumstances: Vec::new(),
            exhausted: Some(exhausted),
            is_possible: true,
            is_of_board: true,
        })
    }
}

/// Such as ": did you mean `neighbours`?", or nothing.
pub fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let wrong = wrong.chars().take(64).collect::<String>().to_lowercase();
    let distance = |name: &str| match name.to_lowercase() {
        name if name.len() > 64 => usize::MAX,
        name if wrong.len() > 2 && name.starts_with(wrong.trim_end_matches('s')) => 1,
        name => strsim::osa_distance(&wrong, &name),
    };
    let nearest = known.into_iter().map(|name| (distance(name), name)).min();
    let near =
        nearest.filter(|&(distance, _)| distance <= wrong.len().div_ceil(3) && wrong.len() > 1);
    near.map(|(_, name)| format!(": did you mean `{name}`?")).unwrap_or_default()
}
