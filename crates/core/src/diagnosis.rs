//! Why a draft is not unique: the clues that conflict, or the cells that are open.

use std::fmt;

use itertools::Itertools;
use pencilsat_engine::draft::{self, Conflict, ConflictingClue, ConflictingRules, Openings};
use pencilsat_puzzle::{Cell, Clue, ClueAt, Place, Scene, words};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::chances::{self, Sure};
use crate::json::{pair, pairs};
use crate::{Answer, Error, MayGiveUp, Puzzle, Solution, Solver, Status};

/// A sentence lists at most this many open places or rules.
const MAX_LISTED: usize = 24;
/// A Minesweeper with more answers than this is a position from a game, and no draft.
const MAX_IN_DRAFT: u32 = 1000;

/// What keeps a puzzle from having exactly one answer. It displays as a few lines for its setter.
///
/// With no answer it serialises as `conflict`, `puzzle` and `complete`, or as a `note` if the genre
/// has no clues to leave out. With several it is `open`, `cells` and `complete`, and in Minesweeper `sure`. If the search gave
/// up, there is a `reason` too.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    findings: Findings,
    gave_up: Option<Error>,
    is_game: bool,
}

#[derive(Clone, Debug)]
enum Findings {
    /// `reduced` has only these clues.
    Conflict {
        clues: Vec<ConflictingClue>,
        reduced: Puzzle,
        /// Where no clues can be named, the sentences of the rule file that conflict, each with its rule's name.
        rules: Vec<(&'static str, String)>,
    },
    /// For each slot, whether some answer differs from this one in it.
    Open {
        answer: Answer,
        open: Vec<bool>,
    },
    NoClues(Puzzle),
}

impl Solver {
    /// For a puzzle with no answer, finds a minimal set of clues that conflict. For one with
    /// several, finds where they differ. There is nothing to find for any other status.
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    pub fn why(&self, solution: &Solution) -> Result<Option<Diagnosis>, Error> {
        let (puzzle, settings, deadline) = (solution.puzzle(), &self.settings, &self.start());
        let mut is_game = false;
        let (findings, gave_up) = match (solution.status(), solution.answer().zip(solution.other()))
        {
            (Status::Unsat, _) => {
                let erased = puzzle.0.genre.erased;
                let Conflict { clues, puzzle: reduced, gave_up } = match erased {
                    Some(blank) => draft::conflict(&puzzle.0, blank, settings, deadline)?,
                    None => Conflict { clues: Vec::new(), puzzle: puzzle.0.clone(), gave_up: None },
                };
                let ConflictingRules { rules, gave_up } =
                    match clues.is_empty() && gave_up.is_none() {
                        true => draft::conflicting_rules(&reduced, deadline)?,
                        false => ConflictingRules { rules: Vec::new(), gave_up },
                    };
                match erased.is_none() && rules.is_empty() {
                    true => (Findings::NoClues(puzzle.clone()), gave_up),
                    false => {
                        (Findings::Conflict { clues, rules, reduced: Puzzle(reduced) }, gave_up)
                    }
                }
            }
            (_, Some((answer, other))) => {
                let Openings { open, gave_up } =
                    match self.clone().deadline(deadline.clone()).chances(puzzle) {
                        Ok(chances) => {
                            is_game = chances.counts.answers > MAX_IN_DRAFT.into();
                            Openings {
                                open: (0..answer.values.len())
                                    .map(|slot| chances.counts.sure(slot).is_none())
                                    .collect(),
                                gave_up: None,
                            }
                        }
                        Err(_) => draft::openings(
                            &puzzle.0,
                            [&answer.values, &other.values],
                            settings,
                            deadline,
                        )?,
                    };
                (Findings::Open { answer: answer.clone(), open }, gave_up)
            }
            _ => return Ok(None),
        };
        Ok(Some(Diagnosis { findings, gave_up, is_game }))
    }
}

impl Diagnosis {
    /// The cells of the conflicting clues, or the open ones, as (row, column) counted from 1.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        pairs(&self.marked())
    }

    /// Why the search ended early, if it did. Fewer clues may then conflict, or more cells be open.
    pub fn gave_up(&self) -> Option<&Error> {
        self.gave_up.as_ref()
    }

    /// Where the conflicting clues stand.
    #[doc(hidden)]
    pub fn conflict(&self) -> Option<Vec<ClueAt>> {
        let Findings::Conflict { clues, .. } = &self.findings else { return None };
        Some(clues.iter().map(|clue| clue.at).collect())
    }

    /// Whether it makes sense to look for changes that leave one answer.
    #[doc(hidden)]
    pub fn calls_for_mending(&self) -> bool {
        self.gave_up.is_none() && !self.is_game
    }

    /// What all answers share, in a genre that is played with many.
    fn sure(&self) -> Option<Vec<Sure>> {
        let Findings::Open { answer: Answer { puzzle, values }, open } = &self.findings else {
            return None;
        };
        let shared = values.iter().zip(open).map(|(&value, open)| (!open).then_some(value));
        (puzzle.0.genre.chances.is_some() && self.gave_up.is_none())
            .then(|| chances::sure(puzzle, shared))
    }

    /// The board with those cells marked.
    #[doc(hidden)]
    pub fn scene(&self) -> Scene {
        let mut scene = match &self.findings {
            Findings::Conflict { reduced: puzzle, .. } | Findings::NoClues(puzzle) => {
                puzzle.0.scene([])
            }
            Findings::Open { answer: Answer { puzzle, values }, open } => {
                // Until the search is complete, no value is known to be shared.
                let shared = |(&value, &open): (_, &bool)| {
                    (!open && self.gave_up.is_none()).then_some(value)
                };
                let mut scene = puzzle.0.scene(values.iter().zip(open).map(shared));
                // A letter has no cells of its own, but shows where two answers differ.
                let other = values.iter().zip(open).map(|(&value, &open)| value ^ u16::from(open));
                scene.mark_differences(puzzle.0.slots(), values, &other.collect_vec());
                scene
            }
        };
        scene.mark(self.marked());
        scene
    }

    fn marked(&self) -> Vec<Cell> {
        match &self.findings {
            Findings::Conflict { clues, rules, reduced } => {
                let named = rules
                    .iter()
                    .flat_map(|own| words::cells_named(&own.1))
                    .filter(|&cell| reduced.0.shape().has(cell));
                clues.iter().map(|clue| clue.at.cell()).chain(named).unique().collect()
            }
            Findings::Open { answer, open } => open_places(answer, open)
                .into_iter()
                .flat_map(Place::cells)
                .sorted()
                .dedup()
                .collect(),
            Findings::NoClues(_) => Vec::new(),
        }
    }

    fn describe_conflict(
        &self,
        clues: &[ConflictingClue],
        reduced: &Puzzle,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        match (clues.len(), &self.gave_up) {
            (0, _) if reduced.0.genre.erased.is_none() => Ok(()),
            (0, _) => writeln!(
                f,
                "what the clues say is not at fault: the layout of the board allows no answer"
            ),
            (1, None) => writeln!(f, "this clue leaves no answer, whatever the others say:"),
            (count, None) => writeln!(
                f,
                "these {count} clues conflict whatever the others say, and each is needed for that:"
            ),
            (_, Some(reason)) => {
                writeln!(f, "these clues conflict, but fewer may do; gave up: {reason}")
            }
        }?;
        clues.iter().try_for_each(|ConflictingClue { at, name }| {
            match (at, reduced.0.board().get(*at)) {
                (ClueAt::Row(_) | ClueAt::Column(_), _) => writeln!(f, "  {name}"),
                (_, Clue::Symbol(symbol)) => writeln!(f, "  {} at {}", symbol.noun(), at.cell()),
                _ => writeln!(f, "  {name} at {}", at.cell()),
            }
        })
    }

    fn describe_rules(&self, rules: &[(&str, String)], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (rules.len(), &self.gave_up) {
            (0, _) => Ok(()),
            (1, None) => writeln!(f, "this cannot hold:"),
            (count, None) => {
                writeln!(f, "these {count} rules cannot all hold, though any fewer of them can:")
            }
            (_, Some(reason)) => {
                writeln!(f, "these rules conflict, but fewer may do; gave up: {reason}")
            }
        }?;
        rules
            .iter()
            .take(MAX_LISTED)
            .try_for_each(|(name, sentence)| writeln!(f, "  {name}: {sentence}"))?;
        if rules.len() > MAX_LISTED {
            writeln!(f, "  and {} more", rules.len() - MAX_LISTED)
        } else {
            Ok(())
        }
    }

    fn describe_open(
        &self,
        places: &[Place],
        rest: usize,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let noun = match places.first() {
            Some(Place::Between(..) | Place::Border(..)) => "edge",
            Some(Place::Row { .. }) => "row",
            Some(Place::Letter(_)) => "letter",
            _ => "cell",
        };
        let open = format!("{} {noun}{}", places.len(), if places.len() == 1 { "" } else { "s" });
        match &self.gave_up {
            None if rest == 0 => writeln!(f, "the answers differ in every {noun}"),
            None => writeln!(f, "the answers differ in {open}, and all share the other {rest}"),
            Some(reason) => writeln!(
                f,
                "the answers differ in at least {open}, and the other {rest} are not settled; gave up: {reason}"
            ),
        }?;
        let more = if places.len() > MAX_LISTED { " …" } else { "" };
        writeln!(f, "open: {}{more}", places.iter().take(MAX_LISTED).format(" "))
    }
}

fn open_places(answer: &Answer, open: &[bool]) -> Vec<Place> {
    let slots = answer.puzzle.0.slots().iter().zip(open);
    slots.filter_map(|(slot, open)| open.then_some(slot.place)).collect()
}

fn no_clues(puzzle: &Puzzle) -> String {
    let genre = puzzle.genre();
    format!("no conflict can be named: {genre} has no clues that can be left out one by one")
}

impl MayGiveUp for Diagnosis {
    fn reasons_mut(&mut self) -> impl Iterator<Item = &mut Error> {
        self.gave_up.iter_mut()
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.findings {
            Findings::Conflict { clues, rules, reduced } => self
                .describe_conflict(clues, reduced, f)
                .and_then(|()| self.describe_rules(rules, f)),
            Findings::Open { answer, open } => {
                let places = open_places(answer, open);
                self.describe_open(&places, open.len() - places.len(), f)?;
                self.sure()
                    .iter()
                    .try_for_each(|sure| writeln!(f, "{}", chances::in_words(&answer.puzzle, sure)))
            }
            Findings::NoClues(puzzle) => writeln!(f, "{}", no_clues(puzzle)),
        }
    }
}

impl Serialize for Diagnosis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct ClueRecord<'a> {
            cell: (usize, usize),
            clue: &'a str,
        }
        let mut record = serializer.serialize_map(None)?;
        match &self.findings {
            Findings::Conflict { clues, rules, reduced } => {
                if !rules.is_empty() {
                    let named = rules
                        .iter()
                        .map(|(rule, text)| serde_json::json!({ "rule": rule, "text": text }));
                    record.serialize_entry("rules", &named.collect_vec())?;
                }
                let clues = clues
                    .iter()
                    .map(|clue| ClueRecord { cell: pair(clue.at.cell()), clue: &clue.name });
                record.serialize_entry("conflict", &clues.collect_vec())?;
                record.serialize_entry("puzzle", &reduced.to_string())?;
                record.serialize_entry("complete", &self.gave_up.is_none())?;
            }
            Findings::Open { answer, open } => {
                let names = open_places(answer, open).iter().map(Place::to_string).collect_vec();
                record.serialize_entry("open", &names)?;
                record.serialize_entry("cells", &self.cells())?;
                self.sure().iter().try_for_each(|sure| record.serialize_entry("sure", sure))?;
                record.serialize_entry("complete", &self.gave_up.is_none())?;
            }
            Findings::NoClues(puzzle) => record.serialize_entry("note", &no_clues(puzzle))?,
        }
        if let Some(reason) = &self.gave_up {
            record.serialize_entry("reason", &reason.to_string())?;
        }
        record.end()
    }
}
