//! Nonogram as people solve it: line by line, and then by edge logic, which looks at two neighbouring lines.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::Line;
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Fact, Model, Origin, Reason, Shape, Store, Technique, words};

const EDGE_LOGIC: Technique = Technique::advanced("edge-logic");

/// The cells of each line, and its pattern if it has a clue.
struct Lines {
    shape: Shape,
    all: Vec<(Vec<Cell>, Option<Line>)>,
}

pub fn add(board: &Board, model: &mut Model) {
    let shape = board.shape();
    let with_pattern = |(index, cells): (usize, Vec<Cell>)| {
        let pattern = super::lengths(board, index).map(|lengths| Line::new(cells.len(), lengths));
        (cells, pattern)
    };
    let lines =
        Rc::new(Lines { shape, all: shape.lines().enumerate().map(with_pattern).collect() });
    let neighbours = (0..shape.rows)
        .tuple_windows()
        .chain((shape.rows..shape.rows + shape.cols).tuple_windows());
    for (own, next) in neighbours.flat_map(|(a, b)| [(a, b), (b, a)]) {
        let (lines, watched) =
            (Rc::clone(&lines), lines.all[own].0.iter().map(|&cell| shape.index(cell)));
        let watched = watched.collect_vec();
        model.far_technique(&EDGE_LOGIC, watched, move |store| lines.use_edge(own, next, store));
    }
}

impl Lines {
    fn fact(&self, cell: Cell, is_shaded: bool) -> Fact {
        if is_shaded { Fact::shaded(self.shape, cell) } else { !Fact::shaded(self.shape, cell) }
    }

    /// The open cells that a line settles if some are as `supposed`, or `None` if it cannot then be completed.
    fn suppose(
        &self,
        line: usize,
        supposed: &[(Cell, bool)],
        store: &mut Store,
    ) -> Option<Vec<(Cell, bool)>> {
        let (cells, Some(pattern)) = &self.all[line] else { return Some(supposed.into()) };
        store.spend(cells.len() * (8 + supposed.len()));
        let (mut pattern, truth) = (pattern.clone(), |cell| store.truth(self.fact(cell, true)));
        let known = |place: usize| {
            supposed
                .iter()
                .find(|(cell, _)| *cell == cells[place])
                .map(|&(_, is_shaded)| is_shaded)
                .or(truth(cells[place]))
        };
        let open = cells.iter().copied().enumerate().filter(|&(_, cell)| truth(cell).is_none());
        pattern.solve(known).then(|| {
            open.filter_map(|(place, cell)| Some((cell, pattern.settled(place)?))).collect()
        })
    }

    /// Shading a cell settles others in its `own` line, and those settle cells of the `next`, which may not fit its clue.
    fn use_edge(&self, own: usize, next: usize, store: &mut Store) -> Deduced<bool> {
        let across =
            |cell: Cell| if own < self.shape.rows { self.shape.rows + cell.col } else { cell.row };
        for &cell in &self.all[own].0 {
            let is_open = store.truth(self.fact(cell, true)).is_none();
            let Some(settled) =
                is_open.then(|| self.suppose(own, &[(cell, true)], store)).flatten()
            else {
                continue;
            };
            let carried = settled.iter().filter_map(|&entry| {
                let beside = self
                    .suppose(across(entry.0), &[entry], store)?
                    .into_iter()
                    .find(|(other, _)| self.all[next].0.contains(other))?;
                Some((entry, beside))
            });
            let (causes, effects): (Vec<_>, Vec<_>) = carried.unzip();
            if effects.len() > 1 && self.suppose(next, &effects, store).is_none() {
                return store.infer_all([self.fact(cell, false)], &EDGE_LOGIC, |store| {
                    let facts = |entries: &[(Cell, bool)]| words::facts(store.slots, entries.iter().map(|&(cell, is_shaded)| self.fact(cell, is_shaded)));
                    let [own_name, next_name] = [own, next].map(|line| Origin::line("", self.shape, line));
                    let text = format!(
                        "if {cell} were shaded, {own_name} would say that {}. The lines that cross it would then say that {}, which does not fit {next_name}",
                        facts(&causes),
                        facts(&effects)
                    );
                    let seen = [own, next].into_iter().chain(causes.iter().map(|&(cell, _)| across(cell))).flat_map(|line| &self.all[line].0);
                    Reason::new(store.decided(seen.map(|&cell| self.fact(cell, true))), text).at(causes.iter().chain(&effects).map(|&(cell, _)| cell))
                });
            }
        }
        Ok(false)
    }
}
