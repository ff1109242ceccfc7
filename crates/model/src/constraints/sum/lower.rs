//! Each term is shifted to start at 0. If the terms' spreads add up to little, they are counted in
//! unary by a totalizer, on which unit propagation keeps every bound. Otherwise they are added in
//! binary. So no formula grows with the values beyond a fixed size.

use itertools::Itertools;
use pencilsat_cnf::unary::{self, Unary};
use pencilsat_cnf::{Cnf, Emitted, Format, Lit, Part};

use super::{Sum, Weights, adder};
use crate::Lowering;
use crate::constraints::Lower;

/// The greatest sum of spreads that is counted in unary, which takes about its square in clauses.
const MAX_UNARY: u128 = 400;

/// Numbers, each with the literal that chooses it. The caller sees to it that exactly one holds.
pub type Term = Vec<(Lit, i128)>;

impl Lower for Sum {
    fn lower(&self, Lowering { cnf, lits, .. }: &mut Lowering) -> Emitted {
        let term = |(slot, weights): &(usize, Weights)| {
            lits.options(*slot).map(|(value, lit)| (lit, weights.of(value))).collect()
        };
        weighted_sum(cnf, &self.terms.iter().map(term).collect_vec(), self.total)
    }
}

/// Requires `terms` to add up to `total`. No sum of terms may overflow.
pub fn weighted_sum(cnf: &mut Cnf, terms: &[Term], total: i128) -> Emitted {
    let (mut least, mut spread, mut shifted) = (0, 0, Vec::new());
    for term in terms {
        let options = term.iter().filter(|&&(lit, _)| lit != Lit::FALSE);
        let numbers = options.clone().map(|&(_, number)| number);
        let Some((min, max)) = numbers.minmax().into_option() else { return cnf.clause([]) };
        (least, spread) = (least + min, spread + max.abs_diff(min));
        if min < max {
            shifted.push(options.map(|&(lit, number)| (lit, number.abs_diff(min))).collect_vec());
        }
    }
    let rest = total.abs_diff(least);
    if total < least || rest > spread {
        return cnf.clause([]);
    }
    // MiniZinc's solvers have 32 bits.
    if cnf.format() != Format::Cnf && spread < 1 << 30 && cnf.keeps(Part::Sum) {
        return cnf.linear(&terms.concat(), total..=total);
    } else if spread > MAX_UNARY {
        return adder::sum(cnf, &shifted, rest);
    }
    let counts: Vec<Unary> = shifted.iter().map(|term| in_unary(cnf, term)).try_collect()?;
    unary::sum(cnf, &counts, rest as usize..=rest as usize).map(drop)
}

/// With g(k) for "at least k": g(k) ∧ ¬g(k + 1) holds exactly if an option with the number k does.
pub fn in_unary(cnf: &mut Cnf, term: &[(Lit, u128)]) -> Emitted<Unary> {
    let sorted = term.iter().copied().sorted_by_key(|&(_, number)| number).collect_vec();
    let (n, least) = (cnf.serial(), sorted.first().map_or(0, |option| option.1 as usize));
    let mut levels = sorted.chunk_by(|a, b| a.1 == b.1).peekable();
    let (mut above, mut reached) = (Vec::new(), Lit::TRUE);
    while let Some(level) = levels.next() {
        above.resize(level[0].1 as usize - least, reached);
        let options = sorted
            .iter()
            .format_with(", ", |(lit, number), f| f(&format_args!("{number} if {}", lit.named())));
        let passed = match levels.peek() {
            Some(next) => Unary::step(cnf, n, next[0].1 as usize, options)?,
            None => Lit::FALSE,
        };
        cnf.clause([!passed, reached])?;
        for &(option, _) in level {
            cnf.clause([!option, reached])?;
            cnf.clause([!option, !passed])?;
        }
        cnf.implies_any(reached, level.iter().map(|&(option, _)| option).chain([passed]))?;
        reached = passed;
    }
    Ok(Unary::from_steps(n, least, above))
}
