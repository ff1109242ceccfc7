//! Hitori: shade cells so that no row or column repeats an unshaded number. Shaded cells share no
//! edge, and the others are connected.
//!
//! Call the cells of one line that hold one number twins. At most one twin is unshaded. Two things
//! follow at once: a cell between two twins is unshaded, and if two twins are neighbours, any further
//! twin is shaded.

mod generate;
mod notation;
mod techniques;

use itertools::Itertools;
use pencilsat_puzzle::constraints::SparseShading;
use pencilsat_puzzle::{
    Board, Cell, Clue, Domain, Encoding, Fact, Genre, Model, Monotonicity, Origin, Ruling, Slot,
    Value, Violation,
};

use crate::shared::faults;

pub static HITORI: Genre = Genre::beside_file("hitori", slots, model, check)
    .written_as(notation::NOTATION)
    .drawn_with(|_, scene| scene.ruling = Ruling::Needed)
    .with_encodings(&[Encoding::compact("has one variable a cell")])
    .with_techniques(techniques::add)
    .with_generator(&generate::GENERATOR)
    .erased_as(Clue::Empty)
    .samples(&[
        "1 1 2\n2 3 1\n3 3 3",
        "1 2 1 0\n2 2 ? 1\n0 1 2 2",
        "1 1 2 1 . 2",
        "1 2\n1 1",
        "2",
        "1 2 1 3 1 . 1\n. . . . . . 2",
    ]);

/// More twins than this are counted, and fewer are taken in pairs.
const MAX_PAIRED: usize = 3;

fn slots(board: &Board) -> Vec<Slot> {
    Slot::in_cells(board.shape(), Domain::Shade)
}

fn model(board: &Board, model: &mut Model) {
    let shape = board.shape();
    let shaded = |cell| Fact::shaded(shape, cell);
    let gap = |&(a, b): &(Cell, Cell)| (b.row - a.row) + (b.col - a.col);
    let (mut line, mut pairs) = (Vec::new(), Vec::new());
    for index in 0..shape.rows + shape.cols {
        let named = Origin::line("no-repeat", shape, index);
        load_twins(board, shape.line(index), &mut line);
        for twins in line.chunk_by(|a, b| a.0 == b.0).filter(|twins| twins.len() > 1) {
            let twins = twins.iter().map(|&(_, cell)| cell);
            let next_twins = twins.clone().tuple_windows();
            for (a, b) in next_twins.clone().filter(|pair| gap(pair) == 2) {
                let between = Cell { row: a.row.midpoint(b.row), col: a.col.midpoint(b.col) };
                let origin = Origin::new("between-twins", "{cell}").at(between);
                model.clauses(
                    origin,
                    "lies between two equal numbers, and one of those is shaded",
                    [[!shaded(between)]],
                );
            }
            if let Some((a, b)) =
                next_twins.clone().find(|pair| gap(pair) == 1).filter(|_| twins.len() > 2)
            {
                let origin = Origin::new("third-twin", "the number at {cell}").at(a);
                let others = twins.clone().filter(|&cell| cell != a && cell != b);
                model.clauses(
                    origin,
                    "has its equal beside it, and one of the two stays unshaded",
                    others.map(|cell| [shaded(cell)]),
                );
            }
            match twins.len() {
                ..=MAX_PAIRED => {
                    pairs.extend(twins.tuple_combinations().map(|(a, b)| [shaded(a), shaded(b)]))
                }
                _ => model.count(
                    named,
                    "unshaded cells of one number",
                    twins.map(|cell| !shaded(cell)),
                    0..=1,
                ),
            }
        }
        model.clauses(named, "repeats no unshaded number", pairs.drain(..));
    }
    model.add(Origin::new("shaded-apart", "the shading"), SparseShading::new(shape));
}

/// Lists the cells of a line that may have a twin, with their numbers and sorted by those.
fn load_twins(
    board: &Board,
    line: impl Iterator<Item = Cell> + Clone,
    twins: &mut Vec<(usize, Cell)>,
) {
    let numbered = line.filter_map(|cell| Some((board[cell].number()?, cell)));
    let bit = |number: usize| 1u64 << (number % 64);
    let (_, twice) = numbered.clone().fold((0, 0), |(once, twice), (number, _)| {
        (once | bit(number), twice | once & bit(number))
    });
    twins.clear();
    twins.extend(numbered.filter(|&(number, _)| twice & bit(number) != 0));
    twins.sort_by_key(|&(number, _)| number);
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let shaded = faults::shaded(board.shape(), answer);
    let mut broken = faults::of_sparse_shading(&shaded);
    let (unshaded, others) = (|cell| board[cell].number().filter(|_| !shaded[cell]), broken.len());
    faults::repeats_in_lines(board.shape(), unshaded, &mut broken);
    broken[others..].iter_mut().for_each(|repeat| repeat.lasts = Monotonicity::Downwards);
    broken
}
