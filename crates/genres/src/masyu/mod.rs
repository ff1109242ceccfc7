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
    Origin, Shape, Slot, Symbol, Value, Violation,
};

use crate::shared::faults;

pub static MASYU: Genre = Genre::beside_file("masyu", slots, model, check)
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
    for (cell, pearl) in board.clues() {
        let [up, right, down, left] = Direction::ALL;
        let own = links(shape, Some(cell));
        let beside = |way| links(shape, shape.next(cell, way));
        let beyond = [beside(up), beside(right), beside(down), beside(left)];
        let near = |way: Direction| own[way as usize];
        let far = |way: Direction| beyond[way as usize][way as usize];
        let (ways, axes) = (Direction::ALL.into_iter(), [right, down].into_iter());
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
                ends.flat_map(|[a, b]| [[a, b], [!a, !b]]),
            );
            model.clauses(
                pearl,
                "needs two straight steps on each side",
                ways.map(|way| [!near(way), far(way)]),
            );
        }
        if model.is_for_search() {
            add_turns(board, cell, own, &beyond, model);
        }
    }
    let has_pearl = |cell| !board[cell].is_empty();
    model.single_loop(
        Origin::new("one-loop", "the loop"),
        shape,
        |a, b| Fact::drawn(shape, a, b),
        has_pearl,
    );
}

/// A cell's link in each direction.
#[inline]
fn links(shape: Shape, cell: Option<Cell>) -> [Fact; 4] {
    let link = |way| {
        cell.and_then(|from| Some(Fact::drawn(shape, from, shape.next(from, way)?)))
            .unwrap_or(Fact::FALSE)
    };
    [link(Direction::Up), link(Direction::Right), link(Direction::Down), link(Direction::Left)]
}

/// What a pearl says of the turns in the cells next to it. This follows from the rules above and the loop, but a search
/// would have to learn it for each pearl.
fn add_turns(
    board: &Board,
    cell: Cell,
    own: [Fact; 4],
    beyond: &[[Fact; 4]; 4],
    model: &mut Model,
) {
    let is_beside = |way: usize, pearl: &Symbol| {
        let next = board.shape().next(cell, Direction::ALL[way]);
        next.is_some_and(|next| matches!(board[next], Clue::Symbol(own) if own == pearl))
    };
    let turns = |way: usize| match is_beside(way, WHITE) {
        true => [Fact::FALSE; 2],
        false => [beyond[way][(way + 1) % 4], beyond[way][(way + 3) % 4]],
    };
    let origin = Origin::new("", "");
    if board[cell] == Clue::Symbol(WHITE) {
        let has_turn = |way: usize| {
            let ([a, b], [c, d]) = (turns(way), turns(way + 2));
            [!own[way], a, b, c, d]
        };
        model.clauses(origin, "", (0..2).map(has_turn));
    } else if board[cell] == Clue::Symbol(BLACK) {
        for (way, near) in own.into_iter().enumerate() {
            let turns = if is_beside(way, BLACK) { [Fact::TRUE, Fact::FALSE] } else { turns(way) };
            model.clauses(origin, "", turns.into_iter().map(|turn| [!near, !turn]));
        }
    }
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let lines = faults::lines(board.shape(), answer);
    let links = |cell: Cell| lines.neighbours(cell);
    let is_straight = |cell: Cell| {
        let is_within =
            |way: Direction| lines.ways(cell) & !(1 << way as u8 | 1 << way.opposite() as u8) == 0;
        is_within(Direction::Right) | is_within(Direction::Down)
    };
    faults::of_loop(&lines, |cell| {
        if board[cell].is_empty() {
            return None;
        }
        let (is_white, is_black) =
            (board[cell] == Clue::Symbol(WHITE), board[cell] == Clue::Symbol(BLACK));
        let (rule, message) = match lines.degree(cell) {
            0 => ("missed-pearl", "the loop misses a pearl"),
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
        let ends_nearby = links(cell).any(|next| lines.degree(next) < 2);
        let may_mend = lines.degree(cell) == 0 || is_white && is_straight(cell) && ends_nearby;
        Some(Violation::new(rule, message, [cell]).lasting(if may_mend {
            Monotonicity::Unknown
        } else {
            Monotonicity::Upwards
        }))
    })
}
