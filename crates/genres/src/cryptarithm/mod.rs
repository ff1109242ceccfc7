//! Cryptarithm: replace letters with digits so that an equation holds. Different letters are
//! different digits, and no word of two letters or more starts with 0.

mod check;
mod generate;
mod text;
mod words;

use itertools::Itertools;
use pencilsat_puzzle::constraints::{Digit, Equation, Product};
use pencilsat_puzzle::{
    Board, Cell, Domain, Encoding, Fact, Genre, Model, Origin, Place, Ruling, Scene, Slot,
};

use words::{Word, Words};

const RULES: &str = "Give each letter its own digit so that the equation is right. No word of two letters or \
              more starts with 0.";

pub static CRYPTARITHM: Genre = Genre::new("cryptarithm", RULES, slots, model, check::check)
    .written_as(text::NOTATION)
    .drawn_with(draw)
    .with_generator(&generate::GENERATOR)
    .with_encodings(&[Encoding::compact("adds up each column with its carries")])
    .samples(&[
        "A + B = 1C",
        "AB + B = BA",
        "1A - B + 7 = - C + 20",
        "A * B = 1C",
        "AB * 3 = 7B - A",
        "AA * B * 2 = C8",
    ]);

fn slots(board: &Board) -> Vec<Slot> {
    let slot = |letter| Slot::new(Place::Letter(letter), Domain::Number { min: 0, max: 9 });
    Words::of(board).letters.into_iter().map(slot).collect()
}

fn model(board: &Board, model: &mut Model) {
    let puzzle = Words::of(board);
    model.all_different(Origin::new("no-repeat", "the equation"), 0..puzzle.letters.len());
    let initials = puzzle
        .words
        .iter()
        .filter(|word| word.symbols.len() > 1)
        .filter_map(|word| puzzle.slot(word.symbols[0]));
    model.clauses(
        Origin::new("no-leading-zero", "a word"),
        "does not start with 0",
        initials.unique().map(|slot| [!Fact::is(slot, 0)]),
    );

    let digit = |&symbol: &char| {
        puzzle.slot(symbol).map_or_else(|| Digit::Known(symbol as u8 - b'0'), Digit::Slot)
    };
    let (mut products, mut is_right_side) = (Vec::new(), false);
    for words in puzzle.words.chunk_by(|_, next| next.signs == "*") {
        is_right_side |= words[0].signs.starts_with('=');
        let factors =
            words.iter().map(|word: &Word| word.symbols.iter().rev().map(digit).collect());
        products.push(Product {
            is_negative: words[0].signs.ends_with('-') != is_right_side,
            factors: factors.collect(),
        });
    }
    let (origin, equation) = (Origin::new("column-sum", "the equation"), Equation::new(products));
    if let Some(sum) = equation.as_sum() {
        model.add_implied(origin, sum);
    }
    model.add(origin, equation);
}

/// The sum as one would write it by hand, with a line above the right side.
fn draw(board: &Board, scene: &mut Scene) {
    scene.ruling = Ruling::None;
    for (a, b) in board.shape().edges().filter(|(a, b)| a.row < b.row) {
        scene.side(a, b).wall = board[Cell { col: 0, ..b }].to_string().starts_with('=');
    }
}
