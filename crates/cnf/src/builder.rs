use std::fmt::Display;
use std::io;

use crate::connectivity::Connectivity;
use crate::{Choice, Deadline, Format, FormulaStats, Lit, Part, Parts, Whole, check_clock};

/// Why encoding ended early. A formula with no model is not such a reason: it is still a formula.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("out of time")]
    OutOfTime,
    /// With the limit in bytes.
    #[error("out of memory, at the limit of {} MB", .0 >> 20)]
    OutOfMemory(u64),
    #[error("the formula is too large")]
    TooLarge,
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// The result of writing clauses, which fails if a limit of time or size is passed.
pub type Emitted<T = ()> = Result<T, Stop>;

/// Where clauses go. They arrive as DIMACS literals, with no variable twice in a clause.
pub trait Sink {
    fn clause(&mut self, literals: &[i32]) -> Emitted;

    fn whole(&mut self, _whole: Whole) {
        unreachable!("this sink is only given clauses");
    }

    /// Names the clauses that follow.
    fn group(&mut self, _name: &'static str) {}

    /// Whether it is to be told of origins and variables, which takes time.
    fn wants_names(&self) -> bool {
        false
    }

    /// Names the clue or rule that the following clauses come from.
    fn origin(&mut self, _origin: &dyn Display) {}

    /// Describes the next variable, as `name: meaning`.
    fn variable(&mut self, _description: &dyn Display) {}

    /// A sink that only measures returns itself here, which lets encoders skip the enumeration of
    /// clauses whose size they can calculate.
    fn stats(&mut self) -> Option<&mut FormulaStats> {
        None
    }
}

/// Consecutive variables, which take no memory however many they are.
#[derive(Clone, Copy, Debug)]
pub struct VariableRange {
    first: u32,
    len: usize,
}

impl VariableRange {
    pub fn at(self, index: usize) -> Lit {
        debug_assert!(index < self.len);
        Lit::positive(self.first + index as u32)
    }
}

/// One name for the clauses that follow, whatever the encoder calls them.
#[derive(Clone, Copy)]
pub struct KeptGroup {
    pub name: &'static str,
    /// One of the encoder's names, and what stands for that one.
    pub exception: Option<(&'static str, &'static str)>,
}

/// What an encoder writes its formula to.
pub struct Cnf<'a> {
    sink: &'a mut dyn Sink,
    deadline: &'a Deadline,
    variables: u32,
    /// Clauses offered so far, folded ones included: the measure of work for the deadline.
    offered: u32,
    allowance: u64,
    clause: Vec<i32>,
    is_lazy: bool,
    deferred: Vec<Connectivity>,
    parts: Parts,
    preferred: Parts,
    format: Format,
    /// For each part, whether the encoder has asked how to write it.
    asked: [bool; Part::ALL.len()],
    wants_names: bool,
    serial: u32,
    is_refuted: bool,
    kept_group: Option<KeptGroup>,
}

/// The clock is read once in this many clauses.
const CLOCK_INTERVAL: u32 = 1 << 12;

impl<'a> Cnf<'a> {
    pub fn new(sink: &'a mut dyn Sink, deadline: &'a Deadline) -> Cnf<'a> {
        let clause = Vec::new();
        Cnf {
            wants_names: sink.wants_names(),
            sink,
            deadline,
            variables: 0,
            offered: 0,
            allowance: u64::MAX,
            clause,
            is_lazy: false,
            deferred: Vec::new(),
            parts: Parts::default(),
            preferred: Parts::default(),
            format: Format::Cnf,
            asked: Default::default(),
            serial: 0,
            is_refuted: false,
            kept_group: None,
        }
    }

    /// Stops with [`Stop::TooLarge`] rather than enumerate more than `clauses` clauses.
    #[must_use]
    pub fn limited(mut self, clauses: u64) -> Cnf<'a> {
        self.allowance = clauses;
        self
    }

    /// Goes on with a formula that has `variables` variables so far.
    #[must_use]
    pub fn after(mut self, variables: u32) -> Cnf<'a> {
        self.variables = variables;
        self
    }

    /// Keeps connectivity back for [`Cnf::into_deferred`], unless a form was chosen for it.
    #[must_use]
    pub fn lazy(mut self, lazy: bool) -> Cnf<'a> {
        self.is_lazy = lazy;
        self
    }

    /// Whether the formula goes straight to a solver that can be given cuts.
    #[doc(hidden)]
    pub fn is_lazy(&self) -> bool {
        self.is_lazy
    }

    #[must_use]
    pub fn in_format(mut self, format: Format) -> Cnf<'a> {
        self.format = format;
        self
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Whether a part is kept whole, as the format has it and no other form was chosen.
    pub fn keeps(&mut self, part: Part) -> bool {
        self.choice(part) == Some(Choice::Whole)
    }

    pub fn whole(&mut self, whole: Whole) -> Emitted {
        self.spend(1)?;
        self.sink.whole(whole);
        self.check_clock()
    }

    pub fn choose(&mut self, parts: Parts) {
        self.parts = parts;
    }

    /// Makes `choice` the default of its part.
    pub fn prefer(&mut self, choice: Choice) {
        self.preferred = self.preferred.or(choice);
    }

    /// How a part is to be written, unless that is left to the encoder.
    pub fn choice(&mut self, part: Part) -> Option<Choice> {
        self.asked[part as usize] = true;
        let whole = self.format.keeps(part).then_some(Choice::Whole);
        self.parts.get(part).or(whole).or(self.preferred.get(part))
    }

    /// Whether the formula so far has such a part.
    pub fn has(&self, part: Part) -> bool {
        self.asked[part as usize]
    }

    /// The constraints that a model must be checked against, as the clauses leave them out.
    pub fn into_deferred(self) -> Vec<Connectivity> {
        self.deferred
    }

    pub fn variables(&self) -> u32 {
        self.variables
    }

    /// Whether it has had the empty clause, after which no other matters.
    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    /// Names the clauses and variables that follow.
    pub fn group(&mut self, name: &'static str) {
        self.sink.group(match self.kept_group {
            Some(KeptGroup { exception: Some((own, other)), .. }) if own == name => other,
            Some(kept) => kept.name,
            None => name,
        });
    }

    pub fn keep_group(&mut self, kept: Option<KeptGroup>) {
        self.kept_group = kept;
    }

    /// Names the clue or rule that they come from.
    pub fn origin(&mut self, origin: impl Display) {
        if self.wants_names {
            self.sink.origin(&origin);
        }
    }

    /// A new number, to tell apart the names of variables of one kind.
    pub fn serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    /// `description` is `name: meaning`. It is formatted only for a formula that people are to read.
    pub fn variable(&mut self, description: impl Display) -> Emitted<Lit> {
        Ok(self.variables_in_a_row(1, |_| &description)?.at(0))
    }

    pub fn variables_in_a_row<D: Display>(
        &mut self,
        len: usize,
        describe: impl Fn(usize) -> D,
    ) -> Emitted<VariableRange> {
        let block = self.declare(len)?;
        if self.wants_names {
            (0..len).for_each(|index| self.sink.variable(&describe(index)));
        }
        Ok(block)
    }

    fn declare(&mut self, len: usize) -> Emitted<VariableRange> {
        if len > (Lit::MAX_VARIABLE - self.variables) as usize {
            return Err(Stop::TooLarge);
        }
        let block = VariableRange { first: self.variables + 1, len };
        self.variables += len as u32;
        if let Some(stats) = self.sink.stats() {
            stats.declare(self.variables);
        }
        Ok(block)
    }

    /// Requires one of `lits` to hold.
    #[inline]
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Emitted {
        self.offered = self.offered.wrapping_add(1);
        if self.offered.is_multiple_of(CLOCK_INTERVAL) {
            self.check_clock()?;
        }
        self.clause.clear();
        for lit in lits {
            match lit.dimacs() {
                Some(literal) => self.clause.push(literal),
                None if lit == Lit::TRUE => return Ok(()),
                None => {}
            }
        }
        self.emit()
    }

    /// Requires one of `options` to hold if `condition` does.
    #[inline]
    pub fn implies_any(
        &mut self,
        condition: Lit,
        options: impl IntoIterator<Item = Lit>,
    ) -> Emitted {
        self.clause(std::iter::once(!condition).chain(options))
    }

    /// Writes the `clauses` clauses that `emit` enumerates, in which each literal occurs as often
    /// as `occurrences` says. A sink that only measures gets the figures without the enumeration.
    /// The literals of one clause must be of different variables.
    pub fn family(
        &mut self,
        clauses: u64,
        occurrences: impl Iterator<Item = (Lit, u64)> + Clone,
        emit: impl FnOnce(&mut Self) -> Emitted,
    ) -> Emitted {
        match self.sink.stats() {
            Some(stats) if occurrences.clone().all(|(lit, _)| lit.dimacs().is_some()) => {
                let literals = occurrences.filter_map(|(lit, times)| Some((lit.dimacs()?, times)));
                let steps = stats.record_family(clauses, literals);
                self.spend(steps.min(clauses))?;
                if steps > 64 { self.check_clock() } else { Ok(()) }
            }
            _ => emit(self),
        }
    }

    /// Requires the active vertices of `graph` to be connected.
    pub fn connected(&mut self, graph: Connectivity) -> Emitted {
        match self.choice(Part::Connectivity) {
            Some(Choice::LazyCuts) => self.deferred.push(graph),
            Some(Choice::Whole) => self.whole(Whole::Connected(graph))?,
            None if self.is_lazy => self.deferred.push(graph),
            choice => graph.expand(self, choice)?,
        }
        Ok(())
    }

    /// For an encoder's long stretches of work between clauses.
    pub fn check_clock(&self) -> Emitted {
        check_clock(self.deadline)
    }

    /// Stops at once if `clauses` more clauses would pass the limit, so that an encoder need not
    /// first build the tables for them.
    pub fn expect(&self, clauses: u64) -> Emitted {
        if clauses > self.allowance { Err(Stop::TooLarge) } else { self.check_clock() }
    }

    fn spend(&mut self, clauses: u64) -> Emitted {
        self.allowance = self.allowance.checked_sub(clauses).ok_or(Stop::TooLarge)?;
        Ok(())
    }

    fn emit(&mut self) -> Emitted {
        // Some tools mishandle the empty clause, so it is spelt as a variable and its negation.
        if self.clause.is_empty() {
            if std::mem::replace(&mut self.is_refuted, true) {
                return Ok(());
            }
            let absurd =
                self.variable("absurd: must be both true and false, as the rules cannot be kept")?;
            return self.clause([absurd]).and_then(|()| self.clause([!absurd]));
        }
        if repeats_a_variable(&self.clause) {
            self.clause.sort_unstable_by_key(|literal| (literal.abs(), *literal));
            self.clause.dedup();
            if self.clause.windows(2).any(|pair| pair[0] == -pair[1]) {
                return Ok(());
            }
        }
        self.spend(1)?;
        self.sink.clause(&self.clause)
    }
}

/// True of every long clause: sorting one is cheaper than comparing its pairs.
fn repeats_a_variable(clause: &[i32]) -> bool {
    clause.len() > 32
        || (1..clause.len()).any(|i| clause[..i].iter().any(|l| l.abs() == clause[i].abs()))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Formula;
    use crate::testing::build;

    #[test]
    fn constants_repeats_and_opposites_are_folded() {
        let (formula, ()) = build(2, |cnf, x| {
            cnf.clause([x[0], Lit::TRUE])?;
            cnf.clause([x[0], Lit::FALSE, !x[1]])?;
            cnf.clause([x[1], x[0], !x[1]])?;
            cnf.clause([x[1], x[1]])?;
            cnf.clause([Lit::FALSE])
        });
        assert_eq!(formula.iter().collect::<Vec<_>>(), [&[1, -2][..], &[2], &[3], &[-3]]);
    }

    #[test]
    fn the_limit_and_the_deadline_stop_an_encoder() {
        let endless = |cnf: &mut Cnf| -> Emitted {
            loop {
                let lit = cnf.variable("x")?;
                cnf.clause([lit])?;
            }
        };
        let (mut formula, never) = (Formula::default(), Deadline::never());
        let stop = endless(&mut Cnf::new(&mut formula, &never).limited(10));
        assert!(matches!(stop, Err(Stop::TooLarge)));
        assert_eq!(formula.len(), 10);

        let passed = Deadline::never().within(Duration::ZERO);
        assert!(matches!(endless(&mut Cnf::new(&mut formula, &passed)), Err(Stop::OutOfTime)));
        assert!(matches!(
            Cnf::new(&mut formula, &never).variables_in_a_row(1 << 31, |_| "x"),
            Err(Stop::TooLarge)
        ));
    }
}
