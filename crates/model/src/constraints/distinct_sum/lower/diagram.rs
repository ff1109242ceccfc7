//! The sum as a path through a decision diagram.
//!
//! A node after k cells stands for the digits that those hold, and has an edge for each digit of the next
//! cell that can still lead to the sum. Nodes with the same ways on are merged. For an edge e from m to n,
//! with the digit d in the cell c:
//!
//! ```text
//! e → m ∧ n ∧ x(c, d)
//! m → ⋁ e over the edges out of m,    n → ⋁ e over the edges into n
//! x(c, d) → ⋁ e over the edges with that digit
//! ```
//!
//! Unit propagation then removes every digit that has no place in any filling of the cells.

use std::collections::HashMap;

use itertools::Itertools;
use pencilsat_cnf::{Cnf, Emitted, Lit};

use super::{Set, domain, members, only, options};

/// A node's edges: each a digit, and the place of a node in the next layer.
type Node = Vec<(usize, usize)>;

struct Diagram {
    domains: Vec<Set>,
    /// For each cell, the digits that it or a later one may hold.
    pools: Vec<Set>,
    /// The nodes before each cell, with their places.
    layers: Vec<HashMap<Node, usize>>,
    /// The place of each set of used digits, unless it is a dead end.
    places: HashMap<Set, Option<usize>>,
}

impl Diagram {
    /// The node at which the digits `used` leave `rest` of the sum.
    fn node(&mut self, cnf: &Cnf, used: Set, rest: usize) -> Emitted<Option<usize>> {
        let depth = used.count_ones() as usize;
        let Some(&pool) = self.pools.get(depth) else { return Ok((rest == 0).then_some(0)) };
        if let Some(&place) = self.places.get(&used) {
            return Ok(place);
        }
        let (free, cells) = (members(pool & !used), self.pools.len() - depth);
        if !(free.clone().take(cells).sum()..=free.rev().take(cells).sum()).contains(&rest) {
            return Ok(None);
        }
        // A node takes at least this many clauses, with its edges.
        cnf.expect(8 * self.places.len() as u64)?;
        let mut edges = Node::new();
        for digit in members(self.domains[depth] & !used).take_while(|&digit| digit <= rest) {
            edges.extend(
                self.node(cnf, used | only(digit), rest - digit)?.map(|next| (digit, next)),
            );
        }
        let layer = &mut self.layers[depth];
        let next_place = layer.len();
        let place = (!edges.is_empty()).then(|| *layer.entry(edges).or_insert(next_place));
        self.places.insert(used, place);
        Ok(place)
    }
}

pub fn follow(cnf: &mut Cnf, cells: &[&[Lit]], sum: usize) -> Emitted {
    cnf.group("diagram");
    let domains = cells.iter().map(|cell| domain(cell)).collect_vec();
    let pools =
        (0..cells.len()).map(|at| domains[at..].iter().fold(0, |all, one| all | one)).collect();
    let layers = vec![HashMap::new(); cells.len()];
    let mut diagram = Diagram { domains, pools, layers, places: HashMap::new() };
    if diagram.node(cnf, 0, sum)?.is_none() {
        return cnf.clause([]);
    }

    let (n, mut here) = (cnf.serial(), vec![Lit::TRUE]);
    for (depth, (cell, layer)) in (1..).zip(cells.iter().zip(&diagram.layers)) {
        let there: Vec<Lit> = match diagram.layers.get(depth).map_or(1, HashMap::len) {
            1 => vec![Lit::TRUE],
            width => (1..=width)
                .map(|i| {
                    cnf.variable(format_args!(
                        "node{n}({depth},{i}): after cell {depth}, the path is at node {i}"
                    ))
                })
                .try_collect()?,
        };
        let (mut into, mut with) = (vec![Vec::new(); there.len()], vec![Vec::new(); cell.len()]);
        for (edges, &place) in layer.iter().sorted_by_key(|&(_, place)| place) {
            let mut out = Vec::new();
            for &(digit, next) in edges {
                let (from, x) = (here[place], cell[digit - 1]);
                let edge = match (from, edges.len()) {
                    (Lit::TRUE, _) => x,
                    (_, 1) => from,
                    _ => cnf.variable(format_args!(
                        "edge{n}({},{},{digit}): {} and {}",
                        depth - 1,
                        place + 1,
                        from.named(),
                        x.named()
                    ))?,
                };
                [from, there[next], x].into_iter().try_for_each(|lit| cnf.clause([!edge, lit]))?;
                [&mut out, &mut into[next], &mut with[digit - 1]]
                    .into_iter()
                    .for_each(|list| list.push(edge));
            }
            cnf.implies_any(here[place], out)?;
        }
        there.iter().zip(into).try_for_each(|(&node, edges)| cnf.implies_any(node, edges))?;
        options(cell)
            .try_for_each(|(digit, x)| cnf.implies_any(x, with[digit - 1].iter().copied()))?;
        here = there;
    }
    Ok(())
}
