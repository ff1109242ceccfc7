//! The words about shapes on the board: where they fit, and their edges.

use itertools::{Itertools, iproduct};
use pencilsat_board::{Cell, Shape};

use super::Machine;
use crate::fault::{Outcome, fail};
use crate::tree::Container;
use crate::value::{Cells, Origin, Value};

impl Machine<'_> {
    /// Some cells that do not depend on the answer, in order.
    fn known_cells(&mut self, cells: &Value) -> Outcome<Vec<Cell>> {
        let list = self.members(cells)?;
        if !list.present.is_empty() {
            return fail("these cells cannot depend on the answer");
        }
        self.spend(4 * list.items.len())?;
        let mut cells: Vec<Cell> = list.items.iter().map(|item| self.cell(item)).try_collect()?;
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// The edges between two of the cells or, unless `is_inside`, between one of them and another cell.
    pub(super) fn edges_of(&mut self, cells: &Value, is_inside: bool) -> Outcome<Value> {
        let (cells, shape) = (self.known_cells(cells)?, self.shape);
        let mut edges = Vec::with_capacity(2 * cells.len() + 2);
        for &cell in &cells {
            let is_wanted = |next: &Cell| match is_inside {
                true => cell < *next && cells.binary_search(next).is_ok(),
                false => cells.binary_search(next).is_err(),
            };
            edges.extend(
                shape
                    .neighbours(cell)
                    .filter(is_wanted)
                    .map(|next| Value::Edge(cell.min(next).into(), cell.max(next).into())),
            );
        }
        self.list(Container::List, edges.into(), Origin::Plain)
    }

    /// Each rectangle of this area that holds the cell, and no other of the `avoided` ones.
    pub(super) fn rectangles(
        &mut self,
        cell: Cell,
        area: &Value,
        avoided: &Value,
    ) -> Outcome<Value> {
        let avoided = self.members(avoided).and_then(|list| self.cells(&list))?;
        let Cells::Known { members, .. } = &*avoided else {
            return fail("these cells cannot depend on the answer");
        };
        let is_free = |row: usize, col: usize| {
            (Cell { row, col } == cell) || !members.contains_key(&Cell { row, col })
        };
        let (Shape { rows, cols }, area) = (self.shape, area.int().map(|own| own.max(0) as usize));
        let most = area.unwrap_or(usize::MAX);
        // How far a row is free on either side of the cell's column.
        let extent = |row: usize| {
            let left =
                (0..=cell.col).rev().take(most).take_while(|&col| is_free(row, col)).last()?;
            Some((
                row,
                left,
                (cell.col..cols).take(most).take_while(|&col| is_free(row, col)).last()?,
            ))
        };
        let narrowing = |lines: &mut dyn Iterator<Item = usize>| {
            let narrow = |so_far: &mut (usize, usize),
                          (row, left, right): (usize, usize, usize)| {
                *so_far = (so_far.0.max(left), so_far.1.min(right));
                Some((row, so_far.0, so_far.1))
            };
            lines.take(most).map_while(extent).scan((0, cols), narrow).collect_vec()
        };
        let (tops, bottoms) =
            (narrowing(&mut (0..=cell.row).rev()), narrowing(&mut (cell.row..rows)));
        self.spend(tops.len() * bottoms.len() + (tops.len() + bottoms.len()) * cols.min(most))?;
        let mut found = Vec::new();
        for (top, bottom) in iproduct!(&tops, &bottoms) {
            let (height, first, last) =
                (bottom.0 + 1 - top.0, top.1.max(bottom.1), top.2.min(bottom.2));
            let widths = area.map_or(1..=cols, |area| area.div_ceil(height).max(1)..=area / height);
            for width in widths.take_while(|&width| width <= last + 1 - first) {
                for left in
                    first.max((cell.col + 1).saturating_sub(width))..=cell.col.min(last + 1 - width)
                {
                    found.push(
                        self.list_of(
                            iproduct!(top.0..=bottom.0, left..left + width)
                                .map(|(row, col)| Cell { row, col }),
                        )?,
                    );
                }
            }
        }
        self.list_of(found)
    }

    /// Each way to lay a shape, turned or mirrored, on some of the cells. Its picture has `#` for a cell, and `/` between two rows.
    pub(super) fn placings(&mut self, picture: &Value, cells: &Value) -> Outcome<Value> {
        let rows = if let Value::Text(text) = picture { text.split('/') } else { "".split('/') };
        let in_row = |(row, text): (isize, &str)| {
            text.chars().positions(|c| c == '#').map(|col| (row, col as isize)).collect_vec()
        };
        let steps = (0..).zip(rows).flat_map(in_row).collect_vec();
        if steps.is_empty() {
            return fail(
                "expected a shape with `#` for a cell and `/` between rows, such as \"###/.#.\"",
            );
        }
        let turned = |(swaps, down, right): (bool, isize, isize)| {
            let own = steps.iter().map(|&(row, col)| {
                if swaps { (col * down, row * right) } else { (row * down, col * right) }
            });
            let own = own.sorted_unstable().collect_vec();
            own.iter().map(|step| (step.0 - own[0].0, step.1 - own[0].1)).collect_vec()
        };
        let forms =
            iproduct!([false, true], [1, -1], [1, -1]).map(turned).sorted().dedup().collect_vec();
        let (cells, shape, mut found) = (self.known_cells(cells)?, self.shape, Vec::new());
        self.spend((8 + cells.len() * forms.len()) * steps.len())?;
        for (&first, form) in iproduct!(&cells, &forms) {
            let at = |&(down, right): &(isize, isize)| {
                shape.step(first, down, right).filter(|own| cells.binary_search(own).is_ok())
            };
            if form[1..].iter().all(|step| at(step).is_some()) {
                found.push(self.list_of(form.iter().filter_map(at))?);
            }
        }
        self.list_of(found)
    }
}
