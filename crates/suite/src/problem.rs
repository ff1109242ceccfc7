//! A question about a puzzle with its verdict, before it is encoded.

use std::fs::File;
use std::path::Path;

use pencilsat_cnf::Deadline;
use pencilsat_engine::generate::{self, Generated, Grade, Request, WithWrongClue};
use pencilsat_engine::{Error, ErrorKind, Result, Settings, dimacs, files, solve};
use pencilsat_puzzle::generator::{Built, Failure, Truth};
use pencilsat_puzzle::{Genre, Puzzle, Shape, Value};
use pencilsat_reduce::{Kind, Reduced};
use serde_json::Map;

use crate::family::Question;
use crate::formulas::Posed;
use crate::{Expected, Family, Instance, Measurement, Order};

/// No formula of a larger board would be of use, and building it could fill the memory.
const MAX_CELLS: usize = 250_000;

pub struct Problem {
    pub name: String,
    pub puzzle: Puzzle,
    pub(crate) family: String,
    pub(crate) description: String,
    pub(crate) parameters: Map<String, serde_json::Value>,
    /// Which of the seed's puzzles it is, from 1. A user's own puzzle has none.
    pub(crate) number: Option<u64>,
    pub(crate) claim: Claim,
    pub measured: Option<Measurement>,
}

/// What is known of a problem's formula, and how.
pub(crate) struct Claim {
    pub expected: Expected,
    pub known_by: String,
    /// An answer of the puzzle. If no model is expected, it is the one that the formula rules out.
    pub answer: Option<Vec<Value>>,
}

impl Claim {
    fn answer(answer: Vec<Value>, how: &str) -> Claim {
        Claim {
            expected: Expected::Sat,
            known_by: format!("{how}, and it passed the rule checker."),
            answer: Some(answer),
        }
    }

    pub fn planted(answer: Vec<Value>) -> Claim {
        Claim::answer(answer, "The clues were read off a planted answer")
    }

    /// Until [`Problem::settle`].
    pub fn open() -> Claim {
        Claim::unknown("It was not solved.".into())
    }

    fn no_second(answer: Vec<Value>, known_by: String) -> Claim {
        Claim { expected: Expected::Unsat, known_by, answer: Some(answer) }
    }

    fn unknown(known_by: String) -> Claim {
        Claim { expected: Expected::Unknown, known_by, answer: None }
    }

    pub fn no_answer(known_by: String) -> Claim {
        Claim { expected: Expected::Unsat, known_by, answer: None }
    }
}

impl Problem {
    /// The one with this `number` among those of an order and a seed.
    pub fn ordered(order: &Order, seed: u64, number: u64, deadline: &Deadline) -> Result<Problem> {
        let (puzzle, claim) = make(order, seed, number, deadline)?;
        if let Some(broken) = claim.answer.iter().flat_map(|answer| puzzle.check(answer)).next() {
            return Err(
                ErrorKind::Solver.because(format!("the family planted a wrong answer: {broken}"))
            );
        }
        Ok(Problem {
            name: order.name(seed, number),
            puzzle,
            family: order.family.name(),
            description: order.family.description(),
            parameters: order.parameters(),
            number: Some(number),
            measured: None,
            claim,
        })
    }

    /// Whether a user's puzzle has an answer. Its verdict is unknown until [`Problem::settle`].
    pub fn own(name: &str, puzzle: &Puzzle) -> Problem {
        Problem::about(name, puzzle, Question::Answer, Claim::open())
    }

    /// The question that an instance in `folder` asks, to be put in another encoding.
    pub fn behind(
        instance: &Instance,
        folder: &Path,
        genres: &[&'static Genre],
    ) -> Result<Problem> {
        let path = folder.join(&instance.file);
        let read = || dimacs::question(File::open(&path).and_then(files::unpacked)?, genres);
        let (puzzle, answer) = read().map_err(|error: Error| error.within(path.display()))?;
        let name = instance.name.strip_suffix("-scrambled").unwrap_or(&instance.name);
        Ok(Problem {
            name: name.strip_suffix(&format!("-{}", instance.encoding)).unwrap_or(name).to_owned(),
            puzzle,
            family: instance.family.clone(),
            description: String::new(),
            parameters: instance.parameters.clone(),
            number: instance.number,
            measured: None,
            claim: Claim {
                expected: instance.expected,
                known_by: instance.known_by.clone(),
                answer,
            },
        })
    }

    /// The puzzle's text and the answer that is ruled out, which are the same in every encoding.
    pub fn question(&self) -> (String, Option<Vec<Value>>) {
        (self.puzzle.text(), self.excluded())
    }

    pub(crate) fn excluded(&self) -> Option<Vec<Value>> {
        self.claim.answer.clone().filter(|_| self.claim.expected == Expected::Unsat)
    }

    pub fn expected(&self) -> Expected {
        self.claim.expected
    }

    /// Solves it for its verdict, unless that is known. If it is a user's puzzle of this `name` and has just one answer, the
    /// question whether it has a second comes back.
    pub fn settle(&mut self, name: Option<&str>, deadline: &Deadline) -> Result<Option<Problem>> {
        if self.claim.expected != Expected::Unknown {
            return Ok(None);
        }
        let verdict =
            solve(&self.puzzle, &Settings::default(), deadline, 1 + usize::from(name.is_some()))?;
        self.claim = match (verdict.answers.first(), &verdict.gave_up) {
            (Some(answer), _) => Claim::answer(answer.clone(), "pencilsat found an answer"),
            (None, None) => {
                Claim::no_answer("pencilsat searched to the end, and found no answer.".into())
            }
            (None, Some(why)) => Claim::unknown(format!("pencilsat gave up: {why}.")),
        };
        let ([only], true, Some(name)) = (&verdict.answers[..], verdict.exhausted, name) else {
            return Ok(None);
        };
        let known_by = "pencilsat searched to the end, and found no other answer.".into();
        let claim = Claim::no_second(only.clone(), known_by);
        Ok(Some(Problem::about(name, &self.puzzle, Question::Second, claim)))
    }

    fn about(name: &str, puzzle: &Puzzle, question: Question, claim: Claim) -> Problem {
        Problem {
            name: question.name_for(name),
            puzzle: puzzle.clone(),
            family: question.name_for("own"),
            description: format!(
                "A puzzle that the bundle's maker supplied{}. {}",
                if question == Question::Second { ", with exactly one answer" } else { "" },
                question.description()
            ),
            parameters: Map::new(),
            number: None,
            measured: None,
            claim,
        }
    }
}

fn make(order: &Order, seed: u64, number: u64, deadline: &Deadline) -> Result<(Puzzle, Claim)> {
    let (size, random) =
        (order.shape().unwrap_or(Shape { rows: 0, cols: 0 }), &mut generate::random(seed, number));
    if size.rows.saturating_mul(size.cols) > MAX_CELLS {
        return Err(ErrorKind::GaveUp
            .because(format!("a board of more than {MAX_CELLS} cells is too large")));
    }
    let question = match order.family {
        Family::Generated(_, question) => question,
        Family::Square(_, squares) => {
            return squares.build(order.family.genre(), (size, order.values[0]), random, deadline);
        }
        Family::Reduced(genre, formulas) => {
            let Posed { clauses, variables, is_satisfiable, reason } =
                (formulas.build)(&order.values, random, deadline)?;
            let reduced = Reduced::new(
                pencilsat_reduce::Problem { kind: Kind::Sat, variables, clauses },
                genre,
            )?;
            let expected = if is_satisfiable { Expected::Sat } else { Expected::Unsat };
            let known_by = format!("{reason} The puzzle has one answer for each of its models.");
            return Ok((reduced.puzzle().clone(), Claim { expected, known_by, answer: None }));
        }
        Family::Constructed(construction) => {
            let Built { board, truth } =
                (construction.build)(size, &order.values, random, deadline).map_err(|failure| {
                    match failure {
                        Failure::Stopped(stop) => stop.into(),
                        Failure::Unmet(why) => ErrorKind::Input.because(why),
                    }
                })?;
            let claim = match truth {
                Truth::Answer(answer) => Claim::planted(answer),
                Truth::NoAnswer(argument) => Claim::no_answer(argument),
            };
            return Ok((Puzzle::new(construction.genre, board), claim));
        }
    };

    let request = &Request { size, grade: order.difficulty, ..Request::new(order.family.genre()) };
    if question == Question::Changed {
        let WithWrongClue { puzzle, change } =
            generate::with_wrong_clue(request, random, deadline)?;
        let known_by = format!(
            "In a puzzle with one answer, {change}. The propagation solver then searched to the end, and found no answer."
        );
        return Ok((puzzle, Claim::no_answer(known_by)));
    }
    let Generated { puzzle, answer, grade } = generate::generate(request, random, deadline)?;
    let claim = match (question, grade) {
        (Question::Answer, _) => Claim::planted(answer),
        (_, Grade::Guessing) => Claim::no_second(
            answer,
            "The propagation solver searched to the end, and found no other answer.".into(),
        ),
        _ => Claim::no_second(
            answer,
            format!(
                "Deduction up to the level {grade} fills the board without a guess, so there is no other answer."
            ),
        ),
    };
    Ok((puzzle, claim))
}
