//! Pair sums: a row of n − 1 cells above a row of n hold the numbers 1 to 2n − 1 once each, and
//! each upper cell is the sum of the two below it.

mod generate;

use std::collections::HashSet;

use itertools::{Itertools, iproduct, izip};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::read::answer::{AnswerText, Filled, read_value};
use pencilsat_puzzle::read::board_text::ClueKinds;
use pencilsat_puzzle::read::{Notation, Outline, Progress, PuzzleData, cells};
use pencilsat_puzzle::{
    Board, Cell, Clue, Document, Domain, Encoding, Fact, Genre, Grid, Model, Origin, ParseError,
    Place, Reason, Shape, Slot, Store, Technique, Token, Value, Violation, words,
};

use crate::shared::faults;

const RULES: &str = "Write the numbers from 1 up, once each, so that each upper cell is the sum of the \
              two below it.";

pub static PAIR_SUMS: Genre = Genre::new("pair-sums", RULES, slots, model, check)
    .written_as(Notation {
        names: &["pair sum"],
        outline: Outline::Ragged,
        cells: cells::ENTRIES.never_packed(),
        parse,
        answer: Some(AnswerText {
            cells: Some(cells::ENTRIES.never_packed()),
            write: write_answer,
            read: read_answer,
        }),
        ..Notation::PLAIN
    })
    .with_encodings(&[Encoding::compact("adds up each pair")])
    .with_generator(&generate::GENERATOR)
    .with_techniques(techniques)
    .erased_as(Clue::Empty)
    .samples(&[".\n1 .", "5 .\n. . .", ". 6 .\n3 . . ."]);

/// The answer alone takes 4n² variables.
const MAX_COLUMNS: usize = 512;

const PAIR_SUM: Technique = Technique::basic("pair-sum");
const PAIR_OPTIONS: Technique = Technique::intermediate("pair-options");
/// A sentence lists at most this many sums.
const MAX_LISTED: usize = 8;

/// The upper row and then the lower.
fn cells(board: &Board) -> impl Iterator<Item = Cell> + Clone {
    board.shape().cells().filter(|&cell| board[cell] != Clue::Outside)
}

fn slots(board: &Board) -> Vec<Slot> {
    let domain = Domain::Number { min: 1, max: board.shape().area() as Value - 1 };
    cells(board)
        .map(|cell| Slot::new(Place::Cell(cell), domain).with_given(domain.value_of(board[cell])))
        .collect()
}

fn model(board: &Board, model: &mut Model) {
    let pairs = board.shape().cols - 1;
    model.all_different(Origin::new("no-repeat", "the board"), 0..2 * pairs + 1);
    for upper in 0..pairs {
        let origin =
            Origin::new("pair-sum", "the pair below {cell}").at(Cell { row: 0, col: upper });
        model.sum(origin, [(pairs + upper, 1), (pairs + upper + 1, 1), (upper, -1)], 0);
    }
}

fn techniques(board: &Board, model: &mut Model) {
    let pairs = board.shape().cols - 1;
    model.restate(&["pair-sum"]);
    for upper in 0..pairs {
        let triple = [upper, pairs + upper, pairs + upper + 1];
        model.technique(&PAIR_SUM, triple, move |store| add_pair(triple, store));
    }
}

/// Keeps the candidates that some sum of two different numbers uses.
fn add_pair(triple @ [upper, left, right]: [usize; 3], store: &mut Store) -> Deduced<bool> {
    let pairs = iproduct!(store.values(left), store.values(right))
        .filter(|&(a, b)| a != b && store.allows(upper, a + b));
    let sums = pairs.map(|(a, b)| [a + b, a, b]).collect_vec();
    let technique = if sums.len() > 1 { &PAIR_OPTIONS } else { &PAIR_SUM };
    let unused = |(place, slot): (usize, usize)| {
        let used: HashSet<Value> = sums.iter().map(|sum| sum[place]).collect();
        store
            .values(slot)
            .filter(move |value| !used.contains(value))
            .map(move |value| !Fact::is(slot, value))
    };
    let facts = if sums.is_empty() {
        vec![Fact::FALSE]
    } else {
        triple.into_iter().enumerate().flat_map(unused).collect()
    };
    store.spend(store.values(left).count() * store.values(right).count());
    store.infer_all(facts, technique, |store| {
        let [sum, a, b] = triple.map(|slot| store.slots[slot].place);
        let options = match sums.len() {
            0 => "no such sum".into(),
            1..=MAX_LISTED => format!(
                "only {}",
                words::or(sums.iter().map(|[sum, a, b]| format!("{a} + {b} = {sum}")))
            ),
            _ => "only sums of two different numbers that are left".into(),
        };
        Reason::new(
            store.state(triple),
            format!("{a} + {b} must be {sum}, and their candidates allow {options}"),
        )
    })
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let filled = cells(board).zip(answer).map(|(cell, &value)| (cell, board[cell], value));
    let mut broken = faults::of_permutation(filled);
    let (upper, lower) = answer.split_at(answer.len() / 2);
    for (col, &sum, (left, right)) in izip!(0.., upper, lower.iter().tuple_windows()) {
        if left + right != sum {
            let cells = [(0, col), (1, col), (1, col + 1)].map(|(row, col)| Cell { row, col });
            let message = format!("{left} + {right} is not {sum}");
            broken.push(Violation::new("wrong-sum", message, cells));
        }
    }
    broken
}

fn parse(document: &mut Document, _: &Notation) -> Result<Board, ParseError> {
    let tokens = two_rows(document)?;
    let (kinds, pairs) = (ClueKinds::givens(1..=tokens.len()), tokens.len() / 2);
    let read = |&token: &Token| kinds.read(token).map_err(|cause| document.error(token, cause));
    let mut clues: Vec<Clue> = tokens.iter().map(read).try_collect()?;
    clues.insert(pairs, Clue::Outside);
    Ok(Board::new(Grid::new(Shape { rows: 2, cols: pairs + 1 }, clues)))
}

fn two_rows<'a>(document: &mut Document<'a>) -> Result<Vec<Token<'a>>, ParseError> {
    let mut rows = document.block()?;
    // A spreadsheet pads the upper row to the length of the lower.
    if let [upper, lower] = &mut rows[..] {
        let is_padded = upper.len() == lower.len() && upper.len() > 1;
        upper.pop_if(|last| is_padded && last.is_blank());
    }
    let (token, cause) = match &rows[..] {
        [_, _, third, ..] => (third[0], "expected two rows, but this is a third".into()),
        [upper, lower] if lower.len() != upper.len() + 1 => {
            let (found, wanted) = (lower.len(), upper.len() + 1);
            (
                lower[0],
                format!(
                    "the lower row needs {wanted} cells, one more than the upper, but has {found}"
                ),
            )
        }
        [_, lower] if lower.len() > MAX_COLUMNS => {
            (lower[MAX_COLUMNS], format!("a row can have at most {MAX_COLUMNS} cells"))
        }
        [_, _] => return Ok(rows.concat()),
        _ => (rows[0][0], "expected two rows, but there is only this one".into()),
    };
    Err(document.error(token, cause))
}

fn write_answer(_: &PuzzleData, answer: &[Value]) -> Vec<String> {
    let (upper, lower) = answer.split_at(answer.len() / 2);
    vec![upper.iter().join(" "), lower.iter().join(" ")]
}

fn read_answer(puzzle: &PuzzleData, document: &mut Document, _: Progress) -> Filled {
    let tokens = two_rows(document)?;
    if tokens.len() != puzzle.slots.len() {
        let (found, wanted) = (tokens.len(), puzzle.slots.len());
        let cause = format!("the answer has {found} cells, but the puzzle has {wanted}");
        return Err(document.error(tokens[0], cause));
    }
    puzzle.slots.iter().zip(tokens).map(|(slot, token)| read_value(document, slot, token)).collect()
}
