//! The ways in which the loop can pass a number: along its four sides, and the eight links that leave its corners.

use std::sync::LazyLock;

use itertools::Itertools;
use pencilsat_puzzle::constraints::Table;
use pencilsat_puzzle::{Cell, Shape};

static TABLES: LazyLock<[Table<12>; 6]> = LazyLock::new(|| std::array::from_fn(ways));

/// The sides, and then the two outer links of each corner, all clockwise.
pub fn links(shape: Shape, Cell { row, col }: Cell) -> [u32; 12] {
    let (points, none) = (shape.corners(), 2 * shape.area() + shape.rows + shape.cols);
    let link = |(row, col): (usize, usize), (down, right): (usize, usize)| {
        let exists = row.wrapping_add(down) <= shape.rows
            && col.wrapping_add(right) <= shape.cols
            && row.max(col) != usize::MAX;
        (if exists {
            points.edge_index(Cell { row, col }, Cell { row: row + down, col: col + right })
        } else {
            none
        }) as u32
    };
    let (across, down) = (|row, col| link((row, col), (0, 1)), |row, col| link((row, col), (1, 0)));
    let (above, below, left, right) = (row.wrapping_sub(1), row + 1, col.wrapping_sub(1), col + 1);
    [
        across(row, col),
        down(row, right),
        across(below, col),
        down(row, col),
        across(row, left),
        down(above, col),
        down(above, right),
        across(row, right),
        across(below, right),
        down(below, right),
        down(below, col),
        across(below, left),
    ]
}

/// No number above 4 has a way.
pub fn table(number: usize) -> &'static Table<12> {
    &TABLES[number.min(5)]
}

/// Each corner has two lines or none.
fn ways(number: usize) -> Table<12> {
    let at_corners = |drawn: Vec<usize>| {
        let sides = [0, 1, 2, 3].map(|side| drawn.contains(&side));
        let outer = (0..4).map(|corner| match (sides[(corner + 3) % 4], sides[corner]) {
            (true, true) => vec![[false, false]],
            (false, false) => vec![[false, false], [true, true]],
            _ => vec![[true, false], [false, true]],
        });
        let all =
            move |outer: Vec<[bool; 2]>| sides.into_iter().chain(outer.concat()).collect_array();
        outer.multi_cartesian_product().filter_map(all)
    };
    (0..4).combinations(number).flat_map(at_corners).collect()
}
