//! Tries a rule file on its author's puzzles.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::Args;
use itertools::Itertools;
use pencilsat_core::source::has_extension;
use pencilsat_core::{Puzzle, RuleFile, Solver, Status};
use pencilsat_engine::{ErrorKind, Result};
use pencilsat_puzzle::Value;
use serde_json::json;

use crate::args::{Inputs, Limits};
use crate::batch::{self, Job};
use crate::check::AnswerFile;
use crate::report::{Console, Exit, Look, Report, printable};

/// How many broken rules or differing places are listed for one puzzle.
const MAX_LISTED: usize = 8;

#[derive(Args)]
pub struct TestArgs {
    /// The rule file
    #[arg(value_name = "FILE.rules")]
    file: PathBuf,
    #[command(flatten)]
    inputs: Inputs,
    /// Their answers, as for `check` [default: NAME.answer beside NAME.txt, or the "answer" in a collection's line]
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

/// What the puzzles so far have shown about a rule. Later ones outweigh earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    /// It was only stated on puzzles that failed the test.
    Untried,
    /// Without it, each puzzle still has one answer.
    None,
    Unsettled,
    Matters,
}

#[derive(Default)]
struct Coverage {
    effects: BTreeMap<&'static str, Effect>,
    /// Each rule's calls that were reached.
    calls: BTreeSet<(&'static str, usize)>,
}

/// What is to be said of one puzzle.
struct Finding {
    outcome: &'static str,
    exit: Exit,
    meaning: String,
    details: Vec<String>,
    pictures: String,
}

impl Finding {
    fn new(outcome: &'static str, exit: Exit, meaning: impl Into<String>) -> Finding {
        Finding {
            outcome,
            exit,
            meaning: meaning.into(),
            details: Vec::new(),
            pictures: String::new(),
        }
    }

    fn report(mut self, id: &str, look: Look) -> Report {
        let Finding { outcome, exit, .. } = self;
        if look.json {
            return Report::json(
                outcome,
                exit,
                &json!({ "id": id, "status": outcome, "message": self.meaning, "details": self.details }),
            );
        }
        if self.details.len() > MAX_LISTED + 1 {
            let more = self.details.split_off(MAX_LISTED).len();
            self.details.push(format!("and {more} more"));
        }
        let details: String =
            self.details.iter().map(|line| format!("  {}\n", printable(line))).collect();
        Report::text(
            outcome,
            exit,
            self.pictures
                + &look.headline(id, exit, outcome, &format!(", {}", self.meaning))
                + &details,
        )
    }
}

impl TestArgs {
    pub fn run(self, console: &mut Console) -> Result<()> {
        if !has_extension(&self.file, &["rules"]) {
            return Err(
                ErrorKind::Input.because("the rule file comes first, and its name ends in .rules")
            );
        }
        let file = RuleFile::load(&self.file)?;
        let inputs = Inputs { reading: self.inputs.reading.under(file)?, ..self.inputs };
        let collections =
            inputs.paths.iter().filter(|path| has_extension(path, &["json", "jsonl", "ndjson"]));
        let read =
            |path: &PathBuf| AnswerFile::read(path).map_err(|error| error.within(path.display()));
        let given = self.answers.as_ref().map(read).transpose()?;
        let collections: Vec<_> =
            collections.filter(|_| given.is_none()).map(read).try_collect()?;
        let answer_of = |job: &Job<()>| match (&given, Path::new(job.id).with_extension("answer")) {
            (Some(given), _) => given.first(job.puzzle, job.id, job.in_batch).map(Some),
            (None, beside) if beside.is_file() => {
                read(&beside)?.first(job.puzzle, job.id, false).map(Some)
            }
            (None, _) => Ok(collections
                .iter()
                .find_map(|answers| answers.first(job.puzzle, job.id, true).ok())),
        };

        let (solver, look, coverage) = (self.limits.solver(), console.look, Mutex::default());
        batch::run(&inputs, console, |job| {
            let finding = examine(job.puzzle, answer_of(&job)?, &job.solver(&solver), look)?;
            cover(job.puzzle, finding.exit == Exit::Done, &solver, &coverage)?;
            Ok(finding.report(job.id, look))
        });
        console.print(summary(
            file,
            &coverage.into_inner().unwrap_or_else(PoisonError::into_inner),
            look,
        ));
        Ok(())
    }
}

fn examine(
    puzzle: &Puzzle,
    answer: Option<String>,
    solver: &Solver,
    look: Look,
) -> Result<Finding> {
    let mut own: Option<Vec<Value>> = None;
    if let Some((values, broken)) = answer
        .map(|text| puzzle.judge(&text))
        .transpose()
        .map_err(|error| error.within("its answer"))?
    {
        if !broken.is_empty() {
            let mut scene = puzzle.0.scene(values);
            scene.mark(broken.iter().flat_map(|broken| broken.cells.iter().copied()));
            let (details, pictures) =
                (broken.iter().map(ToString::to_string).collect(), look.draw(&scene));
            return Ok(Finding {
                details,
                pictures,
                ..Finding::new("rejected", Exit::Negative, "your answer breaks these rules")
            });
        }
        own = Some(values.into_iter().flatten().collect());
    }
    let solution = solver.solve(puzzle)?;
    let found =
        solution.answer().into_iter().chain(solution.other()).map(|answer| &answer.values[..]);
    if let Some((first, second)) = own.as_deref().into_iter().chain(found).unique().next_tuple() {
        let differences =
            puzzle.0.slots().iter().zip(first.iter().zip(second)).filter(|(_, (a, b))| a != b);
        let details = differences
            .map(|(slot, (&a, &b))| {
                format!("{}: {} or {}", slot.place, slot.domain.word(a), slot.domain.word(b))
            })
            .collect();
        let pictures = puzzle
            .scenes([first, second].into_iter())
            .iter()
            .map(|scene| look.draw(scene))
            .collect();
        let meaning = if own.is_some() {
            "the rules allow another answer than yours"
        } else {
            "the rules allow two answers"
        };
        return Ok(Finding {
            details,
            pictures,
            ..Finding::new("multiple", Exit::Negative, format!("{meaning}, which differ here"))
        });
    }
    Ok(match (solution.gave_up(), solution.status()) {
        (Some(reason), _) => Finding::new("unknown", Exit::GaveUp, format!("gave up: {reason}")),
        (None, Status::Unsat) => {
            let mut details = Vec::new();
            for name in rule_names(puzzle) {
                if without(puzzle, name, solver)?.is_some_and(|status| status != Status::Unsat) {
                    details.push(format!("it has one without the rule {name}"));
                }
            }
            Finding { details, ..Finding::new("unsat", Exit::Negative, "there is no answer") }
        }
        _ if own.is_some() => Finding::new("passed", Exit::Done, "yours is the only answer"),
        _ => Finding::new(
            "passed",
            Exit::Done,
            "there is one answer, and none of yours to compare it with",
        ),
    })
}

/// The lines that state a rule. Those of a variant are known only with its genre.
fn rule_lines(file: RuleFile) -> Vec<usize> {
    file.0.rule_file.iter().flat_map(|file| file.rule_calls()).map(|(_, line)| line).collect()
}

/// The user's rules that a puzzle has given occasion to state, each with its line.
fn reached(puzzle: &Puzzle) -> impl Iterator<Item = (&'static str, usize)> {
    puzzle.0.rules().into_iter().flat_map(|(file, compiled)| {
        let lines: HashMap<_, _> = file.rule_calls().collect();
        compiled.reached.iter().filter_map(move |&(name, start)| Some((name, *lines.get(&start)?)))
    })
}

fn rule_names(puzzle: &Puzzle) -> impl Iterator<Item = &'static str> {
    reached(puzzle).map(|(name, _)| name).unique()
}

/// The verdict if a rule is left out, unless the time runs out. Each such search has the whole limit.
fn without(puzzle: &Puzzle, rule: &'static str, solver: &Solver) -> Result<Option<Status>> {
    let solve = || {
        solver.solve(&Puzzle(
            puzzle.0.under(pencilsat_puzzle::Selection::Without(rule), &solver.start())?,
        ))
    };
    match solve() {
        Ok(solution) => Ok(solution.gave_up().is_none().then(|| solution.status())),
        Err(error) if error.kind() == ErrorKind::GaveUp => Ok(None),
        Err(error) => Err(error),
    }
}

/// Leaves out each rule that has not mattered so far.
fn cover(
    puzzle: &Puzzle,
    is_unique: bool,
    solver: &Solver,
    coverage: &Mutex<Coverage>,
) -> Result<()> {
    let lock = || coverage.lock().unwrap_or_else(PoisonError::into_inner);
    lock().calls.extend(reached(puzzle));
    for name in rule_names(puzzle) {
        let so_far = *lock().effects.entry(name).or_insert(Effect::Untried);
        if is_unique && so_far != Effect::Matters {
            let effect = match without(puzzle, name, solver)? {
                Some(Status::Unique) => Effect::None,
                Some(_) => Effect::Matters,
                None => Effect::Unsettled,
            };
            lock().effects.entry(name).and_modify(|own| *own = effect.max(*own));
        }
    }
    Ok(())
}

fn summary(file: RuleFile, Coverage { effects, calls }: &Coverage, look: Look) -> Report {
    let lines = rule_lines(file);
    let with = |wanted: Effect| {
        effects.iter().filter(|own| *own.1 == wanted).map(|own| *own.0).collect_vec()
    };
    let unreached =
        lines.iter().filter(|&&line| !calls.is_empty() && calls.iter().all(|call| call.1 != line));
    let (idle, unsettled, unreached) =
        (with(Effect::None), with(Effect::Unsettled), unreached.copied().sorted().collect_vec());
    if look.json {
        return Report::json(
            "",
            Exit::Done,
            &json!({ "never_mattered": idle, "unsettled": unsettled, "unreached_lines": unreached }),
        );
    }
    let line_of = |name: &str| calls.iter().find(|call| call.0 == name).map_or(1, |call| call.1);
    let mut remarks = unreached
        .iter()
        .map(|&line| (line, "no puzzle reached this rule".to_owned()))
        .collect_vec();
    remarks.extend(idle.iter().map(|name| {
        (
            line_of(name),
            format!("the rule {name} never mattered: without it, no puzzle has a second answer"),
        )
    }));
    remarks.extend(unsettled.iter().map(|name| {
        (line_of(name), format!("the time ran out before the rule {name} was seen to matter"))
    }));
    let mut text: String = remarks
        .iter()
        .sorted()
        .map(|(line, remark)| {
            format!("{}:{line}: {remark}\n", printable(file.0.source.map_or("", |own| own.file)))
        })
        .collect();
    if remarks.is_empty() && !effects.is_empty() && with(Effect::Untried).is_empty() {
        text += "Each rule mattered: without it, some puzzle has a second answer.\n";
    }
    Report::text("", Exit::Done, text)
}
