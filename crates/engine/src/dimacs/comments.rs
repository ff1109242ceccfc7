//! The comments of a DIMACS file, which hold all that decoding needs.
//!
//! Decoding never runs an encoder, so a file stays readable when the encodings change.

use std::collections::HashMap;

use itertools::Itertools;
use pencilsat_cnf::formats::DIGEST;
use pencilsat_cnf::{Deadline, Digest, Emitted, Format, FormulaStats, Lit, check_clock, paced};
use pencilsat_puzzle::read::Options;
use pencilsat_puzzle::{AnswerLits, Genre, Puzzle, Slot, Value, is_unprintable};

use crate::compile::Recipe;
use crate::{Error, ErrorKind, Result};

pub const FORMAT: &str = "pencilsat-dimacs";
/// Only a file with rules has the second, so that a release which would pass them over refuses it.
const VERSIONS: [&str; 2] = ["1", "2"];
/// Some solvers read comments into a buffer of 1,000 bytes.
const LONGEST: usize = 900;

/// The first lines, which are as long for one digest as for another.
pub fn opening(genre: &Genre, digest: Digest) -> String {
    let version = VERSIONS[usize::from(genre.own_file().is_some())];
    format!("c {FORMAT} {version}\nc {DIGEST} {digest}\n")
}

/// The lines after the [`opening`].
pub fn write(
    recipe: &Recipe,
    lits: &AnswerLits,
    shown: &[u32],
    stats: &FormulaStats,
    deadline: &Deadline,
) -> Emitted<String> {
    let puzzle = &recipe.puzzle;
    let mut out = String::new();
    let mut comment = |key: &str, text: &str| wrap(&mut out, format!("{key} {text}").trim_end());
    comment("encoding", &recipe.encoder.name());
    for line in puzzle.genre.own_file().iter().flat_map(|file| file.text.split('\n')) {
        comment("rules", &quoted(line));
    }
    puzzle.text().lines().for_each(|line| comment("puzzle", line));
    for row in recipe.excluded.iter().flat_map(|answer| puzzle.write_answer(answer)) {
        comment("excluded", &row);
    }
    for (index, Slot { place, domain, .. }) in puzzle.slots().iter().enumerate() {
        check_clock(deadline)?;
        let literal = |lit: Lit| lit.dimacs().map_or("true".into(), |literal| literal.to_string());
        let mut options = lits
            .options(index)
            .map(|(value, lit)| format!("{}:{}", domain.word(value), literal(lit)));
        comment("slot", &format!("{place} {}", options.join(" ")));
    }
    for group in stats.groups() {
        comment("clauses", &format!("{} {}", group.name, group.size.clauses));
        if !group.ranges.is_empty() {
            let mut ranges =
                group.ranges.iter().map(|range| format!("{}-{}", range.start(), range.end()));
            comment("variables", &format!("{} {}", group.name, ranges.join(" ")));
        }
    }
    if recipe.encoder.format() != Format::Cnf {
        return Ok(out);
    }
    comment("t", "pmc");
    // One line however long: model counters know no `c +`, and some abort on a second line.
    out.push_str("c p show ");
    for variable in paced(shown, deadline) {
        out += &format!("{} ", variable?);
    }
    Ok(out + "0\n")
}

/// A line as a JSON string, which keeps the spaces at its ends, and has nothing that a terminal would obey.
fn quoted(line: &str) -> String {
    let escaped =
        |c: char| if is_unprintable(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    serde_json::Value::from(line).to_string().chars().map(escaped).collect()
}

/// Writes a comment, going on in lines that start with `c +` if it is long. It is also broken
/// between two dashes, which CaDiCaL could take for an option.
fn wrap(out: &mut String, mut text: &str) {
    out.push_str("c ");
    loop {
        let end = text.floor_char_boundary(LONGEST);
        let end = text[..end].find("--").map_or(end, |dashes| dashes + 1);
        // An editor may strip a space at the end of a line, so it goes to the next.
        let piece =
            Some(text[..end].trim_end()).filter(|piece| !piece.is_empty()).unwrap_or(&text[..end]);
        out.push_str(piece);
        out.push('\n');
        text = &text[piece.len()..];
        if text.is_empty() {
            return;
        }
        out.push_str("c +");
    }
}

/// What a file says of itself.
pub struct Legend {
    pub puzzle: Puzzle,
    pub lits: AnswerLits,
    pub excluded: Option<Vec<Value>>,
}

/// A file's comments, each in one piece.
pub struct Comments(Vec<String>);

impl Comments {
    fn joined(lines: &[String]) -> Comments {
        let mut comments = Comments(Vec::new());
        for line in lines {
            match (line.strip_prefix('+'), comments.0.last_mut()) {
                (Some(rest), Some(last)) => last.push_str(rest),
                _ => comments.0.push(line.clone()),
            }
        }
        comments
    }

    /// Fails unless they are ours, in a version that we read.
    pub fn new(lines: &[String]) -> Result<Comments> {
        let comments = Comments::joined(lines);
        let cause = match comments.values(FORMAT).next() {
            Some(version) if VERSIONS.contains(&version) => None,
            Some(other) => Some(format!("format {other:.20?} is not one that this release reads")),
            None => Some(format!(
                "there is no `c {FORMAT}` line, so `pencilsat encode` did not write this file"
            )),
        };
        cause.map_or(Ok(comments), |cause| Err(damaged(cause)))
    }

    /// The genre of the rule file that they hold, if they hold one.
    pub fn genre(&self) -> Result<Option<&'static Genre>> {
        if self.values(FORMAT).next() == Some(VERSIONS[0]) {
            return Ok(None);
        }
        let lines: Vec<String> = self
            .values("rules")
            .map(serde_json::from_str)
            .try_collect()
            .map_err(|_| damaged("a `c rules` line is damaged".into()))?;
        Ok(Some(Genre::of_rules("comments.rules", &lines.join("\n"))?))
    }

    pub fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        let pairs = self.0.iter().map(|comment| comment.split_once(' ').unwrap_or((comment, "")));
        pairs.filter(move |&(found, _)| found == key).map(|(_, value)| value.trim())
    }
}

impl Legend {
    /// Comments with other keys are passed over, so that tools may add their own.
    pub fn read(comments: &Comments, genres: &[&'static Genre]) -> Result<Legend> {
        let values = |key: &'static str| comments.values(key);
        let (variant, own) =
            comments.genre()?.into_iter().partition::<Vec<_>, _>(|own| own.is_variant());
        let options =
            Options { variant: variant.first().map(|own| &own.notation), ..Options::default() };
        let puzzle = Puzzle::read(
            &values("puzzle").join("\n"),
            if own.is_empty() { genres } else { &own },
            &options,
            &Deadline::never(),
        )
        .map(|reading| reading.puzzle)
        .map_err(|error| Error::from(error).within("the puzzle in the comments"))?;

        let slots = puzzle.slots();
        if values("slot").count() != slots.len() {
            return Err(damaged(format!(
                "expected {} `c slot` lines, but found {}",
                slots.len(),
                values("slot").count()
            )));
        }
        let mut lits = AnswerLits::empty(slots);
        for (index, (slot, line)) in slots.iter().zip(values("slot")).enumerate() {
            let options = read_slot(slot, line).ok_or_else(|| {
                damaged(format!("the `c slot` line for {} is damaged", slot.place))
            })?;
            options.into_iter().for_each(|(value, lit)| lits.set(index, value, lit));
        }

        let excluded = values("excluded").next().map(|_| {
            let answer = puzzle.read_answer(&values("excluded").join("\n")).ok()?;
            answer
                .into_iter()
                .collect::<Option<Vec<Value>>>()
                .filter(|answer| puzzle.check(answer).is_empty())
        });
        let excluded = excluded.map(|answer| {
            answer.ok_or_else(|| damaged("the `c excluded` lines are not an answer".into()))
        });
        Ok(Legend { excluded: excluded.transpose()?, puzzle, lits })
    }

    /// The checked answer that a model stands for, or why it stands for none.
    pub fn answer(&self, holds: impl Fn(Lit) -> bool) -> std::result::Result<Vec<Value>, String> {
        let answer = self.lits.decode(holds).map_err(|slot| {
            format!("it does not give {} exactly one value", self.puzzle.slots()[slot].place)
        })?;
        match self.puzzle.check(&answer).first() {
            Some(broken) => Err(format!("its grid breaks a rule: {broken}")),
            None if Some(&answer) == self.excluded.as_ref() => {
                Err("it is the answer that the formula excludes".into())
            }
            None => Ok(answer),
        }
    }
}

fn read_slot(slot: &Slot, line: &str) -> Option<Vec<(Value, Lit)>> {
    let mut words = line.split_whitespace();
    words.next().filter(|&place| place == slot.place.to_string())?;
    words.map(|word| read_option(slot, word)).collect()
}

fn read_option(slot: &Slot, word: &str) -> Option<(Value, Lit)> {
    let (name, literal) = word.split_once(':')?;
    let value = slot.domain.values().find(|&value| slot.domain.word(value) == name)?;
    Some((
        value,
        if literal == "true" { Lit::TRUE } else { Lit::from_dimacs(literal.parse().ok()?)? },
    ))
}

/// The `c slot` lines that another program wrote for `puzzle`. They may come in any order, and a slot with
/// a given value needs none.
pub fn read_foreign_slots(lines: &[String], puzzle: &Puzzle, variables: u32) -> Result<AnswerLits> {
    let (comments, slots) = (Comments::joined(lines), puzzle.slots());
    let (stated, text) = (comments.values("puzzle").join(" "), puzzle.text());
    let is_ours = comments.values(FORMAT).next().is_some() && !stated.is_empty();
    if is_ours && !stated.split_whitespace().eq(text.split_whitespace()) {
        return Err(damaged("its `c puzzle` lines are not the puzzle that it was given".into()));
    }
    let index_of: HashMap<String, usize> =
        slots.iter().map(|slot| slot.place.to_string()).zip(0..).collect();
    let (mut lits, mut is_listed) = (AnswerLits::empty(slots), vec![false; slots.len()]);
    for line in comments.values("slot") {
        let fault = |cause: String| damaged(format!("in `c slot {line:.60}`, {cause}"));
        let mut words = line.split_whitespace();
        let place = words.next().unwrap_or_default();
        let &index = index_of
            .get(place)
            .ok_or_else(|| fault(format!("{place:.20?} is nothing to fill in")))?;
        if std::mem::replace(&mut is_listed[index], true) {
            return Err(fault(format!("{place} comes a second time")));
        }
        let slot = &slots[index];
        for word in words {
            let (value, lit) = read_option(slot, word).ok_or_else(|| {
                let example = slot.domain.word(*slot.domain.values().end());
                fault(format!(
                    "{word:.20?} is not a value of {place} with its literal, such as {example}:12"
                ))
            })?;
            if lit.dimacs().is_some_and(|literal| literal.unsigned_abs() > variables) {
                return Err(fault(format!("{word} is beyond the header's {variables} variables")));
            }
            if lits.get(index, value) != Lit::FALSE {
                return Err(fault(format!("{word} gives its value a second literal")));
            }
            lits.set(index, value, lit);
        }
    }
    for (index, slot) in slots.iter().enumerate().filter(|&(index, _)| !is_listed[index]) {
        let missing =
            || damaged(format!("there is no `c slot` line for {} before the header", slot.place));
        lits.set(index, slot.given.ok_or_else(missing)?, Lit::TRUE);
    }
    Ok(lits)
}

fn damaged(cause: String) -> Error {
    ErrorKind::Input.because(cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapped_comments_are_short_harmless_and_whole() {
        for text in
            ["puzzle a --seed=1 ---b=2".to_owned(), format!("puzzle {}x", "é 12 ".repeat(700))]
        {
            let mut out = String::new();
            wrap(&mut out, &text);
            assert!(
                out.lines()
                    .all(|line| line.len() < 1000 && !line.contains("--") && !line.ends_with(' '))
            );
            assert_eq!(out.replace("\nc +", ""), format!("c {text}\n"));
        }
    }
}
