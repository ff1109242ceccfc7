use std::fmt;
use std::str::FromStr;

use pencilsat_cnf::{Deadline, Part};
use pencilsat_engine::encoder::parts_of;
use pencilsat_engine::{Answers, Settings};
use pencilsat_puzzle::read::sets;
use pencilsat_puzzle::{
    self as inner, Candidates, Genre, ParseError, Scene, Value, Violation, partial, svg, terminal,
};
use serde::{Serialize, Serializer};

use crate::registry::genres;
use crate::{Error, ErrorKind, Reader, RuleFile};

/// A puzzle of any genre. It parses from all that [`Reader::parse`] reads, a puzz.link URL
/// included, and displays as text in the standard form.
#[derive(Clone, Debug)]
pub struct Puzzle(#[doc(hidden)] pub inner::Puzzle);

impl Puzzle {
    /// The URL that opens this puzzle on puzz.link.
    ///
    /// # Errors
    ///
    /// If puzz.link lacks the genre, or its URLs have no way to write one of the clues.
    pub fn url(&self) -> Result<String, Error> {
        self.0.url().map_err(|cause| ErrorKind::Input.because(cause))
    }

    /// The names of all genres.
    pub fn genres() -> impl Iterator<Item = &'static str> {
        genres().iter().map(|genre| genre.name)
    }

    /// The name of this puzzle's genre.
    pub fn genre(&self) -> &'static str {
        self.0.genre.name
    }

    /// The rule file that it was read under, if any.
    pub fn rule_file(&self) -> Option<RuleFile> {
        self.0
            .genre
            .own_file()
            .and_then(|own| Genre::of_rules(own.file, own.text).ok())
            .map(RuleFile)
    }

    /// The names of this genre's encodings, the default first.
    pub fn encodings(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.0.genre.encodings().map(|encoding| encoding.name)
    }

    /// The parts of this genre's `compact` encoding that can be chosen, each with the names of its choices.
    pub fn parts(&self) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> + use<> {
        let names = |part: Part| part.choices().iter().map(|choice| choice.name).collect();
        parts_of(self.0.genre).into_iter().map(move |part| (part.name(), names(part)))
    }

    /// The blank board as an SVG document. Its look may change.
    pub fn svg(&self) -> String {
        svg::draw(self.genre(), &[self.0.scene([])])
    }

    /// Every rule that `answer`, in answer text, breaks. A right answer breaks none.
    ///
    /// # Errors
    ///
    /// If the text does not fit this puzzle's board.
    pub fn check(&self, answer: &str) -> Result<Vec<Violation>, Error> {
        Ok(self.judge(answer)?.1)
    }

    /// The values in answer text, and the rules that it breaks.
    #[doc(hidden)]
    pub fn judge(&self, text: &str) -> Result<(Vec<Option<Value>>, Vec<Violation>), Error> {
        match self.0.read_answer(text) {
            Ok(values) => {
                let broken = self.violations(&values);
                Ok((values, broken))
            }
            Err(ParseError { broken: Some(broken), .. }) => Ok((Vec::new(), vec![*broken])),
            Err(error) => Err(error.into()),
        }
    }

    /// A `solution` of puzzlekit-dataset as answer text. What its words leave open is settled so that no rule is broken, if that can be.
    #[doc(hidden)]
    pub fn solution_in_set(&self, text: &str) -> String {
        let mut texts = sets::solutions(&self.0.genre.notation, text);
        let settled = || {
            let choices: Vec<_> =
                texts.iter().map(|own| self.0.read_answer(own).ok()).collect::<Option<_>>()?;
            let mut known = Candidates::all(self.0.slots());
            for slot in 0..self.0.slots().len() {
                known.retain(slot, |value| choices.iter().any(|own| own[slot] == Some(value)));
            }
            let (settings, never) = (Settings::default(), Deadline::never());
            let answer = Answers::within(&self.0, &known, &settings, &never).ok()?.next()?.ok()?;
            Some(self.0.write_answer(&answer).join("\n"))
        };
        (texts.len() > 1).then(settled).flatten().unwrap_or_else(|| texts.swap_remove(0))
    }

    /// The values in answer text that breaks no rule.
    #[doc(hidden)]
    pub fn right_answer(&self, text: &str) -> Result<Vec<Value>, Error> {
        let (values, broken) = self.judge(text)?;
        match broken.first() {
            None => Ok(values.into_iter().flatten().collect()),
            Some(broken) => {
                Err(ErrorKind::Input.because(format!("the answer breaks a rule: {broken}")))
            }
        }
    }

    /// The answer, or the first two with their differences marked, or the blank board.
    #[doc(hidden)]
    pub fn scenes<'a>(&self, mut answers: impl Iterator<Item = &'a [Value]>) -> Vec<Scene> {
        let marked = |answer: &[Value], other| {
            let mut scene = self.0.scene(answer.iter().copied().map(Some));
            scene.mark_differences(self.0.slots(), answer, other);
            scene
        };
        match (answers.next(), answers.next()) {
            (Some(answer), Some(other)) => vec![marked(answer, other), marked(other, answer)],
            (answer, _) => vec![self.0.scene(answer.into_iter().flatten().copied().map(Some))],
        }
    }

    fn violations(&self, answer: &[Option<Value>]) -> Vec<Violation> {
        let puzzle = &self.0;
        if let Some(values) = answer.iter().copied().collect::<Option<Vec<Value>>>() {
            return puzzle.check(&values);
        }
        let open = partial::open_cells(puzzle, answer);
        let unfilled = Violation::new("unfilled", "the answer is not finished", open);
        partial::broken(puzzle, answer).into_iter().chain([unfilled]).collect()
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle, Error> {
        Reader::new().parse(text)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text())
    }
}

/// An answer that has passed the rule checker. It displays as answer text, and serialises as its
/// rows.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) puzzle: Puzzle,
    #[doc(hidden)]
    pub values: Vec<Value>,
}

impl Answer {
    /// The lines of the answer text.
    pub fn rows(&self) -> Vec<String> {
        self.puzzle.0.write_answer(&self.values)
    }

    /// The filled board with its clues, drawn for a terminal. Its look may change.
    pub fn picture(&self) -> String {
        terminal::draw(&self.scene(), false)
    }

    /// The filled board as an SVG document. Its look may change.
    pub fn svg(&self) -> String {
        svg::draw(self.puzzle.genre(), &[self.scene()])
    }

    #[doc(hidden)]
    pub fn scene(&self) -> Scene {
        self.puzzle.0.scene(self.values.iter().copied().map(Some))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows().serialize(serializer)
    }
}
