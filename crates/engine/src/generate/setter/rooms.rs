//! Random rooms, and small changes of them.

use std::ops::RangeInclusive;

use itertools::Itertools;
use pencilsat_puzzle::generator::Random;
use pencilsat_puzzle::{Cell, Grid, Regions, Shape};
use rand::prelude::*;

/// How many changes, for each cell, make the first rooms forget how they were cut.
const STIRRING: usize = 20;

type Labels = Grid<Option<usize>>;

/// Pieces of a line that winds through all rows, stirred. Their sizes keep to the range where the board allows that.
pub fn divide(shape: Shape, sizes: &RangeInclusive<usize>, random: &mut Random) -> Regions {
    let winding = |Cell { row, col }| Cell {
        row,
        col: if row % 2 == 0 { col } else { shape.cols - 1 - col },
    };
    let (mut labels, mut line, mut room) =
        (Grid::filled(shape, None), shape.cells().map(winding).collect_vec(), 0);
    while !line.is_empty() {
        let leaves_room = |size: &usize| *size == line.len() || size + sizes.start() <= line.len();
        let size =
            sizes.clone().take(line.len()).filter(leaves_room).choose(random).unwrap_or(line.len());
        line.drain(line.len() - size..).for_each(|cell| labels[cell] = Some(room));
        room += 1;
    }
    for _ in 0..STIRRING * shape.area() {
        let cell = shape.cell(random.random_range(0..shape.area() as u32) as usize);
        stir(&mut labels, cell, sizes, random);
    }
    Regions::new(&labels, false)
}

/// The rooms with a cell in that of a neighbour. Where sizes are free, rooms may also be joined or parted there.
pub fn changed(
    rooms: &Regions,
    cell: Cell,
    sizes: Option<&RangeInclusive<usize>>,
    random: &mut Random,
) -> Option<Regions> {
    let (mut labels, free) = (rooms.of.clone(), 1..=usize::MAX);
    let sizes = sizes.unwrap_or(&free);
    let next = labels.shape().neighbours(cell).choose(random)?;
    let (own, other) = (members(&labels, labels[cell]), members(&labels, labels[next]));
    match random.random_range(0..10u8) {
        0 if labels[cell] != labels[next] && sizes.contains(&(own.len() + other.len())) => {
            own.into_iter().for_each(|member| labels[member] = labels[next]);
        }
        0 if labels[cell] == labels[next] => {
            let distance = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
            let nearer =
                own.iter().filter(|&&member| distance(member, cell) < distance(member, next));
            nearer.for_each(|&member| labels[member] = Some(rooms.cells.len()));
            [cell, next].iter().all(|&half| is_room(&labels, labels[half], sizes)).then_some(())?;
        }
        _ => stir(&mut labels, cell, sizes, random).then_some(())?,
    }
    Some(Regions::new(&labels, false))
}

fn members(labels: &Labels, room: Option<usize>) -> Vec<Cell> {
    labels.iter().filter(|own| *own.1 == room).map(|own| own.0).collect()
}

fn is_room(labels: &Labels, room: Option<usize>, sizes: &RangeInclusive<usize>) -> bool {
    let all = members(labels, room);
    let (mut reached, mut done) = (Vec::from_iter(all.first().copied()), 0);
    while let Some(&cell) = reached.get(done) {
        for next in labels.shape().neighbours(cell) {
            reached.extend((labels[next] == room && !reached.contains(&next)).then_some(next));
        }
        done += 1;
    }
    reached.len() == all.len() && sizes.contains(&all.len())
}

/// Moves the cell, and takes another in return if the sizes call for that. It says whether that came off.
fn stir(
    labels: &mut Labels,
    cell: Cell,
    sizes: &RangeInclusive<usize>,
    random: &mut Random,
) -> bool {
    let (shape, own) = (labels.shape(), labels[cell]);
    let Some(other) =
        shape.neighbours(cell).map(|next| labels[next]).filter(|&room| room != own).choose(random)
    else {
        return false;
    };
    let are_rooms = |labels: &Labels| is_room(labels, own, sizes) && is_room(labels, other, sizes);
    labels[cell] = other;
    if are_rooms(labels) {
        return true;
    }
    let may_return =
        |&back: &Cell| back != cell && shape.neighbours(back).any(|next| labels[next] == own);
    if let Some(back) = members(labels, other).into_iter().filter(may_return).choose(random) {
        labels[back] = own;
        if are_rooms(labels) {
            return true;
        }
        labels[back] = other;
    }
    labels[cell] = own;
    false
}
