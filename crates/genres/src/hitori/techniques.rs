//! Hitori as people solve it. Twins are the cells of one line with one number, and at most one of them is unshaded.

use std::rc::Rc;

use itertools::Itertools;
use pencilsat_puzzle::constraints::{Group, Needs};
use pencilsat_puzzle::deduction::Deduced;
use pencilsat_puzzle::{Board, Cell, Fact, Model, Origin, Reason, Shape, Store, Technique, words};

const NO_REPEAT: Technique = Technique::basic("no-repeat");
const SANDWICH: Technique = Technique::basic("sandwich").in_place(1);
const PAIR: Technique = Technique::basic("pair").in_place(1);

/// More twins than this have too many pairs to look for patterns in.
const MAX_PAIRED: usize = 6;

#[derive(Clone)]
struct Twins {
    shape: Shape,
    line: Origin,
    number: usize,
    cells: Vec<Cell>,
}

pub fn add(board: &Board, model: &mut Model) {
    model.restate(&["no-repeat", "between-twins", "third-twin"]);
    let (shape, mut pairs) = (board.shape(), Vec::new());
    for (index, line) in shape.lines().enumerate() {
        let numbered = line
            .into_iter()
            .filter_map(|cell| Some((board[cell].number()?, cell)))
            .sorted()
            .collect_vec();
        for equal in numbered.chunk_by(|a, b| a.0 == b.0).filter(|equal| equal.len() > 1) {
            let cells = equal.iter().map(|&(_, cell)| cell).collect_vec();
            let few =
                cells.iter().copied().take(if cells.len() <= MAX_PAIRED { MAX_PAIRED } else { 0 });
            pairs.extend(few.combinations(2));
            let twins =
                Twins { shape, line: Origin::line("", shape, index), number: equal[0].0, cells };
            let same = twins.clone();
            model.technique(&SANDWICH, [], move |store| same.use_neighbours(store));
            let watched = twins.cells.iter().map(|&cell| shape.index(cell)).collect_vec();
            model.technique(&NO_REPEAT, watched, move |store| twins.shade_others(store));
        }
    }
    let group = |cells: Vec<Cell>| {
        let name = format!("the pair of {}s at {}", board[cells[0]], words::and(&cells));
        Group { name, cells, count: 1, is_exact: false }
    };
    Rc::new(Needs::new(shape, pairs.into_iter().map(group).collect())).add_patterns(model);
}

impl Twins {
    fn shaded_but(&self, kept: &[Cell]) -> impl Iterator<Item = Fact> {
        self.cells
            .iter()
            .filter(|cell| !kept.contains(cell))
            .map(|&cell| Fact::shaded(self.shape, cell))
    }

    fn shade_others(&self, store: &mut Store) -> Deduced<bool> {
        let Twins { shape, line, number, cells } = self;
        let Some(&kept) = cells.iter().find(|&&cell| store.is_false(Fact::shaded(*shape, cell)))
        else {
            return Ok(false);
        };
        store.infer_all(self.shaded_but(&[kept]), &NO_REPEAT, |_| {
            let text = format!(
                "the {number} at {kept} is unshaded, and {line} may show only one {number}"
            );
            Reason::new([!Fact::shaded(*shape, kept)], text)
        })
    }

    fn use_neighbours(&self, store: &mut Store) -> Deduced<bool> {
        let Twins { shape, line, number, cells } = self;
        for (&a, &b) in cells.iter().tuple_windows() {
            let between = Cell { row: a.row.midpoint(b.row), col: a.col.midpoint(b.col) };
            let is_news = match (b.row - a.row) + (b.col - a.col) {
                1 => store.infer_all(self.shaded_but(&[a, b]), &PAIR, |_| {
                    let text = format!("the {number}s at {a} and {b} cannot both be shaded, and {line} may show only one {number}");
                    Reason::new([], text).at([a, b])
                })?,
                2 => store.infer_all([!Fact::shaded(*shape, between)], &SANDWICH, |_| {
                    Reason::new([], format!("{between} lies between the {number}s at {a} and {b}, one of which is shaded")).at([a, b])
                })?,
                _ => false,
            };
            if is_news {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
