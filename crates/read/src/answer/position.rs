//! A player's position: answer text with open cells, and lines such as `r1c2 1 3` or `r2c2|top x` for what that cannot show.

use std::collections::HashMap;

use itertools::Itertools;
use pencilsat_board::{DRAWN, Domain, Place, SHADED, Slot, Value};

use crate::prose::span;
use crate::{ParseError, Progress, PuzzleData, Quoted, characters, limits};

#[derive(Clone, Debug, Default)]
pub struct Position {
    pub filled: Vec<Option<Value>>,
    /// The open slots that have pencil marks, with the values that those leave.
    pub marks: Vec<(usize, Vec<Value>)>,
}

impl From<&[Option<Value>]> for Position {
    fn from(filled: &[Option<Value>]) -> Position {
        Position { filled: filled.to_vec(), marks: Vec::new() }
    }
}

pub fn read_position(puzzle: &PuzzleData, text: &str) -> Result<Position, ParseError> {
    limits::refuse_excess(text)?;
    let plain = &*characters::plain(text);
    let is_entry = |line: &&str| fields(line).next().is_some_and(names_cell);
    if !plain.lines().any(|line| is_entry(&line)) {
        let filled = super::read(puzzle, text, Progress::Partial)?;
        return Ok(Position { filled, marks: Vec::new() });
    }
    let grid = plain.lines().map(|line| if is_entry(&line) { "" } else { line }).join("\n");
    let filled = match grid.trim() {
        "" => vec![None; puzzle.slots.len()],
        _ => super::read(puzzle, &grid, Progress::Partial)?,
    };
    let named = |(at, slot)| names(slot).into_iter().map(move |name| (name, at));
    let slots: HashMap<_, _> = puzzle.slots.iter().enumerate().flat_map(named).collect();
    let mut position = Position { filled, marks: Vec::new() };
    let mut is_listed = vec![false; puzzle.slots.len()];
    for line in plain.lines().filter(is_entry) {
        let error = |word: &str, cause: String| ParseError::new(plain, span(plain, word), cause);
        let (place, words) = (fields(line).next().unwrap_or(line), fields(line).skip(1));
        let at = *slots.get(&place.to_ascii_lowercase()).ok_or_else(|| {
            error(place, format!("{} is no place of this puzzle's answer", Quoted(place)))
        })?;
        let domain = puzzle.slots[at].domain;
        let value = |word| {
            let all = || domain.values().map(|value| domain.word(value)).join(", ");
            let unknown = || format!("expected one of {}, but found {}", all(), Quoted(word));
            value(domain, word).ok_or_else(|| error(word, unknown()))
        };
        let values: Vec<_> = words.filter(|&word| word != "?").map(value).try_collect()?;
        let values = values.into_iter().sorted().dedup().collect_vec();
        let differs = position.filled[at].is_some_and(|own| !values.iter().all(|&it| it == own));
        if std::mem::replace(&mut is_listed[at], true) || differs {
            return Err(error(place, format!("{} has a value already", Quoted(place))));
        }
        match values[..] {
            [] => {}
            [value] => position.filled[at] = Some(value),
            _ => position.marks.push((at, values)),
        }
    }
    Ok(position)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;:=".contains(c)).filter(|own| !own.is_empty())
}

fn names_cell(word: &str) -> bool {
    let rest = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    rest.is_some_and(|(row, col)| {
        row.parse::<u32>().is_ok() && col.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// What lies between two cells goes by either of them too.
fn names(slot: &Slot) -> Vec<String> {
    let Place::Between(a, b) = slot.place else { return vec![slot.place.to_string()] };
    let [ahead, behind] = if a.row == b.row { ["right", "left"] } else { ["bottom", "top"] };
    vec![format!("{a}|{b}"), format!("{b}|{a}"), format!("{a}|{ahead}"), format!("{b}|{behind}")]
}

fn value(domain: Domain, word: &str) -> Option<Value> {
    let is_drawn = matches!(domain, Domain::Line | Domain::Fence | Domain::Wall);
    match word.to_lowercase().as_str() {
        "line" | "wall" if is_drawn => Some(DRAWN),
        "x" | "×" | "cross" if is_drawn => Some(1 - DRAWN),
        "#" if domain == Domain::Shade => Some(SHADED),
        "." if domain == Domain::Shade => Some(1 - SHADED),
        _ => domain.values().find(|&value| domain.word(value).eq_ignore_ascii_case(word)),
    }
}
