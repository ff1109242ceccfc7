//! A puzzle as data, which is what the reader gives.

use pencilsat_board::{Board, Slot, Value};

use crate::answer::AnswerText;
use crate::{Document, Notation, ParseError, layers, standard};

#[derive(Clone, Debug)]
pub struct PuzzleData {
    pub genre: &'static Notation,
    pub board: Board,
    pub slots: Vec<Slot>,
}

impl PuzzleData {
    pub fn new(genre: &'static Notation, board: Board) -> PuzzleData {
        PuzzleData { genre, slots: (genre.slots)(&board), board }
    }

    /// Reads all of a document whose heading has been taken.
    pub(crate) fn take(
        genre: &'static Notation,
        mut document: Document,
    ) -> Result<PuzzleData, ParseError> {
        let first = document.peek().map(|line| line[0]);
        let board = (genre.parse)(&mut document, genre);
        if let Some(extra) = document.parameter() {
            let wanted = match board.as_ref().map(|board| board.parameter) {
                Ok(Some(_)) => "the genre's name and one number",
                _ => "the genre's name",
            };
            return Err(document.error(extra, format!("expected only {wanted} on this line")));
        }
        let mut board = board?;
        if !genre.layers.is_empty() {
            layers::parse(&mut document, genre, &mut board)?;
        }
        document.finish()?;
        let refuse = |cause| match first {
            Some(first) => document.error(first, cause),
            None => document.error_at_end(cause),
        };
        (genre.accepts)(&board).map_err(refuse)?;
        let puzzle = PuzzleData::new(genre, board);
        let is_out_of_range =
            |slot: &&Slot| slot.given.is_some_and(|given| !slot.domain.values().contains(&given));
        match puzzle
            .slots
            .iter()
            .find(is_out_of_range)
            .map(|slot| (slot.place, slot.domain.values().into_inner()))
        {
            Some((place, (min, max))) => {
                Err(refuse(format!("the given number at {place} must be from {min} to {max}")))
            }
            None => Ok(puzzle),
        }
    }

    /// The puzzle in the standard form.
    pub fn text(&self) -> String {
        let (variants, body) =
            (self.genre.variants.iter().map(|name| format!(" + {name}")), self.body());
        let parameter = match self.board.parameter {
            Some(number) => format!(" {number}"),
            None if standard::could_be_packed(self.genre, body.lines()) => {
                format!(" {}", self.board.shape())
            }
            None => String::new(),
        };
        format!("{}{parameter}{}\n{body}\n", self.genre.name, variants.collect::<String>())
    }

    fn body(&self) -> String {
        [(self.genre.write)(&self.board, self.genre), layers::write(self.genre, &self.board)]
            .concat()
            .join("\n")
    }

    /// What a genre's parser makes of its text.
    pub fn reread(&self, genre: &'static Notation) -> Result<PuzzleData, ParseError> {
        let parameter = self.board.parameter.map(|number| number.to_string()).unwrap_or_default();
        let text = format!("{} {parameter}\n{}", genre.name, self.body());
        let mut document = Document::new(&text);
        document.take_heading();
        PuzzleData::take(genre, document)
    }

    /// The lines of an answer's text.
    pub fn write_answer(&self, answer: &[Value]) -> Vec<String> {
        (AnswerText::of(self).write)(self, answer)
    }
}
