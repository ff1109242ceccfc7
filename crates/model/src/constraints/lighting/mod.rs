//! Lamps light every open cell along rows and columns, as far as the next wall, and no lamp lights another.
//!
//! A run is a stretch of open cells in one line. With lit(s) for "run s has a lamp":
//!
//! ```text
//! lamp(c) → lit(s)       lit(s) → ⋁ lamp(c)       at most one lamp(c)       over the cells c of s
//! lit(across) ∨ lit(down)                                                    for each cell's two runs
//! ```
//!
//! The propagator counts each run's places for a lamp, and looks at its cells when one or none is left.

use itertools::Itertools;
use pencilsat_board::{Cell, Grid};
use pencilsat_cnf::{Emitted, Lit, amo};

use super::{Lower, Propagate};
use crate::deduction::Deduced;
use crate::kernel::{Inference, Memory, Reason, Store, Technique, Watches};
use crate::{Fact, Lowering, Relaxation};

const IN_SIGHT: Technique = Technique::basic("in-sight");
const ONLY_LIGHT: Technique = Technique::basic("only-light").in_place(1);

/// The value of a cell's slot if it has a lamp.
const LAMP: u16 = 1;

/// For a board with a slot in each cell.
#[derive(Clone)]
pub struct Lighting {
    /// The cells of all runs, one run after another, and where each starts.
    cells: Vec<Cell>,
    starts: Vec<usize>,
    /// An open cell's run across and its run down.
    runs_of: Grid<Option<[usize; 2]>>,
    /// For each run, its cells that are not counted as having no lamp.
    places: Memory,
    is_counted: Memory,
}

impl Lighting {
    pub fn new(is_open: &Grid<bool>) -> Lighting {
        let shape = is_open.shape();
        let (mut cells, mut starts, mut runs_of) =
            (Vec::with_capacity(2 * shape.area()), vec![0], Grid::filled(shape, None));
        for (index, line) in shape.lines().enumerate() {
            for run in line.split(|&cell| !is_open[cell]).filter(|run| !run.is_empty()) {
                run.iter().for_each(|&cell| {
                    runs_of[cell].get_or_insert([0; 2])[usize::from(index >= shape.rows)] =
                        starts.len() - 1
                });
                cells.extend(run);
                starts.push(cells.len());
            }
        }
        Lighting {
            cells,
            starts,
            runs_of,
            places: Memory::default(),
            is_counted: Memory::default(),
        }
    }

    pub fn lamp(&self, cell: Cell) -> Fact {
        Fact::is(self.runs_of.shape().index(cell), LAMP)
    }

    /// The cells from which a lamp would light `cell`, which is the first of them.
    pub fn sight(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let [across, down] =
            self.runs_of[cell].map_or([&[][..]; 2], |runs| runs.map(|run| self.run(run)));
        let others = across.iter().chain(down).copied();
        [cell].into_iter().chain(others.filter(move |&other| other != cell))
    }

    /// Whether a lamp in one of two different cells would light the other.
    pub fn see(&self, a: Cell, b: Cell) -> bool {
        a != b
            && self.runs_of[a]
                .zip(self.runs_of[b])
                .is_some_and(|(a, b)| a[0] == b[0] || a[1] == b[1])
    }

    fn run(&self, run: usize) -> &[Cell] {
        &self.cells[self.starts[run]..self.starts[run + 1]]
    }

    fn check(&self, cell: Cell, store: &mut Store) -> Deduced {
        let Some([across, down]) = self.runs_of[cell] else { return Ok(()) };
        if store.get(self.places, across).max(store.get(self.places, down)) > 1 {
            return Ok(());
        }
        store.spend(self.run(across).len() + self.run(down).len());
        let Ok(last) =
            self.sight(cell).filter(|&other| !store.is_false(self.lamp(other))).at_most_one()
        else {
            return Ok(());
        };
        store.infer(last.map_or(Fact::FALSE, |last| self.lamp(last)), &ONLY_LIGHT, |store| {
            let text = match last {
                None => format!("nothing can light {cell}"),
                Some(last) if last == cell => format!("no other cell can light {cell}"),
                Some(last) => format!("only {last} can still light {cell}"),
            };
            Reason::new(store.decided(self.sight(cell).map(|other| self.lamp(other))), text)
                .at([cell])
        })
    }
}

impl Lower for Lighting {
    fn lower(&self, to: &mut Lowering) -> Emitted {
        let mut lit = Vec::new();
        to.group("in-sight");
        for run in (1..self.starts.len()).map(|next| self.run(next - 1)) {
            let lamps = run
                .iter()
                .map(|&cell| to.lit(self.lamp(cell)))
                .filter(|&lamp| lamp != Lit::FALSE)
                .collect_vec();
            amo::at_most_one(to.cnf, lamps.iter().copied())?;
            lit.push(match lamps[..] {
                _ if lamps.contains(&Lit::TRUE) => Lit::TRUE,
                [] => Lit::FALSE,
                [only] => only,
                _ => {
                    let (first, last) = (run[0], run[run.len() - 1]);
                    let any = to.cnf.variable(format_args!(
                        "lit({first},{last}): the run from {first} to {last} is lit"
                    ))?;
                    lamps.iter().try_for_each(|&lamp| to.clause([!lamp, any]))?;
                    to.cnf.implies_any(any, lamps.iter().copied())?;
                    any
                }
            });
        }
        to.group("all-lit");
        self.runs_of
            .values()
            .iter()
            .flatten()
            .try_for_each(|runs| to.clause(runs.map(|run| lit[run])))
    }
}

impl Propagate for Lighting {
    fn subscribe(&mut self, watches: &mut Watches, store: &mut Store) {
        self.runs_of
            .values()
            .iter()
            .positions(Option::is_some)
            .for_each(|slot| watches.now(slot, slot));
        watches.part([]);
        self.places = store.allocate(self.starts.len() - 1, |run| self.run(run).len());
        self.is_counted = store.allocate(self.runs_of.shape().area(), |_| 0);
    }

    fn notice(&mut self, slot: usize, store: &mut Store) -> Deduced {
        let cell = self.runs_of.shape().cell(slot);
        let Some(runs) = self.runs_of[cell] else { return Ok(()) };
        if store.is_true(self.lamp(cell)) {
            store.spend(2 * (self.run(runs[0]).len() + self.run(runs[1]).len()));
            let dark = self.sight(cell).skip(1).map(|other| !self.lamp(other));
            return store
                .infer_all(dark, &IN_SIGHT, |store| {
                    Reason::new(
                        [self.lamp(cell)],
                        format!("{} at {cell} may not light another", store.name()),
                    )
                })
                .map(drop);
        }
        if store.get(self.is_counted, slot) == 0 {
            store.set(self.is_counted, slot, 1);
            runs.into_iter()
                .for_each(|run| store.set(self.places, run, store.get(self.places, run) - 1));
        }
        for run in runs {
            // A run whose last place has a lamp is lit.
            let cells = self.run(run);
            if store.get(self.places, run) == 0
                || store.get(self.places, run) == 1
                    && !cells.iter().any(|&own| store.is_true(self.lamp(own)))
            {
                store.spend(cells.len());
                cells.iter().try_for_each(|&own| self.check(own, store))?;
            }
        }
        Ok(())
    }

    /// Only a cell that is walled in on all sides has something to say at the start.
    fn propagate(&mut self, _: usize, store: &mut Store) -> Deduced {
        self.runs_of.shape().cells().try_for_each(|cell| self.check(cell, store))
    }

    fn explain(&mut self, inference: &mut Inference) -> bool {
        let (noticed, store) = (self.runs_of.shape().cell(inference.tag), inference.store);
        let lamps = |cell: Cell| self.sight(cell).map(|other| self.lamp(other));
        let is_out = |lamp: Fact| inference.concludes(lamp) || store.is_false(lamp);
        let premises = match store.is_true(self.lamp(noticed)) {
            true => vec![self.lamp(noticed)],
            false => lamps(
                self.sight(noticed)
                    .find(|&cell| lamps(cell).all(is_out))
                    .expect("a cell had one light left"),
            )
            .collect(),
        };
        inference.rests_on(premises);
        true
    }

    fn relax(&self, rows: &mut Relaxation) {
        (1..self.starts.len()).for_each(|next| {
            rows.count(self.run(next - 1).iter().map(|&cell| self.lamp(cell)), 0..=1)
        });
        for (cell, _) in self.runs_of.iter().filter(|(_, runs)| runs.is_some()) {
            rows.count(self.sight(cell).map(|other| self.lamp(other)), 1..=2);
        }
    }

    fn factors(&self) -> Option<Vec<usize>> {
        // An open cell is unlit, so its factor also keeps two lamps out of its runs.
        Some(self.runs_of.values().iter().positions(Option::is_some).collect())
    }

    fn scope(&self, cell: usize) -> Vec<usize> {
        let sight = self.sight(self.runs_of.shape().cell(cell));
        sight.filter_map(|cell| self.lamp(cell).slot()).collect()
    }

    fn residue(&self, cell: usize, store: &Store, _: &mut Vec<u64>) -> bool {
        !self.sight(self.runs_of.shape().cell(cell)).any(|cell| store.is_true(self.lamp(cell)))
    }
}
