//! Boards on which plain clause learning, or plain backtracking, does not finish.

use itertools::{Itertools, iproduct};
use pencilsat::{Solver, Status};
use pencilsat_cnf::Deadline;
use pencilsat_engine::Settings;
use pencilsat_engine::explain::explain;
use pencilsat_engine::generate::random;
use rand::prelude::*;

use crate::{board, puzzle};

/// With room for one clause, the kernel has to settle it in its first turn.
#[track_caller]
fn settles(text: &str, status: Status) {
    assert_eq!(
        Solver::new().max_clauses(1).solve(&puzzle(text)).unwrap().status(),
        status,
        "{text}"
    );
}

/// The clues of a random picture, the rows first.
fn nonogram_clues(side: usize, share: f64, seed: u64) -> Vec<Vec<usize>> {
    let random = &mut random(seed, 0);
    let picture = (0..side * side).map(|_| random.random_bool(share)).collect_vec();
    let line = |(start, step): (usize, usize)| {
        let cells = picture[start..].iter().step_by(step).take(side).dedup_with_count();
        cells.filter(|run| *run.1).map(|run| run.0).collect()
    };
    (0..side).map(|row| (row * side, 1)).chain((0..side).map(|col| (col, side))).map(line).collect()
}

fn nonogram(clues: &[Vec<usize>]) -> String {
    let line = |clue: &Vec<usize>| if clue.is_empty() { "0".into() } else { clue.iter().join(" ") };
    let mut halves = clues.chunks(clues.len() / 2).map(|half| half.iter().map(line).join("/"));
    format!("nonogram/{}", halves.join("//"))
}

#[test]
fn a_nonogram_with_a_mistyped_clue_is_refuted() {
    for seed in 0..6 {
        let mut clues = nonogram_clues(15, 0.35, seed);
        *clues[5 * seed as usize..].iter_mut().flatten().next().unwrap() += 1;
        settles(&nonogram(&clues), Status::Unsat);
    }
}

#[test]
fn beliefs_lead_to_the_answers_of_a_random_picture() {
    for seed in 0..4 {
        settles(&nonogram(&nonogram_clues(22, 0.35, seed)), Status::Multiple);
    }
}

#[test]
fn counts_refute_too_few_mines_and_too_few_columns() {
    let twos = iproduct!((1..17).step_by(3), (1..17).step_by(3)).map(|(row, col)| (row, col, "2"));
    settles(&board("minesweeper 71", 20, &twos.collect_vec()), Status::Unsat);
    let row = |row: usize| format!("{}{} #", ["0 .", "# #"][row % 2], " .".repeat(15));
    settles(&format!("akari/{}", (0..31).map(row).join("/")), Status::Unsat);
}

#[test]
fn remainders_refute_an_odd_loop_and_a_target_that_no_sum_meets() {
    let everywhere = iproduct!(0..13, 0..13).map(|(row, col)| (row, col, "?")).collect_vec();
    settles(&board("masyu", 13, &everywhere), Status::Unsat);
    let random = &mut random(5, 0);
    let mut row = |len: usize| (0..len).map(|_| 5 * random.random_range(0..20)).join(" ");
    let rows = (1..=15).rev().chain(2..=15).map(&mut row).join("/");
    settles(&format!("hourglass 1451/{rows}"), Status::Unsat);
}

#[test]
fn two_rooms_of_any_size_divide_a_large_board() {
    settles(&board("knossos", 25, &[(0, 0, "?"), (24, 24, "?")]), Status::Multiple);
}

#[test]
fn a_loose_board_is_explained_in_about_a_step_for_each_edge() {
    let pearls = iproduct!((3..60).step_by(9), (3..60).step_by(7));
    let pearls = pearls.map(|(row, col)| (row, col, ["w", "b"][(row + col) % 2])).collect_vec();
    for text in [board("slitherlink", 20, &[]), board("masyu", 63, &pearls)] {
        let (puzzle, never) = (puzzle(&text).0, Deadline::never());
        let blank = vec![None; puzzle.slots().len()];
        let (_, verdict) =
            explain(&puzzle, &blank, &Settings::default(), &never, 2, 2 * blank.len()).unwrap();
        assert_eq!((verdict.answers.len(), verdict.gave_up.is_none()), (2, true), "{text}");
    }
}
