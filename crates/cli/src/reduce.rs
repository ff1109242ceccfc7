use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use pencilsat_core::Puzzle;
use pencilsat_core::registry;
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::Value;
use serde_json::json;

use crate::args::SolverOptions;
use crate::check::AnswerFile;
use crate::report::{Console, Exit, Look, Report};

#[derive(Args)]
pub struct ReduceArgs {
    /// The kind of problem
    #[arg(value_parser = PossibleValuesParser::new(registry::reductions().map(|reduction| reduction.name)))]
    problem: String,
    /// The numbers to choose from
    #[arg(required = true, value_name = "NUMBER", value_delimiter = ',')]
    numbers: Vec<u64>,
    /// What the chosen numbers must add up to
    #[arg(long, value_name = "N")]
    target: u128,
    /// Solve the puzzle, and print the chosen numbers instead
    #[arg(long)]
    solve: bool,
    /// Print the numbers that this answer to the puzzle chooses: answer text or `solve --json`
    #[arg(long, value_name = "ANSWER", conflicts_with = "solve")]
    answer: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverOptions,
}

impl ReduceArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let reduction = registry::reduction(&self.problem)?;
        let board = (reduction.pose)(&self.numbers, self.target)
            .map_err(|why| ErrorKind::Input.because(why))?;
        let puzzle = Puzzle(pencilsat_puzzle::Puzzle::new(reduction.genre, board));
        let (text, look) = (puzzle.to_string(), console.look);
        let report = if self.solve || self.answer.is_some() {
            let answer = self.answer(&puzzle)?;
            self.subset(
                look,
                &puzzle,
                answer.map(|answer| (reduction.chosen)(&self.numbers, &answer)),
            )
        } else if look.json {
            let record = json!({ "id": self.problem, "genre": puzzle.genre(), "puzzle": text });
            Report::json("reduced", Exit::Done, &record)
        } else {
            Report::text("reduced", Exit::Done, text)
        };
        console.print(report);
        Ok(())
    }

    /// A checked answer, or `None` if it is proved that there is none.
    fn answer(&self, puzzle: &Puzzle) -> Result<Option<Vec<Value>>> {
        let Some(path) = &self.answer else {
            let solution = self.solver.solver()?.solve_first(puzzle)?;
            return match solution.gave_up() {
                Some(reason) => Err(reason.clone()),
                None => Ok(solution.answer().map(|answer| answer.values.clone())),
            };
        };
        let read = || match puzzle.judge(&AnswerFile::read(path)?.first(&self.problem, false)?)? {
            (values, broken) if broken.is_empty() => Ok(values.into_iter().collect()),
            (_, broken) => {
                Err(ErrorKind::Input.because(format!("the answer breaks a rule: {}", broken[0])))
            }
        };
        read().map_err(|error| error.within(path.display()))
    }

    fn subset(&self, look: Look, puzzle: &Puzzle, chosen: Option<Vec<usize>>) -> Report {
        let (id, target) = (&self.problem, self.target);
        let mut record = json!({ "id": id, "genre": puzzle.genre(), "status": "unsat" });
        let (status, exit, rest) = match chosen {
            None => {
                ("unsat", Exit::Negative, format!(", no choice of the numbers adds up to {target}"))
            }
            Some(chosen) => {
                let numbers = chosen.iter().map(|&index| self.numbers[index]).collect_vec();
                let sum =
                    if numbers.is_empty() { "nothing".into() } else { numbers.iter().join(" + ") };
                record["status"] = json!("solved");
                record["subset"] = json!(numbers);
                record["positions"] = chosen.iter().map(|index| index + 1).collect();
                ("solved", Exit::Done, format!(", {sum} = {target}"))
            }
        };
        match look.json {
            true => Report::json(status, exit, &record),
            false => Report::text(status, exit, look.headline(id, exit, status, &rest)),
        }
    }
}
