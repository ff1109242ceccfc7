mod formula;
mod numbers;

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use pencilsat_core::{Puzzle, Solver, registry};
use pencilsat_engine::Result;
use pencilsat_puzzle::Value;
use pencilsat_reduce::Kind;
use serde_json::json;

use crate::args::{SolverOptions, parse_svg_path};
use crate::check::AnswerFile;
use crate::report::{Console, Exit, Look, Report};

#[derive(Args)]
pub struct ReduceArgs {
    /// The kind of problem
    #[arg(value_parser = PossibleValuesParser::new(Kind::ALL.map(Kind::name).into_iter().chain(registry::reductions().map(|reduction| reduction.name))))]
    problem: String,
    /// A DIMACS file, or - for standard input; for subset-sum, the numbers to choose from
    #[arg(required = true, value_name = "FILE | NUMBER")]
    inputs: Vec<PathBuf>,
    /// The genre that a formula becomes [default: knossos for sat, choco-banana for one-in-three]
    #[arg(long, value_name = "GENRE", value_parser = PossibleValuesParser::new(registry::genres().iter().filter(|genre| genre.tiles.is_some()).map(|genre| genre.name)))]
    to: Option<String>,
    /// What the chosen numbers must add up to
    #[arg(long, value_name = "N", conflicts_with_all = ["to", "svg"])]
    target: Option<u128>,
    /// Solve the puzzle, and print the model or the chosen numbers instead
    #[arg(long)]
    solve: bool,
    /// The same from this answer to the puzzle: answer text or `solve --json`
    #[arg(long, value_name = "ANSWER", conflicts_with = "solve")]
    answer: Option<PathBuf>,
    /// Also draw the board with its variables, wires and clauses, and the signals of any answer
    #[arg(long, value_name = "FILE.svg", value_parser = parse_svg_path)]
    svg: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverOptions,
}

#[derive(Default)]
struct Answered {
    /// It has been checked. There is none if it is proved that there is none.
    answer: Option<Vec<Value>>,
    /// What solved the puzzle, unless the answer was given.
    engine: Option<String>,
}

impl ReduceArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let report = match Kind::named(&self.problem) {
            Some(kind) => formula::reduce(&self, kind, console.look)?,
            None => numbers::reduce(&self, console.look)?,
        };
        console.print(report);
        Ok(())
    }

    fn wants_answer(&self) -> bool {
        self.solve || self.answer.is_some()
    }

    fn answer(&self, puzzle: &Puzzle, solver: &Solver) -> Result<Answered> {
        let Some(path) = &self.answer else {
            let solution = solver.solve_first(puzzle)?;
            return match solution.gave_up() {
                Some(reason) => Err(reason.clone()),
                None => Ok(Answered {
                    answer: solution.answer().map(|answer| answer.values.clone()),
                    engine: solution.engine().map(Into::into),
                }),
            };
        };
        let read =
            || puzzle.right_answer(&AnswerFile::read(path)?.first(puzzle, &self.problem, false)?);
        let answer = read().map_err(|error| error.within(path.display()))?;
        Ok(Answered { answer: Some(answer), engine: None })
    }
}

fn posed(look: Look, id: &str, puzzle: &Puzzle) -> Report {
    match look.json {
        true => Report::json(
            "reduced",
            Exit::Done,
            &json!({ "id": id, "genre": puzzle.genre(), "puzzle": puzzle.to_string() }),
        ),
        false => Report::text("reduced", Exit::Done, puzzle.to_string()),
    }
}
