//! With on(v) for "the loop visits v":
//!
//! ```text
//! link(v, w) → on(v)
//! on(v) → two of v's links            for each link, one of the others
//! no three of v's links
//! ⋁ on(v), and the visited points are connected through the links
//! ```

use itertools::Itertools;
use pencilsat_cnf::connectivity::Connectivity;
use pencilsat_cnf::{Emitted, Lit};

use super::SingleLoop;
use crate::Lowering;
use crate::constraints::Lower;

/// On a loop through more points than this, winding takes fewer clauses than elimination and is solved sooner.
const MAX_TO_ELIMINATE: usize = 120;

impl Lower for SingleLoop {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let links = self.links.iter().map(|&(a, b, link)| (a, b, to.lit(link)));
        let links = links.filter(|&(.., link)| link != Lit::FALSE).collect_vec();
        let mut around = vec![Vec::new(); self.required.shape().area()];
        for &(a, b, link) in &links {
            around[a].push(link);
            around[b].push(link);
        }
        let kind = if self.is_on_corners { "the corner " } else { "" };
        to.group("no-dead-end");
        let mut visited = Vec::with_capacity(around.len());
        for ((point, &is_required), links) in self.required.iter().zip(&around) {
            let on = match links.len() {
                _ if is_required || links.contains(&Lit::TRUE) => Lit::TRUE,
                0 => Lit::FALSE,
                _ => to.cnf.variable(format_args!("on({point}): the loop visits {kind}{point}"))?,
            };
            if links.is_empty() {
                to.clause([!on])?;
            }
            for (index, &link) in links.iter().enumerate() {
                to.clause([!link, on])?;
                to.cnf
                    .implies_any(on, links[..index].iter().chain(&links[index + 1..]).copied())?;
            }
            visited.push(on);
        }
        to.group("no-branch");
        for (&a, &b, &c) in around.iter().flat_map(|links| links.iter().tuple_combinations()) {
            to.clause([!a, !b, !c])?;
        }
        to.group("one-loop");
        to.clause(visited.iter().copied())?;
        let mut graph =
            Connectivity::new(visited).comparing_orders().eliminating_up_to(MAX_TO_ELIMINATE);
        links.into_iter().for_each(|(a, b, link)| graph.join(a, b, link));
        to.cnf.connected(
            graph.drawn_at(self.required.shape().cells().map(|cell| (cell.row, cell.col))),
        )
    }
}
