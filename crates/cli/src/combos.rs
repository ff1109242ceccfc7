use clap::Args;
use itertools::Itertools;
use pencilsat_engine::Result;
use pencilsat_puzzle::constraints::digit_sets::{self, Digits};
use serde_json::json;

use crate::report::{Console, Exit, Report, quantity};

#[derive(Args)]
pub struct CombosArgs {
    /// What the digits add up to
    #[arg(required_unless_present = "unique")]
    sum: Option<usize>,
    /// How many different digits from 1 to 9 there are
    #[arg(required_unless_present = "unique")]
    length: Option<usize>,
    /// Digits that a set must have, as 137 or 1,3,7
    #[arg(long, value_name = "DIGITS", value_parser = parse_digits)]
    include: Vec<Digits>,
    /// Digits that it must not have
    #[arg(long, value_name = "DIGITS", value_parser = parse_digits)]
    exclude: Vec<Digits>,
    /// List every sum of two or more digits that has only one set
    #[arg(long, conflicts_with_all = ["sum", "length"])]
    unique: bool,
}

fn parse_digits(text: &str) -> std::result::Result<Digits, &'static str> {
    let digit = |c: char| c.to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as u8);
    text.chars()
        .filter(|&c| c != ',' && c != ' ')
        .map(digit)
        .collect::<Option<Digits>>()
        .ok_or("expected digits from 1 to 9")
}

impl CombosArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let [include, exclude] = [&self.include, &self.exclude]
            .map(|lists| lists.iter().fold(Digits::NONE, |all, &set| all | set));
        let questions = match self.sum.zip(self.length) {
            Some(question) => vec![question],
            None => (2..=9).cartesian_product(0..=45).map(|(length, sum)| (sum, length)).collect(),
        };
        for (sum, length) in questions {
            let sets = digit_sets::sets(length, Some(sum))
                .iter()
                .filter(|&&set| include.is_within(set) && !set.meets(exclude));
            let sets = sets.map(|set| set.iter().collect_vec()).sorted().collect_vec();
            if self.unique && sets.len() != 1 {
                continue;
            }
            let exit = if sets.is_empty() { Exit::Negative } else { Exit::Done };
            let mut lines = sets.iter().map(|set| format!("{}\n", set.iter().join(" ")));
            console.print(match self.unique {
                _ if console.look.json => {
                    Report::json("", exit, &json!({ "sum": sum, "length": length, "sets": sets }))
                }
                true => Report::text("", exit, format!("{sum:>2} in {length}: {}", lines.join(""))),
                false => Report::text(
                    "",
                    exit,
                    format!(
                        "{sum} in {length}: {}\n{}",
                        quantity(sets.len() as u64, "set", "sets"),
                        lines.join("")
                    ),
                ),
            });
        }
        Ok(())
    }
}
