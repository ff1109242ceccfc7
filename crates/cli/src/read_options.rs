//! The options that say how to read a puzzle.

use std::path::Path;
use std::time::Duration;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use pencilsat_core::source::has_extension;
use pencilsat_core::{Reader, RuleFile};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::Shape;
use pencilsat_puzzle::generator::parse_size;

use crate::interrupt;
use crate::report::{Console, Report};

#[derive(Args)]
pub struct ReadOptions {
    /// The genre of puzzles that do not say, which `pencilsat genres` lists; or a rule file, FILE.rules
    #[arg(long, value_name = "NAME", value_parser = parse_genre)]
    genre: Option<Reader>,
    /// The grid's size, for a file that leaves it in doubt or states it wrongly
    #[arg(long, value_name = "ROWSxCOLS", value_parser = |text: &str| parse_size(text).map(Size::One))]
    pub size: Option<Size>,
    #[command(flatten)]
    notation: NotationOptions,
}

#[derive(Clone)]
pub enum Size {
    One(Shape),
    /// Only `compare` takes a range.
    Range(Vec<Shape>),
}

/// Those that also suit a command whose genre and size say what to make.
#[derive(Args)]
pub struct NotationOptions {
    /// Read a pair of sums as across and then down
    #[arg(long)]
    across_first: bool,
    /// Whose clues come first in a Nonogram that has no headings
    #[arg(long, value_name = "LINES", value_parser = ["rows", "columns"])]
    clues_first: Option<String>,
    /// The mark of an empty or covered cell, where it could also be a clue, such as ?
    #[arg(long, value_name = "MARK")]
    empty: Option<char>,
    /// Use the genre's usual rules, whatever a title, a comment or a workbook's colours suggest
    #[arg(long)]
    plain_rules: bool,
    #[command(flatten)]
    timeout: CommandTimeout,
}

/// The command's own --timeout, if it has one, since reading may take a search. clap hands
/// a value out once, so this must be flattened into a command before the option itself.
struct CommandTimeout(Option<Duration>);

impl FromArgMatches for CommandTimeout {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<CommandTimeout> {
        Ok(CommandTimeout(matches.try_get_one("timeout").ok().flatten().copied()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        CommandTimeout::from_arg_matches(matches).map(|timeout| *self = timeout)
    }
}

impl Args for CommandTimeout {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl ReadOptions {
    /// Fails if they name a genre themselves.
    pub fn under(self, file: RuleFile) -> Result<ReadOptions> {
        match self.genre {
            Some(_) => {
                Err(ErrorKind::Input.because("the rule file gives the genre: leave out --genre"))
            }
            None => Ok(ReadOptions { genre: Some(Reader::new().rule_file(file)), ..self }),
        }
    }

    pub fn reader(&self) -> Reader {
        let reader = self.notation.apply(self.genre.clone().unwrap_or_default());
        match self.size {
            Some(Size::One(size)) => reader.size(size.rows, size.cols),
            _ => reader,
        }
    }
}

impl NotationOptions {
    pub fn apply(&self, reader: Reader) -> Reader {
        let reader = reader.across_first(self.across_first).plain_rules(self.plain_rules);
        let mut reader = self
            .timeout
            .0
            .into_iter()
            .fold(reader.deadline(interrupt::deadline()), Reader::timeout);
        if let Some(lines) = &self.clues_first {
            reader = reader.clues_first(lines).expect("clap allows only the two words");
        }
        self.empty.into_iter().fold(reader, Reader::empty)
    }
}

pub fn is_rule_file(name: &str) -> bool {
    has_extension(Path::new(name), &["rules"])
}

/// A fault in a rule file ends the program at once. It has an excerpt, for which clap's messages have no room.
pub fn load_rule_file(path: &str) -> RuleFile {
    RuleFile::load(path).unwrap_or_else(|error| {
        let mut console = Console::new(false);
        console.print(Report::failure(console.look, None, &error));
        std::process::exit(console.exit_status().into())
    })
}

pub fn parse_genre(name: &str) -> Result<Reader> {
    match is_rule_file(name) {
        true => Ok(Reader::new().rule_file(load_rule_file(name))),
        false => Reader::new().genre(name),
    }
}
