//! Hour-Glass: walk from the first row to the last, one diagonal step down at a time, over numbers
//! that add up to the target.
//!
//! x(r, k) says that the path takes the k-th number of row r.
//!
//! ```text
//! x(r, k) → ⋁ x(r ± 1, k′)         over the numbers that touch it above, and over those below
//! Σ number(r, k) · x(r, k) = target
//! ```

mod generate;
mod subset_sum;
mod text;

use itertools::Itertools;
use pencilsat_puzzle::constraints::Sum;
use pencilsat_puzzle::{
    Board, Cell, Clue, Domain, Encoding, Fact, Genre, Grid, Model, Origin, Place, Shape, Slot,
    Value, Violation,
};

const RULES: &str = "Pick a number in each row, each touching the one above it, so that they add up to \
              the target.";

pub static HOURGLASS: Genre = Genre::new("hourglass", RULES, slots, model, check)
    .written_as(text::NOTATION)
    .drawn_with(|board, scene| {
        scene.caption = board.parameter.map(|target| format!("Target {target}"))
    })
    .with_encodings(&[Encoding::compact("adds large numbers in binary")])
    .with_generator(&generate::GENERATOR)
    .with_reductions(&[&subset_sum::SUBSET_SUM])
    // Small numbers are added in unary and large ones in binary.
    .samples(&[
        "9\n2 0 1\n3 4\n1\n2 4\n1 1 3",
        "2998\n999 0 1998 1\n0 999 999\n1000 0\n999",
        "4\n1 3\n1",
        "4611686018427387906\n2305843009213693953\n0 2305843009213693953",
    ]);

fn board(target: u128, rows: &[Vec<u64>]) -> Board {
    let shape = Shape { rows: rows.len(), cols: rows.iter().map(Vec::len).max().unwrap_or(0) };
    let cells = Grid::from_fn(shape, |cell| {
        rows[cell.row].get(cell.col).map_or(Clue::Outside, |&number| Clue::Number(number))
    });
    Board { parameter: Some(target), ..Board::new(cells) }
}

fn rows(board: &Board) -> Vec<Vec<u64>> {
    let number = |clue: &Clue| if let &Clue::Number(number) = clue { Some(number) } else { None };
    board.cells.rows().map(|row| row.iter().map_while(number).collect()).collect()
}

/// Each row is a slot, whose value is the position of the path in it.
fn slots(board: &Board) -> Vec<Slot> {
    let slot = |(row, len)| {
        Slot::new(Place::Row { row, len }, Domain::Number { min: 1, max: len as Value })
    };
    rows(board).iter().map(Vec::len).enumerate().map(slot).collect()
}

fn model(board: &Board, model: &mut Model) {
    let rows = rows(board);
    // A position past either end of its row is no value of the slot, and so never holds.
    let x = |row: usize, position: usize| Fact::is(row, position as Value);
    for (upper, lower) in (0..rows.len()).tuple_windows() {
        let (short, long) =
            if rows[upper].len() < rows[lower].len() { (upper, lower) } else { (lower, upper) };
        let outwards = (1..=rows[short].len()).map(|k| [!x(short, k), x(long, k), x(long, k + 1)]);
        let inwards = (1..=rows[long].len()).map(|k| [!x(long, k), x(short, k - 1), x(short, k)]);
        model.clauses(
            Origin::new("diagonal-step", "the path"),
            "steps to a number that it touches",
            outwards.chain(inwards),
        );
    }
    // A target that does not fit is as far out of reach as the greatest that does.
    let target = board.parameter.unwrap_or(0).try_into().unwrap_or(i128::MAX);
    let choices = rows.iter().map(|numbers| numbers.iter().map(|&number| number.into()).collect());
    model.add(Origin::new("path-sum", "the path"), Sum::of_choices(choices.enumerate(), target));
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let (rows, target) = (rows(board), board.parameter.unwrap_or(0));
    let path = answer.iter().enumerate().map(|(row, &k)| Cell { row, col: usize::from(k) - 1 });
    // In half cells from the middle of the board.
    let offset = |cell: Cell| 2 * cell.col as isize - rows[cell.row].len() as isize;
    let jumps = path.clone().tuple_windows().filter(|&(a, b)| offset(a).abs_diff(offset(b)) != 1);
    let message = "the path jumps between numbers that do not touch";
    let mut broken =
        jumps.map(|(a, b)| Violation::new("broken-path", message, [a, b])).collect_vec();
    let total: u128 = path.clone().map(|cell| u128::from(rows[cell.row][cell.col])).sum();
    if total != target {
        let message = format!("the path adds up to {total}, not {target}");
        broken.push(Violation::new("wrong-sum", message, path));
    }
    broken
}
