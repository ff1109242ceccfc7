//! A genre's text, and what is concluded from its checker.

use itertools::Itertools;
use pencilsat_engine::Result;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Puzzle, Value, partial, svg, terminal};
use rand::prelude::*;

use crate::Case;

/// Puzzles and answers come back from their text, and can be drawn.
pub fn text(Case { puzzle, answers }: &Case, _: &mut Random) -> Result<()> {
    let again = Puzzle::parse(&puzzle.text(), &[puzzle.genre])?;
    ensure!(
        again.text() == puzzle.text() && again.slots() == puzzle.slots(),
        "its text is read as\n{}",
        again.text()
    );
    ensure!(
        puzzle.slots().iter().map(|slot| slot.place).all_unique(),
        "two slots have the same place"
    );
    for answer in answers {
        let (text, values) =
            (puzzle.write_answer(answer).join("\n"), answer.iter().copied().map(Some));
        ensure!(
            puzzle.read_answer(&text)?.into_iter().eq(values.clone()),
            "this answer is read as another:\n{text}"
        );
        let scene = puzzle.scene(values);
        ensure!(
            !terminal::draw(&scene, false).is_empty() && !svg::draw("", &[scene]).is_empty(),
            "it has no picture"
        );
    }
    Ok(())
}

/// A rule is called broken only if no answer fits what is filled in.
pub fn unfinished_answers(Case { puzzle, answers }: &Case, random: &mut Random) -> Result<()> {
    for answer in answers.iter().cycle().take(50) {
        let share = random.random();
        let filled = answer
            .iter()
            .map(|&value: &Value| random.random_bool(share).then_some(value))
            .collect_vec();
        let broken = partial::broken(puzzle, &filled);
        ensure!(
            broken.is_empty(),
            "\"{}\" is reported while this answer is being filled in: a violation must list all the cells that it depends on:\n{}",
            broken[0],
            puzzle.write_answer(answer).join("\n")
        );
    }
    Ok(())
}

/// Erasing a clue loses no answer.
pub fn erasing(Case { puzzle, answers }: &Case, _: &mut Random) -> Result<()> {
    let Some(blank) = puzzle.genre.erased else { return Ok(()) };
    for (at, name) in puzzle.board().erasable_clues() {
        let mut board = puzzle.board().clone();
        board.set(at, blank);
        let erased = Puzzle::new(puzzle.genre, board);
        let is_kept = |answer: &Vec<Value>| {
            answer.len() == erased.slots().len() && erased.check(answer).is_empty()
        };
        ensure!(
            answers.iter().all(is_kept),
            "an answer is lost if the {name} at {} is erased as `{blank}`",
            at.cell()
        );
    }
    Ok(())
}
