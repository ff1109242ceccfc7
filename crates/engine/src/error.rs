use std::fmt;

use pencilsat_cnf::dimacs::ReadError;
use pencilsat_cnf::{Deadline, Stop};
use pencilsat_puzzle::{ParseError, RuleError, Unreadable};
use pencilsat_sat::BackendError;

pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in words for the user.
///
/// It displays as one line. For a fault in some text, `{:#}` adds that line with a marker under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    excerpt: Option<(usize, [String; 2])>,
    setting: Option<&'static str>,
}

/// The kinds of [`Error`] that a caller may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A puzzle, answer, file or option is not valid.
    Input,
    /// Reading or writing failed.
    Io(std::io::ErrorKind),
    /// A solver is missing, failed, or gave a wrong result.
    Solver,
    /// The time or the memory ran out, the formula passed its limit, or the solver stopped by itself.
    GaveUp,
}

impl Error {
    /// The kind of error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The setting to change in order to get past this error, such as `max-clauses` or `max-steps`.
    /// It is the method of that name on the solver or the reader.
    pub fn setting(&self) -> Option<&'static str> {
        self.setting
    }
}

impl ErrorKind {
    #[doc(hidden)]
    pub fn because(self, message: impl fmt::Display) -> Error {
        Error { kind: self, message: message.to_string(), excerpt: None, setting: None }
    }
}

impl Error {
    /// Names the file or the part that this error is about.
    #[doc(hidden)]
    #[must_use]
    pub fn within(mut self, place: impl fmt::Display) -> Error {
        self.message = format!("{place}: {}", self.message);
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_setting(self, setting: &'static str) -> Error {
        Error { setting: Some(setting), ..self }
    }

    /// Moves the setting into the message, in the words of the program that shows it.
    #[doc(hidden)]
    pub fn spell_out_setting(&mut self, words: fn(&str) -> String) {
        self.message.extend(self.setting.take().map(words));
    }

    /// For a `deadline` that has passed.
    pub(crate) fn stopped(deadline: &Deadline) -> Error {
        deadline.stop().into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        match &self.excerpt {
            Some((line, [text, marker])) if f.alternate() => {
                let gutter = " ".repeat(line.to_string().len());
                write!(f, "\n  {line} | {text}\n  {gutter} | {marker}")
            }
            _ => Ok(()),
        }
    }
}

impl std::error::Error for Error {}

#[doc(hidden)]
impl From<ParseError> for Error {
    fn from(error: ParseError) -> Error {
        Error {
            kind: ErrorKind::Input,
            message: error.to_string(),
            excerpt: Some((error.line, error.excerpt)),
            setting: error.setting,
        }
    }
}

#[doc(hidden)]
impl From<RuleError> for Error {
    fn from(error: RuleError) -> Error {
        match error {
            RuleError::Fault { file, error } => {
                let message = format!("{file}:{}:{}: {}", error.line, error.column, error.cause);
                Error { message, ..Error::from(*error) }
            }
            RuleError::Unfit(cause) => ErrorKind::Input.because(cause),
            RuleError::OutOfTime => Stop::OutOfTime.into(),
        }
    }
}

#[doc(hidden)]
impl From<Unreadable> for Error {
    fn from(error: Unreadable) -> Error {
        match error {
            Unreadable::Text(error) => error.into(),
            Unreadable::Rules(error) => error.into(),
        }
    }
}

#[doc(hidden)]
impl From<Stop> for Error {
    fn from(stop: Stop) -> Error {
        match stop {
            Stop::Write(error) => error.into(),
            Stop::OutOfTime | Stop::TooLarge => ErrorKind::GaveUp.because(stop),
            Stop::OutOfMemory(_) => ErrorKind::GaveUp.because(stop).with_setting("max-memory"),
        }
    }
}

#[doc(hidden)]
impl From<ReadError> for Error {
    fn from(error: ReadError) -> Error {
        match error {
            ReadError::Io(error) => error.into(),
            ReadError::Syntax { .. } => ErrorKind::Input.because(error),
        }
    }
}

impl From<BackendError> for Error {
    fn from(error: BackendError) -> Error {
        ErrorKind::Solver.because(error)
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        match error.downcast::<Stop>() {
            Ok(stop) => stop.into(),
            Err(error) => ErrorKind::Io(error.kind()).because(error),
        }
    }
}
