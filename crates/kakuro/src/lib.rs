//! Kakuro: fill the white cells with digits from 1 to 9, so that no run repeats a digit and each
//! run adds up to its sum.
//!
//! This crate is internal to `pencilsat`: its items may change in any release.

mod analysis;
mod blocks;
mod board;
mod check;
mod deduce;
mod direct;
pub mod generate;
mod notation;
mod totals;

use pencilsat_cnf::Choice;
use pencilsat_puzzle::constraints::DistinctSum;
use pencilsat_puzzle::deduction::Purpose;
use pencilsat_puzzle::{Board, Clue, Domain, Encoding, Genre, Model, Place, Ruling, Slot};

use board::Kakuro;
use deduce::KakuroDeducer;

pub static KAKURO: Genre = Genre::beside_file("kakuro", slots, model, check::check)
    .written_as(notation::NOTATION)
    .drawn_with(|_, scene| scene.ruling = Ruling::Needed)
    .with_encodings(&[
        Encoding::compact("chooses a set of digits for each run"),
        Encoding::published(
            "direct",
            "forbids every tuple of digits with a wrong sum",
            direct::encode,
        ),
    ])
    .with_deducer(|puzzle, purpose| match purpose == Purpose::Explain {
        true => Box::new(KakuroDeducer::<true>::new(puzzle.derived(Kakuro::new), purpose)),
        false => Box::new(KakuroDeducer::<false>::new(puzzle.derived(Kakuro::new), purpose)),
    })
    .with_analysis(|puzzle, deadline| analysis::analyse(puzzle.derived(Kakuro::new), deadline))
    .with_generator(&generate::GENERATOR)
    .with_constructions(&[&generate::PLANTED, &generate::ROOMS, &generate::ROOMS_CHANGED])
    .erased_as(Clue::Empty)
    .samples(&[
        "\\ 4\\ 11\\\n\\7 . .\n\\8 . .",
        "\\ 3\\ \\ 9\\\n\\16 . 7 .\n\\ . \\3 .",
        ". . 5\\\n\\9 . .",
        "\\ \\ \\ \\ \\\n\\12 . . 1 .",
    ]);

/// The white cells, in reading order.
fn slots(board: &Board) -> Vec<Slot> {
    let digit = Domain::Number { min: 1, max: 9 };
    let slot = |cell| Slot::new(Place::Cell(cell), digit).with_given(digit.value_of(board[cell]));
    board::white_cells(board).into_iter().map(slot).collect()
}

/// Each run is different digits with a sum. It has at most twelve sets of digits to choose from, where
/// `direct` forbids up to 9! tuples.
fn model(board: &Board, model: &mut Model) {
    // On published puzzles it takes 9% fewer clauses than pairs do, and a little less time.
    model.prefer(Choice::Nested);
    let puzzle = Kakuro::new(board);
    for run in &puzzle.runs {
        model.add(puzzle.origin(run), DistinctSum::new(puzzle.cells(run).iter().copied(), run.sum));
    }
}
