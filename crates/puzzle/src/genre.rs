//! What a genre provides, and the puzzle of any genre that the rest of the program sees.

use std::fmt;
use std::sync::Arc;

use pencilsat_cnf::{Cnf, Emitted};

use crate::analysis::Analysis;
use crate::deduction::Deducer;
use crate::read::{self, Notation, Options, Progress};
use crate::{
    AnswerLits, Candidates, Cell, Document, ParseError, Scene, Shape, Slot, Value, Violation,
    answer_text,
};

/// A genre's entry in the registry.
#[derive(Debug)]
pub struct Genre {
    pub name: &'static str,
    /// The rules, for a player who has the board in front of them.
    pub summary: &'static str,
    /// The first is the default.
    pub encodings: &'static [Encoding],
    pub notation: Notation,
    /// Reads the standard form, from after the genre's name.
    pub parse: fn(&mut Document) -> Result<Arc<dyn Rules>, ParseError>,
}

#[derive(Debug)]
pub struct Encoding {
    pub name: &'static str,
    pub summary: &'static str,
}

/// A formula's size by a closed formula from the literature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Estimate {
    pub variables: u128,
    pub clauses: u128,
}

/// One puzzle's rules. An answer is a value from each slot's domain, in the order of the slots.
pub trait Rules: fmt::Debug + Send + Sync {
    fn shape(&self) -> Shape;

    fn slots(&self) -> &[Slot];

    /// The value that a clue gives a slot outright, so that a player cannot change it.
    fn given(&self, _slot: usize) -> Option<Value> {
        None
    }

    /// The lines that [`Genre::parse`] reads as this puzzle.
    fn lines(&self) -> Vec<String>;

    /// What follows the genre's name on the first line.
    fn parameter(&self) -> Option<String> {
        None
    }

    /// What the input had that this puzzle lacks, as [`Document::caveat`] told.
    fn caveat(&self) -> Option<&str> {
        None
    }

    /// Writes a formula whose models, cut down to the returned literals, are the answers.
    ///
    /// `encoding` is one of the genre's names. Every answer of interest lies within `known`, which
    /// an encoding may use to be smaller, or ignore.
    fn encode(&self, encoding: &str, known: &Candidates, cnf: &mut Cnf) -> Emitted<AnswerLits>;

    /// Every way in which `answer` breaks the rules. It must share no logic with the encodings:
    /// it is what stands between a faulty encoding or solver and the user.
    fn check(&self, answer: &[Value]) -> Vec<Violation>;

    /// The board with its clues and nothing filled in.
    fn scene(&self) -> Scene;

    /// The genre's own rules of deduction, which record their findings if `tracing`. A genre that
    /// has none is explained by unit propagation on its default encoding.
    fn deducer(&self, _tracing: bool) -> Option<Box<dyn Deducer + '_>> {
        None
    }

    fn analysis(&self) -> Option<Analysis> {
        None
    }

    fn estimate(&self, _encoding: &str) -> Option<Estimate> {
        None
    }

    fn write_answer(&self, answer: &[Value]) -> Vec<String> {
        answer_text::write(self.shape(), self.slots(), answer)
    }

    /// The clue at `cell`, if an answer may show it there to mean "unshaded".
    fn unshaded_clue(&self, _cell: Cell) -> Option<usize> {
        None
    }

    /// Reads an answer in which slots may be left open.
    fn read_answer(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        answer_text::read(self.shape(), self.slots(), document, |cell| self.unshaded_clue(cell))
    }

    /// Reads work in progress. Where a slot shows in several places, one of them is enough.
    fn read_notes(&self, document: &mut Document) -> Result<Vec<Option<Value>>, ParseError> {
        self.read_answer(document)
    }
}

/// A puzzle of any genre.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub genre: &'static Genre,
    pub rules: Arc<dyn Rules>,
}

impl Puzzle {
    /// Reads a puzzle in any form. Its genre is `assumed` if the text does not name one.
    pub fn parse(
        text: &str,
        genres: &[&'static Genre],
        assumed: Option<&'static Genre>,
    ) -> Result<Puzzle, ParseError> {
        read::puzzle(text, genres, &Options { genre: assumed, ..Options::default() })
            .map(|reading| reading.puzzle)
    }

    /// Reads all of a document whose heading has been taken.
    pub(crate) fn take(
        genre: &'static Genre,
        mut document: Document,
    ) -> Result<Puzzle, ParseError> {
        let rules = (genre.parse)(&mut document);
        if let Some(extra) = document.parameter() {
            let wanted = match rules.as_ref().map(|rules| rules.parameter()) {
                Ok(Some(_)) => "the genre's name and one number",
                _ => "the genre's name",
            };
            return Err(document.error(extra, format!("expected only {wanted} on this line")));
        }
        let rules = rules?;
        document.finish()?;
        Ok(Puzzle { genre, rules })
    }

    /// The puzzle in the standard form, which [`Puzzle::parse`] reads back.
    pub fn text(&self) -> String {
        let lines = self.rules.lines();
        let needs_size = read::could_be_packed(self.genre, lines.iter().map(String::as_str));
        let parameter =
            self.rules.parameter().or_else(|| needs_size.then(|| self.rules.shape().to_string()));
        let parameter = parameter.map(|word| format!(" {word}")).unwrap_or_default();
        format!("{}{parameter}\n{}\n", self.genre.name, lines.join("\n"))
    }

    /// The board with each slot that has a value drawn in.
    pub fn scene(&self, values: impl IntoIterator<Item = Option<Value>>) -> Scene {
        let mut scene = self.rules.scene();
        scene.fill_in(self.rules.slots(), values);
        scene
    }

    pub fn read_notes(&self, text: &str) -> Result<Vec<Option<Value>>, ParseError> {
        read::answer(self, text, Progress::Partial)
    }

    pub fn read_answer(&self, text: &str) -> Result<Vec<Option<Value>>, ParseError> {
        read::answer(self, text, Progress::Finished)
    }
}
