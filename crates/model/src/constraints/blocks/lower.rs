//! By default, each block j has an offset d(j) from its leftmost place, in the order encoding:
//!
//! ```text
//! d(j) ≥ t → d(j + 1) ≥ t
//! block j has started by cell c, and not ended → c
//! block j has ended by cell c, and j + 1 not started → ¬c
//! ```
//!
//! The automaton has a variable in(c, q) for each state in which cell c can be read:
//!
//! ```text
//! in(c, q) → c has the sign of q       in(c, q) → a state before, and a state after
//! c has a sign → one of its states with that sign
//! ```

use itertools::Itertools;
use pencilsat_cnf::unary::Unary;
use pencilsat_cnf::{Choice, Cnf, Emitted, Lit, Part, Whole};

use super::Blocks;
use crate::Lowering;
use crate::constraints::Lower;

impl Lower for Blocks {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let cells = self.facts.iter().map(|&fact| to.lit(fact)).collect_vec();
        match (to.cnf.choice(Part::Blocks), self.line.slack) {
            (_, None) => to.clause([]),
            (Some(Choice::Whole), _) => {
                to.cnf.whole(Whole::Blocks(cells, self.line.lengths.clone()))
            }
            (Some(Choice::Automaton), _) => self.as_automaton(&cells, to.cnf),
            (_, Some(slack)) => self.as_positions(&cells, slack, to.cnf),
        }
    }
}

impl Blocks {
    fn as_positions(&self, cells: &[Lit], slack: usize, cnf: &mut Cnf) -> Emitted {
        // The block before, its offset, and its leftmost end. Before the first there is one that ends at once.
        let (mut earlier, mut end) = (Unary::constant(0), 0);
        // That an offset is at most `place` − `base`, which may be negative.
        let within = |offset: &Unary, place: usize, base: usize| {
            place.checked_sub(base).map_or(Lit::FALSE, |most| offset.at_most(most))
        };
        for (number, (length, state)) in (1..).zip(self.line.blocks()) {
            let (start, offset) = (
                state - 1,
                Unary::new(
                    cnf,
                    0..=slack,
                    format_args!("how far block {number} lies from its first place"),
                )?,
            );
            offset.keep_order(cnf)?;
            (1..=slack).try_for_each(|t| cnf.clause([!earlier.at_least(t), offset.at_least(t)]))?;
            for (place, &cell) in cells.iter().enumerate().take(start + length + slack).skip(end) {
                cnf.clause([
                    !within(&offset, place, start),
                    within(&offset, place, start + length),
                    cell,
                ])?;
                cnf.clause([!within(&earlier, place, end), within(&offset, place, start), !cell])?;
            }
            (earlier, end) = (offset, start + length);
        }
        cells
            .iter()
            .enumerate()
            .try_for_each(|(place, &cell)| cnf.clause([!within(&earlier, place, end), !cell]))
    }

    fn as_automaton(&self, cells: &[Lit], cnf: &mut Cnf) -> Emitted {
        let (mut line, serial) = (self.line.clone(), cnf.serial());
        if !line.solve(|place| cells[place].as_constant()) {
            return cnf.clause([]);
        }
        let mut before: Vec<Lit> = Vec::new();
        for (place, &cell) in cells.iter().enumerate() {
            let variable = |state| match line.is_alive(place, state) {
                true => cnf.variable(format_args!(
                    "in{serial}({},{state}): the line's cell {0} is read in state {state}",
                    place + 1
                )),
                false => Ok(Lit::FALSE),
            };
            let now: Vec<Lit> = (0..line.states()).map(variable).try_collect()?;
            let stay = |states: &[Lit], state: usize| {
                if line.reads_one(state) { Lit::FALSE } else { states[state] }
            };
            for (state, &own) in now.iter().enumerate() {
                cnf.clause([!own, if line.reads_one(state) { cell } else { !cell }])?;
                if place > 0 {
                    cnf.clause([
                        !own,
                        stay(&before, state),
                        state.checked_sub(1).map_or(Lit::FALSE, |state| before[state]),
                    ])?;
                    cnf.clause([
                        !before[state],
                        stay(&now, state),
                        now.get(state + 1).copied().unwrap_or(Lit::FALSE),
                    ])?;
                }
            }
            for (sign, is_one) in [(cell, true), (!cell, false)] {
                cnf.implies_any(
                    sign,
                    (0..now.len())
                        .filter(|&state| line.reads_one(state) == is_one)
                        .map(|state| now[state]),
                )?;
            }
            before = now;
        }
        Ok(())
    }
}
