//! Masyu: draw one loop through every pearl. It goes straight through a white pearl and turns in at
//! least one cell next to it. It turns on a black pearl and goes straight through both cells next
//! to it. A pearl of unknown colour, `?`, only has to be on the loop.
//!
//! For a pearl and a direction d, near(d) is the link that leaves it and far(d) the next one on.
//!
//! ```text
//! white:   near(d) → near(−d)         ¬(near(d) ∧ far(d) ∧ far(−d))
//! black:   near(d) ↔ ¬near(−d)        near(d) → far(d)
//! ```

mod follow;
mod generate;
mod notation;
mod sketch;
mod techniques;

use pencilsat_puzzle::{
    Board, Cell, Clue, Direction, Domain, Encoding, Fact, Genre, Glyph, Model, Monotonicity,
    Origin, Slot, Symbol, Value, Violation,
};

use crate::shared::faults;

const RULES: &str = "Draw one loop through all the pearls. It passes straight through a white one, and \
              turns just before or after. It turns on a black one, and runs straight through the \
              cells either side.";

pub static MASYU: Genre = Genre::new("masyu", RULES, slots, model, check)
    .written_as(notation::NOTATION)
    .with_encodings(&[Encoding::compact("has one variable for each step of the loop")])
    .with_techniques(techniques::add)
    .with_generator(&generate::GENERATOR)
    .erased_as(Clue::Empty)
    .samples(&[
        ". w .\n. . .\nb . .",
        "b . . .\n. . . w\n. . ? .\n. w . .",
        ". w . . .\n. . . . w\n. . w . .",
        ". .\n. ?",
        ". . .",
    ]);

const WHITE: &Symbol = &Symbol {
    spellings: &["white", "o", "○", "◯", "⚪"],
    glyph: Glyph::Circle,
    ..Symbol::new("w", "a white pearl")
};
const BLACK: &Symbol = &Symbol {
    spellings: &["black", "*", "●", "⬤", "⚫"],
    glyph: Glyph::Disc,
    ..Symbol::new("b", "a black pearl")
};

fn slots(board: &Board) -> Vec<Slot> {
    Slot::between_cells(board.shape(), Domain::Line)
}

fn model(board: &Board, model: &mut Model) {
    let shape = board.shape();
    let link = |from: Cell, way| {
        shape.next(from, way).map_or(Fact::FALSE, |to| Fact::drawn(shape, from, to))
    };
    for (cell, pearl) in board.clues() {
        let near = |way| link(cell, way);
        let far = |way| shape.next(cell, way).map_or(Fact::FALSE, |next| link(next, way));
        let (ways, axes) = (Direction::ALL, [Direction::Right, Direction::Down]);
        if pearl == Clue::Symbol(WHITE) {
            let pearl = Origin::new("white-pearl", "the white pearl at {cell}").at(cell);
            model.clauses(
                pearl,
                "is passed straight through",
                ways.map(|way| [!near(way), near(way.opposite())]),
            );
            model.clauses(
                pearl,
                "needs a turn next to it",
                axes.map(|way| [!near(way), !far(way), !far(way.opposite())]),
            );
        } else if pearl == Clue::Symbol(BLACK) {
            let pearl = Origin::new("black-pearl", "the black pearl at {cell}").at(cell);
            let ends = axes.map(|way| [near(way), near(way.opposite())]);
            model.clauses(
                pearl,
                "is a corner of the loop",
                ends.into_iter().flat_map(|[a, b]| [[a, b], [!a, !b]]),
            );
            model.clauses(
                pearl,
                "needs two straight steps on each side",
                ways.map(|way| [!near(way), far(way)]),
            );
        }
    }
    add_loop(board, model);
}

fn add_loop(board: &Board, model: &mut Model) {
    let shape = board.shape();
    let has_pearl = |cell| board[cell] != Clue::Empty;
    model.single_loop(
        Origin::new("one-loop", "the loop"),
        shape,
        |a, b| Fact::drawn(shape, a, b),
        has_pearl,
    );
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let links = |cell: Cell| faults::links(board.shape(), answer, cell);
    let is_straight = |cell: Cell| {
        links(cell).all(|next| next.row == cell.row) || links(cell).all(|next| next.col == cell.col)
    };
    faults::of_loop(board.shape(), answer, |cell| {
        let (is_white, is_black) =
            (board[cell] == Clue::Symbol(WHITE), board[cell] == Clue::Symbol(BLACK));
        let (rule, message) = match board[cell] {
            Clue::Empty => return None,
            _ if links(cell).count() == 0 => ("missed-pearl", "the loop misses a pearl"),
            _ if is_white && !is_straight(cell) => {
                ("white-pearl", "the loop turns on a white pearl")
            }
            _ if is_white && links(cell).all(is_straight) => {
                ("white-pearl", "the loop turns on neither side of a white pearl")
            }
            _ if is_black && is_straight(cell) => {
                ("black-pearl", "the loop goes straight through a black pearl")
            }
            _ if is_black && !links(cell).all(is_straight) => {
                ("black-pearl", "the loop turns next to a black pearl")
            }
            _ => return None,
        };
        // More lines can still reach a pearl, or turn next to a white one.
        let ends_nearby = links(cell).any(|next| links(next).count() < 2);
        let may_mend = links(cell).count() == 0 || is_white && is_straight(cell) && ends_nearby;
        Some(Violation::new(rule, message, [cell]).lasting(if may_mend {
            Monotonicity::Unknown
        } else {
            Monotonicity::Upwards
        }))
    })
}
