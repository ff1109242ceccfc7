//! OPB, in the strict form of the Pseudo-Boolean Competition: `+2 x1 -1 x3 >= 1 ;`, or with `=`.

use itertools::{Itertools, chain};

use crate::{Formula, Linear};

/// Without the fields that recent competitions have added, as clasp 3.3 refuses those.
pub fn header(variables: u32, constraints: usize) -> String {
    format!("* #variable= {variables} #constraint= {constraints}")
}

pub fn constraints(formula: &Formula) -> String {
    let line = |Linear { terms, bound, is_equation }| {
        let terms = terms
            .iter()
            .format_with(" ", |(variable, factor), f| f(&format_args!("{factor:+} x{variable}")));
        format!("{terms} {} {bound} ;\n", if is_equation { "=" } else { ">=" })
    };
    chain(formula.linear().cloned(), formula.iter().map(Linear::of_clause)).map(line).collect()
}

/// The numbers of variables and of constraints.
pub fn read_header(line: &str) -> Option<(u32, u64)> {
    let after = |key: &str| line.split_once(key)?.1.split_whitespace().next();
    Some((after("#variable=")?.parse().ok()?, after("#constraint=")?.parse().ok()?))
}

pub fn read(line: &str) -> Option<Linear> {
    let (left, bound) = line.trim_end().strip_suffix(';')?.split_once('=')?;
    let words = left.trim_end_matches('>').split_whitespace().collect_vec();
    let term = |pair: &[&str]| {
        Some((pair.get(1)?.strip_prefix('x')?.parse().ok()?, pair[0].parse().ok()?))
    };
    Some(Linear {
        terms: words.chunks(2).map(term).collect::<Option<_>>()?,
        bound: bound.trim().parse().ok()?,
        is_equation: !left.ends_with('>'),
    })
}
