//! OPB and KNF: the files are read back, their constraints become decision diagrams, and the models must decode to the answers.

use std::collections::HashMap;

use itertools::Itertools;
use pencilsat_cnf::dimacs::Reader;
use pencilsat_cnf::{Cnf, Deadline, Emitted, Format, Formula, Linear, Lit};
use pencilsat_engine::dimacs::{Export, decode};
use pencilsat_engine::{Result, Settings};
use pencilsat_puzzle::generator::Random;
use pencilsat_sat::{EMBEDDED, Outcome, load};
use rand::prelude::*;

use crate::{Case, MAX_ANSWERS};

pub fn linear(case: &Case, random: &mut Random) -> Result<()> {
    let (format, never) =
        (*[Format::Opb, Format::Knf].choose(random).expect("there are two"), Deadline::never());
    let settings =
        Settings { encoding: Some(format.name().into()), presolve: false, ..Settings::default() };
    let (excluded, mut bytes) = (case.answers.first().filter(|_| random.random()), Vec::new());
    let export = Export::new(&case.puzzle, &settings, &never, excluded.cloned())?;
    export.write(&mut bytes)?;

    let (reader, mut constraints) = (Reader::of(&bytes[..], &Format::ALL)?, Vec::new());
    let (variables, mut formula) = (reader.variables, Formula::default());
    reader.for_each_line(|line, _| {
        format.read_line(line).map(|own| constraints.push(own)).is_some()
    })?;
    let mut cnf = Cnf::new(&mut formula, &never).after(variables);
    for linear in constraints {
        let opposite = linear.terms.iter().map(|&(variable, factor)| (variable, -factor)).collect();
        let opposite = Linear { terms: opposite, bound: -linear.bound, is_equation: false };
        for (terms, least) in [Some(&linear), linear.is_equation.then_some(&opposite)]
            .into_iter()
            .flatten()
            .map(Linear::normal_form)
        {
            let root = at_least(&mut cnf, &terms, least, &mut HashMap::new())?;
            cnf.clause([root])?;
        }
    }
    let (mut backend, mut found, shown) =
        ((EMBEDDED[0].new)(), Vec::new(), export.answer_variables());
    load(&mut *backend, &formula, &never)?;
    while let Outcome::Satisfiable(mut model) = backend.solve(&[], &never)?
        && found.len() <= MAX_ANSWERS
    {
        model.retain(|literal| literal.unsigned_abs() <= variables);
        let result = format!("s SATISFIABLE\nv {} 0\n", model.iter().join(" "));
        found.extend(decode(&bytes[..], &result, &[case.puzzle.genre])?.1.answers.pop());
        let own = model.iter().filter(|literal| shown.contains(&literal.unsigned_abs()));
        backend.add_clause(&own.map(|literal| -literal).collect_vec());
    }
    case.expect(&format!("the exported {}", format.title()), &found, excluded)
}

/// A literal that implies that the terms, whose factors are positive, reach `least`.
fn at_least(
    cnf: &mut Cnf,
    terms: &[(Lit, i128)],
    least: i128,
    known: &mut HashMap<(usize, i128), Lit>,
) -> Emitted<Lit> {
    if least <= 0 || least > terms.iter().map(|term| term.1).sum() {
        return Ok(Lit::constant(least <= 0));
    } else if let Some(&node) = known.get(&(terms.len(), least)) {
        return Ok(node);
    }
    let (node, (first, factor)) = (cnf.variable("node")?, terms[0]);
    let (with, without) = (
        at_least(cnf, &terms[1..], least - factor, known)?,
        at_least(cnf, &terms[1..], least, known)?,
    );
    cnf.clause([!node, with])?;
    cnf.clause([!node, first, without])?;
    known.insert((terms.len(), least), node);
    Ok(node)
}
