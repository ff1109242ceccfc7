//! Minesweeper's chances, and what follows from them, against a list of all answers.

use itertools::Itertools;
use pencilsat::{ErrorKind, Solver};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde_json::{json, to_value};

use crate::puzzle;

#[test]
fn the_counts_are_those_of_the_listed_answers() {
    let (solver, mut random, mut unsolvable) = (Solver::new(), ChaCha8Rng::seed_from_u64(16), 0);
    for _ in 0..300 {
        let (rows, cols) = *[(3, 4), (2, 7), (1, 12), (4, 4)].choose(&mut random).unwrap();
        let mut cell = |_| {
            *[".", ".", ".", ".", ".", ".", ".", "?", "1", "1", "2"].choose(&mut random).unwrap()
        };
        let cells = (0..rows * cols).map(&mut cell).collect_vec();
        let total =
            if random.random() { random.random_range(0..7).to_string() } else { String::new() };
        let board = puzzle(&format!(
            "minesweeper {total}/{}",
            cells.chunks(cols).map(|row| row.join(" ")).join("/")
        ));
        let mut mines = vec![0; cells.len()];
        let listed = solver.for_each_answer(&board, 1 << 16, |answer| {
            answer
                .to_string()
                .split_whitespace()
                .positions(|word| word == "*")
                .for_each(|cell| mines[cell] += 1);
        });
        let (listed, chances) = (listed.unwrap().found(), solver.chances(&board).unwrap());
        assert_eq!(chances.total(), listed.to_string(), "{board}");
        unsolvable += usize::from(listed == 0);
        let marked = &to_value(&chances).unwrap()["marked"];
        for cell in cells.iter().positions(|&cell| cell == "." && listed > 0) {
            assert_eq!(marked[cell / cols][cell % cols], mines[cell].to_string(), "{board}");
            let share = chances.of(cell / cols + 1, cell % cols + 1).unwrap();
            assert!((share - f64::from(mines[cell]) / listed as f64).abs() < 1e-12, "{board}");
        }
    }
    assert!((20..200).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn an_untouched_expert_board_has_480_choose_99_answers() {
    let board = puzzle(&format!("minesweeper 99/{}", format!("{}/", ". ".repeat(30)).repeat(16)));
    let chances = Solver::new().chances(&board).unwrap();
    assert_eq!(
        chances.total(),
        "560220999337421345429058985775821108059290502723897901281458809527214479570631168198385673295159633481600"
    );
    assert!((chances.of(16, 30).unwrap() - 99.0 / 480.0).abs() < 1e-12);
    assert_eq!(chances.of(17, 1), None);
    assert_eq!(Solver::new().chances(&puzzle("akari/. .")).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn why_and_a_hint_tell_what_is_sure_and_never_guess_blindly() {
    let (solver, board) = (Solver::new(), puzzle("minesweeper 2/. . . ./1 1 ? ?/? ? ? ?"));
    let sure = json!([{"cell": [1, 3], "value": "."}, {"cell": [1, 4], "value": "*"}]);
    let why = solver.why(&solver.solve(&board).unwrap()).unwrap().unwrap();
    assert_eq!(to_value(&why).unwrap()["sure"], sure);
    assert!(why.to_string().contains("r1c3 is safe"), "{why}");
    assert_eq!(to_value(solver.hint(&board, None).unwrap()).unwrap()["sure"], sure);

    let hint = solver.hint(&puzzle("minesweeper 3/1 . . ./. . . ./. . . ."), None).unwrap();
    assert_eq!(
        hint.to_string(),
        "No open cell is sure. The safest is r1c3, where the chance of a mine is 25.0%."
    );
}
