//! Lists, numbers and changes as a person would say them.

use std::collections::BTreeMap;
use std::fmt::Display;

use itertools::Itertools;
use pencilsat_board::{Cell, DRAWN, Direction, Domain, Place, Slot, Value};

use crate::Fact;
use crate::finding::Change;

/// "a, b and c"
pub fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// "a, b or c"
pub fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect_vec()[..] {
        [] => "nothing".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// "a 7" or "an 8"
pub fn a(number: impl Display) -> String {
    let digits = number.to_string();
    let is_teen = digits.len() % 3 == 2 && ["11", "18"].iter().any(|teen| digits.starts_with(teen));
    format!("{} {digits}", if is_teen || digits.starts_with('8') { "an" } else { "a" })
}

/// "1 cell" or "2 cells", from a plural that ends in s.
pub fn count(number: usize, plural: &str) -> String {
    format!("{number} {}", agreeing(number, plural.strip_suffix('s').unwrap_or(plural), plural))
}

/// The word that goes with so many things.
pub fn agreeing<'a>(number: usize, one: &'a str, several: &'a str) -> &'a str {
    if number == 1 { one } else { several }
}

/// The text with a capital and a full stop. A cell's name keeps its small letter.
pub fn sentence(mut text: String) -> String {
    if text
        .split([' ', ':', ','])
        .next()
        .is_some_and(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        text[..1].make_ascii_uppercase();
    }
    text + "."
}

/// The cells that a sentence names, as in `r2c3`.
pub fn cells_named(sentence: &str) -> impl Iterator<Item = Cell> {
    let index = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
    sentence.split(|c: char| !c.is_ascii_alphanumeric()).filter_map(move |word| {
        let (row, col) = word.strip_prefix('r')?.split_once('c')?;
        Some(Cell { row: index(row)?, col: index(col)? })
    })
}

/// What a sentence calls the slot.
pub fn subject(slot: &Slot) -> String {
    match slot.place {
        Place::Row { row, .. } => format!("the path in row {}", row + 1),
        Place::Between(a, b) => format!("the link from {a} to {b}"),
        Place::Border(cell, side) => format!("the {} of {cell}", side.side()),
        place => place.to_string(),
    }
}

/// "1, 3 or 5 to 9"
pub fn values(slot: &Slot, values: &[Value]) -> String {
    if !matches!(slot.domain, Domain::Number { .. }) {
        return or(values.iter().map(|&value| slot.phrase(value)));
    }
    let lead = if matches!(slot.place, Place::Row { .. }) { "at position " } else { "" };
    let runs = values.chunk_by(|&a, &b| a + 1 == b).flat_map(|run| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(Value::to_string).collect(),
    });
    format!("{lead}{}", or(runs))
}

/// Such as "r1c2 is shaded, and r1c3 is not 4".
pub fn facts(slots: &[Slot], facts: impl IntoIterator<Item = Fact>) -> String {
    let change = |fact: Fact| {
        let (slot, value) = (fact.slot()?, fact.value);
        let all = slots[slot].domain.values();
        // That a slot lacks a value outside its domain is no news.
        all.contains(&value).then(|| match fact.is_positive {
            true => Change::to(slot, value),
            false => Change::without(slot, all.collect(), value),
        })
    };
    changes(slots, &facts.into_iter().filter_map(change).collect_vec())
}

/// Such as "r1c2 and r1c3 are shaded", "r2c2 is 1 or 3, and r2c3 is 4" or "r2c2 cannot be 7".
pub fn changes(slots: &[Slot], changes: &[Change]) -> String {
    let mut merged: BTreeMap<usize, Change> = BTreeMap::new();
    for change in changes {
        let all = merged.entry(change.slot).or_insert_with(|| change.clone());
        all.left.retain(|value| change.left.contains(value));
        all.lost = all.lost.iter().merge(&change.lost).copied().dedup().collect();
    }
    let is_link = |change: &&Change| {
        let Slot { place, domain, .. } = slots[change.slot];
        matches!((place, domain), (Place::Between(..), Domain::Line | Domain::Wall))
    };
    let (links, others): (Vec<_>, Vec<_>) = merged.values().partition(is_link);
    let (fences, others): (Vec<_>, Vec<_>) =
        others.into_iter().partition(|change| slots[change.slot].domain == Domain::Fence);
    clauses(
        [of_links(slots, &links), of_fences(slots, &fences), of_values(slots, &others)].concat(),
    )
}

/// Joins whole clauses, which may have lists of their own.
pub fn clauses(clauses: Vec<String>) -> String {
    match &clauses[..] {
        [first, second] => format!("{first}, and {second}"),
        [most @ .., last] if !most.is_empty() => format!("{}; and {last}", most.join("; ")),
        _ => clauses.concat(),
    }
}

fn of_values(slots: &[Slot], changes: &[&Change]) -> Vec<String> {
    let subjects = |alike: &[&Change]| and(alike.iter().map(|change| subject(&slots[change.slot])));
    let is_wide = |change: &Change| slots[change.slot].domain.values().len() > 2;
    let lost =
        changes.iter().flat_map(|change| &change.lost).copied().sorted().dedup().collect_vec();
    // If the same values go from all the slots, that is said where it is the shorter.
    let is_struck = |change: &&Change| {
        is_wide(change) && !change.lost.is_empty() && lost.iter().all(|v| !change.left.contains(v))
    };
    let kept: usize = changes.iter().map(|change| &change.left).unique().map(Vec::len).sum();
    if !changes.is_empty() && changes.iter().all(is_struck) && lost.len() <= kept {
        let settled = changes.iter().filter(|change| change.left.len() == 1).map(|change| {
            let slot = &slots[change.slot];
            let link = if matches!(slot.place, Place::Row { .. }) { "" } else { "as " };
            format!("{} {link}{}", subject(slot), values(slot, &change.left))
        });
        let settled = settled.collect_vec();
        let rest = if settled.is_empty() {
            String::new()
        } else {
            format!(", which leaves {}", and(settled))
        };
        let lost = values(&slots[changes[0].slot], &lost);
        return vec![format!("{} cannot be {lost}{rest}", subjects(changes))];
    }
    let mut groups: BTreeMap<&[Value], Vec<&Change>> = BTreeMap::new();
    changes.iter().for_each(|change| groups.entry(&change.left).or_default().push(change));
    let statement = |alike: Vec<&Change>| {
        let Change { slot, left, .. } = alike[0];
        let verb = if left.len() > 1 { "can only be" } else { agreeing(alike.len(), "is", "are") };
        let value = values(&slots[*slot], left);
        let plural =
            value.strip_prefix("a ").filter(|_| verb == "are").map(|noun| format!("{noun}s"));
        format!("{} {verb} {}", subjects(&alike), plural.unwrap_or(value))
    };
    groups.into_values().sorted_by_key(|alike| alike[0].slot).map(statement).collect()
}

/// Lines and walls, gathered round the cells that they share.
fn of_links(slots: &[Slot], changes: &[&Change]) -> Vec<String> {
    let statement = |is_drawn: bool| {
        let alike = changes.iter().filter(|change| (change.left == [DRAWN]) == is_drawn);
        let pairs = alike.clone().filter_map(|change| match slots[change.slot].place {
            Place::Between(a, b) => Some((a, b)),
            _ => None,
        });
        let is_wall = slots[alike.clone().next()?.slot].domain == Domain::Wall;
        let (many, ends) = (alike.count() > 1, pairs.clone().flat_map(|(a, b)| [a, b]).counts());
        let mut stars: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        for (a, b) in pairs {
            let (centre, tip) = if ends[&b] > ends[&a] { (b, a) } else { (a, b) };
            stars.entry(centre).or_default().push(tip);
        }
        let verb = match (is_wall, is_drawn, many) {
            (true, true, true) => "walls part",
            (true, true, false) => "a wall parts",
            (true, false, _) => "no wall parts",
            (false, true, true) => "lines join",
            (false, true, false) => "a line joins",
            (false, false, _) => "no line joins",
        };
        let (to, conjunction) =
            (if is_wall { "from" } else { "to" }, if is_drawn { "and" } else { "or" });
        let stars =
            stars.iter().map(|(centre, tips)| format!("{centre} {to} {}", list(tips, conjunction)));
        let last = format!(", {conjunction} ");
        let stars = stars.collect_vec();
        let (end, most) = stars.split_last()?;
        Some(format!("{verb} {}{}{end}", most.join(", "), if most.is_empty() { "" } else { &last }))
    };
    [true, false].into_iter().filter_map(statement).collect()
}

/// Lines along the sides of cells, gathered round the cells that have most of them.
fn of_fences(slots: &[Slot], changes: &[&Change]) -> Vec<String> {
    let shared = changes.iter().flat_map(|change| slots[change.slot].place.cells()).counts();
    let side = |change: &&Change| match slots[change.slot].place {
        Place::Between(a, b) => {
            let way = if a.row == b.row { Direction::Right } else { Direction::Down };
            Some(if shared[&b] > shared[&a] { (b, way.opposite()) } else { (a, way) })
        }
        Place::Border(cell, side) => Some((cell, side)),
        _ => None,
    };
    let statement = |(is_drawn, verb, conjunction): (bool, &str, &str)| {
        let alike =
            changes.iter().filter(|change| (change.left == [DRAWN]) == is_drawn).filter_map(side);
        let alike = alike.sorted_by_key(|&(cell, way)| (cell, way as usize)).collect_vec();
        let sides = |own: &[(Cell, Direction)]| {
            format!(
                "the {} of {}",
                list(own.iter().map(|(_, way)| way.side()), conjunction),
                own[0].0
            )
        };
        let all = alike.chunk_by(|a, b| a.0 == b.0).map(sides).join(&format!(", {conjunction} "));
        (!alike.is_empty()).then(|| format!("{verb} along {all}"))
    };
    [(true, "the loop runs", "and"), (false, "no line runs", "or")]
        .into_iter()
        .filter_map(statement)
        .collect()
}

#[cfg(test)]
mod tests {
    use pencilsat_board::Shape;

    use super::*;

    #[test]
    fn numbers_get_their_article() {
        assert_eq!(
            [1, 8, 11, 18, 80, 110].map(a),
            ["a 1", "an 8", "an 11", "an 18", "an 80", "a 110"]
        );
    }

    #[test]
    fn changes_are_said_in_the_shorter_way() {
        let slots = Slot::in_cells(Shape { rows: 1, cols: 3 }, Domain::Number { min: 1, max: 9 });
        let struck = [Change::without(0, vec![1, 2, 7], 7), Change::without(2, vec![4, 7], 7)];
        assert_eq!(changes(&slots, &struck), "r1c1 and r1c3 cannot be 7, which leaves r1c3 as 4");
        let kept = Change { slot: 1, left: vec![1, 3], lost: vec![2, 4, 5, 6] };
        assert_eq!(
            changes(&slots, &[kept, Change::to(0, 5)]),
            "r1c1 is 5, and r1c2 can only be 1 or 3"
        );
        assert_eq!(values(&slots[0], &[1, 2, 4, 5, 6, 7]), "1, 2 or 4 to 7");
    }

    #[test]
    fn lines_are_said_by_their_cells() {
        let slots = Slot::between_cells(Shape { rows: 2, cols: 2 }, Domain::Line);
        assert_eq!(
            changes(&slots, &[Change::to(0, 0), Change::to(1, 0), Change::to(3, 1)]),
            "a line joins r2c1 to r2c2, and no line joins r1c1 to r1c2 or r2c1"
        );
    }
}
