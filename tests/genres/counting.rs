//! Counts that are too large to list.

use pencilsat::Solver;
use pencilsat_cnf::Deadline;
use pencilsat_core::registry::generated;
use pencilsat_engine::generate::{Request, generate, random};
use pencilsat_puzzle::counter::{Counter, Progress};
use rand::prelude::*;

use crate::{board, puzzle};

#[test]
fn known_numbers_come_out() {
    let blocks = |row: &str| row.repeat(40);
    for (text, total) in [
        // Each block has 1 4 / 4 1, 2 3 / 3 2 and their mirror images.
        (
            format!("kakuro/{}/{}/{}", blocks(r"\ 5\ 5\ "), blocks(r"\5 . . "), blocks(r"\5 . . ")),
            4u128.pow(40),
        ),
        // The cycles of grids of 7 by 7 and 8 by 8 points: OEIS A140517.
        (board("slitherlink", 6, &[]), 487_150_371),
        (board("masyu", 8, &[]), 603_841_648_931),
        // 15 mines in 100 cells.
        (board("minesweeper 15", 10, &[]), 253_338_471_349_988_640),
        // 10 rooks that do not attack each other.
        (format!("nonogram/{0}/{0}", "1/".repeat(10)), 3_628_800),
    ] {
        let count = Solver::new().count_all(&puzzle(&text)).unwrap();
        assert_eq!((count.total(), count.is_exact()), (total.to_string(), true), "{text}");
        assert_eq!(count.found(), u64::try_from(total).unwrap_or(u64::MAX));
        assert!(serde_json::to_string(&count).unwrap().contains(&format!(r#""count":{total},"#)));
    }
}

/// Clues are erased from generated puzzles until there are hundreds of answers.
#[test]
fn the_counter_agrees_with_the_list_on_loose_boards() {
    let (mut compared, random) = (0, &mut random(17, 2));
    for genre in generated().filter(|genre| genre.generator.is_some() && genre.erased.is_some()) {
        let request = Request::new(genre);
        let made = generate(&request, random, &Deadline::never()).unwrap().puzzle;
        let (mut board, genre) = (made.board().clone(), made.genre);
        let mut clues = board.erasable_clues();
        clues.shuffle(random);
        for (at, _) in clues.into_iter().take_while(|_| Counter::new(made.model()).is_some()) {
            board.set(at, genre.erased.unwrap());
            let loose = pencilsat::Puzzle(pencilsat_puzzle::Puzzle::new(genre, board.clone()));
            let listed = Solver::new().count(&loose, 500).unwrap();
            if !listed.is_exact() {
                break;
            }
            let counted = Counter::new(loose.0.model()).unwrap().advance(u64::MAX);
            assert_eq!(counted, Progress::Counted(listed.found().into()), "{loose}");
            compared += usize::from(listed.found() > 4);
        }
    }
    assert!(compared >= 12, "{compared}");
}
