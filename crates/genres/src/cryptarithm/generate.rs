//! Making cryptarithms: a sum of random numbers, with a random letter for each digit. The words mean nothing.

use super::CRYPTARITHM;
use crate::shared::drafts::shuffled;
use crate::shared::redrawn::Redrawn;
use itertools::Itertools;
use pencilsat_cnf::check_clock;
use pencilsat_puzzle::deduction::Level;
use pencilsat_puzzle::generator::{Generator, Guessing, Random};
use pencilsat_puzzle::{Board, Place, Puzzle, Shape, Value};
use rand::prelude::*;

pub static GENERATOR: Generator = Generator {
    genre: &CRYPTARITHM,
    usual_size: Shape { rows: 3, cols: 5 },
    usual_level: Level::Trial,
    guessing: Guessing::Never,
    start: |size, random, deadline| {
        check_clock(deadline)?;
        Redrawn::start(draw, false, size, random)
    },
};

/// The size is the number of words, and the letters of each that is added.
fn draw(size: Shape, random: &mut Random) -> Result<(Board, Vec<Value>), &'static str> {
    const SIZES: &str = "a sum has 3 to 10 words, of 2 to 15 letters";
    if !(3..=10).contains(&size.rows) || !(2..=15).contains(&size.cols) {
        return Err(SIZES);
    }
    let least = 10u64.pow(size.cols as u32 - 1);
    let numbers = (1..size.rows).map(|_| random.random_range(least..10 * least)).collect_vec();
    let letters = shuffled('A'..='Z', random);
    let word = |number: &u64| {
        number
            .to_string()
            .bytes()
            .map(|digit| letters[usize::from(digit - b'0')])
            .collect::<String>()
    };
    let text = format!(
        "cryptarithm\n{} = {}",
        numbers.iter().map(word).join(" + "),
        word(&numbers.iter().sum())
    );
    let puzzle = Puzzle::parse(&text, &[&CRYPTARITHM]).map_err(|_| SIZES)?;
    let digits = puzzle
        .slots()
        .iter()
        .filter_map(|slot| letters.iter().position(|&own| slot.place == Place::Letter(own)));
    Ok((puzzle.board().clone(), digits.map(|digit| digit as Value).collect()))
}
