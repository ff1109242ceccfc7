//! The text of an answer with slots of any kind: a line for each, with its place and its value.

use std::collections::HashMap;

use itertools::Itertools;
use pencilsat_board::Value;

use super::{AnswerText, Filled};
use crate::{Document, Progress, PuzzleData};

pub const LIST: AnswerText = AnswerText { cells: None, write, read };

fn write(puzzle: &PuzzleData, answer: &[Value]) -> Vec<String> {
    puzzle
        .slots
        .iter()
        .zip(answer)
        .map(|(slot, &value)| format!("{} {}", slot.place, slot.domain.word(value)))
        .collect()
}

/// A slot is left open by `?`, or by having no line.
fn read(puzzle: &PuzzleData, document: &mut Document, _: Progress) -> Filled {
    let mut unseen: HashMap<String, usize> =
        puzzle.slots.iter().map(|slot| slot.place.to_string()).zip(0..).collect();
    let mut answer = vec![None; puzzle.slots.len()];
    for line in document.block()? {
        let &[place, word] = &line[..] else {
            return Err(
                document.error(line[0], "expected a place and its value, such as `r1c2 shaded`")
            );
        };
        let slot = unseen.remove(place.text);
        let slot = slot.ok_or_else(|| {
            document
                .error(place, format!("{place} is no place of this puzzle, or has a value already"))
        })?;
        let domain = puzzle.slots[slot].domain;
        answer[slot] = domain.values().find(|&value| domain.word(value) == word.text);
        if answer[slot].is_none() && word.text != "?" {
            let words = domain.values().map(|value| domain.word(value)).join(", ");
            return Err(document.error(word, format!("expected one of {words}, but found {word}")));
        }
    }
    Ok(answer)
}
