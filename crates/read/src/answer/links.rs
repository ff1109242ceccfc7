//! The text of an answer with bridges, or with lines beside what its cells hold. Each cell has its own word, unless that is `.`, and
//! then a letter out of `nesw` for each line that leaves it: `#`, `ne`, `3sw`, `nnw`.

use pencilsat_board::{Cell, Direction, Domain, Grid, Place, SHADED, Slot, Value, Violation};

use super::{AnswerText, Filled};
use crate::{Cells, Document, Filling, Progress, PuzzleData, write_rows};

pub const LINKS: AnswerText = AnswerText { cells: Some(CELLS), write, read };
const CELLS: Cells =
    Cells::new(|field| (field.len() <= 12).then(|| field.into()), Filling::Any).never_packed();
const WAYS: [char; 4] = ['n', 'e', 's', 'w'];

/// How a cell that bridges pass may be written instead, and the ways that this stands for.
const PASSING: [(&[&str], &str); 4] = [
    (&["1", "-", "─", "━"], "ew"),
    (&["2", "=", "═"], "eeww"),
    (&["a", "|", "│", "┃"], "ns"),
    (&["b", "\"", "‖", "║", "H", "||"], "nnss"),
];

/// How many lines leave a cell in each direction.
type Counts = [Value; 4];

/// Each end of each step of a link: the cell, and the way in which the link leaves it.
fn ends(a: Cell, b: Cell) -> impl Iterator<Item = (Cell, usize)> + Clone {
    let way = if a.row == b.row { Direction::Right } else { Direction::Down };
    a.steps_to(b).flat_map(move |(from, to)| [(from, way as usize), (to, way.opposite() as usize)])
}

fn word(domain: Domain, value: Value) -> String {
    match domain {
        Domain::Shade => if value == SHADED { "#" } else { "." }.into(),
        _ => domain.word(value),
    }
}

fn write(PuzzleData { board, slots, .. }: &PuzzleData, answer: &[Value]) -> Vec<String> {
    let mut cells = Grid::filled(board.shape(), (String::new(), Counts::default()));
    for (slot, &value) in slots.iter().zip(answer) {
        match slot.place {
            Place::Between(a, b) => ends(a, b).for_each(|(cell, way)| cells[cell].1[way] += value),
            Place::Cell(cell) => cells[cell].0 = word(slot.domain, value),
            _ => {}
        }
    }
    write_rows(&cells.map(|(own, counts)| {
        let ways =
            WAYS.iter().zip(counts).map(|(way, &count)| way.to_string().repeat(count.into()));
        let text = if own == "." { "" } else { own }.to_owned() + &ways.collect::<String>();
        if text.is_empty() { ".".into() } else { text }
    }))
}

/// A cell's own value and its lines, if `text` is a word for those.
fn split(text: &str, slot: Option<&Slot>) -> Option<(Option<Value>, Counts)> {
    let value = |own: &str| {
        let own = match own {
            "" => ".",
            "x" | "X" | "■" if slot?.domain == Domain::Shade => "#",
            _ => own,
        };
        slot?.domain.values().find(|&value| word(slot.expect("it is there").domain, value) == own)
    };
    text.char_indices().map(|(at, _)| at).chain([text.len()]).rev().find_map(|at| {
        let (own, ways) = (&text[..at], text[at..].to_ascii_lowercase());
        let counts = WAYS.map(|way| ways.matches(way).count() as Value);
        let is_known = value(own).is_some() || own.is_empty();
        (is_known && ways.chars().all(|way| WAYS.contains(&way))).then(|| (value(own), counts))
    })
}

fn read(puzzle: &PuzzleData, document: &mut Document, progress: Progress) -> Filled {
    let PuzzleData { board, slots, .. } = puzzle;
    let tokens = document.grid_like(board.shape(), "the answer")?;
    let (mut slot_of, mut answer) = (Grid::filled(board.shape(), None), vec![None; slots.len()]);
    for (index, slot) in slots.iter().enumerate() {
        if let Place::Cell(cell) = slot.place {
            slot_of[cell] = Some(index);
        }
    }
    let has_bridges = slots.iter().all(|slot| {
        matches!((slot.place, slot.domain), (Place::Between(..), Domain::Number { .. }))
    });
    let has_dots = tokens.values().iter().any(|token| token.text == ".");
    // Where a cell does not tell its lines, they are `None`.
    let (mut lines, mut is_open) =
        (Grid::filled(board.shape(), None), Grid::filled(board.shape(), false));
    for (cell, &token) in tokens.iter() {
        let text = token.text;
        let slot = slot_of[cell].map(|slot| &slots[slot]);
        let is_blank = text == "." || text == "-" && !(has_dots && has_bridges);
        let is_clue = !board[cell].is_empty() && (is_blank || text == board[cell].to_string());
        let passing = PASSING.iter().find(|own| has_bridges && own.0.contains(&text));
        let text = if is_blank || is_clue { "" } else { passing.map_or(text, |own| own.1) };
        is_open[cell] = text == "?";
        let Some((value, counts)) = split(text, slot) else {
            if is_open[cell] {
                continue;
            }
            let cause = format!(
                "expected `.`, a value or ways out of `nesw`, such as `ne`, but found {token}"
            );
            return Err(document.error(token, cause));
        };
        lines[cell] = (!(is_clue && has_bridges)).then_some(counts);
        slot_of[cell].into_iter().for_each(|slot| answer[slot] = value);
    }
    let loose_end = |cell: Cell, message: &str| {
        Err(document.violation(tokens[cell], Violation::new("loose-end", message, [cell])))
    };
    for (slot, value) in slots.iter().zip(&mut answer) {
        let Place::Between(a, b) = slot.place else { continue };
        for (cell, way) in ends(a, b) {
            let Some(counts) = &mut lines[cell] else { continue };
            let count = std::mem::take(&mut counts[way]);
            if value.replace(count).is_some_and(|other| other != count) {
                return loose_end(cell, "the line leaves one cell but does not enter the next");
            }
            if !slot.domain.values().contains(&count) {
                return loose_end(cell, "there are too many lines side by side");
            }
        }
        if progress == Progress::Finished {
            *value = Some(value.unwrap_or(0)).filter(|_| !ends(a, b).any(|end| is_open[end.0]));
        }
    }
    match lines.iter().find(|(_, counts)| counts.is_some_and(|own| own != [0; 4])) {
        Some((cell, _)) => loose_end(cell, "the line leads nowhere"),
        None => Ok(answer),
    }
}
