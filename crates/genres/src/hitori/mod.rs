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

const RULES: &str = "Shade cells until no row or column repeats an unshaded number. Shaded cells never \
              share an edge, and the others stay connected.";

pub static HITORI: Genre = Genre::new("hitori", RULES, slots, model, check)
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
    for (index, mut line) in shape.lines().enumerate() {
        let (named, mut pairs) = (Origin::line("no-repeat", shape, index), Vec::new());
        line.retain(|&cell| board[cell].number().is_some());
        line.sort_by_key(|&cell| board[cell].number());
        for twins in line.chunk_by(|&a, &b| board[a] == board[b]).filter(|twins| twins.len() > 1) {
            let (twins, next_twins) =
                (twins.iter().copied(), twins.iter().copied().tuple_windows());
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
        model.clauses(named, "repeats no unshaded number", pairs);
    }
    model.add(Origin::new("shaded-apart", "the shading"), SparseShading::new(shape));
}

fn check(board: &Board, answer: &[Value]) -> Vec<Violation> {
    let shaded = faults::shaded(board.shape(), answer);
    let mut broken = faults::of_sparse_shading(&shaded);
    for line in board.shape().lines() {
        let unshaded = line.iter().filter(|&&cell| !shaded[cell]);
        let numbers = unshaded.filter_map(|&cell| Some((board[cell].number()?, cell)));
        let repeats = faults::repeats(faults::line_name(&line), numbers);
        broken.extend(repeats.into_iter().map(|fault| fault.lasting(Monotonicity::Downwards)));
    }
    broken
}
