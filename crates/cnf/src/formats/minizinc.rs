//! A MiniZinc model. Each slot is an integer variable, and the variables that clauses bring in are the array `aux`.

use std::collections::{BTreeMap, HashMap};

use itertools::{Itertools, chain};

use crate::connectivity::Connectivity;
use crate::{Formula, Integer, Linear, Lit, Whole};

/// The library's `reachable` leaves a spanning tree to search, which makes Gecode many times slower. These distances follow by propagation.
const JOINED: &str = "
% The vertices that are on, if any are, can be reached from `root`, or from the first of them if that is 0.
predicate joined(int: root, array[int] of var bool: on, array[int] of int: from, array[int] of int: to,
                 array[int] of var bool: link) =
  let { int: n = length(on); array[1..n] of var 0..n: distance } in
  forall(v in 1..n)(
    on[v] = (distance[v] < n) /\\
    distance[v] = max(n * (not on[v]), min(
      [n * if root > 0 then v != root else exists(u in 1..v - 1)(on[u]) endif] ++
      [1 + max(distance[from[e] + to[e] - v], n * (not link[e])) | e in index_set(link) where v in {from[e], to[e]}])));
";

/// The variable for a slot of this name.
pub fn identifier(name: &str) -> String {
    let plain = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ if c.is_alphanumeric() => format!("u{:x}", u32::from(c)),
        _ => "_".into(),
    };
    let prefix = if name.starts_with(char::is_alphabetic) { "" } else { "v" };
    chain([prefix.into()], name.chars().map(plain)).collect()
}

struct Variables<'a> {
    integers: Vec<&'a Integer>,
    /// The integer and the value that a literal stands for.
    meanings: HashMap<Lit, (usize, i128)>,
    /// The place of each other variable in `aux`.
    places: HashMap<u32, usize>,
}

pub fn model(formula: &Formula) -> String {
    let variables = Variables::of(formula);
    let declaration = |Integer { name, options }: &&Integer| {
        let values = options.iter().map(|option| option.0).collect_vec();
        let domain = match values[..] {
            [first, .., last] if last - first + 1 == values.len() as i128 => {
                format!("{first}..{last}")
            }
            _ => format!("{{{}}}", values.iter().format(", ")),
        };
        format!("var {domain}: {} :: add_to_output;\n", identifier(name))
    };
    let clauses = formula.iter().map(|clause| {
        let lits = clause.iter().filter_map(|&literal| Lit::from_dimacs(literal));
        lits.map(|lit| variables.truth(lit)).join(" \\/ ")
    });
    let constraints = formula.wholes.iter().filter_map(|whole| variables.constraint(whole));
    // `globals.mzn` does not compile with the Gecode of Debian 12.
    let opening = |whole: &Whole| match whole {
        Whole::AllDifferent(_) => "include \"all_different.mzn\";\n",
        Whole::Blocks(..) => "include \"regular.mzn\";\n",
        Whole::Connected(_) => JOINED,
        Whole::Linear(_) | Whole::Integer(_) => "",
    };
    format!(
        "\n{}\n{}array[1..{}] of var bool: aux;\n\n{}\nsolve :: int_search([{}], dom_w_deg, indomain_min) satisfy;\n",
        formula.wholes.iter().map(opening).unique().sorted().rev().join(""),
        variables.integers.iter().map(declaration).join(""),
        variables.places.len(),
        chain(constraints, clauses).map(|text| format!("constraint {text};\n")).join(""),
        variables.integers.iter().map(|integer| identifier(&integer.name)).format(", "),
    )
}

impl<'a> Variables<'a> {
    fn of(formula: &'a Formula) -> Variables<'a> {
        let (integers, mut meanings) = (formula.integers().collect_vec(), HashMap::new());
        for (index, integer) in integers.iter().enumerate() {
            meanings.extend(integer.options.iter().map(|&(value, lit)| (lit, (index, value))));
        }
        let is_other = |lit: Lit| !meanings.contains_key(&lit) && !meanings.contains_key(&!lit);
        let others =
            (1..=formula.variables()).filter(|&variable| is_other(Lit::positive(variable)));
        Variables { places: others.zip(1..).collect(), integers, meanings }
    }

    fn truth(&self, lit: Lit) -> String {
        let Some(literal) = lit.dimacs() else { return (lit == Lit::TRUE).to_string() };
        let compared = |lit: Lit, sign: &str| {
            let (index, value) = self.meanings.get(&lit)?;
            Some(format!("{} {sign} {value}", identifier(&self.integers[*index].name)))
        };
        compared(lit, "=").or_else(|| compared(!lit, "!=")).unwrap_or_else(|| {
            let not = if literal < 0 { "not " } else { "" };
            format!("{not}aux[{}]", self.places[&literal.unsigned_abs()])
        })
    }

    fn truths(&self, lits: impl IntoIterator<Item = Lit>) -> String {
        format!("[{}]", lits.into_iter().map(|lit| self.truth(lit)).format(", "))
    }

    fn constraint(&self, whole: &Whole) -> Option<String> {
        Some(match whole {
            Whole::Integer(_) => return None,
            Whole::Linear(linear) => self.linear(linear),
            Whole::AllDifferent(names) => {
                format!("all_different([{}])", names.iter().map(|own| identifier(own)).format(", "))
            }
            Whole::Blocks(cells, lengths) => {
                // Its symbols count from 1, so a gap is 1 and a cell of a block is 2.
                let cells =
                    cells.iter().map(|&lit| format!("1 + ({})", self.truth(lit))).join(", ");
                let signs = lengths.iter().flat_map(|&length| chain(vec![true; length], [false]));
                let signs = chain([false], signs).collect_vec();
                let step = |state: usize, sign: bool| match signs.get(state + 1) {
                    Some(&next) if next == sign => state + 2,
                    _ if !sign && !signs[state] => state + 1,
                    _ => 0,
                };
                let rows =
                    (0..signs.len()).map(|at| format!("{}, {}", step(at, false), step(at, true)));
                let (table, last) = (rows.format(" | "), signs.len());
                format!(
                    "regular([{cells}], {last}, 2, [| {table} |], 1, {}..{last})",
                    (last - 1).max(1)
                )
            }
            Whole::Connected(graph) => self.graph(graph),
        })
    }

    /// The terms of one integer are written as a multiple of it, where they are one.
    fn linear(&self, linear: &Linear) -> String {
        let (mut factors, mut terms, mut bound) = (BTreeMap::new(), Vec::new(), linear.bound);
        for &(variable, factor) in &linear.terms {
            let (mut lit, mut factor) = (Lit::positive(variable), factor);
            if self.meanings.contains_key(&!lit) {
                (lit, bound, factor) = (!lit, bound - factor, -factor);
            }
            match self.meanings.get(&lit) {
                Some(&(index, _)) => {
                    factors.entry(index).or_insert_with(BTreeMap::new).insert(lit, factor);
                }
                None => terms.push((factor, format!("({})", self.truth(lit)))),
            }
        }
        for (index, factors) in factors {
            let Integer { name, options } = self.integers[index];
            let point =
                |&(value, lit): &(i128, Lit)| (value, factors.get(&lit).map_or(0, |&own| own));
            let ((x, y), (next_x, next_y)) = (point(&options[0]), point(&options[1]));
            let slope = (next_y - y) / (next_x - x);
            if options.iter().map(point).all(|(value, factor)| factor == y + slope * (value - x)) {
                terms.push((slope, identifier(name)));
                bound -= y - slope * x;
            } else {
                terms.extend(
                    factors.iter().map(|(&lit, &by)| (by, format!("({})", self.truth(lit)))),
                );
            }
        }
        let sign = if terms.iter().all(|term| term.0 <= 0) { -1 } else { 1 };
        let written = |(factor, term): &(i128, String)| match sign * factor {
            1 => term.clone(),
            factor => format!("{factor} * {term}"),
        };
        let relation = if linear.is_equation {
            "="
        } else if sign < 0 {
            "<="
        } else {
            ">="
        };
        format!(
            "{} {relation} {}",
            terms.iter().map(written).join(" + ").replace("+ -", "- "),
            sign * bound
        )
    }

    fn graph(&self, graph: &Connectivity) -> String {
        if graph.active.is_empty() {
            return "true".into();
        }
        let edges = (1..).zip(&graph.edges).flat_map(|(from, around)| {
            around
                .iter()
                .map(move |&(to, link)| (from, to + 1, link))
                .filter(|edge| edge.0 < edge.1)
        });
        let (from, to, links): (Vec<usize>, Vec<usize>, Vec<Lit>) = edges.multiunzip();
        let root = graph.active.iter().position(|&lit| lit == Lit::TRUE).map_or(0, |at| at + 1);
        let (on, links) = (self.truths(graph.active.iter().copied()), self.truths(links));
        format!("joined({root}, {on},\n  {from:?},\n  {to:?},\n  {links})")
    }
}
