//! Each area is a tree that counts its cells in binary. same(a, b) says that two neighbours hold one number.
//!
//! ```text
//! parent(c, p) → same(c, p)                  each cell has one parent, or is a root
//! count(c) = 1 + Σ count(n)                  over the n with parent(n, c), which also rules out a cycle
//! root(c) → count(c) = number(c) ∧ name(c) = c
//! same(a, b) → name(a) = name(b)             so an area has one root
//! ```
//!
//! Adders propagate badly, so the area of each known number is also grown, and counted in unary.

use itertools::Itertools;
use pencilsat_board::{Cell, Grid, Joins, Value};
use pencilsat_cnf::cardinality::adder::add_column;
use pencilsat_cnf::{Cnf, Emitted, Lit};

use super::OwnSizes;
use crate::constraints::Lower;
use crate::constraints::areas::{MAX_LAYERS, Members, Reach, own_variable};
use crate::{AnswerLits, Lowering};

/// A larger given area is left to the tree, as its unary count takes about the cube of its size.
const MAX_GROWN: Value = 32;

impl Lower for OwnSizes {
    fn lower(&self, Lowering { cnf, lits, .. }: &mut Lowering) -> Emitted {
        let same = self.equalities(cnf, lits)?;
        for cell in self.shape.cells() {
            for (value, lit) in lits.options(self.slot(cell)) {
                let equals =
                    self.shape.neighbours(cell).map(|next| lits.get(self.slot(next), value));
                match value {
                    0 => cnf.clause([!lit])?,
                    1 => equals.into_iter().try_for_each(|other| cnf.clause([!lit, !other]))?,
                    _ => cnf.implies_any(lit, equals.collect_vec())?,
                }
            }
        }
        self.known_areas(cnf, lits)?;
        self.trees(cnf, lits, &same)
    }
}

/// A number in binary, lowest bit first.
fn bits(cnf: &mut Cnf, most: usize, name: &str, cell: Cell) -> Emitted<Vec<Lit>> {
    let bit =
        |bit| cnf.variable(format_args!("{name}({cell},{bit}): bit {bit} of the {name} at {cell}"));
    (0..=most.max(1).ilog2()).map(bit).collect()
}

fn require_value(cnf: &mut Cnf, unless: [Lit; 2], bits: &[Lit], value: usize) -> Emitted {
    let signed = |(at, &bit): (usize, &Lit)| if value >> at & 1 == 1 { bit } else { !bit };
    bits.iter().enumerate().map(signed).try_for_each(|bit| cnf.clause([unless[0], unless[1], bit]))
}

fn require_equal(cnf: &mut Cnf, unless: Lit, a: Lit, b: Lit) -> Emitted {
    cnf.clause([unless, !a, b])?;
    cnf.clause([unless, a, !b])
}

impl OwnSizes {
    fn slot(&self, cell: Cell) -> usize {
        self.first + self.shape.index(cell)
    }

    fn equalities(&self, cnf: &mut Cnf, lits: &AnswerLits) -> Emitted<Vec<Lit>> {
        let equality = |(a, b): (Cell, Cell)| {
            let same = cnf.variable(format_args!("same({a},{b}): {a} and {b} hold one number"))?;
            for (value, lit) in lits.options(self.slot(a)) {
                let other = lits.get(self.slot(b), value);
                cnf.clause([!lit, !other, same])?;
                cnf.clause([!same, !lit, other])?;
            }
            Ok(same)
        };
        self.shape.edges().map(equality).collect()
    }

    fn known_areas(&self, cnf: &mut Cnf, lits: &AnswerLits) -> Emitted {
        let (shape, mut places) = (self.shape, Grid::filled(self.shape, 0));
        let given = Grid::from_fn(shape, |cell| {
            lits.options(self.slot(cell)).find(|own| own.1 == Lit::TRUE).map(|own| own.0)
        });
        let mut unfinished = Vec::new();
        Joins::new(shape, |_, a, b| given[a] == given[b]).for_each_part(
            |_| true,
            |part| {
                let cells = part.cells();
                unfinished.extend(
                    given[cells[0]]
                        .filter(|&size| usize::from(size) > cells.len() && size <= MAX_GROWN)
                        .map(|size| (cells[0], size)),
                );
            },
        );
        unfinished
            .into_iter()
            .try_for_each(|(cell, size)| self.grow(cell, size, cnf, lits, &mut places))
    }

    fn grow(
        &self,
        start: Cell,
        size: Value,
        cnf: &mut Cnf,
        lits: &AnswerLits,
        places: &mut Grid<usize>,
    ) -> Emitted {
        let is = |cell| lits.get(self.slot(cell), size);
        let (mut cells, mut done, steps) = (vec![(start, 0)], 0, usize::from(size) - 1);
        while let Some(&(cell, distance)) = cells.get(done).filter(|own| own.1 < steps) {
            done += 1;
            for next in self.shape.neighbours(cell).filter(|&next| is(next) != Lit::FALSE) {
                if cells.iter().all(|own| own.0 != next) {
                    cells.push((next, distance + 1));
                }
            }
        }
        let reach = Reach { cells, core: 1, steps };
        let members = Members::new(&reach, places, |cell, distance| {
            if distance == 0 { Ok(Lit::TRUE) } else { own_variable(cnf, cell, start) }
        })?;
        members.connect(cnf, MAX_LAYERS)?;
        members.require_size(cnf, size.into())?;
        for (cell, own) in members.iter() {
            cnf.clause([!own, is(cell)])?;
            for next in self.shape.neighbours(cell) {
                cnf.clause([!own, !is(next), members.holds(next)])?;
            }
        }
        Ok(())
    }

    fn trees(&self, cnf: &mut Cnf, lits: &AnswerLits, same: &[Lit]) -> Emitted {
        let shape = self.shape;
        let values = shape.cells().flat_map(|cell| lits.options(self.slot(cell)));
        let most = values.map(|(value, _)| usize::from(value)).max().unwrap_or(0);
        let names: Vec<_> =
            shape.cells().map(|cell| bits(cnf, shape.area(), "root", cell)).try_collect()?;
        let counts: Vec<_> =
            shape.cells().map(|cell| bits(cnf, most, "count", cell)).try_collect()?;
        let mut columns = vec![vec![Vec::new(); most.max(1).ilog2() as usize + 2]; shape.area()];
        for (index, cell) in shape.cells().enumerate() {
            let root =
                cnf.variable(format_args!("first({cell}): {cell} is the root of its area"))?;
            require_value(cnf, [!root, Lit::FALSE], &names[index], index)?;
            for (value, lit) in lits.options(self.slot(cell)) {
                require_value(cnf, [!root, !lit], &counts[index], value.into())?;
            }
            let mut options = vec![root];
            for next in shape.neighbours(cell) {
                let (other, same) = (shape.index(next), same[shape.edge_index(cell, next)]);
                let parent =
                    cnf.variable(format_args!("parent({cell},{next}): {cell} hangs on {next}"))?;
                cnf.clause([!parent, same])?;
                options.push(parent);
                if next < cell {
                    cnf.clause([!root, !same])?;
                    names[index]
                        .iter()
                        .zip(&names[other])
                        .try_for_each(|(&a, &b)| require_equal(cnf, !same, a, b))?;
                }
                let share = bits(cnf, most, &format!("share-of-{next}"), cell)?;
                for (place, (&bit, &own)) in share.iter().zip(&counts[index]).enumerate() {
                    require_equal(cnf, !parent, bit, own)?;
                    cnf.clause([parent, !bit])?;
                    columns[other][place].push(bit);
                }
            }
            options.iter().tuple_combinations().try_for_each(|(&a, &b)| cnf.clause([!a, !b]))?;
            cnf.clause(options)?;
        }
        for (mut columns, count) in columns.into_iter().zip(counts) {
            let mut carries = vec![Lit::TRUE];
            for (column, bit) in columns.iter_mut().zip(count) {
                column.append(&mut carries);
                let sum;
                (sum, carries) = add_column(cnf, std::mem::take(column))?;
                require_equal(cnf, Lit::FALSE, sum, bit)?;
            }
            carries.into_iter().try_for_each(|carry| cnf.clause([!carry]))?;
        }
        Ok(())
    }
}
