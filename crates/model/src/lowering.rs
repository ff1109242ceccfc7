//! What a constraint writes its clauses to.

use std::fmt::Display;

use pencilsat_cnf::{Cnf, Emitted, Format, Lit, Part, Whole};

use crate::expression::Gates;
use crate::{AnswerLits, Candidates, Fact, Slot};

/// A formula that is being written. It already gives each slot exactly one value.
pub struct Lowering<'a, 'c> {
    #[doc(hidden)]
    pub cnf: &'a mut Cnf<'c>,
    #[doc(hidden)]
    pub lits: AnswerLits,
    pub(crate) slots: &'a [Slot],
    /// The values that have a literal.
    pub(crate) candidates: Candidates,
    pub(crate) gates: Gates,
}

impl<'a, 'c> Lowering<'a, 'c> {
    #[doc(hidden)]
    pub fn new(cnf: &'a mut Cnf<'c>, slots: &'a [Slot], candidates: Candidates) -> Emitted<Self> {
        Ok(Lowering::over(AnswerLits::allocate(cnf, slots, &candidates)?, cnf, slots, candidates))
    }

    pub(crate) fn over(
        lits: AnswerLits,
        cnf: &'a mut Cnf<'c>,
        slots: &'a [Slot],
        candidates: Candidates,
    ) -> Self {
        Lowering { lits, cnf, slots, candidates, gates: Gates::default() }
    }

    /// States `all_different` if the format has it, and says whether it does.
    pub(crate) fn keeps_different(&mut self, slots: &[usize]) -> Emitted<bool> {
        let is_kept = self.cnf.format() == Format::MiniZinc && self.cnf.keeps(Part::Amo);
        if is_kept && slots.len() > 1 {
            self.group("no-repeat");
            let names = slots.iter().map(|&slot| self.slots[slot].place.to_string());
            self.cnf.whole(Whole::AllDifferent(names.collect()))?;
        }
        Ok(is_kept)
    }

    /// The puzzle's slots.
    pub fn slots(&self) -> &'a [Slot] {
        self.slots
    }

    /// The literal that says `fact`. It is a constant if that is known already.
    pub fn lit(&self, fact: Fact) -> Lit {
        self.lits.of_fact(fact)
    }

    /// A new variable.
    ///
    /// # Errors
    ///
    /// If the formula has grown too large. Pass the error on.
    pub fn variable(&mut self) -> Emitted<Lit> {
        let n = self.cnf.serial();
        self.cnf.variable(format_args!("v{n}"))
    }

    /// A new variable, with the `name` and the `meaning` that `encode --readable` shows. Neither is
    /// formatted otherwise, so `format_args!` costs nothing.
    ///
    /// # Errors
    ///
    /// As for [`Lowering::variable`].
    pub fn named_variable(&mut self, name: impl Display, meaning: impl Display) -> Emitted<Lit> {
        self.cnf.variable(format_args!("{name}: {meaning}"))
    }

    /// Requires one of `lits` to hold.
    ///
    /// # Errors
    ///
    /// If a limit of time or size is passed, or writing fails. Pass the error on.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) -> Emitted {
        self.cnf.clause(lits)
    }

    /// Names the clauses that follow, in one word. `compare` and DIMACS comments count them by name.
    pub fn group(&mut self, name: &'static str) {
        self.cnf.group(name);
    }

    /// Names the clue or rule that the following clauses come from, for `encode --readable`.
    pub fn origin(&mut self, origin: impl Display) {
        self.cnf.origin(origin);
    }
}
