//! Random boards of the genres that have no rectangular grid.

use itertools::Itertools;
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

pub fn pair_sums(random: &mut ChaCha8Rng) -> String {
    let answers: [&[usize]; 3] = [&[3, 1, 2], &[5, 3, 4, 1, 2], &[4, 6, 7, 3, 1, 5, 2]];
    let answer = *answers.choose(random).unwrap();
    let given = |number: &usize| match random.random_range(0..20) {
        0 | 1 => random.random_range(1..=answer.len()).to_string(),
        2..=6 => number.to_string(),
        _ => ".".into(),
    };
    let cells = answer.iter().map(given).collect_vec();
    let (upper, lower) = cells.split_at(answer.len() / 2);
    format!("pair-sums\n{}\n{}\n", upper.join(" "), lower.join(" "))
}

pub fn hourglass(random: &mut ChaCha8Rng) -> String {
    let (top, bottom) = (random.random_range(1..=4), random.random_range(1..=3));
    // Small numbers are added in unary and large ones in binary.
    let scale: u128 = *[1, 1, 999, 1 << 61].choose(random).unwrap();
    let lengths = (1..=top).rev().chain(2..=bottom);
    let rows = lengths
        .map(|length| (0..length).map(|_| random.random_range(0..=4) * scale).collect_vec())
        .collect_vec();
    let target: u128 = rows.iter().map(|row| row.choose(random).unwrap()).sum();
    let lines = rows.iter().map(|row| row.iter().join(" ")).join("\n");
    format!("hourglass {}\n{lines}\n", target + u128::from(random.random_bool(0.1)))
}

/// A true equation in which up to three digits are replaced with letters, not always consistently.
pub fn cryptarithm(random: &mut ChaCha8Rng) -> String {
    let terms =
        (0..random.random_range(2..=6)).map(|_| random.random_range(-60..130)).collect_vec();
    let (left, right) = terms.split_at(random.random_range(1..=terms.len()));
    let balance = left.iter().sum::<i32>() - right.iter().sum::<i32>();
    let side = |terms: &[i32]| terms.iter().join(" + ").replace("+ -", "- ");
    let equation = format!("{} = {}", side(left), side(&[right, &[balance]].concat()));

    let mut digits = equation.chars().filter(char::is_ascii_digit).unique().collect_vec();
    digits.shuffle(random);
    digits.truncate(random.random_range(0..=3));
    let slip = *[0.0, 0.0, 0.2].choose(random).unwrap();
    let replace = |symbol: char| match digits.iter().position(|&digit| digit == symbol) {
        Some(_) if random.random_bool(slip) => 'a',
        Some(index) => ['A', 'b', 'C'][index],
        None => symbol,
    };
    match equation.chars().map(replace).collect::<String>() {
        _ if random.random_bool(0.2) => {
            format!("cryptarithm\nA + B = {}\n", ["C", "CA", "9", "1C"].choose(random).unwrap())
        }
        puzzle => format!("cryptarithm\n{puzzle}\n"),
    }
}
