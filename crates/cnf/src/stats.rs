use std::ops::RangeInclusive;

use crate::{Digest, Emitted, Sink, Whole};

/// How large some clauses are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub variables: u32,
    pub clauses: u64,
    pub literals: u64,
    /// As DIMACS clause lines, without the header and comments.
    pub bytes: u64,
}

/// The clauses and variables that an encoder made under one name.
#[derive(Clone, Debug)]
pub struct Group {
    pub name: &'static str,
    pub size: Size,
    pub ranges: Vec<RangeInclusive<u32>>,
}

/// A sink that measures a formula without keeping it.
#[derive(Clone, Debug)]
pub struct FormulaStats {
    groups: Vec<Group>,
    current: usize,
    variables: u32,
    /// One bit a variable: whether any clause mentions it.
    mentioned: Vec<u64>,
    digest: Option<Digest>,
}

impl Default for FormulaStats {
    fn default() -> FormulaStats {
        let mut stats = FormulaStats {
            groups: Vec::new(),
            current: 0,
            variables: 0,
            mentioned: vec![1],
            digest: Some(Digest::default()),
        };
        stats.enter("unnamed");
        stats
    }
}

impl FormulaStats {
    /// The groups that are not empty, in order of first use.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| group.size != Size::default())
    }

    pub fn total(&self) -> Size {
        self.groups.iter().fold(Size::default(), |sum, Group { size, .. }| Size {
            variables: sum.variables + size.variables,
            clauses: sum.clauses + size.clauses,
            literals: sum.literals + size.literals,
            bytes: sum.bytes + size.bytes,
        })
    }

    /// There is none if a family of clauses was only counted.
    pub fn digest(&self) -> Option<Digest> {
        self.digest
    }

    /// Variables that were declared, but that no clause mentions.
    pub fn unmentioned(&self) -> impl Iterator<Item = u32> {
        (1..=self.variables).filter(|&variable| {
            let word = self.mentioned.get(variable as usize / 64).copied().unwrap_or(0);
            word >> (variable % 64) & 1 == 0
        })
    }

    pub fn enter(&mut self, name: &'static str) {
        self.current =
            self.groups.iter().position(|group| group.name == name).unwrap_or_else(|| {
                self.groups.push(Group { name, size: Size::default(), ranges: Vec::new() });
                self.groups.len() - 1
            });
    }

    /// Gives the current group the new variables up to `last`.
    pub fn declare(&mut self, last: u32) {
        let (group, before) = (&mut self.groups[self.current], self.variables);
        if last == before {
            return;
        }
        match group.ranges.last_mut() {
            Some(range) if *range.end() == before => *range = *range.start()..=last,
            _ => group.ranges.push(before + 1..=last),
        }
        group.size.variables += last - before;
        self.variables = last;
    }

    /// Records `clauses` clauses from their literals' frequencies. Returns how many those were.
    pub(crate) fn record_family(
        &mut self,
        clauses: u64,
        occurrences: impl Iterator<Item = (i32, u64)>,
    ) -> u64 {
        self.digest = None;
        self.record(clauses, occurrences)
    }

    #[inline]
    fn record(&mut self, clauses: u64, occurrences: impl Iterator<Item = (i32, u64)>) -> u64 {
        let (mut literals, mut bytes, mut steps) = (0, clauses * "0\n".len() as u64, 0);
        for (literal, times) in occurrences.filter(|&(_, times)| times > 0) {
            let variable = literal.unsigned_abs();
            let word = variable as usize / 64;
            if word >= self.mentioned.len() {
                self.mentioned.resize(word + 1, 0);
            }
            self.mentioned[word] |= 1 << (variable % 64);
            let digits = u64::from(variable.ilog10()) + 1;
            bytes += times * (u64::from(literal < 0) + digits + " ".len() as u64);
            literals += times;
            steps += 1;
        }
        let size = &mut self.groups[self.current].size;
        size.clauses += clauses;
        size.literals += literals;
        size.bytes += bytes;
        steps
    }
}

impl Sink for FormulaStats {
    fn clause(&mut self, literals: &[i32]) -> Emitted {
        self.digest.iter_mut().for_each(|digest| digest.add(literals));
        self.record(1, literals.iter().map(|&literal| (literal, 1)));
        Ok(())
    }

    /// It counts as one clause, unless it only declares a variable.
    fn whole(&mut self, whole: Whole) {
        let literals = whole.lits().into_iter().filter_map(|lit| Some((lit.dimacs()?, 1)));
        self.record(u64::from(!matches!(whole, Whole::Integer(_))), literals);
    }

    fn group(&mut self, name: &'static str) {
        self.enter(name);
    }

    fn stats(&mut self) -> Option<&mut FormulaStats> {
        Some(self)
    }
}
